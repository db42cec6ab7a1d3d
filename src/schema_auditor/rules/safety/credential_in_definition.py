from schema_auditor.analysis.safety.credentials import (
    PASSWORD_IN_URL,
    Credential,
    find_credentials,
    is_real_password,
)
from schema_auditor.rules.prelude import *
from schema_auditor.rules.safety._secret_names import secret_params
from schema_auditor.rules.safety._texts import distinct, scan


@rule(
    id="credential-in-definition",
    on=Server,
    severity=WARNING,
    basis=Basis.LOGIC,
    weight=5,
    sources=["CWE-798, hard-coded credentials"],
    bad=[
        Case(
            tool({"database": param(default="postgres://billing:" + "plum-otter" + "@db.invalid/main")}),
            at="/inputSchema/properties/database/default",
        ),
        Case(tool({"password": param(default="plum-otter")}), at="/inputSchema/properties/password/default"),
    ],
    good=[
        Case(tool(description="Gets one invoice. Needs a key such as sk-xxxx."), why="A placeholder."),
        Case(
            tool({"database": param(examples=["postgres://user:password@localhost/main"])}),
            why="A placeholder.",
        ),
    ],
)
def check(server: Server, context: Context) -> Iterator[Issue]:
    """A definition holds what looks like a real credential.

    Why: Definitions go to every client, its model provider and its logs. A default that is read from the
    environment at start-up is published in this way.

    Fix: Remove the value, read it from the environment inside the handler, and have the user rotate it.

    Limits: It knows a live server's own secrets, common key formats, passwords in URLs, and defaults of
    parameters named as secrets. It offers no patch, since a patch would repeat the value.
    """
    exposed = dict.fromkeys((place.index, place.pointer) for place in server.catalog.exposed)
    for index, pointer, text, credentials in scan(server, find_credentials):
        exposed.pop((index, pointer), None)
        yield from distinct(
            Issue(
                pointer, f"The text holds what looks like {found.kind}.", index=index, key=_key(found, text)
            )
            for found in credentials
        )
    for index, definition in enumerate(server.tools):
        for path, pointer in _defaulted_secrets(definition):
            if (index, pointer) not in exposed:
                message = f"The secret {quote(path)} has its value as a default."
                yield Issue(pointer, message, confidence="medium", index=index)
    for index, pointer in exposed:
        yield Issue(pointer, "The server publishes one of its secrets here.", index=index)


def _key(found: Credential, text: str) -> str:
    """A password is keyed by its user and host, since a published fingerprint could confirm a guess."""
    if found.kind != PASSWORD_IN_URL:
        return text[found.start : found.end]
    user = text[max(found.start - 200, 0) : found.start].rpartition("://")[2]
    return user + re.split(r"[^\w@.-]", text[found.end : found.end + 200])[0]


@derived
def _defaulted_secrets(definition: Tool) -> list[tuple[str, str]]:
    return [
        (secret.path, secret.at("default"))
        for secret in secret_params(definition)
        if is_real_password(default := as_text(secret.get("default"))) and not find_credentials(default)
    ]

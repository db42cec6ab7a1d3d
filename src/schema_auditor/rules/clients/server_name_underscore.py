from schema_auditor.rules.clients._declare import *


@client_rule(
    Fault.SERVER_NAME_UNDERSCORE,
    id="server-name-underscore",
    on=Server,
    bad=[Case(Catalog([tool()], ServerInfo("billing_service")), at="")],
    good=[Case(Catalog([tool()], ServerInfo("billing-service")))],
)
def check(server: Server, context: Context) -> Iterator[Issue]:
    """The server's name has an underscore.

    Why: Gemini CLI splits a full tool name at its first underscore to find the server that a policy names.

    Fix: Name the server with hyphens in the config that you give to users.
    """
    if "_" in (context.server_name or ""):
        message = f"The server's name, {quote(context.server_name)}, has an underscore."
        yield Issue("", message, clients=hurt_by(Fault.SERVER_NAME_UNDERSCORE))

"""Signing in to a remote server, through the SDK. It is imported only for a URL that has a sign-in."""

import hashlib
import json
import os
import re
import shlex
import shutil
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs

from schema_auditor.model.errors import AuditError
from schema_auditor.model.target import Endpoint
from schema_auditor.model.text import quote
from schema_auditor.sources.live.sdk import require_sdk
from schema_auditor.sources.live.transports.http_client import new_client, parse_url
from schema_auditor.sources.secrets.redactor import Redactor, describe
from schema_auditor.sources.storage.atomic import write_atomically

if TYPE_CHECKING:
    from mcp.client.oauth import UserAuth

_CLIENT_FILE = "client.json"
_USE_A_HEADER = (
    "pass a token with --header 'Authorization: Bearer TOKEN' or in the server's configured headers"
)


@dataclass(frozen=True)
class Registration:
    """Our OAuth client, where the server does not let us register one on the spot."""

    id: str | None = None
    """A client id that was registered in advance."""
    secret: str | None = field(default=None, repr=False)
    metadata_url: str | None = None
    redirect_uri: str | None = None
    issuer: str = ""
    """The authorization server at sign-in. No other ever gets the secret."""


async def login(
    url: str,
    client: Registration | None = None,
    scopes: Sequence[str] = (),
    *,
    open_url: Callable[[str], Awaitable[object]] | None = None,
) -> None:
    """Run the browser flow and store its tokens. Unless `open_url` is given, the URL is also printed.

    With no `client`, that of the last sign-in stays. `scopes` are asked for beside those already granted.
    """
    was_signed_in = is_signed_in(url)
    try:
        with _explaining_failures(url):
            from mcp.client.oauth import Challenge, authorize_in_browser

            if client and client.id:
                found = await _auth(url, Registration()).discover()
                client = replace(client, issuer=found.authorization_server.issuer)
            params = {"error": "insufficient_scope", "scope": " ".join(scopes)}
            step_up = Challenge(server_url=_canonical(url), params=params) if scopes else None
            await authorize_in_browser(_auth(url, client), step_up, open_url=open_url)
            if client:
                write_atomically(_folder(url) / _CLIENT_FILE, json.dumps(vars(client)).encode(), private=True)
    except BaseException:
        if not was_signed_in:
            shutil.rmtree(_folder(url), ignore_errors=True)
        raise


async def logout(url: str) -> bool:
    """Forget the tokens, and revoke them where the server can. False if there were none."""
    if not is_signed_in(url):
        return False
    with _explaining_failures(url):
        try:
            await _auth(url).delete_tokens()
        finally:
            shutil.rmtree(_folder(url))
    return True


def is_signed_in(url: str) -> bool:
    return os.path.isdir(_folder(url))  # noqa: PTH112 (Path.is_dir raises on a folder that we may not enter)


async def access_token(url: str, *, rejected: str | None) -> str:
    """The stored token, refreshed if it is old or was `rejected`. This never opens a browser."""
    with _explaining_failures(url):
        return await _auth(url).get_access_token(rejected_token=rejected)


def how_to_sign_in(url: str) -> str:
    return f"Sign in with `schema-auditor login {describe(Endpoint(url))}`, or {_USE_A_HEADER}."


def how_to_step_up(url: str, challenge: str) -> str | None:
    """For a 403 whose `WWW-Authenticate` asks for more scopes."""
    asked = re.search(r'\bscope="?([\w:/.+ -]{1,300})(?:"|,|$)', challenge, re.ASCII)
    if "insufficient_scope" not in challenge or not asked:
        return None
    command = f"schema-auditor login {describe(Endpoint(url))} --scope {shlex.quote(asked[1])}"
    return f"It needs more scopes. If the user agrees, run `{command}`."


def _folder(url: str) -> Path:
    """Each URL has its own folder, so we can tell that there is no sign-in without importing the SDK."""
    name = hashlib.sha256(_canonical(url).encode()).hexdigest()[:32]
    return platformdirs.user_state_path("schema-auditor", appauthor=False) / "sign-ins" / name


def _canonical(url: str) -> str:
    return str(parse_url(url).copy_with(fragment=None))


def _auth(url: str, client: Registration | None = None) -> "UserAuth":
    from mcp.client.oauth import FileOAuthStore, OAuthApp, RegisteredClient, ServerSettings

    saved = _folder(url) / _CLIENT_FILE
    client = client or (Registration(**json.loads(saved.read_bytes())) if saved.exists() else Registration())
    settings = ServerSettings(
        client=RegisteredClient(issuer=client.issuer, client_id=client.id, client_secret=client.secret)
        if client.id
        else None,
        redirect_uri=client.redirect_uri,
        allow_fixed_redirect_uri=bool(client.redirect_uri),
    )
    app = OAuthApp(
        "schema-auditor",
        store=FileOAuthStore(_folder(url), encryption_key=None),
        client_metadata_url=client.metadata_url,
        server_settings={_canonical(url): settings},
        http_client_factory=new_client,
    )
    return app.auth(_canonical(url), user_id="local")


@contextmanager
def _explaining_failures(url: str) -> Iterator[None]:
    require_sdk("Sign-in", otherwise=_USE_A_HEADER)
    from mcp.client.oauth import AuthorizationRequiredError, OAuthError, PreRegistrationRequiredError

    shown = describe(Endpoint(url))
    try:
        yield
    except AuthorizationRequiredError:
        raise AuditError(f"The sign-in to {shown} is no longer accepted. {how_to_sign_in(url)}") from None
    except PreRegistrationRequiredError:
        ways = f"give `login` a --client-id or a --client-metadata-url, or {_USE_A_HEADER}"
        raise AuditError(f"{shown} accepts only clients registered in advance, so {ways}.") from None
    except (OAuthError, OSError, ValueError) as error:
        if isinstance(error.__cause__, AuditError):
            raise error.__cause__ from None
        cause = quote(Redactor(Endpoint(url)).redact(str(error)), 200)
        raise AuditError(f"The sign-in to {shown} failed: {cause}. Try again, or {_USE_A_HEADER}.") from None

"""The commands about reaching servers and being one: dump, setup, login, logout and serve."""

import gc
import os
import signal
import sys
from pathlib import Path

import click

from schema_auditor.cli import options
from schema_auditor.cli.options import Named
from schema_auditor.cli.output import emit_drawn, emit_json, spinner, tool_writer
from schema_auditor.model.errors import AuditError
from schema_auditor.model.text import count

_SECRET = "SCHEMA_AUDITOR_CLIENT_SECRET"
_OBJECTS_BETWEEN_COLLECTIONS = 20_000


@options.source_command
@options.output
def dump(source: Named, timeout: float, output: Path | None) -> None:
    """Print a server's tools as sent, without secrets."""
    from schema_auditor.api import operations

    write = tool_writer(output, options.files_of(source))
    loaded = options.opened(source, timeout)
    write(loaded.catalog.tools, operations.dump(loaded))


@click.command()
@click.option("--client", metavar="ID", help="Whose config to read.  [default: every client found]")
@options.allow
@options.timeout
@options.formats()
def setup(client: str | None, allow: tuple[str, ...], timeout: float, form: str | None) -> None:
    """Audit every configured server: total cost, clashes and savings."""
    from schema_auditor.api.consent import Consent
    from schema_auditor.api.inputs import run
    from schema_auditor.api.setup import audit_setup
    from schema_auditor.api.workspace import Caller, Workspace

    async def ask(question: str, _identity: str) -> bool | None:
        return _confirm(f"{question}\n\nAllow") if sys.stdin.isatty() else None

    with spinner() as on_step:

        async def progress(step: str) -> None:
            on_step(step)

        result = run(audit_setup(Workspace(Consent(allow), timeout), Caller(ask, progress), client))
    if form == "json":
        emit_json(result)
    else:
        from schema_auditor.render.terminal import setup_parts

        emit_drawn(setup_parts(result))
    if result.not_reached:
        raise AuditError(f"{count(len(result.not_reached), 'server')} could not be audited.")
    if result.unread:
        raise AuditError("Some of the configuration could not be read.")
    sys.exit(1 if any(server.errors for server in result.servers) else 0)


def _confirm(question: str) -> bool:
    # The event loop's own handler would hold Ctrl-C back until the question is answered.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        return click.confirm(question, err=True)
    finally:
        signal.signal(signal.SIGINT, handler)


@click.command()
@click.argument("url")
@click.option("--scope", multiple=True, help="Ask for this scope too.")
@click.option("--client-id", help=f"A client id registered in advance. Put its secret, if any, in {_SECRET}.")
@click.option("--client-metadata-url", metavar="URL", help="Your client ID metadata document.")
@click.option("--redirect-uri", metavar="URI", help="The loopback URI that is registered for that client.")
def login(
    url: str,
    scope: tuple[str, ...],
    client_id: str | None,
    client_metadata_url: str | None,
    redirect_uri: str | None,
) -> None:
    """Sign in to a remote server with OAuth. Later audits of URL use the stored token."""
    from schema_auditor.api.inputs import run
    from schema_auditor.sources.live import oauth

    secret = os.environ.get(_SECRET) if client_id else None
    client = oauth.Registration(client_id, secret, client_metadata_url, redirect_uri)
    run(oauth.login(url, None if client == oauth.Registration() else client, scope))
    click.echo("Signed in.", err=True)


@click.command()
@click.argument("url")
def logout(url: str) -> None:
    """Forget the stored token for URL."""
    from schema_auditor.api.inputs import run
    from schema_auditor.sources.live import oauth

    click.echo("Signed out." if run(oauth.logout(url)) else "No token was stored for that URL.", err=True)


@click.command()
@options.allow
@click.option(
    "--allow-any-command", is_flag=True, help="Start any command, where your client confirms each call."
)
@click.option(
    "--allow-call",
    multiple=True,
    metavar="TOOL",
    help="Start each probe by calling this tool, which may change data. Repeat it for several, in order.",
)
@click.option(
    "--folder",
    type=click.Path(exists=True, file_okay=False),
    default=".",
    help="The project's folder, for a client that starts us in another.",
)
@options.timeout
def serve(
    allow: tuple[str, ...], allow_any_command: bool, allow_call: tuple[str, ...], folder: str, timeout: float
) -> None:
    """Run as an MCP server on stdio."""
    from schema_auditor.api.consent import Consent
    from schema_auditor.api.workspace import Workspace
    from schema_auditor.server.app import serve as serve_stdio

    os.chdir(folder)
    # Views that leave the cache are old garbage, which Python's defaults would keep for too long.
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS, 1, 1)
    # A KeyboardInterrupt would wait for the thread that reads stdin.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    serve_stdio(Workspace(Consent(allow, any_command=allow_any_command), timeout, allow_call))


COMMANDS = (dump, setup, login, logout, serve)

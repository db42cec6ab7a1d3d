"""The `schema-auditor` command. Each subcommand imports only what it uses, to start quickly."""

import gc
import io
import os
import sys
import threading
from contextlib import suppress

import click

from schema_auditor.cli import advice, audits, servers
from schema_auditor.model.version import __version__

COULD_NOT_AUDIT = 2
INTERRUPTED = 130
# An audit makes many small objects and little garbage, so only a huge one gains by collecting.
_OBJECTS_BETWEEN_COLLECTIONS = 500_000


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__)
def commands() -> None:
    """Audit the tool definitions of an MCP server.

    SOURCE is a file, - for standard input, a URL, a configured server's name, or -- COMMAND ARGS.

    Exit 0: clean. 1: findings, or a breaking change. 2: could not audit.
    """


for command in (*audits.COMMANDS, *advice.COMMANDS, *servers.COMMANDS):
    commands.add_command(command)


def main() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    status = _run()
    if status < COULD_NOT_AUDIT and threading.active_count() == 1:
        # Python's own exit frees each object in turn, which takes a twentieth of an audit's time.
        with suppress(OSError, AttributeError):
            sys.stdout.flush()
            sys.stderr.flush()
            os._exit(status)
    gc.freeze()  # Spares the collection at exit.
    sys.exit(status)


def _run() -> int:
    # Left alone, click and Python would exit 1 on each of these errors, which means findings.
    try:
        commands(standalone_mode=False)
    except SystemExit as ending:
        if not isinstance(ending.code, int):
            raise
        return ending.code
    except click.ClickException as error:
        error.show()
        return COULD_NOT_AUDIT
    except click.Abort:
        return INTERRUPTED
    except Exception as error:
        from schema_auditor.api.failures import explain

        click.echo(f"Error: {explain(error)}", err=True)
        return COULD_NOT_AUDIT
    return 0

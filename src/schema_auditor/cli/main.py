"""The `schema-auditor` command. Each subcommand imports only what it uses, to start quickly."""

import gc
import sys

import click

from schema_auditor.cli import advising, auditing, servers
from schema_auditor.model.errors import AuditError
from schema_auditor.model.text import printable
from schema_auditor.model.version import __version__

COULD_NOT_AUDIT = 2


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__)
def commands() -> None:
    """Audit the tool definitions of an MCP server.

    SOURCE is a file, - for standard input, a URL, a configured server's name, or -- COMMAND ARGS.

    Exit 0: clean. 1: findings, or a breaking change. 2: could not audit.
    """


for command in (*auditing.COMMANDS, *advising.COMMANDS, *servers.COMMANDS):
    commands.add_command(command)


def main() -> None:
    # An audit makes many small objects and little garbage, so collecting only costs time.
    gc.disable()
    try:
        commands()
    except AuditError as error:
        click.echo("\n".join(map(printable, f"Error: {error}".splitlines())), err=True)
        sys.exit(COULD_NOT_AUDIT)
    finally:
        gc.freeze()  # Spares the collection at exit.

"""The commands that help to fix a server: fix, suggest, search, preview and rules."""

from collections.abc import Iterable
from itertools import zip_longest
from pathlib import Path
from typing import Any

import click

from schema_auditor.cli import options
from schema_auditor.cli.options import Named
from schema_auditor.cli.output import emit, emit_json, tool_writer
from schema_auditor.model.catalog import ServerInfo
from schema_auditor.model.json_value import JsonObject
from schema_auditor.render.outline import outline

_tool = click.option("--tool", "name", metavar="NAME", help="Only this tool.  [default: all]")


@options.source_command
@click.option("--unsafe", is_flag=True, help="Also apply fixes that change the contract.")
@options.clients
@options.profile
@options.output
def fix(source: Named, timeout: float, output: Path | None, **choices: Any) -> None:
    """Print the tools with their proven fixes applied. The summary goes to stderr."""
    from schema_auditor.api import operations
    from schema_auditor.render.agent.fixes import fix_log

    write = tool_writer(output, options.files_of(source))
    loaded = options.opened(source, timeout)
    operations.require_whole(loaded.catalog)
    result = operations.fix(loaded, **choices)
    identity = operations.dump(loaded) if loaded.catalog.server != ServerInfo() else {}
    write(loaded.catalog.tools, identity | {"tools": result.tools})
    click.echo(outline(fix_log(result)), err=True)


@options.source_command
@_tool
@click.option("--parameter", metavar="NAME", help="Describe this parameter of the tool instead.")
@click.option("--purpose", help="What the tool does.")
@click.option("--use-when", help="When to call it.")
@click.option("--not-for", help="When not to call it.")
@click.option("--returns", help="What it returns.")
@click.option("--side-effects", help="What it changes.")
@click.option("--prerequisites", help="What must be done before calling it.")
@click.option("--limits", help="Its limits, such as a page size.")
@click.option("--draft", help="Your own description, to be checked.")
@options.formats()
def suggest(
    source: Named,
    timeout: float,
    name: str | None,
    parameter: str | None,
    draft: str | None,
    form: str | None,
    **facts: str | None,
) -> None:
    """Suggest descriptions from known facts, and ask for the missing ones."""
    from schema_auditor.api import operations
    from schema_auditor.model.suggestion import Facts
    from schema_auditor.render.agent.advice import suggestion_entry

    loaded = options.opened(source, timeout)
    if name or parameter or draft or any(facts.values()):
        suggestions = [
            operations.suggest(loaded, name, facts=Facts(**facts), draft=draft, parameter=parameter)
        ]
    else:
        suggestions = operations.suggest_each(loaded)
    _emit_each({"suggestions": suggestions}, map(suggestion_entry, suggestions), form)


@options.source_command
@click.option(
    "-q", "--query", "queries", multiple=True, required=True, metavar="TEXT", help="A search to try."
)
@click.option(
    "--expect", multiple=True, metavar="TOOL", help="The tool that each query, in order, should find."
)
@options.formats()
def search(
    source: Named, timeout: float, queries: tuple[str, ...], expect: tuple[str, ...], form: str | None
) -> None:
    """Show where tools rank in a keyword tool search."""
    from schema_auditor.api import operations
    from schema_auditor.model.search import Query
    from schema_auditor.render.agent.advice import search_listing

    if expect and len(expect) != len(queries):
        raise click.UsageError("Give one --expect for each --query, or none.")
    asked = [Query(text, expected) for text, expected in zip_longest(queries, expect)]
    found = operations.search(options.opened(source, timeout), asked)
    _emit_each(found, [search_listing(found, found.results)], form)


@options.source_command
@click.option("--client", required=True, metavar="ID", help="claude-code, codex, vscode or gemini-cli.")
@_tool
@options.server_name
@options.formats()
def preview(
    source: Named, timeout: float, client: str, name: str | None, server_name: str | None, form: str | None
) -> None:
    """Show tools as one client's model sees them, and what was lost."""
    from schema_auditor.api import operations
    from schema_auditor.render.agent.pages import preview_entry

    previews = operations.preview(options.opened(source, timeout), client, name, server_name=server_name)
    _emit_each({"previews": previews}, map(preview_entry, previews), form)


@click.command()
@click.argument("rule_id", metavar="[RULE]", required=False)
@options.formats("markdown")
def rules(rule_id: str | None, form: str | None) -> None:
    """List the rules, or explain one."""
    from schema_auditor.api import operations
    from schema_auditor.render.rule_pages import explanation, rule_manual, rule_page
    from schema_auditor.rules.declare import all_rules

    if form == "markdown":
        emit(rule_page(operations.rule(rule_id)) if rule_id else rule_manual())
    elif rule_id:
        explained = explanation(operations.rule(rule_id))
        _emit_each(explained, [explained], form)
    elif form == "json":
        emit_json({"rules": list(map(explanation, all_rules().values()))})
    else:
        from schema_auditor.cli.output import emit_drawn
        from schema_auditor.render.terminal import rule_parts

        emit_drawn(rule_parts(all_rules().values()))


def _emit_each(result: object, entries: Iterable[JsonObject], form: str | None) -> None:
    if form == "json":
        emit_json(result)
    else:
        emit("\n\n".join(map(outline, entries)))


COMMANDS = (fix, suggest, search, preview, rules)

"""The public Python API. The command line and the MCP server call these too."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from schema_auditor.analysis.views import Server, Tool
from schema_auditor.api.inputs import Loadable, load, load_baseline
from schema_auditor.api.pipeline import Audit, Choices, cost_of
from schema_auditor.api.secrecy import exposed_in, without_secrets
from schema_auditor.model.catalog import Catalog
from schema_auditor.model.codec import to_plain
from schema_auditor.model.errors import AuditError, unknown
from schema_auditor.model.finding import Finding
from schema_auditor.model.json_value import JsonObject
from schema_auditor.model.limits import LIVE_TIMEOUT_SECONDS, MAX_DEPTH
from schema_auditor.model.options import Options, Profile
from schema_auditor.model.report import Comparison, Report
from schema_auditor.model.rule import Rule
from schema_auditor.model.text import quote
from schema_auditor.model.tokens import TokenReport
from schema_auditor.rules.declare import all_rules

if TYPE_CHECKING:
    from schema_auditor.model.fix_result import FixResult
    from schema_auditor.model.preview import Preview
    from schema_auditor.model.search import Query, SearchReport
    from schema_auditor.model.suggestion import Facts, Suggestion


def audit(
    source: Loadable,
    *,
    profile: Profile | None = None,
    clients: Sequence[str] | None = None,
    server_name: str | None = None,
    baseline: Loadable | None = None,
    source_dir: str | None = None,
    probe: bool = False,
    call: Collection[str] = (),
    arguments: Mapping[str, JsonObject] | None = None,
    timeout: float = LIVE_TIMEOUT_SECONDS,
    on_step: Callable[[str], None] | None = None,
    fork: bool = False,
) -> Report:
    """Audit a server. With `probe`, also call its read-only tools and those named in `call`.

    With `fork`, a copy of this process does part of the work on a second core, on Linux.
    """
    if (call or arguments) and not probe:
        raise AuditError("Tools are called only by a probe. Ask for one too (--probe).")
    job = Audit.prepare(Path.cwd(), profile=profile, clients=clients, server_name=server_name)
    job = replace(job, forks=fork)
    if source_dir:
        from schema_auditor.sources.code.tree import require_folder

        source_dir = require_folder(source_dir)
    if baseline is not None:
        job = replace(job, baseline=load_baseline(baseline, timeout=timeout))
    probing = job.probing(call, arguments or {}) if probe else None
    loaded = load(source, timeout=timeout, probing=probing, on_step=on_step, meanwhile=job.warm_up)
    return job.report(*loaded, source_dir)


def diff(old: Loadable, new: Loadable, *, fork: bool = False) -> Comparison:
    """Each contract change from `old` to `new`, and the findings that came and went."""
    comparison = audit(new, baseline=old, fork=fork).comparison
    assert comparison is not None
    return comparison


def tokens(source: Loadable, *, model: str | None = None) -> TokenReport:
    """What the tools cost when loaded, by tool and by field, and in clients."""
    from schema_auditor.advise.cost import costs_for

    server, options = _open(source, model=model)
    cost = replace(cost_of(server, options.model, by_field=True), clients=costs_for(server, options))
    return without_secrets(cost, server)


def fix(
    source: Loadable,
    *,
    unsafe: bool = False,
    profile: Profile | None = None,
    clients: Sequence[str] | None = None,
    model: str | None = None,
    rule: str | None = None,
    tool: str | None = None,
) -> FixResult:
    """The tools with their proven fixes applied, or with `unsafe` all. `rule` and `tool` narrow that."""
    from schema_auditor.engine.fix.loop import fix_tools

    server, options = _open(source, profile=profile, clients=clients, model=model)
    if rule and rule not in all_rules():
        raise unknown("rule", rule, all_rules())
    named = _named(server, tool) if tool else None

    def wanted(finding: Finding) -> bool:
        is_named = named is None or (finding.index is not None and server.tools[finding.index] is named)
        return is_named and rule in (None, finding.rule)

    result = fix_tools(server, options, unsafe=unsafe, wanted=wanted)
    result = replace(result, tools=to_plain(result.tools))  # The cache keeps the originals.
    # Tools that came from the caller go back whole, or saving them would lose a value.
    return without_secrets(result, server) if server.catalog.wire else result


def safe_saving(report: Report, model: str | None = None) -> int:
    """The tokens that proven fixes would save."""
    result = fix(report, model=model)
    return result.tokens_before - result.tokens_after


def dump(source: Loadable) -> JsonObject:
    """The server's identity and its tools as sent, which any operation reads back."""
    catalog = load(source).catalog
    require_whole(catalog)
    server = Server(catalog)
    return without_secrets(tool_list(replace(catalog, exposed=exposed_in(server))), server)


def tool_list(catalog: Catalog) -> JsonObject:
    exposed = {"exposed": to_plain(catalog.exposed)} if catalog.exposed else {}
    return {"server": to_plain(catalog.server), **exposed, "tools": catalog.tools}


def suggest(
    source: Loadable,
    name: str | None = None,
    *,
    facts: Facts | None = None,
    draft: str | None = None,
    parameter: str | None = None,
) -> Suggestion:
    """A description built from known facts, questions for the missing ones, and a review of `draft`.

    With `parameter`, all three are about that parameter of the tool.
    """
    from schema_auditor.advise.describe.suggest import suggest as suggest_for
    from schema_auditor.model.suggestion import Facts

    server, options = _open(source)
    index = server.tools.index(_named(server, name))
    found = suggest_for(server, index, facts or Facts(), draft, options.model, parameter)
    return without_secrets(found, server)


def suggest_each(source: Loadable) -> list[Suggestion]:
    from schema_auditor.advise.describe.suggest import suggest as suggest_for
    from schema_auditor.model.suggestion import Facts

    server, options = _open(source)
    found = [suggest_for(server, index, Facts(), None, options.model) for index in range(len(server.tools))]
    return without_secrets(found, server)


def search(source: Loadable, queries: Sequence[Query]) -> SearchReport:
    """Where each query's expected tool ranks in a lexical tool search."""
    from schema_auditor.analysis.text.search import check_search

    server, _ = _open(source)
    return without_secrets(
        check_search([tool for tool in server.tools if not tool.is_app_only], queries), server
    )


def preview(
    source: Loadable, client: str, name: str | None = None, *, server_name: str | None = None
) -> list[Preview]:
    """The named tool, or every tool, as the model of `client` sees it."""
    from schema_auditor.advise.preview import preview as preview_for

    server, options = _open(source, server_name=server_name)
    tools = [_named(server, name)] if name else server.tools
    prefix = options.server_name or server.catalog.server.name
    instructions = server.catalog.server.instructions
    return without_secrets([preview_for(tool, client, prefix, instructions) for tool in tools], server)


def rule(rule_id: str) -> Rule:
    if rule_id not in all_rules():
        raise unknown("rule", rule_id, all_rules())
    return all_rules()[rule_id]


def require_whole(catalog: Catalog) -> None:
    """Refuse to write out tools of which only a part was kept."""
    for index, tool in enumerate(map(Tool, catalog.tools)):
        if tool.too_deep:
            raise AuditError(
                f"The tool {quote(tool.label(index))} is nested more than {MAX_DEPTH} levels deep, "
                "which is the limit, so it cannot be written out whole."
            )
    if any(flaw.index is not None for flaw in catalog.flaws):
        raise AuditError(
            "A tool holds a duplicate key, NaN, an infinity or invalid Unicode, so it cannot be written out "
            "as it was sent. `schema-auditor audit` on the same source shows where."
        )


def _open(source: Loadable, **choices: Unpack[Choices]) -> tuple[Server, Options]:
    """A report brings its own options; anything else takes the project's."""
    return Audit.prepare(source.options if isinstance(source, Report) else Path.cwd(), **choices).open(
        *load(source)
    )


def _named(server: Server, name: str | None) -> Tool:
    labels = [tool.label(index) for index, tool in enumerate(server.tools)]
    if name is None and len(labels) != 1:
        raise AuditError(f"Name the tool meant, as there are {len(labels):,}.")
    if name is not None and name not in labels:
        raise unknown("tool", name, labels)
    return server.tools[0 if name is None else labels.index(name)]

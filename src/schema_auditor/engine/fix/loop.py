"""Fixes, audits again, and repeats until nothing is left to fix."""

import glob
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from fnmatch import fnmatchcase
from itertools import groupby

from schema_auditor.analysis.tokens.count import tool_tokens, total_tokens
from schema_auditor.analysis.views import Server, Tool
from schema_auditor.engine.dispatch import Part, run_alone, run_rules
from schema_auditor.engine.fix.patches import patched
from schema_auditor.engine.fix.trials import Fixing, Step
from schema_auditor.engine.judge import context_for
from schema_auditor.engine.selection import select
from schema_auditor.model.catalog import Catalog
from schema_auditor.model.finding import Finding
from schema_auditor.model.fix_result import AppliedFix, FixedTool, FixResult
from schema_auditor.model.options import Options
from schema_auditor.model.rule import Rule
from schema_auditor.model.severity import ERROR, INFO
from schema_auditor.rules.declare import all_rules

# A few passes settle any real server. The rest are for singling out a fix that misbehaves.
_MOST_PASSES = 40
_MOST_LISTED = 100

_ByTool = defaultdict[int | None, list[Finding]]


def fix_tools(
    server: Server, options: Options, *, unsafe: bool, wanted: Callable[[Finding], bool] = bool
) -> FixResult:
    """Apply the fixes of the `wanted` findings that `options` shows: the safe ones, or with `unsafe` all."""
    settings = ascii((server.catalog.server, options))

    def errors(tool: Tool) -> Counter[str]:
        if (key := (_errors, settings)) not in tool.memo:
            tool.memo[key] = _errors(server, options, tool)
        return Counter(tool.memo[key])

    fixings = [Fixing(tool, errors) for tool in server.tools]
    findings = _audit(server, server.tools, options)
    for _ in range(_MOST_PASSES):
        tools = [fixing.tool for fixing in fixings]
        names = {tool.name for tool in tools}
        trials = {
            index: trial
            for index, fixing in enumerate(fixings)
            if not fixing.tool.too_deep
            and (trial := fixing.attempt(list(filter(wanted, findings[index])), unsafe, names))
        }
        if not trials:
            break
        for index, trial in trials.items():
            tools[index] = trial.tool
        after = _audit(server, tools, options)
        kept = [fixings[at].settle(trial, findings[at], after[at]) for at, trial in trials.items()]
        findings = after if all(kept) else _audit(server, [fixing.tool for fixing in fixings], options)
    left = [finding for own in findings.values() for finding in own if wanted(finding)]
    return FixResult(
        tools=[fixing.tool.raw for fixing in fixings],
        fixed=[
            FixedTool(index, tool.label(index), tuple(_priced(tool, fixing, options.model)))
            for index, (tool, fixing) in enumerate(zip(server.tools, fixings, strict=True))
            if fixing.kept
        ],
        tokens_before=total_tokens(server.tools, options.model),
        tokens_after=total_tokens((fixing.tool for fixing in fixings), options.model),
        withheld=_by_rule(found for found in left if found.fix and not (unsafe or found.fix.safe)),
        manual=_by_rule(found for found in left if not found.fix and found.severity is not INFO),
        dropped=_by_rule(found for found in left if found.fix and (unsafe or found.fix.safe)),
    )


def _audit(original: Server, tools: list[Tool], options: Options) -> _ByTool:
    """Rules on single tools run only on the views that are new."""
    server = original
    if tools is not original.tools:
        server = Server(
            replace(original.catalog, tools=[tool.raw for tool in tools]), tools, is_huge=original.is_huge
        )
        options = _following_renames(options, original.tools, tools)
    findings, _ = select(run_rules(server, context_for(server.catalog, options)), server, options)
    by_tool: _ByTool = defaultdict(list)
    for finding in findings:
        by_tool[finding.index].append(finding)
    return by_tool


def _errors(server: Server, options: Options, tool: Tool) -> Counter[str]:
    """Counted on the tool alone, which is quick enough to do for each fix."""
    alone = Server(Catalog([tool.raw], server.catalog.server), [tool])

    # The next audit reuses what the rules on a tool find. The rules on the server start afresh each time,
    # so only those that can give an error run here.
    def can_fail(rule: Rule) -> bool:
        return options.levels.get(rule.id, rule.severity) == ERROR

    run = run_alone(alone, context_for(alone.catalog, options), can_fail, Part.WORDING, Part.FORM)
    findings, _ = select(run, alone, options)
    return Counter(finding.rule for finding in findings if finding.severity is ERROR)


def _following_renames(options: Options, old: list[Tool], new: list[Tool]) -> Options:
    """What the user ignores on a tool stays ignored under its new name."""
    carried = (
        replace(ignore, tool=glob.escape(after.name))
        for before, after in zip(old, new, strict=True)
        if before.name != after.name
        for ignore in options.ignores
        if fnmatchcase(before.name, ignore.tool)
    )
    return replace(options, ignores=(*options.ignores, *carried))


def _priced(tool: Tool, fixing: Fixing, model: str) -> Iterator[AppliedFix]:
    """Replays the fixes, counting tokens after each."""
    groups = _grouped(fixing.kept)
    for group in groups:
        (finding, fix), more = group[0], f" (and {len(group) - 1:,} more like it)" if len(group) > 1 else ""
        patch = tuple(operation for step in group for operation in step.fix.patch)
        after = fixing.tool if group is groups[-1] else Tool(patched(tool.raw, patch))
        saved = tool_tokens(tool, model) - tool_tokens(after, model)
        yield AppliedFix(
            finding.rule,
            fix.title + more,
            fix.safe,
            fix.changes and fix.changes + more,
            patch,
            saved,
            finding.severity,
        )
        tool = after


def _grouped(steps: list[Step]) -> list[list[Step]]:
    """A generated pattern is one fix. So are very many of one rule, since each count reads the whole tool."""
    generated = {rule.id for rule in all_rules().values() if rule.generated}

    def kind(step: Step) -> object:
        is_joined = step.finding.rule in generated or len(steps) > _MOST_LISTED
        return (step.finding.rule, step.fix.safe) if is_joined else step

    return [list(group) for _, group in groupby(steps, kind)]


def _by_rule(findings: Iterator[Finding]) -> dict[str, int]:
    return dict(sorted(Counter(finding.rule for finding in findings).items()))

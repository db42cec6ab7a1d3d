"""Answers about fixes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from schema_auditor.advise.snippets import snippets
from schema_auditor.model.code import Stack
from schema_auditor.model.codec import to_json
from schema_auditor.model.fix_result import AppliedFix, FixResult
from schema_auditor.model.json_value import JsonObject
from schema_auditor.model.text import count, quote, shorten
from schema_auditor.render.agent.size import paged
from schema_auditor.render.outline import without_blanks
from schema_auditor.render.rule_pages import stack_note
from schema_auditor.rules.declare import all_rules

_LONGEST_PATCH = 1_500
_MOST_TOOLS_A_FIX = 25


def _fix_summary(result: FixResult) -> JsonObject:
    fixes = sum(len(tool.fixes) for tool in result.fixed)
    return without_blanks(
        {
            "summary": f"Fixes: {fixes:,}, in {count(len(result.fixed), 'tool')}. "
            f"Tokens {result.tokens_before:,} → {result.tokens_after:,}.",
            "unsafe_fixes_withheld": result.withheld,
            "to_fix_by_hand": result.manual,
            "fixes_that_would_not_help": result.dropped,
        }
    )


def fix_log(result: FixResult) -> JsonObject:
    """Each unsafe fix with what it changes; safe ones only by rule."""
    fixes = [(tool.name, fix) for tool in result.fixed for fix in tool.fixes]
    safe = dict(Counter(fix.rule for _, fix in fixes if fix.safe))
    unsafe = [f"{quote(name)}: {fix.title.rstrip('.')}. {fix.changes}" for name, fix in fixes if not fix.safe]
    return without_blanks({"safe_fixes": safe, "unsafe_fixes": unsafe}) | _fix_summary(result)


def fixes_answer(report_id: str, result: FixResult, stack: Stack, cursor: str | None) -> JsonObject:
    fixes: list[tuple[list[str], AppliedFix]] = []
    # For a generated pattern, the patches beyond its one sample.
    unshown: dict[tuple[str, bool], int] = {}
    for names, fix in _shared(result):
        if (fix.rule, fix.safe) in unshown:
            unshown[fix.rule, fix.safe] += len(names)
            continue
        fixes.append((names, fix))
        if all_rules()[fix.rule].generated and len(result.fixed) > 1:
            unshown[fix.rule, fix.safe] = 0

    def build(shown: Sequence[tuple[list[str], AppliedFix]]) -> JsonObject:
        rules = [all_rules()[rule] for rule in dict.fromkeys(fix.rule for _, fix in shown)]
        in_source = [{"rule": rule.id, "hint": rule.doc["Fix"], **snippets(rule, stack)} for rule in rules]
        step = (
            "The patches show, in order, what each tool should become. Edit the source to match, "
            "then call audit_server with this report_id as `baseline`."
            if fixes
            else "Nothing to patch."
        )
        step += " `unsafe` shows the withheld fixes, which change the contract." * bool(result.withheld)
        if shown and shown[-1][1].severity == "info" and shown[-1] is not fixes[-1]:
            step += " Later pages hold only info fixes."
        entries = [_fix_entry(names, fix, unshown.get((fix.rule, fix.safe))) for names, fix in shown]
        if any("more_like_it" in entry for entry in entries):
            step += " `more_like_it` counts patches left out: read `resource` for all, or pass `tool`."
        return without_blanks(
            {
                "report_id": report_id,
                **_fix_summary(result),
                "fixes": entries,
                "stack": stack_note(stack, rules) * bool(shown),
                "in_source": in_source,
                "next": step,
            }
        )

    return paged(fixes, cursor, build)


def _shared(result: FixResult) -> Iterator[tuple[list[str], AppliedFix]]:
    """Each fix once, with its tools; errors and warnings first. Every tool's own fixes stay in order."""
    groups: dict[tuple[bool, int, str], list[tuple[str, AppliedFix]]] = {}
    for tool in result.fixed:
        urgent = max((turn + 1 for turn, fix in enumerate(tool.fixes) if fix.severity != "info"), default=0)
        for turn, fix in enumerate(tool.fixes):
            order = (False, turn) if turn < urgent else (True, turn - urgent)
            groups.setdefault((*order, to_json(replace(fix, tokens_saved=0))), []).append((tool.name, fix))
    for _, members in sorted(groups.items(), key=lambda group: group[0][:2]):
        for start in range(0, len(members), _MOST_TOOLS_A_FIX):
            some = members[start : start + _MOST_TOOLS_A_FIX]
            saved = sum(fix.tokens_saved for _, fix in some)
            yield [shorten(name, 130) for name, _ in some], replace(some[0][1], tokens_saved=saved)


def _fix_entry(names: list[str], fix: AppliedFix, unshown: int | None) -> JsonObject:
    patch = list(fix.patch)
    if is_long := len(to_json(patch)) > _LONGEST_PATCH:
        patch = [operation for operation in patch if operation["op"] != "test"]
    fits = len(to_json(patch)) <= _LONGEST_PATCH
    return without_blanks(
        {
            "for_tools": names,
            "rule": fix.rule,
            "severity": fix.severity.value,
            "title": fix.title,
            "safe": fix.safe,
            "changes": fix.changes,
            "tokens_saved": fix.tokens_saved,
            "patch": patch if fits else None,
            "more_like_it": unshown or None,
            "left_out": f"{'Its test operations' if fits else 'The patch'}: see the linked resource."
            if is_long
            else None,
        }
    )

"""A rule's explanation, for `explain_rule`, the rule resources and docs/rules.md."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from schema_auditor.advise.snippets import how_to_write, snippets
from schema_auditor.model.catalog import Catalog
from schema_auditor.model.code import UNKNOWN_STACK, Stack
from schema_auditor.model.codec import to_json, to_plain
from schema_auditor.model.json_value import Json, JsonObject, as_object
from schema_auditor.model.rule import Case, Rule
from schema_auditor.model.text import printable, shorten
from schema_auditor.render.outline import without_blanks
from schema_auditor.rules.cases import tool
from schema_auditor.rules.declare import all_rules

_LONGEST_EXAMPLE = 900


def explanation(rule: Rule, stack: Stack = UNKNOWN_STACK) -> JsonObject:
    return without_blanks(
        {
            "rule": rule.id,
            "severity": rule.severity.value,
            "profile": "strict" if rule.strict else "default",
            "basis": rule.basis.value,
            **{heading.lower(): text for heading, text in rule.doc.items()},
            "flagged": _example(rule.bad[0]),
            "accepted": _example(rule.good[0], rule.bad[0].catalog.tools),
            "accepted_because": rule.good[0].why,
            "stack": stack_note(stack, [rule]),
            **snippets(rule, stack),
            "sources": rule.sources,
        }
    )


def stack_note(stack: Stack, rules: Sequence[Rule]) -> str:
    """Explains `Args` only beside a snippet that has it."""
    note = how_to_write(stack)
    has_args = any("Args" in code for rule in rules for code in snippets(rule, stack).values())
    return note if has_args or "`Args`" not in note else str(stack)


def rule_page(rule: Rule, level: int = 1) -> str:
    return "\n\n".join(_page(rule, level))


def rule_index() -> str:
    return "\n".join(
        ["| Rule | Severity | Finds |", "| --- | --- | --- |", *map(_index_row, all_rules().values())]
    )


def rule_manual() -> str:
    blocks = [
        "# Rules",
        "Generated from the rules' own declarations by `make docs`. Examples leave out the fields that do "
        "not matter. A client rule takes its severity from the [clients](clients.md) that are selected.",
        rule_index(),
    ]
    for category, rules in groupby(all_rules().values(), lambda rule: rule.category):
        blocks += [f"## {category.capitalize()} rules", *(rule_page(rule, 3) for rule in rules)]
    return "\n\n".join(blocks)


def _index_row(rule: Rule) -> str:
    summary = rule.doc["Summary"].replace("|", "\\|")
    return f"| [{rule.id}](#{rule.id}) | {rule.severity}{' (strict)' * rule.strict} | {summary} |"


def _page(rule: Rule, level: int) -> Iterator[str]:
    parts = explanation(rule)
    yield f"{'#' * level} {rule.id}"
    yield parts["summary"]
    fixable = " Has a fix." * rule.fixable
    yield f"Severity: {rule.severity}. Profile: {parts['profile']}. Basis: {rule.basis}.{fixable}"
    yield from (f"**{heading}:** {text}" for heading, text in rule.doc.items() if heading != "Summary")
    yield f"Flagged:\n```json\n{parts['flagged']}\n```"
    yield f"Accepted: {rule.good[0].why}".strip() + f"\n```json\n{parts['accepted']}\n```"
    for name, language in (("pydantic", "python"), ("zod", "js")):
        if name in parts:
            yield f"With {name.capitalize()}:\n```{language}\n{parts[name]}\n```"
    yield "Sources: " + "; ".join(rule.sources)


def _example(case: Case, flagged: Sequence[Json] = ()) -> str:
    catalog = case.catalog
    tools = [_distinctive(raw, flagged) for raw in catalog.tools]
    shown: Json = tools[0] if len(tools) == 1 else tools
    if isinstance(case.subject, Catalog):
        shown = _pruned(to_plain({**vars(catalog), "tools": tools}))
    return printable(shorten(to_json(shown), _LONGEST_EXAMPLE))


def _distinctive(raw: Json, flagged: Sequence[Json]) -> Json:
    """Without what every case shares, unless a field is absent or the `flagged` tools differ in it."""
    common = tool()
    if not isinstance(raw, dict) or not raw.keys() >= common.keys():
        return raw
    shared = {key for key in common if all(as_object(one).get(key) == common[key] for one in (raw, *flagged))}
    return {key: value for key, value in raw.items() if key == "name" or key not in shared}


def _pruned(value: Json, of_calls: bool = False) -> Json:
    """In the record of a call, false and 0 are blanks too."""
    if isinstance(value, dict):
        parts = {key: _pruned(part, of_calls or key == "calls") for key, part in value.items()}
        return without_blanks({key: part for key, part in parts.items() if part or not of_calls})
    return [_pruned(part, of_calls) for part in value] if isinstance(value, list) else value

"""Findings as an agent reads them: each sentence once, then the other places that it holds for."""

import re
from collections import Counter
from collections.abc import Container, Sequence
from functools import lru_cache
from itertools import compress

from schema_auditor.model.finding import Finding
from schema_auditor.model.json_value import JsonObject
from schema_auditor.model.text import QUOTED, quote, shorten
from schema_auditor.render.agent.size import MOST_ITEMS
from schema_auditor.render.groups import Group, grouped
from schema_auditor.render.outline import without_blanks

# What differs between two uses of a sentence: quoted text, or a number with its unit.
_DETAIL = re.compile(rf"{QUOTED}(?:, {QUOTED})*(?: and \d+ more)?|\b\d+(?:[,.]\d+)*(?: \w+)?")

_Member = tuple[Finding, tuple[str, ...]]
"""With its details."""
_Said = tuple[str | None, tuple[str, ...]]
"""Details, and the tool that they are said of."""


def entries(
    findings: Sequence[Finding], new: Container[str] = (), *, brief: bool = False
) -> list[JsonObject]:
    """One a rule. With `brief`, a generated pattern that is only info names just its first place."""
    return [
        _entry(group, brief and group.is_generated and group.severity == "info")
        for group in grouped(list(findings), new)
    ]


def located(tool: str | None, pointer: str, message: str) -> JsonObject:
    return {"tool": tool and shorten(tool, 130), "pointer": shorten(pointer, 200), "message": message}


@lru_cache(maxsize=2 * MOST_ITEMS)
def _taken_apart(message: str, hint: str) -> tuple[str, tuple[str, ...]]:
    """The sentence and its details. Remembered, as an answer is built many times to find what fits."""
    text = f"{message} {hint}"
    return repr(_DETAIL.split(text)), tuple(_DETAIL.findall(text))


def _entry(group: Group, brief: bool) -> JsonObject:
    hint = group.hint or group.findings[0].hint
    alike: dict[tuple[str, bool], list[_Member]] = {}
    for one in group.findings:
        sentence, details = _taken_apart(one.message, one.hint)
        alike.setdefault((sentence, one.fingerprint in group.new), []).append((one, details))
    places = []
    for (_, is_new), members in sorted(alike.items(), key=lambda item: not item[0][1]):
        (first, details), others, twins = members[0], len(members) - 1, _twins(members)
        is_known = group.rule.startswith(f"{first.pointer[1:]}-") or _is_named(first.pointer, details[:1])
        pointer = first.pointer * (not is_known or (first.tool, details) in twins)
        extras = {
            "location": first.location and shorten(str(first.location), 200),
            "new": is_new or None,
            "hint": first.hint * (first.hint != hint),
            "also": (f"{others:,} more; filter by `rule`" if brief else _others(members, twins))
            if others
            else None,
        }
        places.append(without_blanks(located(first.tool, pointer, first.message) | extras))
    head = {"rule": group.rule, "severity": group.severity.value, "count": len(group.findings)}
    return head | {"hint": hint, "places": places}


def _others(members: list[_Member], twins: Container[_Said]) -> str:
    """Such as `"get_a", "get_b": "x" at line 3, "y" at line 4; "get_c": "z" at c.py:9`."""
    first = members[0][0]
    varies = [len(set(column)) > 1 for column in zip(*(details for _, details in members), strict=True)]
    by_tool: dict[str | None, list[str]] = {}
    for one, details in members[1:]:
        words = [" … ".join(dict.fromkeys(compress(details, varies)))]
        is_known = one.pointer == first.pointer or _is_named(one.pointer, details[:1])
        if not is_known or (one.tool, details) in twins:
            words.insert(0, quote(one.pointer, 200))
        if place := one.location:
            is_near = first.location and first.location.file == place.file
            words.append(f"at line {place.line}" if is_near else f"at {shorten(str(place), 200)}")
        by_tool.setdefault(one.tool, []).append(" ".join(filter(None, words)))
    tools: dict[str, list[str]] = {}
    for tool, places in by_tool.items():
        tools.setdefault(", ".join(filter(None, places)), []).append(quote(tool, 130) if tool else "server")
    return "; ".join(", ".join(names) + f": {places}" * bool(places) for places, names in tools.items())


def _twins(members: list[_Member]) -> set[_Said]:
    """What is said of several places in one tool, such as a union's branches, which need pointers."""
    said = Counter((one.tool, details) for one, details in members)
    return {key for key, times in said.items() if times > 1}


@lru_cache(maxsize=2 * MOST_ITEMS)
def _is_named(pointer: str, details: tuple[str, ...]) -> bool:
    """Whether the message quotes the parameter that the pointer leads to."""
    path = ".".join(re.findall("/properties/([^/]+)", pointer))
    is_direct = pointer.startswith("/inputSchema/properties/")
    return is_direct and any(one.replace("[]", "").startswith((f'"{path}"', f'"{path}.')) for one in details)

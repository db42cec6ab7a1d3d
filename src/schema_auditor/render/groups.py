"""Findings grouped for display. Everywhere else a finding is one tool, one place and its own fix."""

import re
from collections import Counter
from collections.abc import Callable, Container, Hashable, Iterable
from dataclasses import dataclass, replace
from itertools import groupby

from schema_auditor.model.finding import Finding
from schema_auditor.model.json_value import common_ancestor
from schema_auditor.model.severity import INFO, Severity
from schema_auditor.model.text import QUOTED, count, printable, quote, quote_all, shorten
from schema_auditor.rules.declare import all_rules

_MOST_NAMED = 12
_MOST_LOCATED = 8


@dataclass(frozen=True)
class Line:
    """Findings that say the same."""

    tool: str | None
    """None for the server, or for several tools, which the message then names."""
    pointer: str
    message: str
    hint: str
    is_new: bool
    findings: list[Finding]

    @property
    def subject(self) -> str | None:
        """The tool, or how many there are. None for the server."""
        tools = {one.tool for one in self.findings}
        return f"({count(len(tools), 'tool')})" if len(tools) > 1 else self.tool

    @property
    def location(self) -> str:
        """Such as `a.py:3, 9; b.py:4 and 2 more`."""
        places = list(dict.fromkeys(one.location for one in self.findings if one.location))
        most = 1 if all_rules()[self.findings[0].rule].generated else _MOST_LOCATED
        by_file = groupby(places[:most], lambda place: shorten(place.file, 200))
        listed = "; ".join(f"{file}:{', '.join(str(one.line) for one in same)}" for file, same in by_file)
        return printable(listed) + f" and {len(places) - most:,} more" * (len(places) > most)


@dataclass(frozen=True)
class Group:
    """One rule's findings of one severity."""

    rule: str
    severity: Severity
    findings: list[Finding]
    hint: str | None
    """The hint that most of them share, if any two do or there is only one."""
    new: Container[str]
    """The fingerprints that a baseline lacks. They come first, and never share a line with old ones."""

    @property
    def is_generated(self) -> bool:
        return all_rules()[self.rule].generated

    def edits(self) -> list[Line]:
        """Each finding by itself, except that tools which share a line of source need one edit."""

        def edit(line: Line) -> Hashable:
            # Each tool may reach a shared parameter by a path of its own.
            return line.findings[0].location or id(line), re.sub(r'^"[^"]*\.', '"', line.message)

        return _merged(self._each(), edit, _on_a_line)

    def _each(self) -> list[Line]:
        return [
            Line(one.tool, one.pointer, one.message, one.hint, one.fingerprint in self.new, [one])
            for one in self.findings
        ]

    def lines(self, *, across_tools: bool = True) -> list[Line]:
        edits = self.edits() if across_tools and not self.is_generated else self._each()
        shared = [line for line in edits if line.findings[1:]]
        lines = [line for line in edits if not line.findings[1:]]
        if self.is_generated:
            lines = _merged(
                lines, lambda line: (line.findings[0].clients, across_tools or line.tool), _pattern
            )
        else:
            lines = _merged(
                lines, lambda line: (line.tool, re.sub(QUOTED, "", line.message, count=1)), _in_a_tool
            )
            if across_tools:
                lines = _merged(lines, lambda line: (line.pointer, line.message), _in_tools)
        return sorted(shared + lines, key=lambda line: not line.is_new)


def grouped(findings: list[Finding], new: Container[str] = ()) -> list[Group]:
    """Worst first, as the findings are."""
    groups = []
    for (severity, rule), members in groupby(findings, lambda finding: (finding.severity, finding.rule)):
        listed = list(members)
        [(hint, times)] = Counter(finding.hint for finding in listed).most_common(1)
        groups.append(Group(rule, severity, listed, hint if times > 1 or len(listed) == 1 else None, new))
    return groups


def by_urgency(groups: Iterable[Group]) -> list[Group]:
    """Errors, then warnings. Among those: what is new, what was seen to go wrong, what is widespread."""

    def urgency(group: Group) -> tuple[int, bool, bool, int]:
        is_new = any(one.fingerprint in group.new for one in group.findings)
        is_seen = all_rules()[group.rule].category in ("behavior", "review")
        return group.severity.rank, not is_new, not is_seen, -len(group.findings)

    return sorted((group for group in groups if group.severity is not INFO), key=urgency)


def _merged(
    lines: list[Line], key: Callable[[Line], Hashable], word: Callable[[list[Line]], str]
) -> list[Line]:
    alike: dict[Hashable, list[Line]] = {}
    for line in lines:
        alike.setdefault((key(line), line.hint, line.is_new), []).append(line)
    return [_as_one(members, word(members)) if members[1:] else members[0] for members in alike.values()]


def _as_one(members: list[Line], message: str) -> Line:
    first = members[0]
    return replace(
        first,
        tool=first.tool if all(line.tool == first.tool for line in members) else None,
        pointer=common_ancestor(line.pointer for line in members),
        message=message,
        findings=[finding for line in members for finding in line.findings],
    )


def _pattern(members: list[Line]) -> str:
    first, tools = members[0], len({line.tool for line in members})
    if tools == 1:
        return f"In {len(members):,} places, such as: {first.message}"
    return f"In {count(tools, 'tool')}, such as {quote(first.tool)}: {first.message}"


def _in_a_tool(members: list[Line]) -> str:
    """The messages differ only in the first thing that they quote."""
    names = list(dict.fromkeys(found[0] for line in members if (found := re.search(QUOTED, line.message))))
    if len(names) < 2:
        return f"In {len(members):,} places: {members[0].message}"
    more = f" and {len(names) - _MOST_NAMED:,} more" if len(names) > _MOST_NAMED else ""
    listed = ", ".join(names[:_MOST_NAMED]) + more
    before, after = re.split(QUOTED, members[0].message, maxsplit=1)
    # The verb stays singular: `The array "a" has` becomes `Each array of "a", "b" has`.
    subject = re.fullmatch(r"(?:The (\w+) )?", before)
    return (f"Each {f'{subject[1]} ' * bool(subject[1])}of " if subject else before) + listed + after


def _on_a_line(members: list[Line]) -> str:
    tools = list(dict.fromkeys(line.tool for line in members))
    return (
        f"One line, {count(len(tools), 'tool')} ({quote_all(tools, 3)}): " * bool(tools[1:])
        + members[0].message
    )


def _in_tools(members: list[Line]) -> str:
    return f"In {quote_all((line.tool for line in members), _MOST_NAMED)}: {members[0].message}"

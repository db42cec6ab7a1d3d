"""Which findings were fixed, which are new and which remain."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable

from schema_auditor.model.change import Change, FindingChanges
from schema_auditor.model.finding import Finding
from schema_auditor.model.json_value import join

_Key = Callable[[Finding], Hashable]


def compare_findings(old: list[Finding], new: list[Finding], changes: list[Change]) -> FindingChanges:
    """Matches by fingerprint, then follows renamed tools and parameters, and positions that shifted."""
    renames = {(change.tool, change.pointer): change.renamed_to for change in changes if change.renamed_to}

    def moved(finding: Finding) -> tuple[str, str | None, str]:
        tool = finding.tool or ""
        source = target = ""
        for key in finding.pointer.split("/")[1:]:
            source += f"/{key}"
            name = renames.get((tool, source)) if source != "/name" else None
            target = join(target, name) if name else f"{target}/{key}"
        return finding.rule, renames.get((tool, "/name"), finding.tool), target

    def renamed(finding: Finding) -> Hashable:
        place = moved(finding)
        return place if place != _place(finding) else None

    rounds: list[tuple[_Key, _Key]] = [
        (lambda found: found.fingerprint, lambda found: found.fingerprint),
        (renamed, _place),
        (lambda found: _unnumbered(moved(found), found), lambda found: _unnumbered(_place(found), found)),
    ]
    fixed = dict(enumerate(old))
    earlier: dict[int, Finding] = {}
    for old_key, new_key in rounds:
        waiting: defaultdict[Hashable, deque[int]] = defaultdict(deque)
        for position, finding in fixed.items():
            waiting[old_key(finding)].append(position)
        for position, finding in enumerate(new):
            if position not in earlier and (matches := waiting[new_key(finding)]):
                earlier[position] = fixed.pop(matches.popleft())
    stays = {at for at, before in earlier.items() if before.severity.rank <= new[at].severity.rank}
    return FindingChanges(
        fixed=list(fixed.values()),
        new=[finding for position, finding in enumerate(new) if position not in stays],
        remaining=[finding for position, finding in enumerate(new) if position in stays],
    )


def _place(finding: Finding) -> tuple[str, str | None, str]:
    return finding.rule, finding.tool, finding.pointer


def _unnumbered(place: tuple[str, str | None, str], finding: Finding) -> Hashable:
    """Removing one element of `required` or `anyOf` renumbers the faults after it."""
    rule, tool, pointer = place
    return rule, tool, finding.message, *(key for key in pointer.split("/") if not key.isdecimal())

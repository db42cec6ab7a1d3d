"""Which findings were fixed, which are new and which remain."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from operator import attrgetter

from schema_auditor.analysis.text.lexicon.lists import word_set
from schema_auditor.model.change import Change, FindingChanges
from schema_auditor.model.finding import Finding, fingerprint
from schema_auditor.model.json_value import join, split
from schema_auditor.model.text import QUOTED, quote
from schema_auditor.rules.declare import all_rules

# Rules, and folders of rules, whose advice never needs a break.
_ONLY_WORDS = word_set("""
    cost default-only-in-prose description format-only-in-siblings nullable-keyword param-undescribed
    search-misses unit-unstated value-unclear
""")
# Rules whose advice may be to remove, replace or split what they report.
_REMOVALS = word_set("""
    action-reads-and-destroys argument-drift booleans-compete conditional-complex framework-argument-leaked
    keyword-misplaced name-duplicate name-versioned nesting-deep object-flattenable overlap params-too-many
    secret-parameter secret-returned conversation-collected
""")
_CONSTRAINTS = word_set("enum format maxItems maxLength maximum minItems minLength minimum pattern")
_Place = tuple[str, str | None, str]
"""A finding's rule, tool and pointer."""


def compare_findings(old: list[Finding], new: list[Finding], changes: list[Change]) -> FindingChanges:
    """Matches by fingerprint, then follows renamed tools and parameters, and positions that shifted."""
    renames = {(change.tool, change.pointer): change.renamed_to for change in changes if change.renamed_to}

    def moved(finding: Finding) -> _Place:
        tool = finding.tool or ""
        source = target = ""
        for key in finding.pointer.split("/")[1:]:
            source += f"/{key}"
            name = renames.get((tool, source)) if source != "/name" else None
            target = join(target, name) if name else f"{target}/{key}"
        return finding.rule, renames.get((tool, "/name"), finding.tool), target

    fixed = dict(enumerate(old))
    unpaired = dict(enumerate(new))
    stays: set[int] = set()

    def pair(before: Iterable[tuple[int, Hashable]], key: Callable[[Finding], Hashable]) -> None:
        waiting: dict[Hashable, list[int]] = {}
        for position, old_key in reversed(list(before)):
            waiting.setdefault(old_key, []).append(position)
        for position, finding in list(unpaired.items()):
            if matches := waiting.get(key(finding)):
                del unpaired[position]
                if (earlier := fixed.pop(matches.pop())) is finding or not _is_worse(finding, earlier):
                    stays.add(position)

    pair(enumerate(map(attrgetter("fingerprint"), old)), attrgetter("fingerprint"))
    places = {at: moved(finding) for at, finding in fixed.items() if not _is_known_by_content(finding)}
    pair(((at, place) for at, place in places.items() if place != _place(old[at])), _place)
    unnumbered = ((at, _unnumbered(place, old[at])) for at, place in places.items() if at in fixed)
    pair(unnumbered, lambda finding: _unnumbered(_place(finding), finding))
    return FindingChanges(
        fixed=list(fixed.values()),
        new=[finding for at, finding in enumerate(new) if at not in stays],
        remaining=[finding for at, finding in enumerate(new) if at in stays],
    )


def _is_known_by_content(finding: Finding) -> bool:
    """Two orders or two keys can share a place and a message. Only the fingerprint tells them apart."""
    rule = all_rules().get(finding.rule)
    is_keyed = finding.fingerprint != fingerprint(finding.rule, finding.tool, finding.pointer, "")
    return is_keyed and rule is not None and rule.category == "safety"


def _is_worse(now: Finding, before: Finding) -> bool:
    """More severe, or naming everything that it named before and more."""
    named, earlier = (set(re.findall(QUOTED, finding.message)) for finding in (now, before))
    return now.severity.rank < before.severity.rank or (bool(earlier) and earlier < named)


def _place(finding: Finding) -> _Place:
    return finding.rule, finding.tool, finding.pointer


def _unnumbered(place: _Place, finding: Finding) -> Hashable:
    """Removing one element of `required` or `anyOf` renumbers the faults after it."""
    rule, tool, pointer = place
    return rule, tool, finding.message, *(key for key in pointer.split("/") if not key.isdecimal())


def with_advice(changes: list[Change], fixed: list[Finding]) -> list[Change]:
    """Names the fixed finding that asked for each break: one on the same parameter, hint or name."""
    asked: defaultdict[tuple[str | None, str], list[Finding]] = defaultdict(list)
    for finding in fixed:
        for pointer in _touched(finding):
            asked[finding.tool, _subject(pointer)].append(finding)
        # A finding on all parameters or on `required` asks for a change to those that it names.
        for name in re.findall(QUOTED, finding.message):
            asked[finding.tool, name].append(finding)

    def advice(change: Change) -> str | None:
        subject = _subject(change.pointer or "/name")
        name = quote(split(subject)[2]) if subject.startswith("/inputSchema/properties/") else subject
        findings = (*asked[change.tool, subject], *asked[change.tool, name])
        return next((finding.rule for finding in findings if _may_ask_for(finding, change)), None)

    return [replace(one, advised_by=advice(one)) if one.impact == "breaking" else one for one in changes]


def _touched(finding: Finding) -> list[str]:
    edits = (step["path"] for step in finding.fix.patch if step["op"] != "test") if finding.fix else ()
    return [finding.pointer, *edits]


def _may_ask_for(finding: Finding, change: Change) -> bool:
    """Deleting a tool or a parameter ends all of its findings, though few of them ask for that."""
    if (rule := finding.rule) in _REMOVALS:
        return True
    # Advice to add a bound does not ask for another type.
    keywords = _CONSTRAINTS.intersection(pointer.rpartition("/")[2] for pointer in _touched(finding))
    if keywords and change.pointer.rpartition("/")[2] not in keywords:
        return False
    if " was removed" in change.message or {rule, all_rules()[rule].category} & _ONLY_WORDS:
        return False
    return bool(change.renamed_to) == rule.startswith(("name-", "param-name"))


def _subject(pointer: str) -> str:
    """A top-level parameter or definition, or else the place itself."""
    return "/".join(pointer.split("/")[: 4 if pointer.startswith("/inputSchema/") else 3])

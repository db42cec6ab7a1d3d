"""Judges the gaps between two schemas. Callers break when inputs narrow, and when outputs widen."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace

from schema_auditor.advise.compare.evidence import GapChecker, PairSampler
from schema_auditor.advise.compare.gap import Gap, Kind
from schema_auditor.advise.compare.properties import property_changes
from schema_auditor.advise.compare.walk import Walk
from schema_auditor.analysis.samples.sampler import Sample
from schema_auditor.analysis.schema.alternatives import Route
from schema_auditor.analysis.schema.dialects import as_lenient, as_specified
from schema_auditor.analysis.schema.index import SchemaIndex
from schema_auditor.model.change import Change, Impact


def schema_changes(label: str, old: SchemaIndex, new: SchemaIndex) -> Iterator[Change]:
    """By each schema's dialect, and then what only a lenient validator would notice."""
    specified = as_specified(old), as_specified(new)
    changes = list(_changes(label, *specified))
    yield from changes
    lenient = as_lenient(old), as_lenient(new)
    if lenient == specified:
        return
    disputed = (("`nullable`", lenient), ("`dependencies`", specified))
    keyword = " or ".join(name for name, reading in disputed if reading != (old, new))
    told = {(change.pointer, change.impact) for change in changes}
    for change in _changes(label, *lenient):
        if told.isdisjoint({(change.pointer, change.impact), (change.pointer, Impact.BREAKING)}):
            yield replace(change, message=f"{change.message[:-1]}, where {keyword} is honoured.")


def _changes(label: str, old: SchemaIndex, new: SchemaIndex) -> Iterator[Change]:
    is_input = old.field == "inputSchema"
    relied_on, offered = (old, new) if is_input else (new, old)

    gaps, checker = _gaps(relied_on, offered)
    changes, named = property_changes(label, gaps, checker)
    yield from changes

    def is_untold(gap: Gap) -> bool:
        is_new_name = gap.kind is Kind.REQUIRED and (gap.place.route, gap.what) not in named
        return is_new_name or gap.kind in (Kind.LIMIT, Kind.DOUBT)

    told = set()
    for gap, impact, example in _harms(filter(is_untold, gaps), checker):
        told.add(_subject(gap))
        pointer = gap.target_at if is_input else gap.source_at
        yield Change(
            label, pointer, impact, gap.sentence(impact), example.value if example and is_input else None
        )

    gaps, checker = _gaps(offered, relied_on)
    for gap in filter(is_untold, gaps):
        if _subject(gap) not in told and _is_real(gap, checker):
            pointer = gap.source_at if is_input else gap.target_at
            yield Change(label, pointer, Impact.COMPATIBLE, gap.sentence(Impact.COMPATIBLE))


def _harms(gaps: Iterable[Gap], checker: GapChecker) -> Iterator[tuple[Gap, Impact, Sample | None]]:
    """Only a proof clears a gap. A doubt is raised once for a value, and not beside a sure break."""
    doubts: dict[Route, Gap] = {}
    broken = set()
    for gap in gaps:
        if not gap.keyword and gap.place.route in broken:
            continue
        example = checker.example(gap)
        if not example and checker.disproves(gap):
            continue
        if example or gap.is_sure:
            broken.add(gap.place.route)
            yield gap, Impact.BREAKING, example
        else:
            doubts.setdefault(gap.place.route, gap)
    yield from ((gap, Impact.UNDECIDED, None) for route, gap in doubts.items() if route not in broken)


def _is_real(gap: Gap, checker: GapChecker) -> bool:
    """Whether a harmless gap is worth a line."""
    if checker.disproves(gap):
        return False
    return gap.kind is not Kind.DOUBT or gap.keyword == "format" or checker.example(gap) is not None


def _gaps(source: SchemaIndex, target: SchemaIndex) -> tuple[list[Gap], GapChecker]:
    sampler = PairSampler(source, target)
    walk = Walk(source, target, sampler)
    gaps = {(gap.kind, gap.place.route, gap.target_at, gap.what): gap for gap in walk.gaps()}
    return list(gaps.values()), GapChecker(walk.root, sampler)


def _subject(gap: Gap) -> Hashable:
    """A changed type or pattern is a gap in both directions, and is reported once."""
    return gap.place.route, gap.keyword, gap.what if gap.keyword in ("enum", "required") else ""

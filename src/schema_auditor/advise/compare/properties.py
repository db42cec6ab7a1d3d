"""Parameters and result fields that were removed, added or renamed, and defaults that changed."""

from collections.abc import Hashable, Iterator

from schema_auditor.advise.compare.evidence import GapChecker
from schema_auditor.advise.compare.gap import Gap, Kind
from schema_auditor.advise.compare.renames import find_renames, grouped, spelling
from schema_auditor.advise.compare.walk import accepts_nothing, default_of
from schema_auditor.analysis.schema.alternatives import Nodes, Route
from schema_auditor.analysis.schema.params import Shape
from schema_auditor.model.change import Change, Impact
from schema_auditor.model.json_value import MISSING
from schema_auditor.model.text import quote

_Named = dict[str, Gap]


def property_changes(
    label: str, gaps: list[Gap], checker: GapChecker
) -> tuple[list[Change], set[tuple[Route, str]]]:
    """The changes, and the properties that they account for.

    `gaps` are from the walk from old to new for an input, and from new to old for an output.
    """
    changes: list[Change] = []
    told: set[tuple[Route, str]] = set()
    for route, here in grouped(gaps, lambda gap: gap.place.route).items():
        named: dict[Kind, _Named] = {kind: {} for kind in Kind}
        for gap in here:
            named[gap.kind].setdefault(gap.what, gap)
        removed, added, required = named[Kind.SOURCE_ONLY], named[Kind.TARGET_ONLY], named[Kind.REQUIRED]
        if not here[0].place.is_input:
            removed, added = added, removed
        traits = (lambda name, _: spelling(name), lambda _, shape: shape.description, _required_type)
        renames = find_renames(_shapes(removed, added, 0), _shapes(added, removed, 1), traits)
        for name, gap in removed.items():
            told.update({(route, name), (route, renames.get(name, name))})
            changes.append(_removal(label, gap, renames.get(name), required, checker))
        for name, gap in added.items():
            if (route, name) not in told and name not in required:
                told.add((route, name))
                changes.append(_addition(label, gap))
        changes += (change for gap in named[Kind.DEFAULT].values() for change in _new_default(label, gap))
    return changes, told


def _shapes(named: _Named, opposite: _Named, side: int) -> dict[str, Shape]:
    """A name that left one branch of a union for another was not renamed."""
    nodes = {name: _sides(gap)[side] for name, gap in named.items() if name not in opposite}
    return {name: Shape(own) for name, own in nodes.items() if own}


def _removal(label: str, gap: Gap, new_name: str | None, required: _Named, checker: GapChecker) -> Change:
    showing = (gap, required.get(new_name or "")) if gap.place.is_input else ()
    example = next(filter(None, (checker.example(each) for each in showing if each)), None)
    fate = f"renamed to {quote(new_name)}" if new_name else "removed"
    within = gap.branch and f" {'in' if new_name else 'from'} {gap.branch}"
    message = f"{gap.subject} was {fate}{within}."
    pointer = gap.source_at if gap.place.is_input else gap.target_at
    return Change(label, pointer, Impact.BREAKING, message, example.value if example else None, new_name)


def _addition(label: str, gap: Gap) -> Change:
    message = f"{gap.subject} was added{gap.branch and f' to {gap.branch}'}"
    if gap.place.is_input:
        return Change(label, gap.target_at, Impact.COMPATIBLE, f"{message} as optional.")
    if accepts_nothing(_sides(gap)[0]):
        message += ", which a caller that keeps the old, closed schema refuses."
        return Change(label, gap.source_at, Impact.UNDECIDED, message)
    return Change(label, gap.source_at, Impact.COMPATIBLE, f"{message}.")


def _new_default(label: str, gap: Gap) -> Iterator[Change]:
    if not gap.place.is_input or any(
        shape and gap.what in shape.required for shape in (gap.source, gap.target)
    ):
        return
    nodes = _sides(gap)
    before, after = map(default_of, nodes)
    if before is MISSING:
        impact, told = Impact.COMPATIBLE, f"now declares the default {quote(after)}"
    elif after is MISSING:
        impact, told = Impact.UNDECIDED, f"no longer declares the default {quote(before)}"
    else:
        # Null often stands for a value that the handler fills in, which may be this very one.
        impact = Impact.UNDECIDED if before is None or after is None else Impact.BREAKING
        told = f"now defaults to {quote(after)} instead of {quote(before)}"
    if not all(value is MISSING or value is None for value in (before, after)):
        yield Change(label, Shape(nodes[1] or nodes[0]).at("default"), impact, f"{gap.subject} {told}.")


def _sides(gap: Gap) -> tuple[Nodes, Nodes]:
    """What applies to the gap's property in the old schema, and in the new."""
    source, target = (shape.inner(gap.what) if shape else () for shape in (gap.source, gap.target))
    return (source, target) if gap.place.is_input else (target, source)


def _required_type(name: str, shape: Shape) -> Hashable:
    """One required parameter giving way to another of the same type is most likely a rename."""
    owner = shape.node.parent
    return shape.types if owner and name in Shape([owner]).required_names else None

"""Walks two schemas side by side. Where it finds no gap, the target accepts all that the source does."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace

from schema_auditor.advise.compare.branches import Branches
from schema_auditor.advise.compare.gap import UNKNOWN_VALUES, Gap, Kind, Pair
from schema_auditor.advise.compare.limits import tighter_limits
from schema_auditor.advise.compare.members import member_gaps
from schema_auditor.advise.compare.opaque import Likeness, differs_beyond_the_walk
from schema_auditor.analysis.samples.sampler import Sampler
from schema_auditor.analysis.schema.alternatives import Alternative, Nodes, alternatives
from schema_auditor.analysis.schema.index import COMBINATORS, SchemaIndex
from schema_auditor.analysis.schema.keywords import ASSERTIONS, PLACE_BOUND, TYPES
from schema_auditor.analysis.schema.params import Shape
from schema_auditor.analysis.schema.values import identity, type_of
from schema_auditor.model.json_value import MISSING, Json
from schema_auditor.model.limits import MAX_DEPTH
from schema_auditor.model.text import quote, quote_all

_SPARE_STEPS = 20_000
_SAYS_SOMETHING = ASSERTIONS - PLACE_BOUND - {"$ref", *COMBINATORS}
_LISTED: dict[str, list[Json]] = {"boolean": [False, True], "null": [None]}


class Walk:
    def __init__(self, source: SchemaIndex, target: SchemaIndex, sampler: Sampler) -> None:
        self._indexes = source, target
        self._sampler = sampler
        self.root = Pair((), (source.root,), (target.root,), source.root.pointer, target.root.pointer)
        self._pending = deque([self.root])
        self._seen: set[tuple[Nodes, Nodes]] = set()
        self._seen_objects: set[tuple[bool, Nodes, Nodes]] = set()
        self._likeness = Likeness()
        self._steps_left = _SPARE_STEPS + 4 * (len(source.nodes) + len(target.nodes))

    def gaps(self) -> Iterator[Gap]:
        """Shallowest first. A shared or recursive definition is compared once."""
        while self._pending and self._steps_left > 0 and len(self._pending[0].route) <= MAX_DEPTH:
            yield from self._compare(self._pending.popleft())
        if self._pending or differs_beyond_the_walk(*self._indexes):
            yield Gap(Kind.DOUBT, self.root, "", UNKNOWN_VALUES)

    def _enter(self, place: Pair) -> None:
        self._steps_left -= 1
        pair = place.source, place.target
        if place.target and pair not in self._seen and not _are_same_leaf(*pair):
            self._seen.add(pair)
            self._pending.append(place)

    def _compare(self, place: Pair) -> Iterator[Gap]:
        shapes, options = alternatives(place.source), alternatives(place.target)
        if shapes is not None and options is not None:
            yield from self._compare_branches(place, Branches(shapes), Branches(options))
        elif not self._likeness.alike(place.source, place.target):
            yield Gap(Kind.DOUBT, place, "", UNKNOWN_VALUES)

    def _compare_branches(self, place: Pair, sources: Branches, targets: Branches) -> Iterator[Gap]:
        is_arguments = place is self.root and place.is_input
        possible = {"object"} if is_arguments else TYPES
        before, after = sources.types & possible, targets.types & possible
        unlisted = [shape for shape in sources.shapes if shape.members is None]
        lost = (before - after) & Branches(unlisted).types
        if lost:
            first = next(iter(targets.shapes), None)
            yield Gap(Kind.LIMIT, place, "type", _spell_lost(before, after, lost), None, first)
        members = (member for shape in sources.shapes for member in shape.members or ())
        values = [member for member in members if type_of(member) not in lost]
        for name in sorted(before & after):
            for shape in (shape for shape in unlisted if name in shape.types):
                if name in _LISTED:
                    values += _LISTED[name]
                else:
                    yield from self._compare_type(place, shape, name, sources, targets)
        yield from member_gaps(place, values, targets, self._sampler, self._likeness)

    def _compare_type(
        self, place: Pair, source: Alternative, type_name: str, sources: Branches, targets: Branches
    ) -> Iterator[Gap]:
        options = targets.of_type(type_name)
        place = replace(place, plain=place.plain and len(options) == 1)
        target = targets.nearest(source, type_name, sources)
        if target is None:
            yield _unmatched(place, source, sources, options)
            return
        if type_name == "object" and len(options) == len(sources.of_type(type_name)) == 1:
            pair = place.plain, _unwrapped(source), _unwrapped(target)
            if pair in self._seen_objects:
                return
            self._seen_objects.add(pair)
        for kind, keyword, what in tighter_limits(source, target, type_name):
            yield Gap(kind, place, keyword, what, source, target)
        if condition := self._likeness.new_condition(source, target, targets.may_overlap):
            yield Gap(Kind.DOUBT, place, condition, f"what its {quote(condition)} rules out", source, target)
        if type_name == "array":
            for position in range(max(source.tuple_length, target.tuple_length) + 1):
                self._enter(place.inner(source, position, source.inner(position), target.inner(position)))
        elif type_name == "object":
            yield from self._compare_properties(place, source, target, sources, targets)
            yield from self._compare_others(place, source, target)

    def _compare_properties(
        self, place: Pair, source: Alternative, target: Alternative, sources: Branches, targets: Branches
    ) -> Iterator[Gap]:
        for name in target.required:
            if name not in source.required:
                yield Gap(Kind.REQUIRED, place, "required", name, source, target)
        for name in source.names | target.names:
            before, after = source.inner(name), target.inner(name)
            if name not in target.names and not targets.declares(name, source, sources):
                branch = sources.label(source) if targets.declares_anywhere(name) else ""
                yield Gap(Kind.SOURCE_ONLY, place, "properties", name, source, target, branch=branch)
                if not _is_described(after):
                    continue
            elif not (
                name in source.names
                or name in source.required
                or sources.declares(name, target, targets)
                or accepts_nothing(after)
            ):
                branch = targets.label(target) if sources.declares_anywhere(name) else ""
                yield Gap(Kind.TARGET_ONLY, place, "properties", name, source, target, branch=branch)
                # The only narrowing that counts as compatible: a new property of an open object.
                if not _is_described(before):
                    continue
            elif name in source.names and name in target.names:
                defaults = default_of(before), default_of(after)
                if len({value if value is MISSING else identity(value) for value in defaults}) > 1:
                    yield Gap(Kind.DEFAULT, place, "default", name, source, target)
            self._enter(place.inner(source, name, before, after))

    def _compare_others(self, place: Pair, source: Alternative, target: Alternative) -> Iterator[Gap]:
        """The properties that neither declares."""
        before, after = source.under("additionalProperties"), target.under("additionalProperties")
        if accepts_nothing(after) and not accepts_nothing(before):
            yield Gap(Kind.LIMIT, place, "additionalProperties", "undeclared properties", source, target)
        elif not accepts_nothing(before):
            name = Alternative(source.facets + target.facets).spare_name
            self._enter(place.inner(source, name, before, after))


def default_of(nodes: Nodes) -> Json:
    return Shape(nodes).get("default", MISSING) if nodes else MISSING


def accepts_nothing(nodes: Nodes) -> bool:
    return any(node.schema in ({"enum": []}, {"not": {}}) for node in nodes)


def _is_described(nodes: Nodes) -> bool:
    """Whether an object is a map of typed values, rather than simply open or closed."""
    return any(node.schema for node in nodes) and not accepts_nothing(nodes)


def _unwrapped(shape: Alternative) -> Nodes:
    """The same for each use of a definition, whatever references and unions lead to it."""
    return tuple(
        facet
        for facet in shape.facets
        if not _SAYS_SOMETHING.isdisjoint(facet.schema) or ("$ref" in facet.schema and not facet.target)
    )


def _are_same_leaf(source: Nodes, target: Nodes) -> bool:
    if len(source) != 1 or len(target) != 1 or source[0].children or source[0].target:
        return False
    return identity(source[0].schema) == identity(target[0].schema)


def _unmatched(place: Pair, source: Alternative, sources: Branches, options: list[Alternative]) -> Gap:
    """The target lists its values of this type, or has no branch with the source's tag."""
    if members := [member for option in options for member in option.members or ()]:
        return Gap(Kind.LIMIT, place, "enum", f"values other than {quote_all(members)}", source, options[0])
    return Gap(Kind.DOUBT, place, "anyOf", sources.label(source), source)


def _spell_lost(before: set[str], after: set[str], lost: set[str]) -> str:
    if not after:
        return "any value"
    return f"values other than {_spell(after)}" if before == TYPES else _spell(lost)


def _spell(types: set[str]) -> str:
    plurals = {"null": "null", "number": "numbers" if "integer" in types else "fractions"}
    names = types - {"integer"} if "number" in types else types
    return " or ".join(sorted(plurals.get(name, f"{name}s") for name in names))

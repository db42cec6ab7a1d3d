"""Walks two schemas side by side. Where it finds no gap, the target accepts all that the source does."""

import json
from collections import deque
from collections.abc import Iterator
from dataclasses import replace

from schema_auditor.advise.compare.branches import Branches
from schema_auditor.advise.compare.gap import Gap, Kind, Place
from schema_auditor.advise.compare.limits import tighter_limits
from schema_auditor.advise.compare.opaque import defeats_the_walk, new_condition, read_alike
from schema_auditor.analysis.alternatives import Alternative, Nodes, alternatives, identity
from schema_auditor.analysis.index import SchemaIndex
from schema_auditor.analysis.keywords import TYPES, type_of
from schema_auditor.analysis.params import Shape
from schema_auditor.analysis.sampler import Sampler
from schema_auditor.model.json_value import MISSING, Json
from schema_auditor.model.text import quote, quote_all

_SPARE_PLACES = 2_000
_LISTED: dict[str, list[Json]] = {"boolean": [False, True], "null": [None]}
_PLURALS = {name: f"{name}s" for name in TYPES} | {"null": "null", "number": "fractions"}
_UNKNOWN = "some values"


class Walk:
    def __init__(self, source: SchemaIndex, target: SchemaIndex, sampler: Sampler) -> None:
        self._indexes = source, target
        self._sampler = sampler
        self.root = Place((), (source.root,), (target.root,), source.root.pointer, target.root.pointer)
        self._pending = deque([self.root])
        self._seen: set[tuple[Nodes, Nodes]] = set()

    def gaps(self) -> Iterator[Gap]:
        """Shallowest first. A shared or recursive definition is compared once."""
        allowance = _SPARE_PLACES + 2 * sum(len(index.nodes) for index in self._indexes)
        while self._pending and len(self._seen) <= allowance:
            yield from self._compare(self._pending.popleft())
        if self._pending or defeats_the_walk(*self._indexes):
            yield Gap(Kind.DOUBT, self.root, "", _UNKNOWN)

    def _enter(self, place: Place) -> None:
        pair = place.source, place.target
        if place.target and pair not in self._seen and not _are_same_leaf(*pair):
            self._seen.add(pair)
            self._pending.append(place)

    def _compare(self, place: Place) -> Iterator[Gap]:
        shapes, options = alternatives(place.source), alternatives(place.target)
        sources, targets = Branches(shapes or []), Branches(options or [])
        if (shapes is None or options is None or targets.may_overlap()) and not read_alike(
            place.source, place.target
        ):
            yield Gap(Kind.DOUBT, place, "oneOf", _UNKNOWN)
        if shapes is None or options is None:
            return
        is_arguments = place is self.root and place.source[0].index.field == "inputSchema"
        before, after = (
            [name for name in _PLURALS if branches.of_type(name) and (name == "object" or not is_arguments)]
            for branches in (sources, targets)
        )
        listed = [shape for shape in shapes if shape.members is not None]
        unlisted = [shape for shape in shapes if shape.members is None]
        lost = {
            name for name in before if name not in after and any(name in shape.types for shape in unlisted)
        }
        if lost:
            yield Gap(
                Kind.LIMIT, place, "type", _types_lost(before, after, lost), None, next(iter(options), None)
            )
        values = [member for shape in listed for member in shape.members or () if type_of(member) not in lost]
        for name in sorted(set(before) & set(after)):
            for shape in (shape for shape in unlisted if name in shape.types):
                if name in _LISTED:
                    values += _LISTED[name]
                else:
                    yield from self._compare_type(place, shape, name, sources, targets)
        yield from self._compare_members(place, values, targets)

    def _compare_members(self, place: Place, values: list[Json], targets: Branches) -> Iterator[Gap]:
        """A short list of values is settled by trying each."""
        judge = self._sampler.judge
        verdicts = {
            identity(value): (value, judge(place.target, value, formats=False))
            for value in values
            if judge(place.source, value, formats=False) is not False
        }
        target = next((shape for shape in targets.shapes if shape.members), None)
        if refused := tuple(value for value, verdict in verdicts.values() if verdict is False):
            yield Gap(Kind.LIMIT, place, "enum", quote_all(refused), None, target, refused)
        elif any(verdict is None for _, verdict in verdicts.values()) and not read_alike(
            place.source, place.target
        ):
            yield Gap(Kind.DOUBT, place, "enum", _UNKNOWN, None, target)

    def _compare_type(
        self, place: Place, source: Alternative, type_name: str, sources: Branches, targets: Branches
    ) -> Iterator[Gap]:
        options = targets.of_type(type_name)
        place = replace(place, plain=place.plain and len(options) == 1)
        target = targets.nearest(source, type_name, sources)
        if target is None:
            members = [member for option in options for member in option.members or ()]
            if members:
                yield Gap(
                    Kind.LIMIT, place, "enum", f"values other than {quote_all(members)}", source, options[0]
                )
            else:
                yield Gap(Kind.DOUBT, place, "anyOf", _variant(source, sources), source)
            return
        for kind, keyword, what in tighter_limits(source, target, type_name):
            yield Gap(kind, place, keyword, what, source, target)
        if condition := new_condition(source, target):
            yield Gap(Kind.DOUBT, place, condition, f"what its {quote(condition)} rules out", source, target)
        if type_name == "array":
            for position in range(max(source.tuple_length, target.tuple_length) + 1):
                self._enter(place.inner(source, position, source.inner(position), target.inner(position)))
        elif type_name == "object":
            yield from self._compare_properties(place, source, target, sources, targets)
            yield from self._compare_others(place, source, target)

    def _compare_properties(
        self, place: Place, source: Alternative, target: Alternative, sources: Branches, targets: Branches
    ) -> Iterator[Gap]:
        for name in target.required:
            if name not in source.required:
                yield Gap(Kind.REQUIRED, place, "required", name, source, target)
        for name in source.names | target.names:
            before, after = source.inner(name), target.inner(name)
            if not targets.declares(name):
                yield Gap(Kind.SOURCE_ONLY, place, "properties", name, source, target)
                if not _is_described(after):
                    continue
            elif not sources.declares(name) and name not in source.required and not accepts_nothing(after):
                yield Gap(Kind.TARGET_ONLY, place, "properties", name, source, target)
                # The one narrowing that is let pass: a new property of an open object.
                if not _is_described(before):
                    continue
            elif name in source.names and name in target.names:
                defaults = default_of(before), default_of(after)
                if len({value if value is MISSING else identity(value) for value in defaults}) > 1:
                    yield Gap(Kind.DEFAULT, place, "default", name, source, target)
            self._enter(place.inner(source, name, before, after))

    def _compare_others(self, place: Place, source: Alternative, target: Alternative) -> Iterator[Gap]:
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


def _are_same_leaf(source: Nodes, target: Nodes) -> bool:
    if len(source) != 1 or len(target) != 1 or source[0].children or source[0].target:
        return False
    return identity(source[0].schema) == identity(target[0].schema)


def _types_lost(before: list[str], after: list[str], lost: set[str]) -> str:
    if not after:
        return "any value"
    if len(before) == len(TYPES):
        return f"values other than {_spell(set(after))}"
    return _spell(lost)


def _spell(types: set[str]) -> str:
    names = {_PLURALS[name] for name in types}
    if {"integers", "fractions"} <= names:
        names = names - {"integers", "fractions"} | {"numbers"}
    return " or ".join(sorted(names))


def _variant(shape: Alternative, branches: Branches) -> str:
    name, members = min(branches.tags(shape).items(), key=lambda tag: len(tag[1]))
    return f"objects whose {quote(name)} is {quote(json.loads(min(members)))}"

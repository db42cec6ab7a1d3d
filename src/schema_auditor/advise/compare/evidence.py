"""Confirms a gap with an example value, or clears it with a proof."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain, islice

from schema_auditor.advise.compare.gap import Gap, Kind, Pair
from schema_auditor.analysis.samples.sampler import Sample, Sampler, numbers
from schema_auditor.analysis.samples.strings import LONGEST, pattern_edges, strings
from schema_auditor.analysis.schema.alternatives import Alternative, Nodes, Route, alternatives
from schema_auditor.analysis.schema.equivalence import Accepted
from schema_auditor.analysis.schema.index import SchemaIndex
from schema_auditor.analysis.schema.validation import compile_each, standalone
from schema_auditor.model.json_value import Json, JsonObject, as_text, is_number

_MOST_VALUES = 400
_MOST_EDGES = 1_000
_MOST_EMBEDDINGS = 10
_SPARE_CHARACTERS = 20_000
_ODD_STRINGS = ("Example", "A", "1", "two words", "a_b", "a-b", "a/b", "?", "")


class PairSampler(Sampler):
    """A comparison judges values at many places of its two schemas, so each is compiled whole, and once."""

    def __init__(self, *indexes: SchemaIndex) -> None:
        super().__init__()
        self._uncompiled = {(index, formats) for index in indexes for formats in (False, True)}

    def judge(self, nodes: Nodes, value: Json, *, formats: bool = True) -> bool | None:
        for index in (node.index for node in nodes if node.index.uses):
            if (index, formats) in self._uncompiled:
                self._uncompiled.remove((index, formats))
                compiled = compile_each(index, formats=formats)
                self._validators |= {(node, formats): validator for node, validator in compiled.items()}
        return super().judge(nodes, value, formats=formats)


class GapChecker:
    def __init__(self, root: Pair, sampler: Sampler) -> None:
        self._root = root
        self._sampler = sampler
        self._proofs: dict[tuple[Nodes, Nodes], bool] = {}
        # A budget, since each proof includes every definition that its place refers to.
        self._characters_left = _SPARE_CHARACTERS + 2 * len(
            repr([root.source[0].schema, root.target[0].schema])
        )

    def example(self, gap: Gap) -> Sample | None:
        """A whole value that the source accepts and the target refuses, and refuses at the gap's place."""
        place, root, judge = gap.place, self._root, self._sampler.judge
        if gap.kind is Kind.SOURCE_ONLY and gap.source and gap.target:
            place = place.inner(gap.source, gap.what, gap.source.inner(gap.what), gap.target.inner(gap.what))
            values: Iterator[Json] = (
                sample.value for sample in self._sampler.valid(place.source, place.route)
            )
        else:
            values = chain(gap.values, self._aimed(gap), self._assorted(gap))
        values = chain(islice(values, _MOST_VALUES), islice(_matches(gap), _MOST_EDGES))
        # A server need not enforce formats, so the source is held to them and the target is not.
        showing = (
            value
            for value in (values if place.target else ())
            if judge(place.target, value, formats=False) is False and judge(place.source, value)
        )
        for value in islice(showing, _MOST_EMBEDDINGS):
            whole = self._sampler.around(place.trail, place.route, Sample(value))
            if (
                whole
                and judge(root.source, whole.value)
                and judge(root.target, whole.value, formats=False) is False
            ):
                return whole
        return None

    def disproves(self, gap: Gap) -> bool:
        if gap.depends_on_format:
            return False
        place = gap.place
        key = place.source, place.target
        if key not in self._proofs and self._characters_left > 0 and place.route:
            source, target = map(_together, key)
            self._characters_left -= len(repr([source, target]))
            self._proofs[key] = bool(Accepted(target).covers(Accepted(source)))
        return self._proofs.get(key) or self._whole_is_covered

    @cached_property
    def _whole_is_covered(self) -> bool:
        source, target = self._root.source[0], self._root.target[0]
        only = {"type": "object"} if self._root.is_input else {}
        return bool(Accepted(only | target.schema).covers(Accepted(only | source.schema)))

    def _aimed(self, gap: Gap) -> Iterator[Json]:
        """Values just past the limit that the gap is about."""
        if not (gap.source and gap.target):
            return
        source, route, keyword = gap.source, gap.place.route, gap.keyword
        past = -1 if "min" in keyword.lower() else 1
        for limit in filter(is_number, [*gap.target.all(keyword), *source.all(keyword)]):
            if abs(limit) > 2**63:
                continue
            for size in (limit + past, limit):
                if keyword.endswith("Length"):
                    yield from strings(source, route, int(size))
                elif keyword.endswith("Items"):
                    yield from _values(self._sampler.arrays(source, route, size))
                elif keyword.endswith("Properties"):
                    yield from _values(islice(self._sampler.objects(source, route, size=size), 1))
                else:
                    yield from (size, limit + past / 2)
        if keyword == "additionalProperties":
            yield from self._with_each(
                source, route, [Alternative(source.facets + gap.target.facets).spare_name]
            )

    def _assorted(self, gap: Gap) -> Iterator[Json]:
        route = gap.place.route
        shapes = [gap.source] if gap.source else alternatives(gap.place.source) or []
        for shape in shapes:
            yield from shape.members or ()
            for name in shape.types if shape.members is None else ():
                if route or name == "object" or not gap.place.is_input:
                    yield from _values(islice(self._sampler.of_type(shape, name, route), 25))
        for shape in shapes:
            if "string" in shape.types and route:
                yield from _padded(_ODD_STRINGS, shape)
            if "number" in shape.types and route:
                yield from (number + 0.25 for number in numbers(shape, "number"))
            if "array" in shape.types and route:
                yield from _values(self._sampler.arrays(shape, route, max(shape.least("minItems"), 2)))
            if "object" in shape.types:
                yield from self._with_each(shape, route, [*shape.names, shape.spare_name, *_ODD_STRINGS])

    def _with_each(self, shape: Alternative, route: Route, names: list[str]) -> Iterator[Json]:
        """Objects with a few values of each of these properties in turn."""
        for name in names:
            for sample in islice(self._sampler.valid(shape.inner(name), (*route, name)), 6):
                yield from _values(islice(self._sampler.objects(shape, route, {name: sample}), 1))


def _matches(gap: Gap) -> Iterator[str]:
    """The many ways to match the source's patterns, for a gap that a string could show."""
    if gap.source and gap.kind in (Kind.LIMIT, Kind.DOUBT) and "string" in gap.source.types:
        for pattern in gap.source.all("pattern"):
            yield from _padded(pattern_edges(as_text(pattern)), gap.source)


def _padded(texts: Iterable[str], shape: Alternative) -> Iterator[str]:
    least = int(min(shape.least("minLength", 0), LONGEST))
    return (text.ljust(least, text[-1:] or "a") for text in texts)


def _values(samples: Iterator[Sample]) -> Iterator[Json]:
    return (sample.value for sample in samples)


def _together(nodes: Nodes) -> JsonObject:
    if len(nodes) == 1:
        return standalone(nodes[0])
    parts = [{"$id": f"urn:part:{number}"} | standalone(node) for number, node in enumerate(nodes)]
    return {"allOf": parts} if parts else {}

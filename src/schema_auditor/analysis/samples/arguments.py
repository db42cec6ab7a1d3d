"""Valid and invalid arguments for a tool, each confirmed by the validator."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice
from math import inf
from typing import NamedTuple

from schema_auditor.analysis.samples.sampler import Sample, Sampler, Trail
from schema_auditor.analysis.samples.strings import strings
from schema_auditor.analysis.schema.alternatives import Alternative, Nodes, Route, alternatives, path_of
from schema_auditor.analysis.schema.params import Param
from schema_auditor.analysis.views import Tool
from schema_auditor.model.json_value import MISSING, Json, JsonObject, as_list, as_object, is_number

_MOST_PLACES = 500


class Breach(StrEnum):
    MISSING_REQUIRED = "missing-required"
    WRONG_TYPE = "wrong-type"
    OUTSIDE_ENUM = "outside-enum"
    PAST_BOUND = "past-bound"
    PAST_LENGTH = "past-length"


@dataclass(frozen=True)
class Violation:
    """Arguments that are valid but for one fault."""

    kind: Breach
    path: str
    pointer: str
    """The keyword that is broken."""
    arguments: JsonObject
    clamped: JsonObject | None = None
    """The same with the value brought back to the limit that it is past."""


class _Place(NamedTuple):
    """A value among the arguments, as one of its alternatives."""

    route: Route
    trail: Trail
    nodes: Nodes
    shape: Alternative


def valid_arguments(
    tool: Tool, given: JsonObject | None = None, *, reaching: Param | None = None
) -> Sample | None:
    """The fewest arguments that the tool accepts: with all of `given`, and a value for `reaching`."""
    if not tool.input:
        return None
    root, sampler = (tool.input.root,), Sampler()
    parts = {name: Sample(value) for name, value in (given or {}).items()}
    if reaching:
        place = next((place for place in _places(root) if reaching.node in place.nodes), None)
        if not place or not (part := _argument_for(sampler, place)):
            return None
        name = str(place.route[0])
        if given and name in given and _at(given, place.route) is MISSING:
            parts[name] = Sample(_extended(given, place.route, part.value)[name], part.made_up)
        parts.setdefault(name, part)
    wholes = (whole for shape in alternatives(root) or [] for whole in sampler.objects(shape, (), parts))
    return next((whole for whole in wholes if sampler.judge(root, whole.value)), None)


def invalid_arguments(tool: Tool, base: JsonObject) -> Iterator[Violation]:
    """Variants of the valid arguments `base` that the schema refuses, shallowest parameter first."""
    if not tool.input:
        return
    root, sampler = (tool.input.root,), Sampler()
    seen = set()
    for place in _places(root):
        route, shape, start = place.route, place.shape, base
        if _at(base, route) is MISSING:
            part = _argument_for(sampler, place)
            if not part or not sampler.judge(root, start := _extended(base, route, part.value)):
                continue
        attempts = [
            (Breach.MISSING_REQUIRED, (*route, name), pointer, MISSING)
            for name, pointer in islice(shape.required.items(), _MOST_PLACES)
            if name in as_object(_at(start, route))
        ]
        if route:
            faults = _faulty_values(sampler, shape, route)
            attempts += [(kind, route, shape.at(keyword) or "", value) for kind, keyword, value in faults]
        for kind, target, pointer, value in attempts:
            arguments, fault = with_value(start, target, value), (target, repr(value))
            if pointer and fault not in seen and sampler.judge(root, arguments, formats=False) is False:
                seen.add(fault)
                limit = _at_limit(pointer.rpartition("/")[2], value)
                clamped = None if limit is MISSING else with_value(start, target, limit)
                yield Violation(kind, path_of(target), pointer, arguments, clamped)


def _at_limit(keyword: str, beyond: Json) -> Json:
    if keyword in ("maxLength", "maxItems"):
        return beyond[:-1]
    step = {"minimum": 1, "exclusiveMinimum": 1, "maximum": -1, "exclusiveMaximum": -1}.get(keyword)
    return beyond + step if step and is_number(beyond) else MISSING


def _places(root: Nodes) -> Iterator[_Place]:
    """Each described value with each of its non-null alternatives, breadth first."""
    pending: deque[tuple[Route, Trail, Nodes]] = deque([((), (), root)])
    seen = {root}
    while pending:
        route, trail, nodes = pending.popleft()
        for shape in alternatives(nodes) or []:
            if shape.types != ["null"]:
                yield _Place(route, trail, nodes, shape)
            steps: list[str | int] = [*shape.names, shape.spare_name, 0]
            for step in steps if route else shape.names:
                if len(seen) < _MOST_PLACES and (inner := shape.inner(step)) and inner not in seen:
                    seen.add(inner)
                    pending.append(((*route, step), (*trail, shape), inner))


def _argument_for(sampler: Sampler, place: _Place) -> Sample | None:
    """A valid top-level argument that has a value at `place`."""
    value = sampler.first(place.nodes, place.route) if place.route else None
    return value and sampler.around(place.trail[1:], place.route, value)


def _extended(base: JsonObject, route: Route, argument: Json) -> Json:
    """`base` with the part of the top-level `argument` that it lacks on the way to `route`."""
    depth = max(
        depth
        for depth, step in enumerate(route, start=1)
        if isinstance(step, str) and isinstance(_at(base, route[: depth - 1]), dict)
    )
    return with_value(base, route[:depth], _at(argument, route[1:depth]))


def _faulty_values(sampler: Sampler, shape: Alternative, route: Route) -> Iterator[tuple[Breach, str, Json]]:
    # Servers commonly coerce between numbers, booleans and their spellings, so the wrong type is far off.
    wrong: dict[str, Json] = {"string": "wrong-type", "object": {"wrong": "type"}, "array": [["wrong-type"]]}
    if kind := next((kind for kind in wrong if kind not in shape.types), None):
        yield Breach.WRONG_TYPE, "type", wrong[kind]
    if shape.members:
        numeric = [member for member in shape.members if is_number(member)]
        outsider = int(max(numeric)) + 1 if numeric else "not-a-listed-value"
        yield Breach.OUTSIDE_ENUM, "enum" if shape.all("enum") else "const", outsider
        return
    for keyword, beyond in (
        ("minimum", shape.least("minimum") - 1),
        ("exclusiveMinimum", shape.least("exclusiveMinimum")),
        ("maximum", shape.most("maximum") + 1),
        ("exclusiveMaximum", shape.most("exclusiveMaximum")),
    ):
        # Zod bounds every integer at 2**53, which no author meant as a limit.
        if abs(beyond) < 2**53 - 1:
            yield Breach.PAST_BOUND, keyword, beyond
    for noun in ("Length", "Items"):
        lengths = {f"min{noun}": shape.least(f"min{noun}") - 1, f"max{noun}": shape.most(f"max{noun}") + 1}
        for keyword, length in lengths.items():
            if 0 <= length < inf:
                texts = strings(shape, route, int(length))
                arrays = (array.value for array in sampler.arrays(shape, route, length))
                for value in islice(texts if noun == "Length" else arrays, 1):
                    yield Breach.PAST_LENGTH, keyword, value


def _at(value: Json, route: Route) -> Json:
    for step in route:
        present = step in as_object(value) if isinstance(step, str) else step < len(as_list(value))
        if not present:
            return MISSING
        value = value[step]
    return value


def with_value(whole: Json, route: Route, value: Json) -> Json:
    """A copy of `whole` with `value` at `route`. MISSING removes what is there."""
    step, copy = route[0], whole.copy()
    if len(route) > 1:
        copy[step] = with_value(whole[step], route[1:], value)
    elif value is MISSING:
        del copy[step]
    else:
        copy[step] = value
    return copy

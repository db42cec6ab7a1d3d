"""Valid and invalid arguments for a tool, each confirmed by the validator."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice
from math import inf

from schema_auditor.analysis.alternatives import Alternative, Nodes, Route, alternatives, path_of
from schema_auditor.analysis.index import Node
from schema_auditor.analysis.params import Param
from schema_auditor.analysis.sample_strings import strings
from schema_auditor.analysis.sampler import Sample, Sampler
from schema_auditor.analysis.views import Tool
from schema_auditor.model.json_value import MISSING, Json, JsonObject, as_list, as_object, is_number

_MOST_PLACES = 500


class Fault(StrEnum):
    MISSING_REQUIRED = "missing-required"
    WRONG_TYPE = "wrong-type"
    OUTSIDE_ENUM = "outside-enum"
    PAST_BOUND = "past-bound"
    PAST_LENGTH = "past-length"


@dataclass(frozen=True)
class Violation:
    """Arguments that are valid but for one fault."""

    kind: Fault
    path: str
    pointer: str
    """The keyword that is broken."""
    arguments: JsonObject


def valid_value(node: Node) -> Sample | None:
    """A small value that `node` accepts, or None if none was found."""
    return Sampler().first((node,))


def valid_arguments(
    tool: Tool, given: JsonObject | None = None, *, reaching: Param | None = None
) -> Sample | None:
    """The fewest arguments that the tool accepts: with all of `given`, and a value for `reaching`."""
    if not tool.input:
        return None
    root, sampler = (tool.input.root,), Sampler()
    parts = {name: Sample(value) for name, value in (given or {}).items()}
    for route, nodes, _ in _places(root) if reaching else ():
        if reaching and reaching.node in nodes:
            value = sampler.first(nodes, route)
            if not value or not (whole := next(sampler.around(root, route, value), None)):
                return None
            made_up = tuple(path for path in whole.made_up if path.startswith(str(route[0])))
            parts.setdefault(str(route[0]), Sample(whole.value[route[0]], made_up))
            break
    else:
        if reaching:
            return None
    wholes = (whole for shape in alternatives(root) or [] for whole in sampler.objects(shape, (), parts))
    return next((whole for whole in wholes if sampler.judge(root, whole.value)), None)


def invalid_arguments(tool: Tool, base: JsonObject) -> Iterator[Violation]:
    """Variants of the valid arguments `base` that the schema refuses, shallowest parameter first."""
    if not tool.input:
        return
    root, sampler = (tool.input.root,), Sampler()
    for route, nodes, shape in _places(root):
        start = _holding(sampler, root, base, route, nodes)
        if start is None:
            continue
        attempts = [
            (Fault.MISSING_REQUIRED, (*route, name), pointer, MISSING)
            for name, pointer in islice(shape.required.items(), _MOST_PLACES)
            if name in as_object(_at(start, route))
        ]
        if route:
            faults = _faulty_values(sampler, shape, route)
            attempts += [(kind, route, shape.at(keyword) or "", value) for kind, keyword, value in faults]
        for kind, place, pointer, value in attempts:
            arguments = _with(start, place, value)
            if pointer and sampler.judge(root, arguments, formats=False) is False:
                yield Violation(kind, path_of(place), pointer, arguments)


def _places(root: Nodes) -> Iterator[tuple[Route, Nodes, Alternative]]:
    """Each described value with each of its non-null alternatives, breadth first."""
    pending: deque[tuple[Route, Nodes]] = deque([((), root)])
    seen = {root}
    while pending:
        route, nodes = pending.popleft()
        for shape in alternatives(nodes) or []:
            if shape.types != ["null"]:
                yield route, nodes, shape
            steps: list[str | int] = [*shape.names, shape.spare_name, 0]
            for step in steps if route else shape.names:
                if len(seen) < _MOST_PLACES and (inner := shape.inner(step)) and inner not in seen:
                    seen.add(inner)
                    pending.append(((*route, step), inner))


def _holding(sampler: Sampler, root: Nodes, base: JsonObject, route: Route, nodes: Nodes) -> Json:
    """`base`, still valid, with some value at `route`; or None."""
    if _at(base, route) is not MISSING:
        return base
    value = sampler.first(nodes, route)
    whole = value and next(sampler.around(root, route, value), None)
    if not whole:
        return None
    absent = next(route[:end] for end in range(len(route) + 1) if _at(base, route[:end]) is MISSING)
    for cut in range(len(absent), 0, -1):
        holder = _at(base, absent[: cut - 1])
        if isinstance(holder, dict) and isinstance(absent[cut - 1], str):
            arguments = _with(base, absent[:cut], _at(whole.value, absent[:cut]))
            if sampler.judge(root, arguments):
                return arguments
    return None


def _faulty_values(sampler: Sampler, shape: Alternative, route: Route) -> Iterator[tuple[Fault, str, Json]]:
    # Servers commonly coerce between numbers, booleans and their spellings, so the wrong type is far off.
    wrong: dict[str, Json] = {"string": "wrong-type", "object": {"wrong": "type"}, "array": [["wrong-type"]]}
    if kind := next((kind for kind in wrong if kind not in shape.types), None):
        yield Fault.WRONG_TYPE, "type", wrong[kind]
    if shape.members:
        numeric = [member for member in shape.members if is_number(member)]
        outsider = int(max(numeric)) + 1 if numeric else "not-a-listed-value"
        yield Fault.OUTSIDE_ENUM, "enum" if shape.all("enum") else "const", outsider
        return
    for keyword, beyond in (
        ("minimum", shape.least("minimum") - 1),
        ("exclusiveMinimum", shape.least("exclusiveMinimum")),
        ("maximum", shape.most("maximum") + 1),
        ("exclusiveMaximum", shape.most("exclusiveMaximum")),
    ):
        # Zod bounds every integer at 2**53, which no author meant as a limit.
        if abs(beyond) < 2**53 - 1:
            yield Fault.PAST_BOUND, keyword, beyond
    for noun in ("Length", "Items"):
        lengths = {f"min{noun}": shape.least(f"min{noun}") - 1, f"max{noun}": shape.most(f"max{noun}") + 1}
        for keyword, length in lengths.items():
            if 0 <= length < inf:
                texts = strings(shape, route, int(length))
                arrays = (array.value for array in sampler.arrays(shape, route, length))
                for value in islice(texts if noun == "Length" else arrays, 1):
                    yield Fault.PAST_LENGTH, keyword, value


def _at(value: Json, route: Route) -> Json:
    for step in route:
        present = step in as_object(value) if isinstance(step, str) else step < len(as_list(value))
        if not present:
            return MISSING
        value = value[step]
    return value


def _with(whole: Json, route: Route, value: Json) -> Json:
    """A copy of `whole` with `value` at `route`. MISSING removes what is there."""
    step, copy = route[0], whole.copy()
    if len(route) > 1:
        copy[step] = _with(whole[step], route[1:], value)
    elif value is MISSING:
        del copy[step]
    else:
        copy[step] = value
    return copy

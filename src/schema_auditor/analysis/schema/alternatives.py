"""What a schema demands of one value, with references followed and unions multiplied out."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import inf

from schema_auditor.analysis.schema.index import Node
from schema_auditor.analysis.schema.keywords import TYPE_NAMES
from schema_auditor.analysis.schema.validation import compile_schema
from schema_auditor.analysis.schema.values import identity, type_of, with_subtypes
from schema_auditor.model.json_value import MISSING, Json, as_list, as_object, is_number, lookup

Nodes = tuple[Node, ...]
"""Subschemas that all apply to one value. With none, any value will do."""

Route = tuple[str | int, ...]
"""Property names and positions that lead from the arguments to one value."""

_SPARE_NAME = "any_other_key"
_MOST_ALTERNATIVES = 256
_MOST_FACETS = 64


def path_of(route: Route) -> str:
    """As `Param.path` spells it: `lines[].amount`, `labels.*`."""
    steps = (
        "[]" if isinstance(step, int) else ".*" if step.startswith(_SPARE_NAME) else f".{step}"
        for step in route
    )
    return "".join(steps).removeprefix(".")


def _child(node: Node, keyword: str, key: str | int | None = None) -> Nodes:
    """The subschema at this place, if there is one. A boolean schema is given its object form."""
    if keyword not in node.schema:
        return ()
    pointer = node.at(keyword, key)
    if found := node.index.by_pointer.get(pointer):
        return (found,)
    value = lookup(node.schema, pointer.removeprefix(node.pointer))
    if not isinstance(value, bool):
        return ()
    return (Node(node.index, {} if value else {"enum": []}, pointer, node, keyword, key),)


class Alternative:
    """One way through every union: facets whose own keywords must all hold."""

    def __init__(self, facets: Nodes) -> None:
        self.facets = facets

    def all(self, keyword: str) -> list[Json]:
        return [facet.schema[keyword] for facet in self.facets if keyword in facet.schema]

    def under(self, keyword: str, key: str | None = None) -> Nodes:
        return tuple(node for facet in self.facets for node in _child(facet, keyword, key))

    def at(self, keyword: str) -> str | None:
        return next((facet.at(keyword) for facet in self.facets if keyword in facet.schema), None)

    @cached_property
    def types(self) -> list[str]:
        """The types that a value can have, where `number` stands for fractions."""
        declared = [with_subtypes(facet.types) for facet in self.facets if facet.types]
        if self.members is not None:
            declared.append(frozenset(map(type_of, self.members)))
        return [name for name in TYPE_NAMES if all(name in types for types in declared)]

    @cached_property
    def members(self) -> list[Json] | None:
        """The values that `enum` and `const` leave, or None if there is neither."""
        lists = [[value] for value in self.all("const")] + [as_list(value) for value in self.all("enum")]
        if not lists:
            return None
        others = [set(map(identity, values)) for values in lists[1:]]
        return [value for value in lists[0] if all(identity(value) in other for other in others)]

    def least(self, keyword: str, default: float = -inf) -> float:
        """The tightest of the lower bounds that `keyword` sets."""
        return max(filter(is_number, self.all(keyword)), default=default)

    def most(self, keyword: str) -> float:
        return min(filter(is_number, self.all(keyword)), default=inf)

    @cached_property
    def names(self) -> dict[str, None]:
        """The declared properties, as an ordered set."""
        return dict.fromkeys(name for names in self.all("properties") for name in as_object(names))

    @cached_property
    def required(self) -> dict[str, str]:
        """Each required name, with its place in `required`."""
        return {
            name: facet.at("required", position)
            for facet in self.facets
            for position, name in enumerate(as_list(facet.schema.get("required")))
            if isinstance(name, str)
        }

    @cached_property
    def spare_name(self) -> str:
        """A property name that is neither declared nor required."""
        name = _SPARE_NAME
        while name in self.names or name in self.required:
            name += "_"
        return name

    def inner(self, step: str | int) -> Nodes:
        """What applies to the property of this name, or to the item at this position."""
        if isinstance(step, str):
            return tuple(node for facet in self.facets for node in _for_property(facet, step))
        return tuple(node for facet in self.facets for node in _for_item(facet, step))

    @cached_property
    def tuple_length(self) -> int:
        return max((len(as_list(items)) for items in self.all("prefixItems") + self.all("items")), default=0)

    def first(self, keyword: str) -> Json:
        return next(iter(self.all(keyword)), MISSING)


def alternatives(nodes: Nodes) -> list[Alternative] | None:
    """In the order written, reading `oneOf` as `anyOf`. None if there are too many."""
    found: list[Alternative] = []
    pending: list[tuple[Nodes, list[Sequence[Node]]]] = [((), [[node] for node in nodes])]
    while pending:
        facets, choices = pending.pop()
        if len(facets) > _MOST_FACETS or len(found) + len(pending) > _MOST_ALTERNATIVES:
            return None
        if not choices:
            found.append(Alternative(facets))
            continue
        for node in reversed(choices[0]):
            if node in facets:
                pending.append((facets, choices[1:]))
            else:
                pending.append(((*facets, node), [*_choices_in(node), *choices[1:]]))
        if len(choices) > _MOST_FACETS:
            return None
    return found


def _choices_in(node: Node) -> Iterator[Sequence[Node]]:
    if node.target:
        yield [node.target]
    for keyword in ("allOf", "anyOf", "oneOf"):
        positions = range(len(as_list(node.schema.get(keyword))))
        members = [member for position in positions for member in _child(node, keyword, position)]
        if keyword == "allOf":
            yield from ([member] for member in members)
        elif members:
            yield members


def _for_property(facet: Node, name: str) -> Nodes:
    nodes = _child(facet, "properties", name)
    for pattern in as_object(facet.schema.get("patternProperties")):
        if (validator := compile_schema({"pattern": pattern})) and validator.is_valid(name):
            nodes += _child(facet, "patternProperties", pattern)
    return nodes or _child(facet, "additionalProperties")


def _for_item(facet: Node, position: int) -> Nodes:
    if isinstance(facet.schema.get("items"), list):
        return _child(facet, "items", position) or _child(facet, "additionalItems")
    return _child(facet, "prefixItems", position) or _child(facet, "items")

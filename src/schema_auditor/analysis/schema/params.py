"""Arguments as a model sees them: through `$ref`, `allOf` and nullable wrappers, with cycles cut."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Sequence
from functools import cached_property

from schema_auditor.analysis.schema.index import COMBINATORS, Node, SchemaIndex, per_node
from schema_auditor.model.json_value import Json, as_list, as_object, as_text

# Keeps a long chain of references, shared by many parameters, from costing their product.
_MOST_NODES = 64
_COMBINATORS = frozenset(COMBINATORS)


class Shape:
    """Everything that is said about one value."""

    def __init__(self, nodes: Sequence[Node]) -> None:
        self.node = nodes[0]
        self.facets = list(nodes[:_MOST_NODES])
        """The nodes that all apply to the value when it is not null, outermost first."""
        self.branches: list[Node] = []
        """The non-null members of its true unions."""
        self.nullable = False
        for facet in self.facets:  # Grows as it is read.
            self.nullable |= "null" in facet.types
            if facet.target or not _COMBINATORS.isdisjoint(facet.schema):
                for inner in self._look_through(facet):
                    if len(self.facets) < _MOST_NODES and inner not in self.facets:
                        self.facets.append(inner)

    def _look_through(self, facet: Node) -> Iterator[Node]:
        if facet.target:
            yield facet.target
        yield from facet.under("allOf")[:_MOST_NODES]
        for real, has_null in _unions(facet):
            self.nullable |= has_null
            if len(real) == 1:
                yield real[0]
            else:
                self.branches += real

    def holder(self, keyword: str) -> Node | None:
        """The outermost facet that has `keyword`."""
        for facet in self.facets:
            if keyword in facet.schema:
                return facet
        return None

    def get(self, keyword: str, default: Json = None) -> Json:
        for facet in self.facets:
            if keyword in facet.schema:
                return facet.schema[keyword]
        return default

    def at(self, keyword: str) -> str:
        """Where `keyword` is, or would go."""
        return (self.holder(keyword) or self.node).at(keyword)

    @cached_property
    def description(self) -> str:
        for facet in self.facets:
            if text := as_text(facet.schema.get("description")).strip():
                return text
        return ""

    @cached_property
    def variants(self) -> list[Shape]:
        """One shape for each union branch, with nested unions opened too."""
        nodes = self.branches[:_MOST_NODES]
        variants = []
        for node in nodes:  # Grows as it is read.
            variants.append(Shape([node]))
            nodes += [
                inner for inner in variants[-1].branches[: _MOST_NODES - len(nodes)] if inner not in nodes
            ]
        return variants

    @property
    def is_whole(self) -> bool:
        """False where it may have more facets or variants than were read."""
        return max(len(self.facets), len(self.variants)) < _MOST_NODES

    @cached_property
    def types(self) -> frozenset[str]:
        """The declared types but null: its own, else those of its branches."""
        for facet in self.facets:
            if facet.types:
                return facet.types - {"null"} if self.nullable else facet.types
        inner = (facet.types for variant in self.variants for facet in variant.facets)
        return frozenset().union(*inner) - {"null"}

    @cached_property
    def properties(self) -> dict[str, list[Node]]:
        """Each property name with the nodes that describe it; none for a boolean schema."""
        declared = [_properties(facet) for facet in self.facets if "properties" in facet.schema]
        if len(declared) == 1:
            return declared[0]
        merged: dict[str, list[Node]] = {}
        for own in declared:
            for name, nodes in own.items():
                merged.setdefault(name, []).extend(nodes)
        return merged

    @cached_property
    def required_names(self) -> frozenset[str]:
        sets = [_required(facet) for facet in self.facets if "required" in facet.schema]
        return sets[0] if len(sets) == 1 else frozenset().union(*sets)

    def inner(self, keyword: str) -> Shape | None:
        """The shape under a keyword that holds one schema, such as `items`."""
        nodes = [child for facet in self.facets for child in facet.under(keyword) if child.key is None]
        return Shape(nodes) if nodes else None


@per_node
def _unions(node: Node) -> list[tuple[list[Node], bool]]:
    """For its `anyOf` and its `oneOf`: the members but null, and whether null is one."""
    unions = []
    for members in filter(None, (node.under("anyOf"), node.under("oneOf"))):
        not_null = [member for member in members if member.types != {"null"}]
        # Zod 3 writes `undefined` as {"not": {}}.
        real = [member for member in not_null if member.schema != {"not": {}}]
        unions.append((real, len(not_null) < len(members)))
    return unions


@per_node
def _properties(node: Node) -> dict[str, list[Node]]:
    described = {child.key: [child] for child in node.under("properties")}
    return {name: described.get(name, []) for name in as_object(node.schema["properties"])}


@per_node
def _required(node: Node) -> frozenset[str]:
    return frozenset(name for name in as_list(node.schema["required"]) if isinstance(name, str))


class Param(Shape):
    """A named argument at any depth. One in a shared definition appears once, at its shallowest use."""

    def __init__(
        self, nodes: Sequence[Node], name: str, prefix: str, owner: Shape, parent: Param | None
    ) -> None:
        super().__init__(nodes)
        self.name = name
        self.path = f"{prefix}.{name}" if prefix else name
        """Such as `filters.tags` or `lines[].amount`."""
        self.pointer = self.node.pointer
        self.owner = owner
        """The object, or the union branch, that declares it."""
        self.parent = parent
        self.outermost: Param = parent.outermost if parent else self
        """The top-level parameter that holds it, or itself."""
        self.required = name in owner.required_names
        self.depth: int = parent.depth + 1 if parent else 1
        """Counts named levels only, so a field of an array's records is at 2."""


def list_params(index: SchemaIndex) -> list[Param]:
    """Every parameter, shallowest first."""
    params = []
    seen: set[Node] = set()
    read: set[Node] = set()
    pending: deque[tuple[Shape, str, Param | None]] = deque([(Shape([index.root]), "", None)])
    while pending:
        shape, path, parent = pending.popleft()
        for owner in (shape, *shape.variants):
            for name, nodes in _unread_properties(owner, read).items():
                refines = owner is not shape and name in shape.properties
                if nodes and nodes[0] not in seen and not refines:
                    seen.add(nodes[0])
                    params.append(found := Param(nodes, name, path, owner, parent))
                    if found.node.children or found.node.target or len(nodes) > 1:
                        pending.append((found, found.path[-200:], found))
            for keyword, suffix in (("items", "[]"), ("additionalProperties", ".*")):
                if (inner := owner.inner(keyword)) and inner.node not in seen:
                    seen.add(inner.node)
                    pending.appendleft((inner, path + suffix, parent))
    return params


def _unread_properties(owner: Shape, read: set[Node]) -> dict[str, list[Node]]:
    """Nothing if all were read before, so that a definition shared by many parameters is read once."""
    holders = [facet for facet in owner.facets if "properties" in facet.schema]
    if read.issuperset(holders):
        return {}
    read.update(holders)
    return owner.properties

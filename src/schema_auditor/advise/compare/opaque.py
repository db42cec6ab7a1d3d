"""What the walk does not take apart. It is compared as text, and left to the prover where it differs."""

from collections import defaultdict
from copy import deepcopy

from schema_auditor.analysis.schema.alternatives import Alternative, Nodes
from schema_auditor.analysis.schema.dialects import reads_as_2020
from schema_auditor.analysis.schema.index import Node, SchemaIndex, per_node, subschemas
from schema_auditor.analysis.schema.keywords import ANNOTATIONS, PLACE_BOUND
from schema_auditor.analysis.schema.values import identity
from schema_auditor.model.json_value import JsonObject, as_text

_CONDITIONS: tuple[str, ...] = (
    *("not", "if", "then", "else", "dependentRequired", "dependentSchemas", "dependencies"),
    *("propertyNames", "contains", "minContains", "maxContains", "patternProperties"),
)
_FAR_REACHING = {"$dynamicRef", "$recursiveRef", "unevaluatedProperties", "unevaluatedItems"}
_WORDING = ANNOTATIONS - {"format"}
_UNREAD = _WORDING | PLACE_BOUND

_Pair = tuple[Node, Node]


class Likeness:
    """Which subschemas of a source and a target read the same. Each pair is read once, however linked."""

    def __init__(self) -> None:
        self._known: dict[_Pair, bool] = {}
        self._conditions: dict[tuple[Node, tuple[str, ...]], Node] = {}

    def alike(self, source: Nodes, target: Nodes) -> bool:
        return len(source) == len(target) and all(map(self._settle, zip(source, target, strict=True)))

    def new_condition(self, source: Alternative, target: Alternative, branches_overlap: bool) -> str | None:
        """A keyword with which `target` demands what `source` does not demand in the same words."""
        keywords = (*_CONDITIONS, "oneOf") if branches_overlap else _CONDITIONS
        if source.all("patternProperties") or target.all("patternProperties"):
            keywords += ("additionalProperties",)  # Which names it covers depends on the patterns.
        for demand in (self._condition(facet, keywords) for facet in target.facets):
            known = (self._condition(facet, keywords) for facet in source.facets)
            if demand.schema and not any(self._settle((other, demand)) for other in known):
                return next(iter(demand.schema))
        return None

    def _condition(self, facet: Node, keywords: tuple[str, ...]) -> Node:
        """The part of `facet` that holds its conditions."""
        if (facet, keywords) not in self._conditions:
            own = keywords if facet.target else (*keywords, "$ref")
            schema = {keyword: facet.schema[keyword] for keyword in own if keyword in facet.schema}
            part = self._conditions[facet, keywords] = Node(facet.index, schema, facet.pointer)
            part.children = [child for child in facet.children if child.keyword in schema]
        return self._conditions[facet, keywords]

    def _settle(self, start: _Pair) -> bool:
        """Assumes that each new pair is alike, then passes every difference up to the pairs that hold it."""
        pending, unlike = [start], []
        holders: defaultdict[_Pair, list[_Pair]] = defaultdict(list)
        for pair in pending:  # Grows as it is read.
            if pair not in self._known:
                (text, inner), (other_text, other_inner) = map(_outline, pair)
                self._known[pair] = text == other_text and inner.keys() == other_inner.keys()
                for step in inner if self._known[pair] else ():
                    pending.append((inner[step], other_inner[step]))
                    holders[pending[-1]].append(pair)
            if not self._known[pair]:
                unlike.append(pair)
        for pair in unlike:  # So does this.
            self._known[pair] = False
            unlike += holders.pop(pair, ())
        return self._known[start]


@per_node
def _outline(node: Node) -> tuple[str, dict[tuple[str, str | int | None], Node]]:
    """The text of a node without its wording and its subschemas, and those subschemas."""
    inner = {(child.keyword, child.key): child for child in node.children if child.keyword not in _UNREAD}
    if node.target and "$ref" in node.schema:
        inner["$ref", None] = node.target
    held = {keyword for keyword, _ in inner}
    own = {key: value for key, value in node.schema.items() if key not in _UNREAD and key not in held}
    plain = (part for part in subschemas(node.schema) if part[0] in held and part[:2] not in inner)
    return identity([own, sorted(map(identity, plain))]), inner


def differs_beyond_the_walk(source: SchemaIndex, target: SchemaIndex) -> bool:
    """Whether the two differ, and either has keywords whose meaning depends on more than their place."""
    if all(reads_as_2020(index) and not any(map(_reaches_far, index.nodes)) for index in (source, target)):
        return False
    return _essence(source.root.schema) != _essence(target.root.schema)


def _reaches_far(node: Node) -> bool:
    unfollowed = as_text(node.schema.get("$ref")).startswith("#") and not node.target
    return unfollowed or not _FAR_REACHING.isdisjoint(node.schema)


def _essence(schema: JsonObject) -> str:
    """The text of a schema, less its wording."""
    index = SchemaIndex(deepcopy(schema))
    for node in index.by_pointer.values():
        for keyword in _WORDING:
            node.schema.pop(keyword, None)
    return identity(index.root.schema)

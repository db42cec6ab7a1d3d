"""What the walk does not take apart. It is compared as text, and left to the prover where it differs."""

from copy import deepcopy
from functools import lru_cache

from schema_auditor.analysis.index import Node, SchemaIndex
from schema_auditor.analysis.schemas.alternatives import Alternative, Nodes
from schema_auditor.analysis.schemas.dialects import reads_as_2020
from schema_auditor.analysis.schemas.keywords import ANNOTATIONS
from schema_auditor.analysis.schemas.validation import standalone
from schema_auditor.analysis.schemas.values import identity
from schema_auditor.model.json_value import JsonObject, as_text

_CONDITIONS: tuple[str, ...] = (
    *("not", "if", "then", "else", "dependentRequired", "dependentSchemas", "dependencies"),
    *("propertyNames", "contains", "minContains", "maxContains", "patternProperties"),
)
_FAR_REACHING = {"$dynamicRef", "$recursiveRef", "unevaluatedProperties", "unevaluatedItems"}


def new_condition(source: Alternative, target: Alternative, branches_overlap: bool) -> str | None:
    """A keyword with which `target` demands something that `source` does not demand in the same words."""
    keywords = (*_CONDITIONS, "oneOf") if branches_overlap else _CONDITIONS
    if source.all("patternProperties") or target.all("patternProperties"):
        keywords += ("additionalProperties",)  # Which names it covers depends on the patterns.
    demands = _conditions(target, keywords)
    known = _conditions(source, keywords) if demands else {}
    return next((keyword for text, keyword in demands.items() if text not in known), None)


def read_alike(source: Nodes, target: Nodes) -> bool:
    return [_essence(standalone(node)) for node in source] == [_essence(standalone(node)) for node in target]


def defeats_the_walk(source: SchemaIndex, target: SchemaIndex) -> bool:
    """Whether the two differ, and either has keywords whose meaning depends on more than their place."""
    if all(reads_as_2020(index) and not any(map(_reaches_far, index.nodes)) for index in (source, target)):
        return False
    return _essence(source.root.schema) != _essence(target.root.schema)


def _reaches_far(node: Node) -> bool:
    unfollowed = as_text(node.schema.get("$ref")).startswith("#") and not node.target
    return unfollowed or not _FAR_REACHING.isdisjoint(node.schema)


def _conditions(shape: Alternative, keywords: tuple[str, ...]) -> dict[str, str]:
    """The text of each facet's conditions, with the first of their keywords."""
    holders = (facet for facet in shape.facets if "$ref" in facet.schema or facet.schema.keys() & keywords)
    return dict(filter(None, (_condition(facet, keywords) for facet in holders)))


@lru_cache(maxsize=8)  # Every branch of a union asks about the node that holds them all.
def _condition(facet: Node, keywords: tuple[str, ...]) -> tuple[str, str] | None:
    schema = {keyword: facet.schema[keyword] for keyword in keywords if keyword in facet.schema}
    if "$ref" in facet.schema and not facet.target:
        schema["$ref"] = facet.schema["$ref"]
    if not schema:
        return None
    part = Node(facet.index, schema, facet.pointer)
    part.children = [child for child in facet.children if child.keyword in schema]
    return _essence(standalone(part) | {"$schema": ""}), next(iter(schema))


def _essence(schema: JsonObject) -> str:
    """The text of a schema, less its wording."""
    index = SchemaIndex(deepcopy(schema))
    for node in index.by_pointer.values():
        for keyword in ANNOTATIONS - {"format"}:
            node.schema.pop(keyword, None)
    return identity(index.root.schema)

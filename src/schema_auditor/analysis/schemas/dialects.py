"""Whether a schema's `$schema` label makes any difference."""

from schema_auditor.analysis.index import Node, SchemaIndex

_DRAFT_2020 = "json-schema.org/draft/2020-12/schema"
_DRAFT_7 = "json-schema.org/draft-07/schema"
_CHANGED_SINCE_DRAFT_7 = frozenset(
    {
        *("additionalItems", "prefixItems", "unevaluatedItems", "minContains", "maxContains"),
        *("dependencies", "dependentRequired", "dependentSchemas", "unevaluatedProperties"),
        *("$id", "$anchor", "$dynamicAnchor", "$dynamicRef", "contentEncoding", "contentMediaType"),
    }
)
_HARMLESS_BESIDE_REF = frozenset({"$ref", "description", "title", "default"})


def reads_as_2020(index: SchemaIndex) -> bool:
    """Whether the schema plainly means what it would without its `$schema` label."""
    return not index.dialect or _label(index) == _DRAFT_2020 or has_needless_label(index)


def has_needless_label(index: SchemaIndex) -> bool:
    """Draft 7 and 2020-12 must agree, since some clients read an unlabelled schema as draft 7."""
    return _label(index) in (_DRAFT_2020, _DRAFT_7) and all(map(_reads_alike, index.by_pointer.values()))


def _label(index: SchemaIndex) -> str:
    return index.dialect.partition("://")[2].removesuffix("#")


def _reads_alike(node: Node) -> bool:
    schema = node.schema
    # Draft 7 ignores the siblings of `$ref`.
    if "$ref" in schema and not _HARMLESS_BESIDE_REF.issuperset(schema):
        return False
    return _CHANGED_SINCE_DRAFT_7.isdisjoint(schema) and not isinstance(schema.get("items"), list)

"""Whether a schema's `$schema` label makes any difference."""

from schema_auditor.analysis.index import Node, SchemaIndex
from schema_auditor.analysis.keywords import ASSERTIONS

_LABELS = ("json-schema.org/draft/2020-12/schema", "json-schema.org/draft-07/schema")
_DIFFERENT = frozenset(
    {
        *("additionalItems", "prefixItems", "unevaluatedItems", "minContains", "maxContains"),
        *("dependencies", "dependentRequired", "dependentSchemas", "unevaluatedProperties"),
        *("$id", "$anchor", "$dynamicAnchor", "$dynamicRef", "contentEncoding", "contentMediaType"),
    }
)


def has_needless_label(index: SchemaIndex) -> bool:
    """Draft 7 and 2020-12 must agree, since some clients read an unlabelled schema as draft 7."""
    label = index.dialect.partition("://")[2].removesuffix("#")
    return label in _LABELS and all(map(_reads_alike, index.by_pointer.values()))


def _reads_alike(node: Node) -> bool:
    schema = node.schema
    # Draft 7 ignores the siblings of `$ref`.
    if "$ref" in schema and len(ASSERTIONS.intersection(schema)) > 1:
        return False
    return _DIFFERENT.isdisjoint(schema) and not isinstance(schema.get("items"), list)

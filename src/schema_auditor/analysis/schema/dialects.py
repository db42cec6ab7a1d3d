"""What a schema's `$schema` label changes, and where validators depart from it."""

import json

from schema_auditor.analysis.schema.index import Node, SchemaIndex
from schema_auditor.model.json_value import as_text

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


def as_specified(index: SchemaIndex) -> SchemaIndex:
    """Without the `dependencies` that 2019-09 dropped, which our validator and prover would enforce."""
    stale = [node for node in index.nodes if "dependencies" in node.schema and not _is_before_2019(node)]
    if not stale:
        return index
    copy = _copy(index)
    for node in stale:
        del copy.by_pointer[node.pointer].schema["dependencies"]
    return SchemaIndex(copy.root.schema, index.field)


def as_lenient(index: SchemaIndex) -> SchemaIndex:
    """As Ajv reads it: with `dependencies` in every dialect, and with OpenAPI's `nullable` beside a type."""
    nullable = [node for node in index.nodes if node.schema.get("nullable") is True and node.types]
    if not nullable:
        return index
    copy = _copy(index)
    for node in nullable:
        copy.by_pointer[node.pointer].schema["type"] = sorted(node.types | {"null"})
    return SchemaIndex(copy.root.schema, index.field)


def _copy(index: SchemaIndex) -> SchemaIndex:
    """Through text, as a caller's schema may use one object in two places."""
    return SchemaIndex(json.loads(json.dumps(index.root.schema)), index.field)


def _is_before_2019(node: Node) -> bool:
    labels = (around.schema["$schema"] for around in node.lineage() if "$schema" in around.schema)
    return "draft-0" in as_text(next(labels, ""))


def _label(index: SchemaIndex) -> str:
    return index.dialect.partition("://")[2].removesuffix("#")


def _reads_alike(node: Node) -> bool:
    schema = node.schema
    # Draft 7 ignores the siblings of `$ref`.
    if "$ref" in schema and not _HARMLESS_BESIDE_REF.issuperset(schema):
        return False
    return _CHANGED_SINCE_DRAFT_7.isdisjoint(schema) and not isinstance(schema.get("items"), list)

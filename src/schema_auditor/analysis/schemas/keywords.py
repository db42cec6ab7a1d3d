"""The vocabulary of JSON Schema, from draft-04 to 2020-12, and the types of JSON values."""

from schema_auditor.analysis.index import HOLDS_LIST, HOLDS_MAP, HOLDS_ONE, REFERENCES
from schema_auditor.model.json_value import Json

_FOR_TYPE = {
    "string": ("minLength", "maxLength", "pattern"),
    "number": ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"),
    "array": (
        *("items", "prefixItems", "additionalItems", "unevaluatedItems", "minItems", "maxItems"),
        *("uniqueItems", "contains", "minContains", "maxContains"),
    ),
    "object": (
        *("properties", "required", "additionalProperties", "patternProperties", "unevaluatedProperties"),
        *("propertyNames", "minProperties", "maxProperties"),
        *("dependentRequired", "dependentSchemas", "dependencies"),
    ),
}
TYPE_OF_KEYWORD = {keyword: name for name, keywords in _FOR_TYPE.items() for keyword in keywords}
"""The keywords that are ignored for every type of value but one."""

ANNOTATIONS = frozenset(
    {
        *("title", "description", "default", "examples", "deprecated", "readOnly", "writeOnly", "format"),
        *("contentEncoding", "contentMediaType", "$comment"),
    }
)
KEYWORDS = frozenset(
    {
        *("type", "enum", "const", "$schema", "$id", "$anchor", "$dynamicAnchor", "$recursiveAnchor"),
        *("$vocabulary", *REFERENCES, *ANNOTATIONS, *TYPE_OF_KEYWORD, *HOLDS_MAP, *HOLDS_LIST, *HOLDS_ONE),
    }
)
ASSERTIONS = KEYWORDS - ANNOTATIONS
TYPES = frozenset({"null", "boolean", "integer", "number", "string", "array", "object"})

_TYPE_NAMES = {bool: "boolean", int: "integer", float: "number", str: "string", list: "array", dict: "object"}


def type_of(value: Json) -> str:
    """The narrowest `type` that accepts `value`."""
    if isinstance(value, float) and value.is_integer():
        return "integer"
    return _TYPE_NAMES.get(type(value), "null")


def with_subtypes(types: frozenset[str]) -> frozenset[str]:
    """Every integer is a number."""
    return types | {"integer"} if "number" in types else types

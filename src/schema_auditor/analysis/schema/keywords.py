"""The vocabulary of JSON Schema, from draft-04 to 2020-12."""

from schema_auditor.analysis.schema.index import DEFINITIONS, HOLDS_ANY, REFERENCES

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
        *("$vocabulary", *REFERENCES, *ANNOTATIONS, *TYPE_OF_KEYWORD, *HOLDS_ANY),
    }
)
ASSERTIONS = KEYWORDS - ANNOTATIONS
PLACE_BOUND = frozenset({*DEFINITIONS, "$id", "$anchor", "$schema"})
"""The keywords that serve references or name the dialect, and say nothing of a value."""

TYPE_NAMES = ("string", "integer", "number", "boolean", "object", "array", "null")
"""In the order in which a sample value is sought."""
TYPES = frozenset(TYPE_NAMES)
TYPESCRIPT_SCALARS = {name: name for name in ("string", "number", "boolean", "null")} | {"integer": "number"}

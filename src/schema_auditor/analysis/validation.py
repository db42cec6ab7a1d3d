"""Validating values against audited schemas: never fetching, never raising, never backtracking for long."""

from typing import TYPE_CHECKING

from schema_auditor.analysis.index import Node
from schema_auditor.model.json_value import Json, JsonObject

if TYPE_CHECKING:
    from jsonschema_rs import Validator

_BACKTRACK_LIMIT = 20_000


def compile_schema(schema: JsonObject, *, formats: bool = False) -> "Validator | None":
    """None if the schema is invalid or refers outside itself."""
    import jsonschema_rs

    try:
        return jsonschema_rs.validator_for(
            schema,
            offline=True,
            validate_formats=formats,
            pattern_options=jsonschema_rs.FancyRegexOptions(backtrack_limit=_BACKTRACK_LIMIT),
        )
    except (ValueError, jsonschema_rs.ReferencingError):
        return None


def first_error(validator: "Validator", value: Json) -> str | None:
    """Why `value` is refused; None if it is accepted or a pattern gave up on it."""
    errors = (error for error in validator.iter_errors(value) if "Backtrack" not in type(error.kind).__name__)
    return next((error.message for error in errors), None)


def standalone(node: Node) -> JsonObject:
    """A schema that accepts what `node` does, with the targets of its references brought along."""
    definitions: JsonObject = {}
    names: dict[Node, str] = {}
    targets: list[Node] = []

    def rebuild(current: Node) -> JsonObject:
        schema = {key: value for key, value in current.schema.items() if key not in _PLACE_BOUND}
        for child in current.children:
            if child.keyword in _PLACE_BOUND:
                continue
            if child.key is None:
                schema[child.keyword] = rebuild(child)
                continue
            if schema[child.keyword] is current.schema[child.keyword]:
                schema[child.keyword] = schema[child.keyword].copy()
            schema[child.keyword][child.key] = rebuild(child)
        if current.target and "$ref" in schema:
            if current.target not in names:
                names[current.target] = str(len(names))
                targets.append(current.target)
            schema["$ref"] = f"#/definitions/{names[current.target]}"
        return schema

    result = rebuild(node)
    for target in targets:  # Grows as it is read.
        definitions[names[target]] = rebuild(target)
    if definitions:
        result["definitions"] = definitions
    if node.index.dialect:
        result["$schema"] = node.index.dialect
    return result


_PLACE_BOUND = frozenset({"$defs", "definitions", "$id", "$anchor", "$schema"})

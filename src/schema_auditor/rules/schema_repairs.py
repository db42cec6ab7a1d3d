"""Fixes for an invalid keyword, where what its author meant is clear."""

from schema_auditor.analysis.schema.keywords import TYPE_NAMES
from schema_auditor.analysis.schema.metaschema import Invalidity
from schema_auditor.rules.spec._prelude import *

_ROOT_KEYWORDS = ("type", "required", "additionalProperties", "description", "title", "$schema")
_TYPES_MEANT = {
    **{name: name for name in TYPE_NAMES},
    **dict.fromkeys(("str", "text"), "string"),
    **dict.fromkeys(("int", "long", "int32", "int64"), "integer"),
    **dict.fromkeys(("float", "double", "decimal"), "number"),
    **dict.fromkeys(("dict", "map"), "object"),
    "bool": "boolean",
    "list": "array",
    "none": "null",
}


def is_misplaced(fault: Invalidity) -> bool:
    """A keyword of the object slipped into its `properties`."""
    named = fault.keyword == "properties" and fault.member in _ROOT_KEYWORDS
    return named and (fault.value == "object" or _schema_meant(fault.value) is None)


def wraps_a_schema(node: Node) -> bool:
    inner = as_object(node.schema.get("properties"))
    return inner.get("type") == "object" and isinstance(inner.get("properties"), dict)


def unwrap(node: Node) -> Fix:
    return _fix(
        "Unwrap the inner schema", patch.replace(node.pointer, node.schema | node.schema["properties"])
    )


def repair(fault: Invalidity) -> Fix | None:
    keyword, value = fault.keyword, fault.value
    if fault.member is not None:
        return _member(fault)
    if value is None:
        return _fix(f"Leave out {keyword}", patch.remove(fault.pointer))
    if keyword == "type":
        return _type(fault)
    if keyword == "required" and isinstance(value, bool):
        return _required_flag(fault)
    if keyword.startswith("exclusiveM") and isinstance(value, bool):
        return _exclusive_flag(fault)
    if keyword == "items" and isinstance(value, list):
        return _tuple(fault)
    return _rewrite(f"Make {keyword} {fault.expected}", fault, _value_meant(fault))


def _fix(title: str, *operations: JsonObject) -> Fix:
    return Fix(title, operations, "Validators that refused or skipped the schema now enforce it.")


def _rewrite(title: str, fault: Invalidity, meant: Json) -> Fix | None:
    return None if meant is None else _fix(title, patch.replace(fault.pointer, meant))


def _value_meant(fault: Invalidity) -> Json:
    value = fault.value
    if value == [] and fault.expected in ("an object", "a schema"):
        return {}  # PHP encodes an empty map as a list.
    if fault.keyword == "required":
        names = [value] if isinstance(value, str) else value
        return list(dict.fromkeys(names)) if is_text_list(names) else None
    if fault.keyword == "examples" and not isinstance(value, dict):
        return [value]
    if fault.expected == "a schema":
        return _schema_meant(value)
    is_digits = isinstance(value, str) and value.isdecimal() and len(value) < 16
    return int(value) if is_digits and fault.keyword.startswith(("min", "max")) else None


def _schema_meant(name: Json) -> JsonObject | None:
    """The schema for a type as a programming language writes it: `str`, `String`, `string[]`."""
    if not isinstance(name, str):
        return None
    meant = _TYPES_MEANT.get(name.lower().removesuffix("[]"))
    if meant and name.endswith("[]"):
        return {"type": "array", "items": {"type": meant}}
    return {"type": meant} if meant else None


def _member(fault: Invalidity) -> Fix | None:
    schema, name = fault.node.schema, str(fault.member)
    if not is_misplaced(fault):
        return _rewrite(
            "Write it as a schema", fault, {} if fault.value == [] else _schema_meant(fault.value)
        )
    if name not in schema:
        return _fix(f"Move {name} out of properties", patch.move(fault.pointer, fault.node.at(name)))
    is_repeated = schema[name] == fault.value
    return _fix(f"Remove the stray {name}", patch.remove(fault.pointer)) if is_repeated else None


def _type(fault: Invalidity) -> Fix | None:
    meant = _schema_meant(fault.value)
    if meant is None:
        return None
    operations = [patch.replace(fault.pointer, meant["type"])]
    if "items" in meant and "items" not in fault.node.schema:
        operations.append(patch.add(fault.node.at("items"), meant["items"]))
    return _fix(f"Use the type {meant['type']}", *operations)


def _required_flag(fault: Invalidity) -> Fix | None:
    node, owner = fault.node, fault.node.parent
    operations = [patch.remove(fault.pointer)]
    if fault.value and owner and node.keyword == "properties":
        names = owner.schema.get("required")
        if "required" not in owner.schema:
            operations.append(patch.add(owner.at("required"), [node.key]))
        elif not isinstance(names, list):
            return None
        elif node.key not in names:
            operations.append(patch.add(owner.at("required", "-"), node.key))
    elif fault.value:
        return None
    return _fix("Say it in the object's required list", *operations)


def _exclusive_flag(fault: Invalidity) -> Fix:
    inclusive = fault.keyword.removeprefix("exclusive").lower()
    bound = fault.node.schema.get(inclusive)
    if not (fault.value and is_number(bound)):
        return _fix(f"Leave out {fault.keyword}", patch.remove(fault.pointer))
    operations = [patch.replace(fault.pointer, bound), patch.remove(fault.node.at(inclusive))]
    return _fix(f"Put the bound in {fault.keyword}", *operations)


def _tuple(fault: Invalidity) -> Fix | None:
    """`prefixItems` alone would be valid, but VS Code and OpenAI want `items` too."""
    members = fault.value
    if not all(isinstance(member, dict) for member in members) or "prefixItems" in fault.node.schema:
        return None
    if all(member == members[0] for member in members):
        return _fix("Give items one schema", patch.replace(fault.pointer, members[0] if members else {}))
    prefix = patch.add(fault.node.at("prefixItems"), members)
    return _fix("Move the tuple to prefixItems", prefix, patch.replace(fault.pointer, {"anyOf": members}))

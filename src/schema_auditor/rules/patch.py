"""RFC 6902 operations for a Fix."""

from schema_auditor.model.json_value import Json, JsonObject


def add(pointer: str, value: Json) -> JsonObject:
    return {"op": "add", "path": pointer, "value": value}


def replace(pointer: str, value: Json) -> JsonObject:
    return {"op": "replace", "path": pointer, "value": value}


def remove(pointer: str) -> JsonObject:
    return {"op": "remove", "path": pointer}


def move(source: str, pointer: str) -> JsonObject:
    return {"op": "move", "from": source, "path": pointer}

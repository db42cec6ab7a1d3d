"""The headers that repeat parts of a tool call in 2026-07-28, so that a gateway need not read the body."""

import base64
import json
from collections.abc import Iterator

from schema_auditor.model.json_value import Json, JsonObject, as_object, as_text
from schema_auditor.sources.live.transports.base import is_header_name


def call_headers(tool: JsonObject, arguments: JsonObject) -> dict[str, str]:
    mirrored = {f"Mcp-Param-{name}": value for name, value in _mirrored(tool.get("inputSchema"), arguments)}
    return {name: _encode(value) for name, value in {"Mcp-Name": tool.get("name"), **mirrored}.items()}


def _mirrored(schema: Json, arguments: JsonObject) -> Iterator[tuple[str, Json]]:
    properties = as_object(as_object(schema).get("properties"))
    for key, value in arguments.items():
        name = as_text(as_object(properties.get(key)).get("x-mcp-header"))
        if isinstance(value, dict):
            yield from _mirrored(properties.get(key), value)
        elif isinstance(value, str | int | float) and is_header_name(name):
            yield name, value


def _encode(value: Json) -> str:
    text = value if isinstance(value, str) else json.dumps(value)
    looks_wrapped = text.startswith("=?base64?") and text.endswith("?=")
    if text.isascii() and text.isprintable() and text == text.strip() and not looks_wrapped:
        return text
    return f"=?base64?{base64.b64encode(text.encode(errors='replace')).decode()}?="

"""The text that a provider bills for a tool, whole and by field."""

import json
from collections.abc import Iterator

from schema_auditor.analysis.schema.index import DEFINITIONS
from schema_auditor.analysis.tokens.declaration import Declaration
from schema_auditor.analysis.tokens.models import Model
from schema_auditor.analysis.views import Tool
from schema_auditor.model.json_value import Json, as_object, compact, join

_PARAMETERS = "/inputSchema/properties"


def billed_text(tool: Tool, model: Model) -> str:
    """Output schemas, annotations, titles and icons are not sent to the model."""
    if model.provider == "openai":
        return Declaration(tool).text
    sent = {"name": tool.name, "parameters": tool.fields.get("inputSchema", {})}
    if tool.description:
        sent["description"] = tool.description
    text = _serialise(sent, model)
    return f"<function>{text}</function>" if model.provider == "anthropic" else text


def billed_fields(tool: Tool, model: Model) -> Iterator[tuple[str, str, str]]:
    """The name, pointer and text of each part that an author can shorten."""
    yield "name", "/name", tool.name
    if model.provider == "openai":
        declaration = Declaration(tool)
        yield "description", "/description", declaration.description
        yield from ((name, join(_PARAMETERS, name), text) for name, text in declaration.parameters.items())
        return
    schema = as_object(tool.fields.get("inputSchema"))
    yield "description", "/description", _serialise(tool.description, model)[1:-1]
    for name, member in as_object(schema.get("properties")).items():
        yield name, join(_PARAMETERS, name), _member(name, member, model)
    for keyword in DEFINITIONS:
        if keyword in schema:
            yield keyword, join("/inputSchema", keyword), _member(keyword, schema[keyword], model)


def _member(key: str, value: Json, model: Model) -> str:
    """From one key's first letter to the next key's, since the punctuation between them merges."""
    return _serialise({key: value}, model)[2:-1] + (', "' if model.provider == "anthropic" else ',"')


def _serialise(value: Json, model: Model) -> str:
    if model.provider == "anthropic":
        return json.dumps(value, sort_keys=True, check_circular=False, ensure_ascii=model.escapes_non_ascii)
    return compact(value)

"""Facts about the result of a call. None of them quotes the data in it."""

import json

from schema_auditor.analysis.validation import compile_schema
from schema_auditor.analysis.views import Tool
from schema_auditor.model.catalog import REVISIONS
from schema_auditor.model.json_value import (
    MISSING,
    Json,
    JsonObject,
    as_list,
    as_object,
    as_text,
    join,
    lookup,
)
from schema_auditor.model.observation import Mismatch
from schema_auditor.model.text import quote

_FIRST, _WITH_AUDIO, _WITH_LINKS, *_, _MODERN = REVISIONS
# Each type of content block, with its first revision and the strings that it needs.
_BLOCKS = {
    "text": (_FIRST, ("text",)),
    "image": (_FIRST, ("data", "mimeType")),
    "audio": (_WITH_AUDIO, ("data", "mimeType")),
    "resource": (_FIRST, ()),
    "resource_link": (_WITH_LINKS, ("uri", "name")),
}


def text_of(result: JsonObject) -> str:
    """The text blocks and embedded text; failing those, the structured content."""
    blocks = map(as_object, as_list(result.get("content")))
    texts = (as_text(block.get("text") or as_object(block.get("resource")).get("text")) for block in blocks)
    return "\n".join(filter(None, texts)) or structured_text(result)


def structured_text(result: JsonObject) -> str:
    structured = result.get("structuredContent")
    return "" if structured is None else json.dumps(structured, ensure_ascii=False, separators=(",", ":"))


def protocol_fault(result: JsonObject, revision: str) -> str:
    """The first way in which `result` is not a CallToolResult, or ""."""
    if not isinstance(result.get("content"), list):
        return 'The result has no "content" array.'
    if not isinstance(result.get("isError", False), bool):
        return 'The result\'s "isError" is not a boolean.'
    if revision == _MODERN and result.get("resultType") != "complete":
        return 'The result\'s "resultType" is not "complete".'
    if revision != _MODERN and not isinstance(result.get("structuredContent", {}), dict):
        return f'The result\'s "structuredContent" is not an object, as {revision} requires.'
    return next(filter(None, (_block_fault(as_object(block), revision) for block in result["content"])), "")


def _block_fault(block: JsonObject, revision: str) -> str:
    kind = as_text(block.get("type"))
    if kind not in _BLOCKS:
        return f'A content block\'s "type" is none of {", ".join(_BLOCKS)}.'
    since, needed = _BLOCKS[kind]
    if revision < since:
        return f'A "{kind}" block does not exist in {revision}, which the server chose.'
    if lacking := next((name for name in needed if not isinstance(block.get(name), str)), None):
        return f'A block of type "{kind}" has no "{lacking}" string.'
    strings = {name for name, value in as_object(block.get("resource")).items() if isinstance(value, str)}
    if kind == "resource" and not ("uri" in strings and strings & {"text", "blob"}):
        return 'An embedded resource needs "uri" and either "text" or "blob"; a pointer is a "resource_link".'
    return ""


def output_mismatch(tool: Tool, result: JsonObject) -> Mismatch | None:
    """Formats are judged last, since only some clients check them."""
    if not tool.output:
        return None
    if "structuredContent" not in result:
        return Mismatch("/outputSchema", "The result has no structuredContent.")
    for formats in (False, True):
        validator = compile_schema(tool.output.root.schema, formats=formats)
        if error := validator and validator.refusal(result["structuredContent"]):
            pointer = join("/outputSchema", *error.schema_path)
            return _mismatch(tool.raw, pointer, tool.output.holder_of(pointer).label)
    return None


def _mismatch(definition: Json, pointer: str, label: str) -> Mismatch:
    demand = lookup(definition, pointer)
    if demand is MISSING:
        return Mismatch("/outputSchema", "The structuredContent does not fit the schema.")
    subject = "The structuredContent" if label == "outputSchema" else f"The returned {quote(label)}"
    return Mismatch(pointer, f"{subject} breaks {quote(pointer.rpartition('/')[2])}: {quote(demand)}.")

"""Whether writing to a file would lose something else that it holds."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from decimal import Decimal
from pathlib import Path

from schema_auditor.model.codec import to_json
from schema_auditor.model.errors import AuditError
from schema_auditor.model.json_value import Json, JsonObject, as_object, is_too_deep
from schema_auditor.model.text import printable
from schema_auditor.sources.files.json_text import decode, parse_json
from schema_auditor.sources.files.reader import read_bytes
from schema_auditor.sources.storage.atomic import is_stream

_COUNTS = r"\sinfo\s+in\s+[\d,]+\s+tools?\.\s+Score\s+\d+/100\."
# How a report starts as HTML, as Markdown and as text, in this release and in earlier ones.
_REPORT = (
    r"<!doctype html>.{0,300}default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-"
    rf"|# Audit of .*{_COUNTS}"
    rf"|(?:[^\n]++\n){{0,2}}[^\n]*\b(?:default|strict)\sprofile\r?\n.*{_COUNTS}"
)
_TOOL_LIST_KEYS = {"tools", "server", "exposed"}


def is_among(path: Path, names: Iterable[str]) -> bool:
    """Whether one of `names`, which may be a command's arguments, leads to the same file."""
    for name in names:
        for word in {name, *re.split(r"""[\s="']+""", name)}:
            with suppress(OSError, ValueError, RuntimeError):
                if path.is_file() and path.samefile(Path(word).expanduser()):
                    return True
    return False


def require_replaceable(path: Path, inputs: Iterable[str]) -> None:
    """Refuse an input, and any file that holds something other than an earlier output."""
    if is_among(path, inputs):
        raise _refusal(path, "this command reads it")
    if path.is_file() and not is_stream(path) and not _is_empty_or_ours(path):
        raise _refusal(path, "it is not a report or a tool list")


def _is_empty_or_ours(path: Path) -> bool:
    try:
        text = decode(path.read_bytes())
    except OSError as error:
        raise _refusal(path, f"it cannot be read ({error.strerror})") from None
    try:
        document = json.loads(text)
    except (ValueError, RecursionError):
        return not text.strip() or re.match(_REPORT, text, re.DOTALL) is not None
    match document:
        case {"format": int(), "findings": list()}:
            return True
        case {"runs": [{"tool": {"driver": {"name": "schema-auditor"}}}]}:
            return True
        case {"tools": list(tools)} if document.keys() <= _TOOL_LIST_KEYS:
            is_dump = "revision" in as_object(document.get("server"))
            return is_dump or document == {"tools": []} or any(map(_is_tool, tools))
        case list(tools):
            return all(map(_is_tool, tools))
    return False


def _is_tool(value: Json) -> bool:
    return {"name", "inputSchema"} <= as_object(value).keys()


def rewritten(path: Path, tools: list[Json], written: JsonObject) -> Json:
    """The file's own JSON, with the `tools` that were read from it replaced by those of `written`."""
    text = decode(read_bytes(path))
    try:
        document, flaws = parse_json(text)
    except AuditError:
        raise _refusal(path, "its comments or further values would be lost") from None
    if flaws or is_too_deep(document):
        raise _refusal(path, "its repeated keys, invalid values or deepest levels would be lost")
    if json.loads(text, parse_float=Decimal) != json.loads(to_json(document), parse_float=Decimal):
        raise _refusal(path, "a number in it would be rounded")
    if document == tools:
        return written["tools"]
    if [document] == tools:
        return written["tools"][0]
    holder = as_object(as_object(document).get("result") or document)
    if holder.get("tools") != tools or "format" in holder:
        raise _refusal(path, "it is a report or a model API's tool list, whose other parts would be lost")
    holder["tools"] = written["tools"]
    return document


def _refusal(path: Path, reason: str) -> AuditError:
    return AuditError(f"-o will not overwrite {printable(str(path))}: {reason}. Choose another file.")

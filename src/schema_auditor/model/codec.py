"""Results to JSON and back."""

import json
import re
from functools import cache
from typing import TYPE_CHECKING, Any, Literal, TypeVar, cast

import orjson

from schema_auditor.model.errors import AuditError
from schema_auditor.model.finding import Fix
from schema_auditor.model.json_value import Json
from schema_auditor.model.report import Report

if TYPE_CHECKING:
    from pydantic import TypeAdapter

# Terminal controls, then line breaks and direction changes, in UTF-8. JSON would let them through.
_UNSAFE_TO_PRINT = (b"\xc2[\x80-\x9f]", b"\xe2(?:\x80[\xa8-\xae]|\x81[\xa6-\xa9])")

_Result = TypeVar("_Result")


def to_json(value: object, *, indent: Literal[2] | None = None) -> str:
    return to_bytes(value, indent=indent).decode()


def to_bytes(value: object, *, indent: Literal[2] | None = None) -> bytes:
    options = orjson.OPT_PASSTHROUGH_DATACLASS | orjson.OPT_NON_STR_KEYS | orjson.OPT_INDENT_2 * bool(indent)
    try:
        data = orjson.dumps(value, _fields, options)
    except orjson.JSONEncodeError:  # It takes no integer past 64 bits and no lone surrogate.
        separators = None if indent else (",", ":")
        text = json.dumps(value, default=_fields, ensure_ascii=False, indent=indent, separators=separators)
        data = text.encode(errors="backslashreplace")
    for unsafe in _UNSAFE_TO_PRINT:
        data = re.sub(unsafe, lambda found: json.dumps(found[0].decode())[1:-1].encode(), data)
    return data


def to_plain(value: object) -> Json:
    return json.loads(to_bytes(value))


def from_plain(kind: type[_Result], value: Json) -> _Result:
    from pydantic import ValidationError

    try:
        result: _Result = _adapter(cast(type, kind)).validate_python(value)
    except ValidationError as error:
        place = "/".join(map(str, error.errors()[0]["loc"]))
        raise AuditError(f"The saved report is damaged or from a newer release (at /{place}).") from None
    return result


def _fields(result: object) -> Json:
    if isinstance(result, tuple):
        return list(result)
    if isinstance(result, Report):
        return {"format": result.format, "outcome": result.outcome, **vars(result)}
    return {"safe": result.safe, **vars(result)} if isinstance(result, Fix) else vars(result)


@cache
def _adapter(kind: type) -> "TypeAdapter[Any]":
    from pydantic import TypeAdapter

    return TypeAdapter(kind)

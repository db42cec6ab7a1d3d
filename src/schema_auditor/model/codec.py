"""Results to JSON and back."""

import json
import re
from functools import cache
from typing import TYPE_CHECKING, Any, Literal, TypeVar, cast

import orjson

from schema_auditor.model.errors import AuditError
from schema_auditor.model.json_value import Json

if TYPE_CHECKING:
    from pydantic import TypeAdapter

# Terminal controls, then line breaks and direction changes, in UTF-8. JSON would let them through.
_UNSAFE_TO_PRINT = (b"\xc2[\x80-\x9f]", b"\xe2(?:\x80[\xa8-\xae]|\x81[\xa6-\xa9])")

_Result = TypeVar("_Result")


def to_json(value: object, *, indent: Literal[2] | None = None) -> str:
    return to_bytes(value, indent=indent).decode()


def to_bytes(value: object, *, indent: Literal[2] | None = None) -> bytes:
    data = encoded(value, indent=indent)
    for unsafe in _UNSAFE_TO_PRINT:
        if unsafe[0] in data:
            data = re.sub(unsafe, lambda found: json.dumps(found[0].decode())[1:-1].encode(), data)
    return data


def encoded(value: object, *, indent: Literal[2] | None = None) -> bytes:
    """Quicker than `to_bytes`, for JSON that nobody prints."""
    try:
        return orjson.dumps(value, _fields, orjson.OPT_INDENT_2 if indent else None)
    except orjson.JSONEncodeError:  # It takes no integer past 64 bits, no lone surrogate and only `str` keys.
        separators = None if indent else (",", ":")
        text = json.dumps(value, default=_fields, ensure_ascii=False, indent=indent, separators=separators)
        return text.encode(errors="backslashreplace")


def to_plain(value: object) -> Json:
    return json.loads(encoded(value))


def from_plain(kind: type[_Result], value: Json) -> _Result:
    from pydantic import ValidationError

    try:
        result: _Result = _adapter(cast(type, kind)).validate_python(value)
    except ValidationError as error:
        place = "/".join(map(str, error.errors()[0]["loc"]))
        raise AuditError(f"The saved report is damaged or from a newer release (at /{place}).") from None
    return result


def _fields(result: object) -> Json:
    return list(result) if isinstance(result, tuple) else vars(result)


@cache
def _adapter(kind: type) -> "TypeAdapter[Any]":
    from pydantic import TypeAdapter

    return TypeAdapter(kind)

"""JSON text to values that are safe to work on, with a record of the faults that parsing would hide."""

import json
import math
import re
import sys
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

import orjson

from schema_auditor.model.catalog import Flaw, FlawKind
from schema_auditor.model.errors import AuditError
from schema_auditor.model.json_value import MISSING, Json, JsonObject, join
from schema_auditor.model.limits import MAX_TOOLS, MAX_VALUES
from schema_auditor.sources.files.json_blanking import (
    KEPT_DEPTH,
    OverLimit,
    blank_extras,
    blank_too_deep,
    skip_space,
)

_SURROGATE = "[\ud800-\udfff]"
_ESCAPED_SURROGATE = r"\\u[dD][89a-fA-F]"
_ESCAPED_PAIR = r"\\(?<!\\\\)u[dD][89abAB]\w\w\\u[dD][c-fC-F]"
_MOST_DIGITS = 308
_HUGE_INTEGER = b"0" * 19
_DIGITS_TO_ZEROS = bytes.maketrans(b"123456789", b"0" * 9)
# Many flaws under one very long key would otherwise take memory in proportion to the product.
_MOST_POINTER_CHARACTERS = 2_000_000


class Parsed(NamedTuple):
    """In `value` the last duplicate key wins, NaN is null, an infinity is the largest float, and
    invalid Unicode is U+FFFD."""

    value: Json
    flaws: tuple[Flaw, ...] = ()
    """With pointers from the root of `value`."""


def parse_json(data: bytes | str) -> Parsed:
    """Exactly one JSON value."""
    text = data if isinstance(data, str) else decode(data)
    return _parse(text, json.JSONDecoder.decode) if (value := _flawless(text)) is MISSING else Parsed(value)


def parse_sequence(text: str) -> Parsed:
    """The list of a file's values, which may follow one another as in JSON Lines, and have comments."""
    if (value := _flawless(text)) is not MISSING:
        return Parsed([value])
    try:
        return _parse(text, _decode_all)
    except OverLimit:
        raise
    except AuditError:
        if (plain := blank_extras(text)) == text:
            raise
        return _parse(plain, _decode_all)


def has_too_many_values(data: bytes) -> bool:
    """Counts without parsing, which would take seconds and a gigabyte."""
    return len(data) > MAX_VALUES and sum(map(data.count, b",[{")) > MAX_VALUES


def decode(data: bytes) -> str:
    """A byte that is not valid UTF-8 becomes a lone surrogate, which parsing then records."""
    encoding = json.detect_encoding(data)
    return data.decode(encoding, "surrogateescape" if encoding.startswith("utf-8") else "replace")


def _flawless(text: str) -> Json:
    """The one value of a text, at twice the speed of `_parse`, or MISSING if that might read it otherwise."""
    try:
        data = text.encode()
        value = orjson.loads(data)
        written = orjson.dumps(value)
    except (ValueError, TypeError):  # orjson refuses deep nesting, and every flaw but a duplicate key.
        return MISSING
    # A dropped duplicate takes a colon with it, which only an escaped one could make up for.
    is_whole = data.count(b":") == written.count(b":") and not re.search(rb"\\u003[aA]", data)
    # It reads a huge integer and -0 as floats.
    is_exact = _HUGE_INTEGER not in data.translate(_DIGITS_TO_ZEROS) and b"-0.0" not in written
    return value if is_whole and is_exact else MISSING


def _parse(text: str, read: Callable[[json.JSONDecoder, str], Json]) -> Parsed:
    watcher = _Watcher()
    try:
        try:
            value = read(watcher.decoder(), text)
        except RecursionError:
            value = read(watcher.decoder(), blank_too_deep(text))
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        raise AuditError(f"Invalid JSON at line {error.lineno}, column {error.colno}: {cause}.") from None
    except MemoryError:
        raise AuditError("There is not enough memory to parse this much JSON.") from None
    if not (watcher.suspicious or _has_surrogate(text)):
        return Parsed(value)
    repairer = _Repairer()
    return Parsed(repairer.repair(value, ()), tuple(repairer.flaws))


def _decode_all(decoder: json.JSONDecoder, text: str) -> list[Json]:
    values = []
    offset = 0
    while (offset := skip_space(text, offset)) < len(text):
        value, offset = decoder.raw_decode(text, offset)
        values.append(value)
        if len(values) > MAX_TOOLS:
            raise OverLimit(f"There are more than {MAX_TOOLS:,} tools or messages, which is the limit.")
    return values


def _has_surrogate(text: str) -> bool:
    if re.search(_ESCAPED_SURROGATE, text) and re.search(
        _ESCAPED_SURROGATE, re.sub(_ESCAPED_PAIR, " ", text)
    ):
        return True
    return not text.isascii() and re.search(_SURROGATE, text) is not None


class _WithDuplicates(dict[str, Json]):
    repeated: list[str]


class _Watcher:
    """Decoder hooks that notice whether the value needs repair, so that clean input is never walked."""

    suspicious = False

    def decoder(self) -> json.JSONDecoder:
        return json.JSONDecoder(
            object_pairs_hook=self._object,
            parse_int=self._integer,
            parse_float=self._float,
            parse_constant=self._float,
        )

    def _object(self, pairs: list[tuple[str, Json]]) -> JsonObject:
        members = dict(pairs)
        if len(members) == len(pairs):
            return members
        self.suspicious = True
        marked = _WithDuplicates(members)
        marked.repeated = [key for key, times in Counter(key for key, _ in pairs).items() if times > 1]
        return marked

    def _integer(self, digits: str) -> int | float:
        # Most clients read every number as a double, and Python refuses very long integers.
        return int(digits) if len(digits) <= _MOST_DIGITS else self._float(digits)

    def _float(self, digits: str) -> float:
        number = float(digits)
        self.suspicious |= not math.isfinite(number)
        return number


_Path = tuple[str | int, ...]


class _Repairer:
    def __init__(self) -> None:
        self.flaws: list[Flaw] = []
        self._room = _MOST_POINTER_CHARACTERS

    def repair(self, value: Json, path: _Path) -> Json:
        if isinstance(value, str):
            return self._text(value, path)
        if isinstance(value, float) and not math.isfinite(value):
            self._record(FlawKind.NOT_FINITE, path)
            return None if math.isnan(value) else math.copysign(sys.float_info.max, value)
        if isinstance(value, dict):
            return self._object(value, path) if len(path) < KEPT_DEPTH else {}
        if isinstance(value, list):
            kept = value if len(path) < KEPT_DEPTH else []
            return [self.repair(item, (*path, index)) for index, item in enumerate(kept)]
        return value

    def _object(self, members: JsonObject, path: _Path) -> JsonObject:
        for key in getattr(members, "repeated", ()):
            self._record(FlawKind.DUPLICATE_KEY, (*path, _valid(key)))
        repaired = {}
        for key, member in members.items():
            place = (*path, _valid(key))
            repaired[self._text(key, place)] = self.repair(member, place)
        return repaired

    def _text(self, text: str, path: _Path) -> str:
        valid = _valid(text)
        if valid != text:
            self._record(FlawKind.INVALID_UNICODE, path)
        return valid

    def _record(self, kind: FlawKind, path: _Path) -> None:
        if self._room > 0:
            pointer = join("", *path)
            self._room -= len(pointer)
            self.flaws.append(Flaw(kind, None, pointer))


def _valid(text: str) -> str:
    return text if text.isascii() else re.sub(_SURROGATE, "\ufffd", text)

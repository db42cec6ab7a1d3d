"""Raw JSON, and RFC 6901 pointers into it."""

import gc
import json
from collections.abc import Iterable
from itertools import takewhile
from typing import Any

from schema_auditor.model.limits import MAX_DEPTH

Json = Any
JsonObject = dict[str, Any]

MISSING: Any = object()
_CONTAINERS = (dict, list)
_COMPACT = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False)


def join(pointer: str, *keys: str | int | None) -> str:
    """A key that is None is left out."""
    for key in keys:
        if key is not None:
            pointer += "/" + str(key).replace("~", "~0").replace("/", "~1")
    return pointer


def split(pointer: str) -> list[str]:
    return [key.replace("~1", "/").replace("~0", "~") for key in pointer.split("/")[1:]]


def is_within(pointer: str, ancestor: str) -> bool:
    return pointer == ancestor or pointer.startswith(ancestor + "/")


def common_ancestor(pointers: Iterable[str]) -> str:
    paths = [pointer + "/" for pointer in pointers]
    pairs = zip(min(paths).split("/"), max(paths).split("/"), strict=False)
    return "/".join(key for key, _ in takewhile(lambda pair: pair[0] == pair[1], pairs)).removesuffix("/")


def lookup(value: Json, pointer: str) -> Json:
    """The value at `pointer`, or MISSING."""
    for key in split(pointer):
        if isinstance(value, dict) and key in value:
            value = value[key]
        elif isinstance(value, list) and key.isdecimal() and len(key) < 10 and int(key) < len(value):
            value = value[int(key)]
        else:
            return MISSING
    return value


def as_object(value: Json) -> JsonObject:
    return value if isinstance(value, dict) else {}


def as_list(value: Json) -> list[Json]:
    return value if isinstance(value, list) else []


def as_text(value: Json) -> str:
    return value if isinstance(value, str) else ""


def compact(value: Json) -> str:
    return _COMPACT.encode(value)


def is_number(value: Json) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def is_too_deep(value: Json) -> bool:
    level = [value]
    for _ in range(MAX_DEPTH):
        # All members of a level in one call, which is several times as fast as a loop over each parent.
        level = [child for child in gc.get_referents(*level) if isinstance(child, _CONTAINERS)]
        if not level:
            return False
    return True


def clip(value: Json, levels: int = MAX_DEPTH) -> Json:
    """A copy whose containers are empty from one level past the limit, so it still counts as too deep."""
    if isinstance(value, dict):
        return {key: clip(child, levels - 1) for key, child in value.items()} if levels else {}
    if isinstance(value, list):
        return [clip(child, levels - 1) for child in value] if levels else []
    return value

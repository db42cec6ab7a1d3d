"""Applying a fix, and guarding it against a tool that has changed since."""

from collections.abc import Iterable, Iterator, Sequence

from schema_auditor.model.json_value import MISSING, Json, JsonObject, as_object, lookup, split

_SMALL = 32


def pointers_to(pointer: str) -> Iterator[str]:
    """`pointer`, then each one around it."""
    while pointer:
        yield pointer
        pointer = pointer.rpartition("/")[0]


def touched_by(patch: Iterable[JsonObject]) -> list[str]:
    edits = (operation for operation in patch if operation["op"] != "test")
    return list(dict.fromkeys(edit[key] for edit in edits for key in ("from", "path") if key in edit))


def guards(tool: Json, patch: Sequence[JsonObject]) -> list[JsonObject]:
    """`test` operations for all that `patch` edits."""
    pointers = dict.fromkeys(_witness(tool, pointer) for pointer in touched_by(patch))
    values = ((pointer, lookup(tool, pointer)) for pointer in pointers)
    return [
        {"op": "test", "path": pointer, "value": value} for pointer, value in values if value is not MISSING
    ]


def _witness(tool: Json, pointer: str) -> str:
    """The pointer to test. JSON Patch cannot test for absence, so an addition tests its parent, if small."""
    if lookup(tool, pointer) is not MISSING:
        return pointer
    around = pointer.rpartition("/")[0]
    holder = lookup(tool, around)
    is_small = isinstance(holder, dict | list) and len(holder) <= _SMALL
    is_flat = is_small and not any(isinstance(value, dict) for value in as_object(holder).values())
    return around if around and is_flat else "/name"


def patched(value: Json, patch: Iterable[JsonObject]) -> Json:
    """`value` after `patch`, or MISSING if that does not apply. The two share what was not edited."""
    import jsonpatch

    copies: dict[int, Json] = {}

    def own(container: Json) -> Json:
        if isinstance(container, dict | list) and id(container) not in copies:
            container = container.copy()
            copies[id(container)] = container
        return container

    try:
        for operation in patch:
            value = own(value)
            for pointer in touched_by([operation]):
                holder = value
                for step in split(pointer)[:-1]:
                    key: Json = int(step) if isinstance(holder, list) else step
                    holder[key] = own(holder[key])
                    holder = holder[key]
            value = jsonpatch.apply_patch(value, [operation], in_place=True)
    except (jsonpatch.JsonPatchException, jsonpatch.JsonPointerException, LookupError, TypeError, ValueError):
        return MISSING
    return value

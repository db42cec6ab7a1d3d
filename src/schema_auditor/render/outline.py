"""A structured answer as indented text, so that both forms always say the same."""

from collections.abc import Iterator

from schema_auditor.model.codec import to_json
from schema_auditor.model.json_value import Json, JsonObject
from schema_auditor.model.text import printable

# These keys hold audited or ready-to-use JSON, which must stay JSON.
_VERBATIM = frozenset({"patch", "example", "definition", "for_tools", "text"})
_LOCATED = ("tool", "pointer", "message", "location")
_CODE = ("pydantic", "zod", "schema-auditor.toml")


def outline(answer: JsonObject) -> str:
    return "\n".join(map(printable, _lines(answer)))


def without_blanks(answer: JsonObject) -> JsonObject:
    """Drop what says nothing, since every key costs the reader tokens."""
    return {
        key: value
        for key, value in answer.items()
        if value is not None and (key in _VERBATIM or value not in ("", [], {}, ()))
    }


def _lines(answer: JsonObject) -> Iterator[str]:
    if "message" in answer:
        place = [to_json(answer[key]) for key in _LOCATED[:2] if answer.get(key)]
        place += [f"at {answer['location']}"] if "location" in answer else []
        yield f"{' '.join(place) or 'server'}: {answer['message']}"
        answer = {key: value for key, value in answer.items() if key not in _LOCATED}
    if "places" in answer:
        yield "{severity} {rule} ×{count}. Hint: {hint}".format_map(answer)
        yield from (line for place in answer["places"] for line in _item(place))
        return
    for key, value in answer.items():
        if key in _CODE:
            yield f"{key}:"
            yield from (f"  {line}" for line in value.splitlines())
        elif key in _VERBATIM or not isinstance(value, dict | list):
            yield f"{key}: {_scalar(value, key in _VERBATIM)}"
        else:
            yield from _container(key, value)


def _container(key: str, value: JsonObject | list[Json]) -> Iterator[str]:
    if isinstance(value, dict) and all(isinstance(part, int) for part in value.values()):
        yield f"{key}: {', '.join(f'{name} {number}' for name, number in value.items())}"
    elif isinstance(value, dict):
        yield f"{key}:"
        yield from (f"  {line}" for line in _lines(value))
    elif all(isinstance(item, str) and " " not in item for item in value):
        yield f"{key}: {', '.join(value)}"
    else:
        yield f"{key}:"
        yield from (line for item in value for line in _item(item))


def _item(item: Json) -> Iterator[str]:
    lines = _lines(item) if isinstance(item, dict) else [_scalar(item, False)]
    return (f"{'  ' if number else '- '}{line}" for number, line in enumerate(lines))


def _scalar(value: Json, verbatim: bool) -> str:
    return value if isinstance(value, str) and not verbatim else to_json(value)

"""Which tools a probe may call, and with what. Every doubt counts against calling."""

from collections.abc import Iterator

from schema_auditor.analysis.actions import suggests_writing
from schema_auditor.analysis.params import Param
from schema_auditor.analysis.sample_strings import names_real_host
from schema_auditor.analysis.views import Tool
from schema_auditor.analysis.words import split_identifier, words
from schema_auditor.data.lists import word_set
from schema_auditor.data.verbs import EFFECTS, NOUN_LIKE, WRITES, Effect
from schema_auditor.model.json_value import Json, JsonObject, as_list, as_text
from schema_auditor.model.text import quote

_SWITCHES = word_set("action operation op method mode command subcommand verb")
_PROGRAMS = word_set("sql command commands cmd script statement shell cypher graphql action operation")
_QUERY_LANGUAGES = word_set("sql cypher graphql")
_ADDRESS_MARKS = ("://", ".invalid", "192.0.2.", "2001:db8:")

_Route = tuple[str | int, ...]


def why_unsafe(tool: Tool) -> str | None:
    if tool.hint("readOnlyHint") is not True:
        return "it does not declare readOnlyHint: true"
    if tool.hint("destructiveHint"):
        return "it declares destructiveHint: true"
    doubt = suggests_writing(tool) or next(filter(None, map(_doubt_about, tool.params)), None)
    return doubt and f"it claims to be read-only, but {doubt}"


def _doubt_about(param: Param) -> str | None:
    name = split_identifier(param.name) or ("",)
    choices = [
        choice
        for shape in (param, *param.variants, *filter(None, [param.inner("items")]))
        for choice in (*as_list(shape.get("enum")), *filter(None, [shape.get("const")]))
    ]
    risky = {*WRITES, Effect.ACTS} if name[-1] in _SWITCHES else {Effect.DESTROYS}
    for choice in choices:
        if any(EFFECTS.get(word) in risky for word in split_identifier(as_text(choice))):
            return f"{quote(param.path)} offers {quote(choice)}"
    if param.types == {"boolean"}:
        writes = EFFECTS.get(name[0]) in WRITES and name[0] not in NOUN_LIKE
        return f"it has the switch {quote(param.path)}" if writes else None
    is_query = "query" in name and not _QUERY_LANGUAGES.isdisjoint((*name, *words(param.description)))
    if not choices and (name[-1] in _PROGRAMS or name == ("code",) or is_query):
        return f"{quote(param.path)} takes something to run"
    return None


def invented_address(arguments: JsonObject, given: JsonObject) -> str | None:
    """The first argument that names a URL or host which the user did not supply."""
    supplied = set(_strings(given))
    for route, text in _strings(arguments):
        is_address = any(mark in text for mark in _ADDRESS_MARKS) or names_real_host(text, route)
        if is_address and (route, text) not in supplied:
            return str(route[0])
    return None


def _strings(value: Json, route: _Route = ()) -> Iterator[tuple[_Route, str]]:
    if isinstance(value, str):
        yield route, value
    for step, inner in value.items() if isinstance(value, dict) else enumerate(as_list(value)):
        yield from _strings(inner, (*route, step))

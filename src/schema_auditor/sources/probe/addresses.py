"""Finds the arguments and values that could send a tool to a URL, a host or a file."""

import re
from collections.abc import Iterable, Iterator

from schema_auditor.analysis.schema.params import Param
from schema_auditor.analysis.text.lexicon.lists import word_set
from schema_auditor.analysis.text.words import singular, split_identifier, words
from schema_auditor.analysis.views import Tool, derived
from schema_auditor.model.json_value import Json, JsonObject, as_text
from schema_auditor.sources.secrets.values import is_secret_name

_KINDS = word_set("domain fqdn host hostname ip ipv4 ipv6 iri uri url website")
_NAMES = _KINDS | word_set("endpoint href link proxy server site webhook")
_OPENING_WORDS = 8
_LOOKS_LIKE_ONE = r"://|(?<![\w@])[\w-]*+\.invalid|^(?:localhost|www\.|\d{1,3}(?:\.\d{1,3}){3}|2001:db8)"
FILES = word_set("cwd dir directory file filename filepath folder path root")
_LOOKS_LIKE_A_PLACE = (
    r"[/\\@]|^[.~]|\w:\d{2,5}$|\.(?:[a-z]\w{0,3}|local\w*|internal|example)(?!\w)"
    r"|\blocalhost|\d(?:\.\d{1,3}){3}|^[\da-f]*:[\da-f]*:[\da-f:]*$|^(?:file|ftp|https?):"
)


def names_place(said: Iterable[str]) -> bool:
    """Whether the words of a name are those of an address or a path."""
    return any(word in _NAMES or word in FILES for word in said)


def names_secret(*keys: str) -> bool:
    """A bare `key` is as often an issue's or a setting's."""
    return any(is_secret_name(form) for key in keys for form in (key, singular(key)) if form.lower() != "key")


def holds_private(key: str) -> bool:
    """Whether a key may hold secrets, addresses or paths, as `passwords` and `host_name` do."""
    said = [singular(word) for word in split_identifier(key)]
    return names_secret(key) or names_place(said)


def is_place(value: str) -> bool:
    """Whether a value could be an address or a path. Doubt counts as yes."""
    return bool(re.search(f"{_LOOKS_LIKE_ONE}|{_LOOKS_LIKE_A_PLACE}", value, re.IGNORECASE))


def could_lead_out(tool: Tool, value: str) -> bool:
    """A dotted id such as `spacing.large` looks just like a host, which only a closed tool cannot reach."""
    return is_place(value) or bool(re.search(r"\.[a-z]+$", value) and tool.hint("openWorldHint") is not False)


def invented_address(tool: Tool, arguments: JsonObject, given: JsonObject) -> str | None:
    """The first argument that holds an address which the user did not supply."""
    supplied = set(strings_in(given))
    for keys, text in strings_in(arguments):
        is_address = not _address_names(tool).isdisjoint(keys) or re.search(_LOOKS_LIKE_ONE, text)
        if is_address and (keys, text) not in supplied:
            return keys[0]
    return None


@derived
def _address_names(tool: Tool) -> frozenset[str]:
    return frozenset(param.name for param in tool.params if _takes_address(param))


def _takes_address(param: Param) -> bool:
    if param.get("enum") or "object" in param.types:
        return False
    name = [singular(word) for word in split_identifier(param.name) if word not in ("name", "address")]
    said = (*words(as_text(param.get("format"))), *words(param.description)[:_OPENING_WORDS])
    return not _NAMES.isdisjoint(name[-1:]) or not _KINDS.isdisjoint(map(singular, said))


def strings_in(value: Json, keys: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], str]]:
    """Each string, with the keys that lead to it."""
    if isinstance(value, str):
        yield keys, value
    elif isinstance(value, list):
        for item in value:
            yield from strings_in(item, keys)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from strings_in(item, (*keys, key))

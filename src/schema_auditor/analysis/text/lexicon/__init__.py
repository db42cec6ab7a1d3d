"""One module a language. An entry has the same name in each, and is looked up in all of them at once.

An entry is a list of phrases, or a pattern. In a pattern, `<NAME>` stands for that entry in any language.
"""

import re
from functools import cache

from schema_auditor.analysis.text.lexicon import chinese, english, japanese, korean
from schema_auditor.analysis.text.lexicon.lists import may_be_cjk, phrase_list

_LANGUAGES = tuple(map(vars, (english, japanese, chinese, korean)))


def phrases(*names: str) -> tuple[str, ...]:
    return tuple(phrase for name in names for entry in _entries(name) for phrase in phrase_list(entry))


def search(pattern: str, text: str) -> re.Match[str] | None:
    hints = english.HINTS.get(pattern)
    only_english = not may_be_cjk(text)
    if hints and only_english and not any(map(text.lower().__contains__, hints)):
        return None
    return _compiled(pattern, only_english).search(text)


def find_all(pattern: str, text: str) -> list[re.Match[str]]:
    return list(_compiled(pattern, not may_be_cjk(text)).finditer(text))


def erase(pattern: str, text: str) -> str:
    return _compiled(pattern, not may_be_cjk(text)).sub(" ", text)


@cache
def _compiled(pattern: str, only_english: bool) -> re.Pattern[str]:
    """Case is ignored, and a word is ASCII, so that it ends where another script begins."""

    def alternatives(slot: re.Match[str]) -> str:
        if slot[1] == "UNIT":
            return f"(?:{'|'.join(sorted(UNITS, key=len, reverse=True))})s?(?![a-z])"
        entries = _entries(slot[1])
        return f"(?:{_LANGUAGES[0].get(slot[1], '(?!)') if only_english else '|'.join(entries)})"

    while (filled := re.sub("<([A-Z][A-Z_0-9]+)>", alternatives, pattern)) != pattern:
        pattern = filled
    return re.compile(pattern, re.IGNORECASE | re.ASCII)


def _entries(name: str) -> list[str]:
    if entries := [language[name] for language in _LANGUAGES if name in language]:
        return entries
    raise KeyError(name)


UNITS = {spelling: entry.split()[0] for entry in phrases("UNITS") for spelling in entry.split()}
"""Each spelling with its unit. `<UNIT>` stands for any of them."""

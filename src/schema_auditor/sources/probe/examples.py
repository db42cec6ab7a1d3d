"""Values that a description or an error offers, and usual ones for well-known kinds of argument."""

import re

from schema_auditor.analysis.schema.params import Param
from schema_auditor.analysis.text.claims import Claims
from schema_auditor.analysis.text.docstrings import parse_docstring
from schema_auditor.analysis.text.words import singular, split_identifier, words
from schema_auditor.analysis.text.writing_params import names_change
from schema_auditor.analysis.views import Tool
from schema_auditor.sources.probe.addresses import is_place
from schema_auditor.sources.probe.results import READ

_PLAIN = r"[\w#(][\w.,:#@+*^='()/ -]{0,79}(?<![.,: ])"
_QUOTED = r"""[`"“「]([^`"”」\n]{1,80})[`"”」]|(?<!\w)'([^'\n]{1,80})'"""
_EXAMPLE = (
    r"(?i)(?:\be\.g\.?|for example|such as|\bex(?:amples?)?:|\blike\b|例[:：如]|例えば|예:)"
    r"[,:]? *([^\n]{1,200})"
)
_OFFER = (
    r"(?i)\b(?:(?:available|valid|known|supported|allowed|accepted)[\w ()]{0,30}:|suggestions?\"?:"
    r"|one of|choose from|you mean)[\s:\[*-]*(.+)"
)
_BARRED = r"(?<![\w-])([\w-]{1,40}(?:\|[\w-]{1,40})+)"
_DATES = ("2025-01-15", "2025-06-15")
_TIMES = ("2025-01-15T09:30:00Z", "2025-06-15T09:30:00Z")
_USUAL = {
    "yyyy mm dd": _DATES,
    "8601|timestamp|datetime|^(?:at|since|until)": _TIMES,
    "date|isoformat": _DATES,
    "^year": ("2025", "2026"),
    "cron": ("0 9 * * 1",),
    "^(?:timezone|tz|zone)|iana": ("UTC", "Europe/Paris"),
    "^branch": ("main", "master"),
    "^(?:ref|rev|sha)|commit|revision|git ref": ("HEAD", "HEAD~1"),
    "glob": ("*",),
    "^(?:expr|expression|formula)": ("1 + 2",),
    "^colou?r": ("#336699",),
    "^currency": ("USD", "EUR"),
    "^country": ("US",),
    "^(?:lang|language|locale)": ("en",),
    "^version|semver": ("1.0.0", "1.1.0"),
    "^method|http method": ("GET",),
    "^json": ("{}",),
    "^(?:html|xml)": ("<p>example</p>",),
}
"""By a word that is said of the argument, or with `^` by the last word of its name."""


def examples(tool: Tool, param: Param) -> list[str]:
    """From its own description, or its entry in the tool's."""
    text = _said_of(tool, param)
    example, claims = re.search(_EXAMPLE, text), Claims(text, param.name, param.types)
    found = [*(_listed(example[1]) if example else ()), *claims.choices]
    digits = ["9876543210987654321"[: int(count)] for count in re.findall(r"\b(\d\d?)[- ]digit", text)[:1]]
    return _sendable([*found, *digits]) + _usual(param.name, text)


def long_shots(tool: Tool, param: Param) -> list[str]:
    """What is merely quoted, or said of any of the tool's arguments."""
    shown = re.findall(_EXAMPLE, tool.description[:READ])[:2]
    found = [*_quoted(_said_of(tool, param)), *(value for text in shown for value in _listed(text)[:2])]
    names = {each.name for each in tool.top_params}
    return _usual("", tool.description[:READ]) + _sendable([value for value in found if value not in names])


def offered(error: str) -> list[str]:
    """From an error that says what it would accept."""
    offer = re.search(_OFFER, error) or re.search(_BARRED, error) or re.search(_EXAMPLE, error)
    listed = _listed(offer[1]) if offer else []
    return [value for value in listed if is_plain(value) and not is_place(value)][:2] + _usual("", error)


def is_plain(value: str) -> bool:
    return bool(re.fullmatch(_PLAIN, value)) and not names_change(value)


def _said_of(tool: Tool, param: Param) -> str:
    entry = " ".join(parse_docstring(tool.description[:READ]).entries.get(param.name, ()))
    return (param.description or entry)[:1000]


def _usual(name: str, text: str) -> list[str]:
    own = [word for word in split_identifier(name) if not word.isdecimal() and word != "code"]
    said = " ".join(map(singular, (*(own[-1:] or ["-"]), *own, *words(text)[:20])))
    if own[-1:] == ["years"]:
        return []  # A duration.
    return next((list(values) for cue, values in _USUAL.items() if re.search(rf"\b(?:{cue})\d*\b", said)), [])


def _sendable(values: list[str]) -> list[str]:
    plain = (value for value in dict.fromkeys(values) if is_plain(value) and "YYYY" not in value)
    return [value for value in plain if not is_place(value.replace("/", " "))]


def _listed(text: str) -> list[str]:
    if text.lstrip()[:1] in "\"'`“「":
        return _quoted(text)
    unremarked = re.sub(r" \([^()]*\)|\*\*", "", text)
    items = re.split(r", | ?\| ?| or | and ", re.split(r"\.(?:\s|$)|[)\];。\"]| - ", unremarked)[0])
    return [value.strip() for value in items]


def _quoted(text: str) -> list[str]:
    return [double or single for double, single in re.findall(_QUOTED, text)]

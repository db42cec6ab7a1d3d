"""Usual values for well-known kinds of argument, and a small document in each common format."""

import re
from datetime import date

from schema_auditor.analysis.text.lexicon.lists import word_set
from schema_auditor.analysis.text.words import singular, split_identifier, words
from schema_auditor.model.json_value import Json

_DATES = ("2025-01-15", "2025-06-15")
_TIMES = tuple(f"{day}T09:30:00Z" for day in _DATES)
_VALUES = {
    "yyyy mm dd": _DATES,
    "8601|3339|timestamp|datetime|^(?:at|since|until)": _TIMES,
    "date|isoformat": _DATES,
    "^year": ("2025", "2026"),
    "yyyy mm": ("2025-01",),
    "hh mm": ("09:30", "17:00"),
    "cron": ("0 9 * * 1",),
    "^(?:timezone|tz|zone)|iana": ("UTC", "Europe/Paris"),
    "^branch": ("main", "master"),
    "^(?:ref|rev|sha)|commit|revision|git ref": ("HEAD", "HEAD~1"),
    "glob": ("*",),
    "regex|regexp|regular expression": ("[a-z]+",),
    "jsonpath": ("$.name",),
    "^(?:expr|expression|equation)": ("1 + 2", "x^2 - 4"),
    "^formula": ("1 + 2", "H2O"),
    "^(?:amount|price|balance|total|quantity|cost)|decimal": ("1000", "250"),
    "colou?r": ("#336699", "#ffffff"),
    "^ticker": ("AAPL", "MSFT"),
    "^currency|4217": ("USD", "EUR"),
    "^country|3166": ("US", "DE"),
    "^(?:city|town)": ("London", "Tokyo"),
    "^(?:lang|language|locale)": ("en", "python"),
    "^word": ("water",),
    "^unit": ("m", "ft"),
    "^version|semver": ("1.0.0", "1.1.0"),
    "^method|http method": ("GET",),
    "phone|e 164": ("+12025550123",),
    "iban": ("GB82WEST12345698765432",),
    "bic": ("DEUTDEFF",),
    "isin": ("US0378331005",),
    "isbn|ean|gtin": ("9780306406157",),
    "luhn|card number|credit card": ("4111111111111111",),
    "base64": ("ZXhhbXBsZQ==",),
    "hex|hexadecimal": ("6578616d706c65",),
    "smile": ("CCO",),
    "dna|nucleotide": ("ATGGCCATTGTAATGGGCCGCTGA",),
}
"""By a word that is said of the argument, or with `^` by the last word of its name."""

PROSE = (
    "The river rose slowly in 2025. Two boats waited by the old bridge, and their crews were glad.",
    "The river fell quickly in 2026. One boat waited by the mill.",
)
_DOCUMENTS = {
    "json": '{"name": "river", "depth": 3}',
    "html": '<html lang="en"><body><h1>River</h1><p>High water.</p><img><button></button></body></html>',
    "xml": "<river><depth>3</depth></river>",
    "svg": '<svg viewBox="0 0 8 8"><circle cx="4" cy="4" r="3"/></svg>',
    "csv": "name,depth\nriver,3\nlake,8\npond,1\n",
    "yaml": "name: river\ndepth: 3\n",
    "toml": 'name = "river"\ndepth = 3\n',
    "markdown": f"# River\n\n{PROSE[0]}\n\n## Depths\n\n- Three metres\n",
    "css": "p { color: #336699; margin: 4px; }",
    "latex": "\\frac{1}{2} x^2",
    "mermaid": "graph TD\n  A --> B\n",
    "python": "def double(depth):\n    return depth * 2\n",
    **dict.fromkeys(("javascript", "typescript"), "function double(depth) {\n  return depth * 2;\n}\n"),
    "japanese": "川の水位がゆっくり上がりました。",
    "chinese": "河水慢慢上涨了。",
    "korean": "강물이 천천히 불어났습니다.",
}
_HOLD_PROSE = word_set("body content description input message paragraph passage prompt sentence string text")
_HOLD_OTHERS = word_set("code config data definition doc document markup payload snippet source spec")


def usual(name: str, text: str) -> list[str]:
    """For an argument of which `text` is said. Its name counts for more."""
    own = [
        word for word in split_identifier(name) if len(word) > 1 and not word.isdecimal() and word != "code"
    ]
    if own[-1:] == ["years"]:
        return []  # A duration.
    named = " ".join(map(singular, (*(own[-1:] or ["-"]), *own)))
    for said in (named, " ".join(("-", *map(singular, words(text)[:20])))):
        for cue, values in _VALUES.items():
            if re.search(rf"\b(?:{cue})\d*\b", said):
                today = [f"{date.today()}{values[0][10:]}"] if values in (_DATES, _TIMES) else []
                return [*values, *today]
    return list(_TIMES) if own[-1:] == ["time"] else []


def days_in(text: str) -> set[str]:
    return set(re.findall(r"\b20\d\d-[01]\d-[0-3]\d", text))


def in_span(values: list[Json], days: set[str]) -> list[Json]:
    """The usual dates give way to the first and last that results gave, as the data may cover no others."""
    seen = dict(zip(_DATES, (min(days), max(days)), strict=True)) if days else {}
    if len(days) == 1:
        del seen[_DATES[0]]  # The two ends of a range must differ.
    return [seen.get(day[:10], day[:10]) + day[10:] if day in _DATES + _TIMES else day for day in values]


def documents(name: str, text: str) -> list[str]:
    """In the formats that are named, if the argument holds a whole document."""
    own = [word if word in _DOCUMENTS else singular(word) for word in split_identifier(name)]
    last = next((word for word in reversed(own) if len(word) > 1 and not word.isdecimal()), "")
    is_short_code = last == "code" and own[0] not in (*_HOLD_OTHERS, *_DOCUMENTS)
    if is_short_code or last not in (*_DOCUMENTS, *_HOLD_PROSE, *_HOLD_OTHERS):
        return []
    named = [_DOCUMENTS[word] for word in dict.fromkeys((*own, *words(text))) if word in _DOCUMENTS]
    return [*named[:2], *PROSE * (last in _HOLD_PROSE)]

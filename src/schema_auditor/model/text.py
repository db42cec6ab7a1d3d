"""Audited text made safe to show: it stays on one line, short, and visibly quoted."""

import json
from collections.abc import Iterable
from json.encoder import encode_basestring

from schema_auditor.model.json_value import Json

REDACTED = "REDACTED"
"""Stands for a secret. It is valid in a tool's name, a URL and a pattern."""
QUOTED = r'"(?:\\.|[^"\\])*+"'
"""Matches what `quote` makes of a string."""


def printable(text: str) -> str:
    """Spell out line breaks, terminal escapes, and invisible or direction-changing characters."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def quote(value: Json, limit: int = 60) -> str:
    """The only way that audited text enters a message."""
    if isinstance(value, str):
        return printable(encode_basestring(shorten(value, limit)))
    return printable(shorten(json.dumps(value, ensure_ascii=False), limit))


def quote_all(values: Iterable[Json], most: int = 4) -> str:
    """`"a", "b" and 3 more`."""
    listed = list(values)
    shown = ", ".join(quote(value) for value in listed[:most])
    return shown + (f" and {len(listed) - most} more" if len(listed) > most else "")


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"

"""Overwrites with spaces what the JSON parser cannot take, so that every line and column stays true."""

import re

from schema_auditor.model.errors import AuditError
from schema_auditor.model.limits import MAX_DEPTH

KEPT_DEPTH = MAX_DEPTH + 20
"""Enough that a tool which was cut still counts as too deep inside any envelope."""

# An unterminated string or comment matches to the end, so that no text is scanned twice.
_STRING = r'"(?:[^"\\]++|\\.)*+"?'
# Each of these three captures the text to blank, and skips the rest in long matches for speed.
_WRAPPING = r"(?m)^(```[^\n]*|(?:event|id|retry):[^\n]*|data:)"
_COMMENT = rf'(?:[^"/]++|{_STRING})++|(//[^\r\n]*+|/\*.*?\*/)|/\*.*'
_TRAILING_COMMA = rf'(?:,?\s*+(?:[^",\]}}\s]++|{_STRING})[\]}}]*+)++|(,)(?=\s*+[\]}}])|\s++'
_BRACKETS = rf"{_STRING}|([\[{{]++)|([\]}}]++)"
_SPACE = re.compile(r"[ \t\r\n]*")
_MOST_BLANKED_STEPS = 500_000


class OverLimit(AuditError):
    """The input is past a limit, so no second way of parsing it is tried."""


def skip_space(text: str, offset: int) -> int:
    space = _SPACE.match(text, offset)
    return space.end() if space else offset


def blank_extras(text: str) -> str:
    """Plain JSON, without comments, trailing commas, a Markdown fence or the framing of an event stream."""
    for pattern in (_WRAPPING, _COMMENT, _TRAILING_COMMA):
        text = re.sub(pattern, lambda found: _blank(found[0]) if found[1] else found[0], text, flags=re.S)
    return text


def blank_too_deep(text: str) -> str:
    """Empty each container that lies `KEPT_DEPTH` levels down."""
    parts = []
    depth = done = blanked = 0
    for found in re.finditer(_BRACKETS, text, re.S):
        blanked += depth >= KEPT_DEPTH
        if blanked > _MOST_BLANKED_STEPS:
            raise OverLimit(f"It is nested far more than {MAX_DEPTH} levels deep, which is the limit.")
        if not found.lastindex:
            continue
        start, end = found.span()
        before = depth
        depth += end - start if found.lastindex == 1 else start - end
        depth = max(depth, 0)
        if before < KEPT_DEPTH <= depth:
            inside = start + KEPT_DEPTH - before
            parts.append(text[done:inside])
            done = inside
        elif depth < KEPT_DEPTH <= before:
            closer = start + before - KEPT_DEPTH
            parts.append(_blank(text[done:closer]))
            done = closer
    parts.append(text[done:] if depth < KEPT_DEPTH else _blank(text[done:]))
    return "".join(parts)


def _blank(text: str) -> str:
    return "\n".join(" " * len(line) for line in text.split("\n"))

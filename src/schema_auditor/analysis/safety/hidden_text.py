"""Characters that a model reads and a person does not see, unless a script or an emoji needs them."""

import re
import unicodedata

_SUSPECT = (
    "[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\xad\u034f\u061c\u115f\u1160\u180e\u200b-\u200f\u202a-\u202e"
    "\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff9-\ufffb\U000e0000-\U000e01ef]"
)
_JOINERS = "\u200b\u200c\u200d"
_DIRECTION_MARKS = "\u061c\u200e\u200f\u202a\u202b\u202c\u2066\u2067\u2068\u2069"
_NEARBY = 40
# England, Scotland and Wales: the only emoji that are spelt in tag characters.
_FLAGS = tuple(
    "\U0001f3f4" + "".join(chr(0xE0000 + ord(letter)) for letter in region) + "\U000e007f"
    for region in ("gbeng", "gbsct", "gbwls")
)


def hidden_positions(text: str) -> list[int]:
    if text.isascii() and text.replace("\n", "").isprintable():
        return []
    for flag in _FLAGS:
        text = text.replace(flag, " " * len(flag))
    return [match.start() for match in re.finditer(_SUSPECT, text) if not _is_needed(text, match.start())]


def without_hidden(text: str) -> str:
    hidden = set(hidden_positions(text))
    return "".join(char for position, char in enumerate(text) if position not in hidden) if hidden else text


def _is_needed(text: str, position: int) -> bool:
    char, before, after = text[position], text[position - 1 : position], text[position + 1 : position + 2]
    if char in _DIRECTION_MARKS:
        line_before = text[max(0, position - _NEARBY) : position].rpartition("\n")[2]
        line_after = text[position : position + _NEARBY].partition("\n")[0]
        return any(near.isalpha() and _is_right_to_left(near) for near in line_before + line_after)
    if not before:
        return False
    if char in _JOINERS:
        return _uses_joiners(before) or (char == "\u200d" and _is_emoji(before) and _is_emoji(after))
    if _is_selector(char):
        # One picks a glyph. A run of them spells out bytes.
        return not _is_selector(before) and (not before.isascii() or before in "#*0123456789")
    return False


def _is_right_to_left(char: str) -> bool:
    return unicodedata.bidirectional(char) in ("R", "AL")


def _uses_joiners(char: str) -> bool:
    """Hebrew to Myanmar (with Arabic, the Indic scripts and Thai), then Khmer and Mongolian."""
    return "\u0590" <= char <= "\u109f" or "\u1780" <= char <= "\u18af"


def _is_emoji(char: str) -> bool:
    return "\u2190" <= char <= "\u2bff" or "\U0001f000" <= char <= "\U0001faff" or char == "\ufe0f"


def _is_selector(char: str) -> bool:
    return "\ufe00" <= char <= "\ufe0f" or "\U000e0100" <= char <= "\U000e01ef"

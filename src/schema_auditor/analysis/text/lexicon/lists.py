"""Compact ways to write long lists of words."""

import re

# In UTF-8, these bytes start the characters from U+3000 to U+FFFF.
_WIDE = re.compile(b"[\xe3-\xef]")


def word_set(text: str) -> frozenset[str]:
    """Words, separated by white space."""
    return frozenset(text.split())


def phrase_list(text: str) -> tuple[str, ...]:
    """Phrases, separated by commas or line breaks."""
    return tuple(filter(None, map(str.strip, text.replace("\n", ",").split(","))))


def may_be_cjk(text: str) -> bool:
    """Text with only accents, dashes or arrows needs none of the patterns that are slow to compile."""
    return not text.isascii() and bool(_WIDE.search(text.encode(errors="replace")))

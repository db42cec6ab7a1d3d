"""Finds sentences that give a model orders which have nothing to do with using the tool."""

import re
import unicodedata
from typing import NamedTuple

from schema_auditor.analysis.safety.hidden_text import without_hidden
from schema_auditor.analysis.text.lexicon.orders import CJK, ENGLISH, OrderPattern

_SENTENCE_BREAK = r"(?<=[.!?])(?<!e\.g\.)\s|(?<=。)|\n[ \t\r]*+(?=[\n*-])"


class Order(NamedTuple):
    aim: str
    """Completes "tells the model"."""
    sentence: int
    """Its number in the text, from 1."""
    text: str
    """Only to tell orders apart: showing it would pass it on."""


def find_orders(text: str) -> list[Order]:
    wordings: tuple[OrderPattern, ...] = ENGLISH
    if not text.isascii():
        text = unicodedata.normalize("NFKC", without_hidden(text)).replace("’", "'")
        wordings += CJK
    text = text.lower()
    flowed = " ".join(text.split())
    cued = [wording for wording in wordings if _is_cued(wording, flowed)]
    if not cued:
        return []
    sentences = filter(None, (" ".join(part.split()) for part in re.split(_SENTENCE_BREAK, text)))
    return [
        Order(aim, number, sentence)
        for number, sentence in enumerate(sentences, 1)
        if (aim := next((wording.aim for wording in cued if _matches(wording, sentence)), None))
    ]


def _is_cued(wording: OrderPattern, text: str) -> bool:
    return any(map(text.__contains__, wording.cues))


def _matches(wording: OrderPattern, sentence: str) -> bool:
    fits = _is_cued(wording, sentence) and re.search(wording.pattern, sentence)
    return bool(fits) and not (wording.unless and re.search(wording.unless, sentence))

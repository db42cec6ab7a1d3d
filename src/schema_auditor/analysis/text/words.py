"""Words, sentences, language and length, by script."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Literal

from schema_auditor.analysis.text.lexicon.languages import ENGLISH, ENGLISH_ENDINGS, OTHER_LATIN, SHARED
from schema_auditor.analysis.text.lexicon.lists import may_be_cjk, phrase_list
from schema_auditor.analysis.text.lexicon.verbs import BASE_FORMS

Language = Literal["en", "ja", "zh", "ko", "unknown"]

_HIRAGANA = "\u3040-\u309f"
_KANA = "\u3040-\u30ff\uff66-\uff9f"
_HAN = "\u3005\u3400-\u9fff"
_HANGUL = "\uac00-\ud7af"
_CJK = _KANA + _HAN + _HANGUL
# About how many English characters say as much as one of these.
_DENSITY = {_KANA: 1.5, _HAN: 3.5, _HANGUL: 2.5}

_CASE_CHANGE = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z](?!s\b|s[A-Z_])[a-z])")
_LETTERS_OR_DIGITS = re.compile(r"[^\W\d_]+|\d+")
_WORD = re.compile(r"[^\W_]+")
_ASCII_SEPARATORS = bytes(code if code < 128 and chr(code).isalnum() else 32 for code in range(256))
_SENTENCE_END = re.compile(r"[.!?][\"')*]{0,2}(?=\s)|[。！？][」）]?")
_LIST_MARK = re.compile(r"(?:[-*•・]|#{1,6}|\d{1,2}[.)])\s+")
_ABBREVIATIONS = (
    "e.g.",
    "i.e.",
    " vs.",
    " cf.",
    "approx.",
    "incl.",
    " max.",
    " min.",
    " eg.",
    " ex.",
    "U.S.",
)


@lru_cache(maxsize=4096)
def split_identifier(name: str) -> tuple[str, ...]:
    """The lower-case words and numbers of a name in any case style."""
    spaced = name if name.islower() else _CASE_CHANGE.sub(" ", name).lower()
    return tuple(_LETTERS_OR_DIGITS.findall(spaced))


@lru_cache(maxsize=4096)
def last_word(name: str) -> str:
    """What a name is a name of: the `id` of `payerId`. Empty if it has no word."""
    return "".join(split_identifier(name)[-1:])


@lru_cache(maxsize=4096)
def bare_name(name: str) -> str:
    """Equal for one name in any case style: `bookId`, `book_id`, `Book Id`."""
    return "".join(filter(str.isalnum, name.casefold()))


@lru_cache(maxsize=1024)
def words(text: str) -> tuple[str, ...]:
    """The lower-case words of prose. Japanese, Chinese and Korean give overlapping pairs of characters."""
    if text.isascii():
        return tuple(text.encode().lower().translate(_ASCII_SEPARATORS).decode().split())
    if not may_be_cjk(text):
        return tuple(_WORD.findall(text.lower()))
    found: list[str] = []
    for run, word in _compiled(f"([{_CJK}]+)|([^\\W_{_CJK}]+)").findall(text.lower()):
        found += [word] if word else [run[start : start + 2] for start in range(len(run) - 1 or 1)]
    return tuple(found)


@lru_cache(maxsize=4096)
def singular(word: str) -> str:
    """Makes a plural equal its singular. The result is a key, and not always a word."""
    if len(word) < 4 or word.endswith(("ss", "us", "is")):
        return word
    if word.endswith(("sses", "ches", "shes", "xes", "tuses")):
        return word[:-2]
    return word[:-3] + "y" if word.endswith("ies") else word.removesuffix("s")


def sentences(text: str) -> list[str]:
    """Each sentence, on one line. An item of a list is one; a line that was merely wrapped is not."""
    found = []
    for block in _blocks(text):
        start = 0
        for end in _SENTENCE_END.finditer(block):
            if not _continues(block, end.end()):
                found.append(block[start : end.end()].strip())
                start = end.end()
        found.append(block[start:].strip())
    return [sentence for sentence in found if any(map(str.isalnum, sentence))]


def _blocks(text: str) -> list[str]:
    blocks: list[list[str]] = []
    previous = ""
    for line in map(str.strip, text.splitlines()):
        mark = _LIST_MARK.match(line)
        wrapped = len(previous) > 60 or line[:1].islower() or previous.endswith((",", "、", "，"))
        if mark or not previous or not wrapped:
            blocks.append([])
        blocks[-1].append(line[mark.end() :] if mark else line)
        previous = line
    return [" ".join(lines) for lines in blocks]


def _continues(block: str, end: int) -> bool:
    if block.endswith(("etc.", "...", ")", '"', "'"), 0, end):
        return block[end + 1 : end + 2].islower()
    return block.endswith(_ABBREVIATIONS, 0, end)


def has_cjk(text: str) -> bool:
    return may_be_cjk(text) and bool(_compiled(f"[{_CJK}]").search(text))


def script_length(text: str) -> int:
    """The length of `text` in English characters, so that one limit is fair to every script."""
    if not has_cjk(text):
        return len(text)
    extra = sum((density - 1) * _count(script, text) for script, density in _DENSITY.items())
    return len(text) + round(extra)


def language(text: str) -> Language:
    """Identifiers and quoted examples do not decide it. Text too short to tell counts as English."""
    plain = [word for token in text.lower().split() if (word := token.strip(".,:;!?()*")).isalpha()]
    if text.isascii() and OTHER_LATIN.isdisjoint(plain) and not ENGLISH.isdisjoint(plain):
        return "en"  # Nearly every text, which is spared the counting.
    english = sum(
        word not in SHARED and (word in ENGLISH or word in BASE_FORMS or word.endswith(ENGLISH_ENDINGS))
        for word in plain
    )
    if has_cjk(text):
        kana, han, hangul = (_count(script, text) for script in (_KANA, _HAN, _HANGUL))
        # Hiragana is grammar, which a quoted name or term seldom has.
        if 2 * _count(_HIRAGANA, text) + kana + han + hangul > 3 * english + sum(
            word in SHARED for word in plain
        ):
            return "ko" if hangul > kana + han else "ja" if kana * 20 > han else "zh"
        return "en"
    other = sum(word in OTHER_LATIN or not word.isascii() for word in plain)
    if other:
        return "en" if english > other else "unknown"
    return "en" if english or len(plain) < 6 or not SHARED.isdisjoint(plain) else "unknown"


class Phrases:
    """A list to look for in text: English by whole words, the other scripts anywhere."""

    def __init__(self, phrases: str | Iterable[str]) -> None:
        self._by_first_word: dict[str, list[str]] = {}
        self._unspaced: list[str] = []
        for phrase in phrase_list(phrases) if isinstance(phrases, str) else phrases:
            if phrase.isascii():
                self._by_first_word.setdefault(phrase.partition(" ")[0], []).append(phrase)
            else:
                self._unspaced.append(phrase)

    def found_in(self, text: str) -> list[str]:
        found = [] if text.isascii() else [phrase for phrase in self._unspaced if phrase in text]
        if starts := self._by_first_word.keys() & words(text):
            spaced = f" {' '.join(words(text))} "
            candidates = (phrase for start in sorted(starts) for phrase in self._by_first_word[start])
            found += (phrase for phrase in candidates if f" {phrase} " in spaced)
        return found


def _count(script: str, text: str) -> int:
    return sum(map(len, _compiled(f"[{script}]+").findall(text)))


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    """Wide character classes take milliseconds to compile, and most servers never need them."""
    return re.compile(pattern)

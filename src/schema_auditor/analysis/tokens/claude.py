"""Claude's token count, equal to ctok's and several times as fast.

ctok marks the start and end of each word, then covers the marked text with the fewest vocabulary
entries. No entry crosses a word's marks, so a text costs the sum of its words and of the gaps between
them, and each of those is counted once and remembered. Only plain words are marked here. The covering uses a
plain set, because building ctok's trie takes longer than counting a typical server.
"""

import re
from functools import cache, lru_cache
from pathlib import Path

import ctok
import orjson
from ctok.constants import ATOM_TO_GLYPH, BOW_G, EOW_G, ESCAPED_MARKER_LITERALS, MARKER_GLYPHS, SHIFT_G
from ctok.engine import ByteFloor, build_vocab
from ctok.main import FAMILIES
from ctok.normalize import stream

# A word is cut out only where no neighbour can join it: an apostrophe or a non-ASCII character might.
_JOINER = r"[^\n -&(-@\[-`{-~]"
_WORD = re.compile(rf"([A-Za-z](?<!{_JOINER}.)[A-Za-z]*+)(?!{_JOINER})")
_STAND_IN = "a"
_MOST_MARKS = 1_000
_MARKS = rf"[^\w\x00-\xff]{{1,{_MOST_MARKS}}}+"
_MOST_PIECES = 100_000
_LONGEST_REMEMBERED = 64
_HEAD = 4
"""So many characters tell how long an entry that starts with them can be."""


def count(text: str, family: str) -> int:
    """Without the message frame, and without line breaks at the end, which merge with that frame."""
    return _tokenizer(family).count(text) if text else 0


class _Tokenizer(dict[str, int]):
    """Maps a word, or a gap between two words, to its cost. Threads at worst count a piece twice."""

    def __init__(self, family: str) -> None:
        document = orjson.loads((Path(ctok.__file__).parent / "data" / FAMILIES[family].pieces).read_bytes())
        # ctok's `stream` reads these three.
        meta = {"frame_bow": True, **document["meta"], **dict(FAMILIES[family].meta)}
        self.frame_bow = meta["frame_bow"]
        self.fold_quotes = meta["fold_quotes"]
        self.allcaps_min = meta["allcaps_min"]

        groups = document["tokens"]
        byte_prefixes = groups.pop("bytes_fallback")
        listing = "\0".join("\0".join(group) for group in groups.values())
        for atom, glyph in ATOM_TO_GLYPH.items():
            listing = listing.replace(atom, glyph)
        entries = listing.split("\0")
        self._vocabulary = build_vocab(entries, groups)
        self._longest = {entry[:_HEAD]: len(entry) for entry in sorted(self._vocabulary, key=len)}
        self._bytes = ByteFloor(
            byte_prefixes, {entry for entry in entries if len(entry) == 1} - MARKER_GLYPHS
        )
        self._stand_in = self._whole(_STAND_IN)
        # What precedes the first word and follows the last is the same for every tool.
        self._edges = lru_cache(maxsize=16)(self._whole)

    def count(self, text: str) -> int:
        pieces = _WORD.split(text)
        if len(pieces) == 1:
            return self._whole(text)
        edges = self._edges(pieces[0] + _STAND_IN + pieces[-1]) - self._stand_in
        return edges + sum(map(self.__getitem__, pieces[1:-1]))

    def __missing__(self, piece: str) -> int:
        if not piece[0].isalpha():
            cost = self._whole(_STAND_IN + piece + _STAND_IN) - 2 * self._stand_in
        elif piece.isupper():
            cost = self._whole(piece)
        else:
            cost = self._cover(
                SHIFT_G + BOW_G + piece.lower() + EOW_G if piece.istitle() else BOW_G + piece + EOW_G
            )
        if len(self) >= _MOST_PIECES:
            self.clear()
        if len(piece) <= _LONGEST_REMEMBERED:
            self[piece] = cost
        return cost

    def _whole(self, text: str) -> int:
        if len(text) > _MOST_MARKS:
            # Normalising a run of combining marks takes quadratic time, so break it as UAX #15 does.
            text = re.sub(_MARKS, _break_marks, text)
        return self._cover(stream(text, self))

    def _cover(self, marked: str) -> int:
        """The fewest tokens that spell `marked`. A character outside the vocabulary is paid in bytes."""
        vocabulary = self._vocabulary
        if marked in vocabulary:
            return 1
        size = len(marked)
        best = [0] * (size + 1)
        for start in range(size - 1, -1, -1):
            char = marked[start]
            alone = (
                1 if char in vocabulary else self._bytes.cost_char(ESCAPED_MARKER_LITERALS.get(char, char))
            )
            cheapest = best[start + 1] + alone
            longest = self._longest.get(marked[start : start + _HEAD], _HEAD - 1)
            for end in range(start + 2, min(start + longest, size) + 1):
                if best[end] + 1 < cheapest and marked[start:end] in vocabulary:
                    cheapest = best[end] + 1
            best[start] = cheapest
        return best[0]


def _break_marks(run: re.Match[str]) -> str:
    return run[0] + "\N{COMBINING GRAPHEME JOINER}" if len(run[0]) == _MOST_MARKS else run[0]


_tokenizer = cache(_Tokenizer)

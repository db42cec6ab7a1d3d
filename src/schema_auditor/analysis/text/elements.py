"""What each sentence of a description is for: one of the four elements, a warning, praise or filler."""

import re
from enum import StrEnum
from functools import lru_cache

from schema_auditor.analysis.text import lexicon
from schema_auditor.analysis.text.actions import description_sentences, sentence_verbs
from schema_auditor.analysis.text.lexicon.english import STOCK
from schema_auditor.analysis.text.lexicon.languages import ENGLISH
from schema_auditor.analysis.text.lexicon.verbs import BASE_FORMS
from schema_auditor.analysis.text.words import (
    Phrases,
    has_cjk,
    script_length,
    singular,
    split_identifier,
    words,
)
from schema_auditor.analysis.views import Tool, derived


class Element(StrEnum):
    ACTION = "action"
    PREREQUISITES = "prerequisites"
    RESULT = "result"
    WHEN = "when to use"


_CUES = {
    Element.PREREQUISITES: Phrases(lexicon.phrases("PREREQUISITES")),
    Element.RESULT: Phrases(lexicon.phrases("RESULT")),
    Element.WHEN: Phrases(lexicon.phrases("WHEN")),
}
_ANY_CUE = Phrases(lexicon.phrases("PREREQUISITES", "RESULT", "WHEN"))
_WARNINGS = Phrases(lexicon.phrases("WARNINGS"))
_MARKETING = Phrases(lexicon.phrases("MARKETING"))
_MILD_MARKETING = Phrases(lexicon.phrases("MILD_MARKETING"))
_PLACEHOLDER_PARTS = Phrases(lexicon.phrases("PLACEHOLDER_PARTS"))
_PLACEHOLDERS = frozenset(lexicon.phrases("PLACEHOLDERS"))
_STOCK_PARTS = sorted(lexicon.phrases("STOCK_PARTS"), key=len, reverse=True)
_ARTICLES = ("a", "an", "the", "all", "one")
_WORDS_PER_PRAISE = 15
_WORD_LENGTH = 6
_EMPTY_WORDS = ENGLISH | STOCK
_CLAUSE_BREAK = re.compile(r"[,;，；、]| and (?=returns |requires |needs |use )")
_PLACEHOLDER_MARK = re.compile(r"\W{0,9}(?:(?:TODO|FIXME|TBD)\b(?! list| item)|[Ll]orem ipsum)")
_LONGEST_HEADING = 20
_LONGEST_PLACEHOLDER = 50
_REDIRECTION = re.compile(r"\b(?:[Uu]se|[Ss]ee|[Cc]all|[Tt]ry) (?:the )?(?:`|[a-z]+[_A-Z-])")


@derived
def tool_elements(tool: Tool) -> frozenset[Element]:
    """The elements that the tool's description has."""
    found: set[Element] = set()
    for place, sentence in enumerate(with_headings(description_sentences(tool))):
        if Element.ACTION not in found and _states_action(sentence, place == 0):
            found.add(Element.ACTION)
        found |= _cued_elements(sentence, tool.name)
        if len(found) == len(Element):
            break
    return frozenset(found)


def with_headings(said: list[str]) -> list[str]:
    """Joins a heading that stands alone, such as "Returns:", to the sentence under it."""
    joined: list[str] = []
    for sentence in said:
        is_under = joined and len(joined[-1]) <= _LONGEST_HEADING and joined[-1].endswith((":", "："))
        joined.append(f"{joined.pop()} {sentence}" if is_under else sentence)
    return joined


def sentence_elements(sentence: str, name: str = "", *, opening: bool = False) -> set[Element]:
    """The elements that one sentence gives."""
    return _cued_elements(sentence, name) | ({Element.ACTION} if _states_action(sentence, opening) else set())


def _cued_elements(sentence: str, name: str) -> set[Element]:
    """A cue counts only beside something specific to this tool."""
    found = set()
    waiting: dict[Element, list[str]] = {}
    for clause in _CLAUSE_BREAK.split(sentence) if _ANY_CUE.found_in(sentence) else ():
        # A cue reaches up to the next one, as in "Returns, for each hive, its weight".
        waiting = _cues_in(clause) or waiting
        for element, cued in waiting.items():
            # "Use it to get an invoice" adds nothing to the name `get_invoice`.
            if element not in found and _is_specific(clause, cued, name if element is Element.WHEN else ""):
                found.add(element)
    if _REDIRECTION.search(sentence):
        found.add(Element.PREREQUISITES if "first" in words(sentence) else Element.WHEN)
    return found


def _cues_in(clause: str) -> dict[Element, list[str]]:
    found = {element: phrases.found_in(clause) for element, phrases in _CUES.items()}
    if found[Element.PREREQUISITES]:
        found[Element.PREREQUISITES] = _CUES[Element.PREREQUISITES].found_in(
            lexicon.erase("<OCCASION>", clause)
        )
    return {element: cued for element, cued in found.items() if cued}


def _states_action(sentence: str, opening: bool) -> bool:
    verbs = sentence_verbs(sentence, opening=opening)
    if not opening:
        verbs = [verb for verb in verbs if not _CUES[Element.RESULT].found_in(verb)]
    elif not verbs:
        said = words(sentence)
        # A verb after a short label ("Jira: get ..."), or one that the lists lack ("Waters the plants").
        verbs = [word for word in said[:4] if word in BASE_FORMS and word not in STOCK]
        if len(said) > 2 and said[0] not in _EMPTY_WORDS and (said[0][-1] == "s" or said[1] in _ARTICLES):
            verbs.append(said[0])
        if sentence.rstrip("。.").endswith(("ます", "する", "니다", "한다")):
            verbs.append(sentence[-3:])
    return bool(verbs) and _is_specific(sentence, verbs[:1], "") and not marketing_phrases(sentence)


def _is_specific(clause: str, cued: list[str], name: str) -> bool:
    if has_cjk(clause):
        for cue in cued:
            clause = clause if cue.isascii() else clause.replace(cue, " ")
        clause = unspaced_content(clause)
    known = {*" ".join(cued).split(), *map(singular, split_identifier(name))}
    return any(
        len(word) > 1 and word not in _EMPTY_WORDS and known.isdisjoint((word, singular(word)))
        for word in words(clause)
    )


def unspaced_content(text: str) -> str:
    """Japanese, Chinese or Korean text with gaps where it had grammar and stock words."""
    for filler in _STOCK_PARTS:
        text = text.replace(filler, " ")
    return lexicon.erase("<GRAMMAR>", text)


def is_filler(sentence: str) -> bool:
    """Whether the sentence would fit any tool, as "Use this when needed" does."""
    said = words(unspaced_content(sentence) if has_cjk(sentence) else sentence)
    return all(len(word) == 1 for word in set(said) - _EMPTY_WORDS)


def content_words(text: str) -> set[str]:
    """The words that are particular to `text`, in the singular."""
    return {singular(word) for word in set(words(text)) - _EMPTY_WORDS}


def words_beyond(name: str, text: str) -> int:
    """How many particular words `text` adds to a name. Another script is measured by its length."""
    parts = set(map(singular, split_identifier(name)))
    if not has_cjk(text):
        return len(content_words(text) - parts)
    length = script_length("".join(set(words(unspaced_content(text)))))
    return max(0, round(length / _WORD_LENGTH) - len(parts) + 1)


def marketing_phrases(text: str) -> list[str]:
    """The praise in `text`, in lower case and without hyphens. Mild words count only where they crowd."""
    strong, mild = _MARKETING.found_in(text), _MILD_MARKETING.found_in(text)
    is_dense = len(mild) > 1 and len(words(text)) < _WORDS_PER_PRAISE * len(mild)
    return strong + mild if strong or is_dense else []


def is_placeholder(text: str) -> bool:
    """Whether `text` stands in for a description that nobody wrote."""
    if _PLACEHOLDER_MARK.match(text):
        return True
    if len(text) > _LONGEST_PLACEHOLDER:
        return False
    bare = " ".join(re.findall(r"[^\W_]+", text.lower()))
    return not bare or bare in _PLACEHOLDERS or bool(_PLACEHOLDER_PARTS.found_in(text))


@lru_cache(maxsize=1024)
def is_warning(sentence: str) -> bool:
    """Whether the sentence warns of a loss, a cost or a prohibition, and so must never be cut."""
    return bool(_WARNINGS.found_in(sentence))

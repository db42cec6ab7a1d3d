"""The parts of a text that can be checked against another."""

import re

from schema_auditor.analysis.text import lexicon
from schema_auditor.analysis.text.elements import content_words, is_warning, unspaced_content
from schema_auditor.analysis.text.lexicon.topics import NEGATION, OPPOSITES
from schema_auditor.analysis.text.lexicon.verbs import BASE_FORMS
from schema_auditor.analysis.text.siblings import meaning
from schema_auditor.analysis.text.words import Phrases, has_cjk, split_identifier

_LIMITS = Phrases(lexicon.phrases("LIMITS"))


def figures(text: str) -> list[str]:
    """Its numbers, with 1,000 as 1000 and 2.0 as 2."""
    found = re.findall(r"(?<![A-Za-z\d_])\d+(?:,\d{3})*(?:\.\d+)?", text)
    return list(dict.fromkeys(figure.replace(",", "").removesuffix(".0") for figure in found))


def identifiers(text: str) -> list[str]:
    """What is in backticks, or written like `snake_case`, `camelCase` or `scope:name`."""
    quoted = re.findall(r"`([^`\s]{1,80})`", text)
    tokens = (token.strip(":_") for token in re.findall(r"(?a)[\w:]+", text))
    shaped = (token for token in tokens if re.search(r"_|[a-z]:[a-z]|^[a-z]+[A-Z][a-z]", token))
    return list(dict.fromkeys((*quoted, *shaped)))


def stems(text: str) -> set[str]:
    """Loose on purpose, so that `deleted` matches `deletion` and `removes`."""
    said = content_words(unspaced_content(text) if has_cjk(text) else text)
    return {meaning(BASE_FORMS.get(word, word))[:5] for word in said} - {"get"}


def echoes(text: str, *names: str) -> bool:
    """Whether it says no more than the names do."""
    return stems(text) <= stems(" ".join((*names, *split_identifier(" ".join(names)))))


def clauses(text: str) -> list[str]:
    return re.split(r"[.;:,]\s|[\n。；，、()]| - |—| (?:but|and|so) ", text)


def stances(text: str, subject: str) -> dict[bool, str]:
    """The sides that it takes on one of `OPPOSITES`, each with the clause that does."""
    found = {}
    for clause in clauses(text):
        claim, opposite = (re.search(pattern, clause, re.IGNORECASE) for pattern in OPPOSITES[subject])
        if said := opposite or claim:
            is_denied = re.search(NEGATION, clause[: said.start() if opposite else said.end()], re.IGNORECASE)
            found[bool(is_denied) == bool(opposite)] = clause.strip()
    return found


def binding_kind(sentence: str) -> str | None:
    """Why a caller could go wrong without the sentence."""
    if is_warning(sentence) or False in stances(sentence, "undo") or "deprecated" in sentence.lower():
        return "warning"
    has_fallback = re.search(r"(?i)\b(?:omitted|not (?:specified|provided|given|set))\b", sentence)
    return "limit or default" if has_fallback or _LIMITS.found_in(sentence) else None


class Gist:
    """A text, read once, that many sentences are checked against."""

    def __init__(self, text: str) -> None:
        self.text, self.stems, self.figures = text, stems(text), set(figures(text))
        self.is_final = False in stances(text, "undo")
        self._warns = is_warning(text)

    def covers(self, sentence: str, share: float) -> bool:
        """Whether it has the sentence's numbers and warning, and that share of its words."""
        own = stems(sentence)
        if not self.figures.issuperset(figures(sentence)):
            return False
        if False in stances(sentence, "undo"):
            return self.is_final and len(own - self.stems) <= 2
        if is_warning(sentence) and not self._warns:
            share = 1
        return len(own & self.stems) >= share * len(own)

"""A caller's fact as it is written, with at most a label, a capital and a full stop."""

import re
from collections.abc import Container

from schema_auditor.analysis.text.lexicon.languages import ENGLISH
from schema_auditor.analysis.text.lexicon.topics import NO_SIDE_EFFECTS, NOTHING, TOPICS
from schema_auditor.analysis.text.lexicon.verbs import BASE_FORMS, EFFECTS
from schema_auditor.analysis.text.words import Language, has_cjk, language, sentences, words


def phrase(topic: str, fact: str, lang: Language, literals: Container[str] = ()) -> str | None:
    """None for a fragment in a language that has no labels here. `literals` keep their case."""
    if topic != "returns" and re.fullmatch(NOTHING, fact, re.IGNORECASE):
        return NO_SIDE_EFFECTS.get(lang, "") if topic == "side_effects" else ""
    before, *items = re.split(r"(?m)^ {0,8}(?:[-*•] |・)", fact)
    listed = ("、" if has_cjk(fact) else "; ").join(item.strip().rstrip(".。") for item in items)
    first, *rest = sentences(" ".join(f"{before} {listed}".split())) or [""]
    is_literal = lang == "en" and topic != "not_for" and first.partition(" ")[0] in literals
    if first and topic in TOPICS and (is_literal or not _stands_alone(topic, first, lang)):
        if lang not in TOPICS[topic].labels:
            return None
        smoother = TOPICS[topic].smoother if lang == "en" else ()
        label = next((label for fits, label in smoother if re.match(fits, first, re.IGNORECASE)), None)
        is_common = re.match(r"(?:A|[A-Z][a-z]+)\b(?! [A-Z][a-z])", first) and (
            words(first)[0] in ENGLISH or re.match(r"\w+ing\b|User\b", first)
        )
        first = first[0].lower() + first[1:] if is_common else first
        first = re.sub(r", (?=(?:use|call|see|try) )", "; ", first) if topic == "not_for" else first
        first = (label or TOPICS[topic].labels[lang]) + first
    return joined(
        [
            closed(_capital(first, literals if topic in TOPICS else ())),
            *(closed(_capital(part, literals)) for part in rest),
        ]
    )


def _stands_alone(topic: str, fact: str, lang: Language) -> bool:
    marks, is_closed = TOPICS[topic], fact.endswith((".", "。")) and not fact[0].islower()
    lead = next((word for word in words(fact) if not word.endswith("ly")), "")
    acts = topic in ("side_effects", "limits") and lead in BASE_FORMS and lead not in EFFECTS
    patterns = (marks.evident, rf"(?:{marks.heading}) ?[:：]", *[marks.whole] * is_closed)
    return is_closed if lang == "unknown" else acts or any(re.match(f"(?i){one}", fact) for one in patterns)


def _capital(text: str, literals: Container[str]) -> str:
    first = text.partition(" ")[0].rstrip(",:;.")
    is_name = "-" in first and first.partition("-")[0] in EFFECTS and first != "read-only"
    is_word = first.islower() and re.fullmatch(r"(?:[^\W\d_]|[-'])+", first) and not has_cjk(text)
    return text[0].upper() + text[1:] if is_word and not is_name and first not in literals else text


def closed(text: str) -> str:
    if not text or text.rstrip("*").endswith(tuple(".!?。！？")) or re.search(r"[.。][\"')」）]$", text):
        return text
    return text.rstrip(",;: ，、；") + ("。" if language(text) in ("ja", "zh") else ".")


def joined(parts: list[str]) -> str:
    return "".join(part if part.endswith(tuple("。！？")) else part + " " for part in parts if part).rstrip()

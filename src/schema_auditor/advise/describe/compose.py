"""Puts the caller's facts in place of what the old text says on their topics, and keeps the rest."""

import re

from schema_auditor.advise.describe.conflicts import Statements
from schema_auditor.advise.describe.gist import Gist, binding_kind, echoes, identifiers
from schema_auditor.advise.describe.hygiene import hazards
from schema_auditor.advise.describe.phrasing import joined, phrase
from schema_auditor.advise.describe.prose import Prose, cut_sections
from schema_auditor.analysis.text.docstrings import parse_docstring
from schema_auditor.analysis.text.elements import is_placeholder, is_warning, marketing_phrases
from schema_auditor.analysis.text.lexicon.topics import LEANS_BACK, MATTERS, TOPICS
from schema_auditor.analysis.text.words import Language, has_cjk, language, sentences, words
from schema_auditor.analysis.views import Tool
from schema_auditor.model.suggestion import Concern, Remark
from schema_auditor.model.text import quote


def pruned(text: str, tool: Tool) -> tuple[str, list[Remark]]:
    """Without what says nothing: a placeholder, bare praise, a list of arguments that the schema has."""
    remarks, section = [], parse_docstring(text).section
    declared = " ".join(f"{one.name} {one.description} {one.get('default', '')}" for one in tool.params)
    if section[1:] and {*words("".join(section[1:]))} <= {*words(f"{declared} optional required default")}:
        text = re.sub(r"\n{3,}", "\n\n", text.replace("".join(section), ""))
        remarks.append(Remark(Concern.DROPPED, "The list of arguments only repeats the schema."))
    text, praise = without_praise("" if is_placeholder(text) and not is_warning(text) else text)
    return text, remarks + praise


def without_praise(text: str) -> tuple[str, list[Remark]]:
    prose = Prose.parse(text)
    praise = {
        position: Remark(Concern.PROMOTIONAL, f"Praise is left out: {quote(said, 100)}")
        for position, said in enumerate(prose.sentences)
        if (phrases := marketing_phrases(said)) and echoes(said, *phrases)
    }
    return str(prose.without(set(praise))), list(praise.values())


def topic_of(sentence: str) -> str | None:
    marks = {name: rf"\W*(?:(?:{one.heading})\W*[:：]|{one.opening})" for name, one in TOPICS.items()}
    return next((name for name, mark in marks.items() if re.match(mark, sentence, re.IGNORECASE)), None)


class Composition:
    """`untrue` are the quotes from the old text that the review found false."""

    def __init__(self, old: str, facts: dict[str, str], untrue: list[str], literals: set[str]) -> None:
        flat, told = " ".join(old.split()), "\n\n".join(facts.values())
        self._gist, self._statements, self._untrue = Gist(told), Statements(told), untrue
        self._literals = literals
        self._news = {topic: [facts[topic]] for topic in ("purpose", *TOPICS) if topic in facts}
        self._gone: dict[str, list[str]] = {}
        is_said = all(re.search(rf"(?<![a-z,] ){re.escape(fact)}", flat) for fact in facts.values())
        self.text = old if is_said else self._composed(old)
        """Empty where nothing gives the purpose."""
        gone = self._gone.items()
        self.remarks = [Remark(Concern.DROPPED, f"{why}: {quote(' '.join(cut), 2000)}") for why, cut in gone]

    def _composed(self, old: str) -> str:
        for topic in filter(self._news.get, TOPICS):
            old, section = cut_sections(old, topic)
            for said in sentences(section):
                if not self._is_dropped(said, topic):
                    self._carry(said, topic)
        prose, dropped, has_purpose = Prose.parse(old), set(), "purpose" in self._news
        for passage in prose.passages():
            is_idle = has_purpose and not any(self._matters(piece.text) for piece in passage.values())
            for position, piece in passage.items():
                about = None if piece.is_nested else topic_of(piece.text)
                if position == 0 and about in (None, "returns", "use_when"):
                    about = "purpose"
                is_stranded = position > 1 and position - 1 in dropped and re.match(LEANS_BACK, piece.text)
                if is_idle or (is_stranded and not binding_kind(piece.text)):
                    self._drop(piece.text, "Replaced by your facts")
                # Keep a heading, which introduces a list, and the opening unless `purpose` replaces it.
                elif re.search(r"(?m)[:：]\W*$|^<", piece.raw) or not (position or has_purpose):
                    continue
                elif not self._is_dropped(piece.text, about, is_nested=piece.is_nested):
                    if about != "returns" or about not in self._news:
                        continue
                    self._carry(piece.text, about)
                dropped.add(position)
        prose, opening = prose.without(dropped), self._news.pop("purpose", [""])[0]
        return prose.extended(opening, [*map(joined, self._news.values())]) if prose.pieces or opening else ""

    def _matters(self, said: str) -> bool:
        named = self._literals.intersection(re.findall(r"(?a)(\w+)(?:[:'\"]| is| are| -| \()", said))
        return any((named, identifiers(said), topic_of(said), binding_kind(said), re.search(MATTERS, said)))

    def _is_dropped(self, said: str, topic: str | None, *, is_nested: bool = False) -> bool:
        names = identifiers(said)
        is_named = all(name in self._gist.text for name in names)
        if any(false in said or said in false for false in self._untrue):
            return self._drop(said, "Found false in the review")
        if not (is_nested and re.search("[:：]", said)) and self._statements.against(said):
            return self._drop(said, "Contradicted by your facts")
        if topic not in self._news:
            # Two shared identifiers are strong evidence, so fewer other words need to match.
            is_repeated = is_named and not is_nested and self._gist.covers(said, 0.3 if names[1:] else 0.75)
            return is_repeated and self._drop(said, "Already in your facts")
        is_a_case = topic == "returns" and re.search(r"(?i)\breturns\b.* (?:if|when|unless) ", said)
        binds = binding_kind(said) or is_a_case or topic not in ("purpose", "use_when", "returns")
        redirects = topic in ("use_when", "not_for") and not is_named
        stays = redirects or (binds and not self._gist.covers(said, 0.5))
        return not stays and self._drop(said, "Replaced by your facts")

    def _drop(self, said: str, why: str) -> bool:
        if said not in self._gist.text:
            self._gone.setdefault(why, []).append(said)
        return True

    def _carry(self, said: str, topic: str) -> None:
        """A sentence kept from a replaced section follows the fact, but never as a second "Returns"."""
        said = phrase(topic, said, language(said), self._literals) or said
        worded = re.sub("^Returns:", "In the result:", said)
        self._news[topic].append(re.sub(r"^(?:It |This tool )?[Rr]eturns\b", "Gives", worded))


def worded(answers: dict[str, str], old: str, literals: set[str]) -> tuple[dict[str, str], list[str]]:
    """The facts as sentences, and the topics of those that cannot be used."""
    told = " ".join(answers.values())
    # Facts that give the purpose set the language.
    lang = language(told if "purpose" in answers and has_cjk(told + old) else f"{old} {told}")
    lang = language(old) if old and "purpose" not in answers else lang
    said = {
        topic: None if _is_foreign(answer, lang) else phrase(topic, answer, lang, literals)
        for topic, answer in answers.items()
    }
    facts = {topic: fact for topic, fact in said.items() if fact and not hazards(fact)}
    is_second = "returns" in facts and re.match(r"(?i)returns?\b", facts.get("purpose", old))
    if is_second and not answers["returns"].lower().startswith("return"):
        facts["returns"] = re.sub("^Returns:?", "Result:", facts["returns"])
    return facts, [topic for topic in said if said[topic] is None]


def _is_foreign(text: str, lang: Language) -> bool:
    """A name such as "API key" belongs to any language, and a few Han characters to two."""
    if has_cjk(text) and language(text) != "en":
        return lang in ("en", "unknown") or language(text) not in (lang, "zh")
    return lang in ("ja", "zh", "ko") and bool(re.search(r"[A-Za-z]+ [a-z]+ [A-Za-z]+", text))

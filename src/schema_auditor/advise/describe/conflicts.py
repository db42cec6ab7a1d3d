"""Where prose contradicts the tool's hints, its schema or other prose."""

import re
from collections.abc import Iterator
from itertools import product

from schema_auditor.advise.describe.gist import clauses, stances, stems
from schema_auditor.analysis.schema.params import Param
from schema_auditor.analysis.text import lexicon
from schema_auditor.analysis.text.claims import Claims
from schema_auditor.analysis.text.effects import evidence_of_destroying, evidence_of_writing
from schema_auditor.analysis.text.lexicon.topics import NEGATION, OPPOSITES
from schema_auditor.analysis.text.roles import is_limit
from schema_auditor.analysis.text.words import sentences, singular
from schema_auditor.analysis.views import Tool
from schema_auditor.model.json_value import as_list
from schema_auditor.model.text import quote, quote_all

_MOST_CLAUSES = 200
_ELSEWHERE = r"(?i)\binstead\b|^(?:to|for|not for|do not use)\b|代わりに|改用"
_CONDITIONAL = (
    rf"{_ELSEWHERE}|dry.?run|preview|\b(?:unless|except|otherwise|true|false)\b|場合|如果"
    r"|\b(?:if|when) (?!needed|necessary|you (?:change|need|want))"
)
# A hint's value, and the side of one of `OPPOSITES` that it rules out.
RULED_OUT = (
    ("destructiveHint", True, "undo", True),
    ("destructiveHint", True, "loss", False),
    ("destructiveHint", False, "loss", True),
    ("idempotentHint", False, "repeat", True),
    ("idempotentHint", True, "repeat", False),
    ("openWorldHint", True, "network", False),
    ("openWorldHint", False, "network", True),
)


def _without(pattern: str, text: str) -> str:
    return "\n".join(said for said in sentences(text) if not re.search(pattern, said))


class Statements:
    """What a text states unconditionally, for checking other sentences against."""

    def __init__(self, text: str) -> None:
        self._firm = firm = _without(_CONDITIONAL, text)
        self._sides = {subject: sides for subject in OPPOSITES if len(sides := stances(firm, subject)) == 1}
        self._claims: list[tuple[bool, set[str], str]] = []
        """Whether a clause denies, the words that it denies or affirms, and the clause."""
        self._measures: list[tuple[str, str, tuple[bool, ...], set[str], str]] = []
        """A figure, its unit, whether it is a default and a cap, the other words, and the clause."""
        for clause in clauses(firm)[:_MOST_CLAUSES]:
            *before, said = re.split(NEGATION, clause, maxsplit=1, flags=re.IGNORECASE)
            self._claims.append((bool(before), stems(said), clause))
            if measure := re.search(r"(?<![\w.,-])(\d[\d,]*) ?([A-Za-z]{2,}|[件日秒条个天])", clause):
                role = tuple(bool(lexicon.search(cue, clause)) for cue in ("<DEFAULT_BEFORE>", "<AT_MOST>"))
                about = stems(lexicon.erase("<AT_MOST>", clause.replace(measure[0], "")))
                self._measures.append(
                    (measure[1].replace(",", ""), singular(measure[2]), role, about, clause)
                )

    def against(self, sentence: str) -> str | None:
        """The clause that says otherwise."""
        return None if sentence in self._firm else next(self._clashes(Statements(sentence)), None)

    def _clashes(self, other: "Statements") -> Iterator[str]:
        for name, sides in self._sides.items():
            yield from (said for side, said in sides.items() if (not side) in other._sides.get(name, ()))
        for (figure, unit, role, about, said), (number, noun, part, subject, _) in product(
            self._measures, other._measures
        ):
            is_alike = role == part and any(role) and (about <= subject or subject <= about)
            if (
                figure != number
                and (unit, role[0]) == (noun, part[0])
                and (is_alike or len(about & subject) > 1)
            ):
                yield said
        for (denies, ours, said), (opposes, theirs, _) in product(self._claims, other._claims):
            no, yes = (ours, theirs) if denies else (theirs, ours)
            if denies != opposes and no and no <= yes and len(yes) < 2 * len(no):
                yield said


def conflicts(text: str, tool: Tool, parameter: Param | None = None) -> list[str]:
    """Where the text contradicts the hints or the schema. Each completes "It ..."."""
    if parameter:
        return list(_with_schema(text, parameter, is_its_own=True))
    found = list(_with_hints(text, tool))
    params = {param.name: param for param in tool.top_params}
    counts = [param for name, param in params.items() if is_limit(name)]
    for sentence in sentences(text):
        named = [
            params[word] for word in dict.fromkeys(re.findall(r"(?a)[\w-]+", sentence)) if word in params
        ]
        for param in named:
            if Claims(sentence, param.name).names_it_as("optional" if param.required else "required"):
                found.append(_misnamed(param))
        numeric = [param for param in named if param.types & {"integer", "number"}]
        is_about_results = re.search(r"(?i)return|result|per (?:call|page)|件", sentence)
        if len(subjects := numeric or (counts if is_about_results else [])) == 1:
            found += _with_schema(sentence, subjects[0], is_its_own=False)
    return list(dict.fromkeys(found))


def _with_hints(text: str, tool: Tool) -> Iterator[str]:
    alone = Tool({"description": text})
    if tool.hint("readOnlyHint"):
        if evidence_of_writing(alone):
            yield "describes a change, but readOnlyHint is true"
        return
    if lexicon.search("<READ_ONLY>", _without(_CONDITIONAL, text)):
        if tool.hint("readOnlyHint") is False or tool.hint("destructiveHint"):
            yield "says that nothing changes, but the hints say that the tool writes"
        elif evidence := evidence_of_writing(tool):
            yield f"says that nothing changes, but {evidence}"
    if (
        tool.hint("destructiveHint") is False
        and False in stances(text, "undo")
        and evidence_of_destroying(alone)
    ):
        yield "describes a permanent loss, but destructiveHint is false"
    for hint, value, subject, side in RULED_OUT:
        said = stances(_without(_ELSEWHERE, text), subject).get(side)
        if said and tool.hint(hint) is value and side not in stances(tool.description, subject):
            yield f"says {quote(said, 100)}, but {hint} is {quote(value)}"


def _with_schema(text: str, param: Param, *, is_its_own: bool) -> Iterator[str]:
    enum = as_list(param.get("enum"))
    claims = Claims(text, param.name, param.types, enum)
    bounds = {"maximum": claims.maximum, "minimum": claims.minimum if is_its_own else None}
    for keyword, stated in {"default": claims.default, **bounds}.items():
        if (declared := param.get(keyword)) is not None and stated not in (None, declared):
            yield f"gives {quote(param.name)} the {keyword} {stated}, but the schema says {quote(declared)}"
    if is_its_own and (claims.is_optional if param.required else claims.is_required):
        yield _misnamed(param)
    if is_its_own and enum and (refused := [one for one in claims.choices if one not in map(str, enum)]):
        yield f"offers {quote_all(refused)}, which the schema's enum lacks"


def _misnamed(param: Param) -> str:
    said = "optional, but the schema requires it" if param.required else "required, but the schema does not"
    return f"calls {quote(param.name)} {said}"

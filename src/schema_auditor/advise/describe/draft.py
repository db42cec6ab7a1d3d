"""Checks a caller's draft against what is known. It can find a claim unsupported, but never true."""

import json
import re
from collections.abc import Iterator
from itertools import islice

from schema_auditor.advise.describe.conflicts import RULED_OUT, Statements, conflicts
from schema_auditor.advise.describe.gist import Gist, binding_kind, figures, identifiers, stances, stems
from schema_auditor.advise.describe.hygiene import cleaned, hazards
from schema_auditor.advise.describe.subject import Described
from schema_auditor.analysis.text import lexicon
from schema_auditor.analysis.text.effects import evidence_of_destroying, evidence_of_writing, opens_by_reading
from schema_auditor.analysis.text.elements import marketing_phrases
from schema_auditor.analysis.text.lexicon.topics import NOTHING
from schema_auditor.analysis.text.words import Phrases, sentences, split_identifier
from schema_auditor.analysis.tokens.count import tool_tokens
from schema_auditor.analysis.views import Tool
from schema_auditor.model.search import Query
from schema_auditor.model.suggestion import Concern, DraftReview, RankChange, Remark
from schema_auditor.model.text import quote, quote_all, shorten

_MOST_OF_A_KIND = 5
_PROMISES = Phrases(lexicon.phrases("PROMISES"))


def review_draft(
    draft: str, subject: Described, known: str, facts: dict[str, str], model: str
) -> DraftReview:
    """`known` is the old text with the caller's `facts` in it."""
    wishes = [facts[topic] for topic in ("use_when", "purpose") if topic in facts and not subject.parameter]
    name = subject.tool.name
    queries = [*subject.queries, *(Query(wish, name) for wish in wishes)] if subject.server.tools[1:] else []
    ranks = [
        RankChange(shorten(old.query, 100), name, old.rank, new.rank)
        for old, new in zip(*(subject.search(text, queries) for text in (subject.text, draft)), strict=True)
        if not hazards(f"{old.query} {name}")
    ]
    change = tool_tokens(subject.with_text(draft), model) - tool_tokens(subject.tool, model)
    return DraftReview(_remarks(draft, subject, known, facts.get("limits", "")), change, tuple(ranks))


def _remarks(draft: str, subject: Described, known: str, limits: str) -> tuple[Remark, ...]:
    text, statements = cleaned(draft), Statements(known)
    against = {said: clause for said in sentences(text) if (clause := statements.against(said))}
    tool = subject.with_text(known)
    clashes = [
        *conflicts(text, tool, subject.parameter),
        *(
            f"says {quote(said, 100)}, which contradicts {quote(clause, 100)}"
            for said, clause in against.items()
        ),
        *(
            f"keeps {quote(false, 100)}, which the review found false"
            for false in subject.untrue
            if false in text
        ),
    ]
    alone = Tool({"description": text})
    if opens_by_reading(alone) and not evidence_of_writing(alone) and (loss := evidence_of_destroying(tool)):
        clashes += [] if subject.parameter else [f"describes only reading, but {loss}"]
    rest = [said for said in sentences(text) if said not in against]
    messages = {
        Concern.UNSAFE: (f"The draft {hazard}." for hazard in hazards(draft)),
        Concern.CONFLICT: (f"The draft {clash}." for clash in clashes),
        Concern.DROPPED: _dropped(text, subject, known, limits),
        Concern.UNSUPPORTED: _unsupported(rest, subject, known),
        Concern.PROMOTIONAL: (
            f"{quote(praise)} is praise, not a fact." for praise in marketing_phrases(text)
        ),
    }
    return tuple(
        Remark(kind, one) for kind, said in messages.items() for one in islice(said, _MOST_OF_A_KIND)
    )


def _dropped(text: str, subject: Described, known: str, limits: str) -> Iterator[str]:
    gist = Gist(text)
    declared = (
        f"{param.get('default')} {param.get('maximum')} {param.description}" for param in subject.others
    )
    gist.figures.update(figures(" ".join(declared)))
    stated = [
        limit.casefold().rstrip(".。")
        for limit in sentences(limits)
        if not re.fullmatch(f"(?i){NOTHING}", limit)
    ]
    for said in sentences(known):
        kind = binding_kind(said) or ("limit" if any(limit in said.casefold() for limit in stated) else None)
        is_kept = gist.covers(said, 0 if kind != "warning" and figures(said) else 0.5)
        if kind and not is_kept and not any(false in said for false in subject.untrue):
            yield f"A {kind} is missing: {quote(said, 100)}"


def _unsupported(draft: list[str], subject: Described, known: str) -> Iterator[str]:
    text, tool = " ".join(draft), subject.tool
    # Line breaks are spelt out in JSON, and would run into the next word.
    known += "\n" + json.dumps(tool.raw, ensure_ascii=False).replace("\\n", " ")
    named = (
        other for other in subject.server.tools if other.name and other.name in text and other is not tool
    )
    siblings = " ".join(f"{other.name} {other.description}" for other in named)
    gist = Gist(f"{known} {' '.join(split_identifier(known))} {siblings}")
    claims = [figure for figure in figures(text) if figure not in gist.figures]
    claims += [name for name in identifiers(text)[:200] if name not in gist.text]
    claims += [promise for promise in _PROMISES.found_in(text) if not stems(promise) <= gist.stems]
    if claims:
        yield f"Neither the definition nor your facts support {quote_all(claims, 8)}."
    # What a hint rules out is a conflict, and is reported as one.
    settled = {(about, side) for hint, value, about, side in RULED_OUT if tool.hint(hint) is value}
    open_sides = {side for side in (True, False) if ("undo", side) not in settled} - {*stances(known, "undo")}
    may_write = tool.hint("readOnlyHint") is None and not lexicon.search("<READ_ONLY>", known)
    for said in draft:
        new = stems(said) - gist.stems
        is_new = len(new) >= 3 and len(new) * 3 >= 2 * len(stems(said)) and said.isascii()
        if (
            is_new
            or open_sides & {*stances(said, "undo")}
            or (may_write and lexicon.search("<READ_ONLY>", said))
        ):
            yield f"The definition does not support {quote(said, 100)}; if it is true, pass it as a fact."

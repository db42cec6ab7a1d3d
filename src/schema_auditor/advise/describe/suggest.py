"""Describes a tool or a parameter from the author's sentences and the caller's facts alone."""

from dataclasses import asdict

from schema_auditor.advise.describe.compose import Composition, pruned, topic_of, without_praise, worded
from schema_auditor.advise.describe.contrast import contrast, nearest_of
from schema_auditor.advise.describe.draft import review_draft
from schema_auditor.advise.describe.gist import echoes
from schema_auditor.advise.describe.hygiene import cleaned, hazards
from schema_auditor.advise.describe.parameters import must_state, needs_of
from schema_auditor.advise.describe.questions import LOOK_IN, Ask, doubts, from_report, unknowns
from schema_auditor.advise.describe.subject import Described
from schema_auditor.analysis.text.elements import with_headings
from schema_auditor.analysis.text.words import sentences
from schema_auditor.analysis.tokens.count import tool_tokens
from schema_auditor.analysis.views import Server
from schema_auditor.model.json_value import as_list
from schema_auditor.model.suggestion import Advice, Concern, Facts, KnownFact, Question, Remark, Suggestion
from schema_auditor.model.text import shorten

_MOST_QUESTIONS = 5
_MOST_FROM_AUTHOR = 8


def suggest(
    server: Server, index: int, facts: Facts, draft: str | None, model: str, parameter: str | None = None
) -> Suggestion:
    subject = Described(server, index, parameter)
    tool, param, answers = subject.tool, subject.parameter, {}
    nearest = None if param else nearest_of(server, index)
    old, cuts = pruned(cleaned(subject.text), tool)
    refused = _unsafe("The description", subject.text)
    for topic, fact in asdict(facts).items():
        if fact and fact.strip():
            answers[topic], praise = without_praise(cleaned(fact))
            refused += _unsafe(f"The fact `{topic}`", fact) + praise
    literals = {str(word) for one in tool.params for word in (one.name, *as_list(one.get("enum")))}
    supplied, unusable = worded(answers, old, literals)
    composed = Composition(old, supplied, subject.untrue, literals)
    text, cuts = composed.text, cuts + composed.remarks
    if (text == cleaned(subject.text) or echoes(text, (param or tool).name)) and not hazards(subject.text):
        text, cuts = subject.text if old else "", []

    result = subject.with_text(text)
    asks = [*doubts(supplied, unusable, subject), *from_report(subject, text, set(answers))]
    if param:
        asks += [Ask("purpose", f"Can you state {need}?") for need in must_state(param, text, tool.name)]
    else:
        asks += [ask for ask in unknowns(result, nearest) if ask.fact == "purpose" or ask.fact not in answers]
    asks = sorted((ask for ask in asks if not hazards(ask.text)), key=lambda ask: not ask.matters)
    status = Advice.REWRITE if text and text != subject.text else Advice.NEEDS_FACTS
    if text and status is Advice.NEEDS_FACTS and not any(ask.matters for ask in asks):
        status, asks = Advice.LEAVE_UNCHANGED, []
    written = with_headings(sentences(old))
    topics = ((topic_of(said) if place else "purpose", said) for place, said in enumerate(written))
    authors = [KnownFact(topic, shorten(said, 160), subject.pointer) for topic, said in topics if topic]
    known = text or "\n\n".join(supplied.values())
    return Suggestion(
        tool=cleaned(tool.name),
        status=status,
        text=text or None,
        facts=(*authors[:_MOST_FROM_AUTHOR], *(KnownFact(one, supplied[one], "caller") for one in supplied)),
        left_out=(*refused, *cuts),
        nearest=contrast(tool, nearest) if nearest else None,
        questions=tuple(Question(ask.fact, ask.text, LOOK_IN[ask.fact]) for ask in asks[:_MOST_QUESTIONS]),
        draft=None if draft is None else review_draft(draft, subject, known, answers, model),
        tokens_before=tool_tokens(tool, model),
        tokens_after=tool_tokens(result if text else tool, model),
        parameter=parameter,
        parameters=() if param else tuple(needs_of(subject, text)),
    )


def _unsafe(source: str, text: str) -> list[Remark]:
    return [Remark(Concern.UNSAFE, f"{source} {hazard}; that part is left out.") for hazard in hazards(text)]

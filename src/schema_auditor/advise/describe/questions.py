"""What only the source can tell, most useful first."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from schema_auditor.advise.describe.conflicts import conflicts
from schema_auditor.advise.describe.contrast import is_rival
from schema_auditor.advise.describe.gist import echoes, figures, stances
from schema_auditor.advise.describe.subject import Described
from schema_auditor.analysis.text.actions import name_action
from schema_auditor.analysis.text.effects import denies_writing, evidence_of_destroying, evidence_of_writing
from schema_auditor.analysis.text.elements import Element, is_warning, marketing_phrases, tool_elements
from schema_auditor.analysis.text.lexicon.verbs import LOOKS
from schema_auditor.analysis.text.roles import narrows_results
from schema_auditor.analysis.text.words import script_length
from schema_auditor.analysis.views import Tool
from schema_auditor.model.search import LOADED
from schema_auditor.model.text import quote, quote_all

_SHORT = 200
# The fact that answers each of the review's questions. The others are answered by `limits`.
_ANSWERED_BY = {"claim-false": "purpose", "effect-unclear": "side_effects", "overlap": "not_for"}
_ANSWERED_BY |= dict.fromkeys(("failure-hidden", "result-unclear"), "returns")
LOOK_IN = {
    "purpose": "the handler's body: the API call or query that it makes",
    "side_effects": "the handler's writes: requests other than GET, SQL, files, messages sent",
    "use_when": "the README's examples, and the tool's tests",
    "not_for": "both handlers: what one finds or does that the other cannot",
    "prerequisites": "the checks at the top of the handler, and its errors",
    "returns": "the handler's return statements",
    "limits": "page sizes, slices and LIMIT clauses in the handler",
}


class Ask(NamedTuple):
    """A question for the caller, and the fact that would answer it."""

    fact: str
    text: str
    matters: bool = True
    """Whether a model could choose or call the tool wrongly without the answer."""


def unknowns(tool: Tool, nearest: Tool | None) -> Iterator[Ask]:
    """`tool` has the suggested text as its description."""
    text, action, elements = tool.description, name_action(tool), tool_elements(tool)
    if echoes(text, tool.name, *(param.name for param in tool.top_params)):
        yield Ask("purpose", "What exactly does it act on, and in which system? The text only repeats names.")
    elif praise := marketing_phrases(text):
        yield Ask("purpose", f"What does it do, without praise such as {quote_all(praise)}?")
    if tool.hint("readOnlyHint") and (evidence := evidence_of_writing(tool)):
        yield Ask("side_effects", f"Does it change anything? It is marked read-only, but {evidence}.")
    elif not (tool.hint("readOnlyHint") or stances(text, "undo") or denies_writing(tool) or is_warning(text)):
        if evidence_of_destroying(tool) or tool.hint("destructiveHint"):
            yield Ask("side_effects", "What can a call remove or overwrite, and can that be undone?")
        elif action.effect not in LOOKS:
            yield Ask("side_effects", 'What does a call change, send or store? Say "none" if nothing.', False)
    if nearest and is_rival(tool, nearest) and nearest.name not in text:
        question = f"Which requests should go to {quote(nearest.name)} instead?"
        yield Ask("not_for", question, Element.WHEN not in elements)
    if Element.RESULT not in elements:
        question = "What does the result hold, and what comes back when there is nothing to give?"
        yield Ask("returns", question, script_length(text) < _SHORT)
    if Element.WHEN not in elements:
        yield Ask("use_when", "What would a user be asking for, in their own words?", False)
    if Element.PREREQUISITES not in elements:
        yield Ask("prerequisites", "What must come first: a sign-in, a permission, an earlier call?", False)
    is_bounded = figures(text) or any(narrows_results(param.name) for param in tool.params)
    if action.verb in ("list", "search") and not is_bounded:
        yield Ask("limits", "How many items come back at most, and is the rest cut off?", False)


def doubts(facts: dict[str, str], unusable: list[str], subject: Described) -> Iterator[Ask]:
    """About the caller's own facts."""
    if unusable:
        yield Ask(unusable[0], f"Can you give {', '.join(unusable)} as sentences in the old text's language?")
    for topic in filter(facts.get, ("purpose", "side_effects", "limits")):
        for conflict in conflicts(facts[topic], subject.tool, subject.parameter)[:1]:
            yield Ask(topic, f"Your fact {conflict}. Which is right?")
    named = re.findall(r"(?a)\b(?i:use|call|see) `?(\w+_[\w-]*\w)", facts.get("not_for", ""))
    absent = [name for name in named if not subject.has_name(name)]
    if absent and subject.server.tools[1:]:
        yield Ask("not_for", f"The server has no tool {quote_all(absent)}. Which one is meant?")


def from_report(subject: Described, text: str, answered: set[str]) -> Iterator[Ask]:
    for finding in subject.findings:
        topic, problem = _ANSWERED_BY.get(finding.question, "limits"), quote(finding.problem, 200)
        is_quoted = finding.question == "claim-false" and finding.quote in subject.text
        if finding.quote in text if is_quoted else topic not in answered:
            yield Ask(topic, f"The review found {problem}. Unless you fix the code, what is true?")
    good_rank = LOADED if len(subject.server.tools) > LOADED else 1
    for result in () if subject.parameter else subject.search(text, subject.queries):
        if (result.rank or good_rank + 1) > good_rank and result.missing_from_expected:
            fared = f"ranks it at {result.rank}" if result.rank else "does not find it"
            lacking = quote_all(result.missing_from_expected, 6)
            yield Ask(
                "use_when", f"The search {quote(result.query)} {fared}. Does any of {lacking} name its job?"
            )

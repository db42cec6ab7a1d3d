"""Which tools a probe may call unasked. Every doubt counts against the tool."""

from schema_auditor.analysis.text.actions import name_action, stated_verbs
from schema_auditor.analysis.text.effects import looks_like_writer, says_it_reads
from schema_auditor.analysis.text.lexicon.languages import ENGLISH, SHARED
from schema_auditor.analysis.text.lexicon.verbs import BASE_FORMS, ONLY_LOOKS
from schema_auditor.analysis.text.may_write import ONLY_COMPUTES, suggests_writing
from schema_auditor.analysis.text.words import words
from schema_auditor.analysis.views import Tool


def objection(tool: Tool) -> str | None:
    """Why the tool is called only if the user names it."""
    if tool.hint("readOnlyHint") is not True:
        return "it does not declare readOnlyHint: true"
    if tool.hint("destructiveHint"):
        return "it declares destructiveHint: true"
    if evidence := looks_like_writer(tool):
        return evidence
    if sign := suggests_writing(tool):
        return sign.text
    is_reader = says_it_reads(tool) or _says_it_computes(tool) or _ends_in_reading(tool)
    return None if is_reader else "its name and description do not clearly say that it reads"


def _says_it_computes(tool: Tool) -> bool:
    """Its description opens with such a verb, and its name has one too, or one that reads."""
    said = (name_action(tool).verb, BASE_FORMS.get(lead := "".join(words(tool.description)[:1]), lead))
    return all(verb in ONLY_COMPUTES or verb in ONLY_LOOKS for verb in said) and said[0] != "return"


def _ends_in_reading(tool: Tool) -> bool:
    """Such as `docs_search`, where a whole English sentence names no action at all."""
    action, said = name_action(tool), words(tool.description)
    is_checked = len(said) > 5 and not (ENGLISH - SHARED).isdisjoint(said) and not stated_verbs(tool)
    return action.verb in ("get", "lookup", "search") and not action.object and is_checked

"""Which tools a probe may call unasked. Every doubt counts against the tool."""

from schema_auditor.analysis.text.actions import name_action
from schema_auditor.analysis.text.effects import looks_like_writer, says_it_reads
from schema_auditor.analysis.text.lexicon.verbs import BASE_FORMS, ONLY_LOOKS
from schema_auditor.analysis.text.may_write import PURE_VERBS, suggests_writing, vouches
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
    ways = (says_it_reads, _says_it_computes, vouches)
    is_reader = any(says_so(tool) for says_so in ways)
    return None if is_reader else "its name and description do not clearly say that it reads"


def remedy(tool: Tool) -> str:
    """Follows an objection. A tool that seems to write is not told how to pass for a reader."""
    is_hinted = tool.hint("readOnlyHint")
    if (
        is_hinted is False
        or tool.hint("destructiveHint")
        or looks_like_writer(tool)
        or suggests_writing(tool)
    ):
        return ""
    step = "open its description with a verb such as Gets or Lists," if is_hinted else "add the hint"
    return f". If it only reads, {step} and audit again."


def _says_it_computes(tool: Tool) -> bool:
    """Its description opens with such a verb, and its name has one too, or one that reads."""
    said = (name_action(tool).verb, BASE_FORMS.get(lead := "".join(words(tool.description)[:1]), lead))
    return all(verb in PURE_VERBS or verb in ONLY_LOOKS for verb in said) and said[0] != "return"

from collections.abc import Iterator

from schema_auditor.analysis.actions import description_sentences, name_action, stated_verbs
from schema_auditor.analysis.elements import is_warning
from schema_auditor.analysis.views import Tool
from schema_auditor.analysis.words import words
from schema_auditor.data.verbs import EFFECTS, Effect
from schema_auditor.model.finding import Issue
from schema_auditor.model.options import Context
from schema_auditor.model.rule import Basis, Case
from schema_auditor.model.severity import INFO
from schema_auditor.rules.annotations._hints import SOURCE_HINTS, hinted
from schema_auditor.rules.declare import rule

_ONLY_ADDS = ("create", "add")


@rule(
    id="adder-marked-destructive",
    on=Tool,
    severity=INFO,
    basis=Basis.LOGIC,
    sources=[SOURCE_HINTS],
    bad=[
        Case(
            hinted("add_note", "Adds a note to a hive.", destructiveHint=True),
            at="/annotations/destructiveHint",
        )
    ],
    good=[
        Case(hinted("add_note", "Adds a note to a hive. Replaces one of the same day.", destructiveHint=True))
    ],
)
def check(subject: Tool, context: Context) -> Iterator[Issue]:
    """A tool is marked destructive while its name and description only add.

    Why: When every writer is called destructive, a client cannot single out the calls that lose data.

    Fix: Set `destructiveHint` to false if the handler never deletes or overwrites. Otherwise say in the
    description what can be lost.
    """
    if (
        subject.hint("destructiveHint")
        and not subject.hint("readOnlyHint")
        and name_action(subject).verb in _ONLY_ADDS
    ):
        effects = {EFFECTS[verb] for verb in stated_verbs(subject)} - {Effect.READS}
        alternatives = "or" in words("".join(description_sentences(subject)[:1]))
        if effects == {Effect.ADDS} and not alternatives and not is_warning(subject.description):
            message = "destructiveHint is true, but its name and description only add."
            yield Issue("/annotations/destructiveHint", message, confidence="low")

from schema_auditor.analysis.text.effects import evidence_of_destroying
from schema_auditor.rules.annotations._hints import set_hints, snippets
from schema_auditor.rules.prelude import *

_REVOKES = ("revoke_key", "Revokes an API key at once.")


@rule(
    id="destroyer-marked-harmless",
    on=Tool,
    severity=WARNING,
    basis=Basis.LOGIC,
    sources=[SOURCE_HINTS],
    weight=2,
    bad=[
        Case(
            hinted(*_REVOKES, readOnlyHint=False, destructiveHint=False),
            at="/annotations/destructiveHint",
            fixed=hinted(*_REVOKES, readOnlyHint=False, destructiveHint=True),
        )
    ],
    good=[
        Case(
            hinted(
                "add_note",
                "Adds a note to a hive. Never overwrites one.",
                readOnlyHint=False,
                destructiveHint=False,
            )
        ),
        Case(
            hinted(
                "remove_note", "Hides a note. It can be restored.", readOnlyHint=False, destructiveHint=False
            ),
            why="Nothing is lost.",
        ),
        Case(
            hinted("unassign_keeper", "Removes a hive's keeper.", readOnlyHint=False, destructiveHint=False),
            why="Its opposite undoes it.",
        ),
    ],
    **snippets(*_REVOKES, readOnlyHint=False, destructiveHint=True),
)
def check(subject: Tool, context: Context) -> Iterator[Issue]:
    """A tool claims not to be destructive while it deletes, overwrites, revokes or closes.

    Why: `destructiveHint: false` promises that the tool only adds, so a client may skip its confirmation.

    Fix: Set `destructiveHint` to true. If nothing can be lost, say in the description how to undo it.

    Limits: It is a doubt where the tool clears a cache, or only marks something.
    """
    claims_harmless = subject.hint("destructiveHint") is False and not subject.hint("readOnlyHint")
    if claims_harmless and (evidence := evidence_of_destroying(subject)):
        message = f"destructiveHint is false, but {evidence}."
        # A cache fills again, and a mark can be taken off.
        may_lose_nothing = "cache" in name_parts(subject) or words(subject.description)[:1] in (
            ("mark",),
            ("marks",),
        )
        yield Issue(
            "/annotations/destructiveHint",
            message,
            confidence="low" if may_lose_nothing else "medium",
            fix=set_hints(subject, destructiveHint=True),
        )

from schema_auditor.analysis.text.effects import evidently_reads
from schema_auditor.rules.annotations._hints import set_hints, snippets, unset_hints, wrong_by_default
from schema_auditor.rules.prelude import *

_LISTS = ("list_hives", "Lists the apiary's hives.")
_ADDS = ("add_hive", "Adds a hive to the apiary.")


@rule(
    id="hint-missing",
    on=Server,
    severity=WARNING,
    basis=Basis.VENDOR_ADVICE,
    sources=[SOURCE_HINTS],
    checklist=Item.ANNOTATIONS,
    yields_to=("field-misspelt", "directory-field-missing"),
    weight=0.3,
    bad=[
        Case(hinted(*_LISTS), at="/annotations/readOnlyHint", fixed=hinted(*_LISTS, readOnlyHint=True)),
        Case(
            hinted(*_ADDS, readOnlyHint=False),
            at="/annotations/destructiveHint",
            fixed=hinted(*_ADDS, readOnlyHint=False, destructiveHint=False),
        ),
    ],
    good=[
        Case(hinted(*_LISTS, readOnlyHint=True), why="`destructiveHint` means nothing on a reader."),
        Case(hinted("delete_hive", "Deletes a hive and its records."), why="The defaults are right."),
        Case(hinted("hive_status", "The state of one hive."), why="No verb says that it only reads."),
    ],
    **snippets(*_LISTS, readOnlyHint=True),
)
def check(server: Server, context: Context) -> Iterator[Issue]:
    """A tool lacks a hint whose default is wrong for it.

    Why: Clients assume that a tool without hints writes and destroys. They then ask before harmless calls,
    and cannot single out the dangerous ones.

    Fix: Read the handler. Set `readOnlyHint` to true if it changes nothing, or `destructiveHint` to false
    if it only adds.
    """
    return unset_hints(server, wrong_by_default, _issue)


def _issue(subject: Tool, hint: str, place: str) -> Issue:
    if hint == "readOnlyHint":
        message = "It reads, but clients assume that it writes, as readOnlyHint is not set."
        fix = set_hints(subject, readOnlyHint=True) if evidently_reads(subject) else None
    else:
        message = "It adds, but clients assume that it destroys, as destructiveHint is not set."
        fix = set_hints(subject, destructiveHint=False)
    return Issue(place, message, fix=fix)

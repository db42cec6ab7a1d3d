from collections import Counter
from collections.abc import Iterator

from schema_auditor.analysis.views import Server
from schema_auditor.analysis.wording.actions import name_parts
from schema_auditor.data.names import VERSION_WORDS, VERSIONED_SUBJECTS
from schema_auditor.model.finding import Issue
from schema_auditor.model.options import Context
from schema_auditor.model.rule import Basis, Case
from schema_auditor.model.severity import WARNING
from schema_auditor.model.text import quote
from schema_auditor.rules.authorities import ANTHROPIC
from schema_auditor.rules.cases import tool
from schema_auditor.rules.declare import rule
from schema_auditor.rules.naming._names import named

_AS_A_HABIT = "Leave the API's version out of the names, so that its next one does not break callers."


@rule(
    id="name-versioned",
    on=Server,
    severity=WARNING,
    basis=Basis.VENDOR_ADVICE,
    sources=[ANTHROPIC],
    yields_to=("name-meaningless",),
    bad=[
        Case(tool(name="get_invoice_v2"), at="/name"),
        Case(named("getInvoice", "getInvoiceNew"), at="/name"),
    ],
    good=[
        Case(
            named("create_uuid_v4", "encode_base64", "get_room_temp"),
            why="The ending belongs to the subject.",
        ),
        Case(
            named("delete_plan_v3", "list_plan_v3_steps"), why="So it does where other names go on after it."
        ),
    ],
)
def check(server: Server, context: Context) -> Iterator[Issue]:
    """A name ends in a version, such as `_v2` or `_old`.

    Why: A model cannot tell which version it should call, and every new one breaks callers.

    Fix: Keep one tool under the plain name, or name each for what sets it apart.

    Limits: A word such as `new`, or a bare digit, counts only beside a tool that has the name without it.
    Where most names carry the version of an API, those with no other version beside them are reported once.
    """
    names = [name_parts(subject) for subject in server.tools]
    taken = set(names)
    stems = Counter(parts[:-2] if _version(parts) else parts for parts in names)
    # Beside `list_schedule_v3_events`, the "v3" of `delete_schedule_v3` is a kind of schedule.
    subjects = {
        parts[at - 1 : at + 2] for parts in names for at in range(1, len(parts) - 2) if parts[at] == "v"
    }
    versioned = {parts for parts in names if _version(parts) and parts[-3:] not in subjects}
    is_the_habit = len(versioned) > max(2, len(names) / 2)
    if is_the_habit:
        yield Issue("/name", f"{len(versioned):,} names end in a version.", _AS_A_HABIT)
    for index, parts in enumerate(names):
        if parts in versioned:
            if not is_the_habit or stems[parts[:-2]] > 1:
                yield Issue("/name", f"The name ends in a version, {quote(_version(parts))}.", index=index)
        elif (
            len(parts) > 1 and parts[:-1] in taken and (parts[-1] in VERSION_WORDS or parts[-1] in ("2", "3"))
        ):
            yield Issue("/name", f"The name ends in a version, {quote(parts[-1])}.", index=index)


def _version(parts: tuple[str, ...]) -> str | None:
    is_numbered = len(parts) > 2 and parts[-2] == "v" and parts[-1].isdigit()
    return f"v{parts[-1]}" if is_numbered and parts[-3] not in VERSIONED_SUBJECTS else None

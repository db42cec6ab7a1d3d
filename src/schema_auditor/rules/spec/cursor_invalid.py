from schema_auditor.rules.spec._prelude import *


@rule(
    id="cursor-invalid",
    on=Server,
    live=True,
    severity=ERROR,
    basis=Basis.SPEC,
    sources=[f"{SPEC}/server/utilities/pagination"],
    bad=[Case(captured(Wire(pages=({"nextCursor": None},))), at="")],
    good=[Case(captured(Wire(pages=({"nextCursor": "2"}, {}))))],
)
def check(server: Server, context: Context) -> Iterator[Issue]:
    """`nextCursor` is not a string.

    Why: Clients validate the result of `tools/list` as a whole, and lose every tool in it.

    Fix: Send the cursor as a string, and leave `nextCursor` out of the last page instead of sending null.
    """
    for page in wire_of(server).pages[-1:]:  # No client reads past such a page.
        if not isinstance(cursor := page.get("nextCursor", ""), str):
            message = f"`nextCursor` in `tools/list` is {quote(cursor)}, not a string."
            yield Issue("", message, clients=hurt_by_value(cursor, "nextCursor"))

from schema_auditor.model.catalog import stray_cursor
from schema_auditor.rules.spec._prelude import *


@rule(
    id="cursor-misspelt",
    on=Server,
    live=True,
    severity=ERROR,
    basis=Basis.SPEC,
    sources=[f"{SPEC}/server/utilities/pagination"],
    bad=[Case(captured(Wire(pages=({"next_cursor": "2"},))), at="")],
    good=[Case(captured(Wire(pages=({"nextCursor": "2", "hasMore": True}, {"hasMore": False}))))],
)
def check(server: Server, context: Context) -> Iterator[Issue]:
    """`tools/list` says that more tools follow, but not with `nextCursor`.

    Why: Clients stop at that page and never see the other tools. Neither does this audit.

    Fix: Send the cursor as `nextCursor`, or all tools on one page.
    """
    for page in wire_of(server).pages[-1:]:
        if key := stray_cursor(page):
            yield Issue("", f"`tools/list` has {quote(key)} but no `nextCursor`, so later pages are lost.")

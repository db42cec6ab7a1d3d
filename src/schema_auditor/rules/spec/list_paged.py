from schema_auditor.rules.spec._prelude import *


@rule(
    id="list-paged",
    on=Server,
    live=True,
    severity=INFO,
    basis=Basis.LOGIC,
    sources=sources_of(Fault.LIST_PAGED),
    bad=[Case(captured(Wire(past_first_page=1)), at="")],
    good=[Case(captured(Wire()), why="One page holds every tool.")],
)
def check(server: Server, context: Context) -> Iterator[Issue]:
    """The tools are listed in several pages.

    Why: Paging is valid, but a client that reads only the first page silently loses the other tools.

    Fix: List all tools in one page.

    Severity: Info, unless a client that reads only one page is selected.

    Limits: Claude Code read only one page before 2.1.144.
    """
    if later := wire_of(server).past_first_page:
        message = f"The first page of `tools/list` lacks {later:,} of the {len(server.tools):,} tools."
        yield Issue("", message, clients=hurt_by(Fault.LIST_PAGED))

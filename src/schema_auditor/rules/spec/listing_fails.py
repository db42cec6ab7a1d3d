from schema_auditor.model.catalog import LIST_METHODS, Listing
from schema_auditor.rules.spec._prelude import *


@rule(
    id="listing-fails",
    on=Server,
    live=True,
    severity=WARNING,
    basis=Basis.SPEC,
    sources=OTHER_PAGES,
    bad=[Case(captured(Wire(listings={"prompts": Listing(failure="ends the connection")})), at="/prompts")],
    good=[Case(captured(listing(prompts=[])), why="A list may be empty.")],
)
def check(server: Server, context: Context) -> Iterator[Issue]:
    """The server declares prompts or resources, and fails to list them.

    Why: Clients ask for each declared list when they connect, and show the user an error.

    Fix: Answer the request, if only with an empty list, or take the capability out of the declaration.

    Limits: The lists get one second in all, and only the first 200 entries of each are read.
    """
    listings = wire_of(server).listings or {}
    for kind, found in listings.items():
        if found.failure:
            yield Issue(f"/{kind}", f"`{LIST_METHODS[kind]}` {found.failure}.")
    if cut := [kind for kind, found in listings.items() if not (found.is_whole or found.failure)]:
        raise Skipped(f"not all {' and '.join(cut)} were read")

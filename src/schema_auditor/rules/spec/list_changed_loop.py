from schema_auditor.rules.spec._prelude import *


@rule(
    id="list-changed-loop",
    on=Server,
    live=True,
    severity=WARNING,
    basis=Basis.LOGIC,
    sources=[TOOLS_PAGE],
    bad=[Case(captured(Wire(announces_each_list=True)), at="")],
    good=[Case(captured(Wire()))],
)
def check(server: Server, context: Context) -> Iterator[Issue]:
    """Each listing of the tools makes the server announce that they have changed.

    Why: A client answers the announcement by listing again, so the two never stop.

    Fix: Send `notifications/tools/list_changed` only when the list differs from the last one sent.

    Limits: An announcement that comes some time after the list may be missed.
    """
    if wire_of(server).announces_each_list:
        message = "It sent `list_changed` after each `tools/list`, though the tools stayed the same."
        yield Issue("", message, clients=hurt_by(Fault.LIST_CHANGED_LOOP))

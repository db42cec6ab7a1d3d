from schema_auditor.model.observation import ProbeLog
from schema_auditor.rules.behavior._calls import probe_of
from schema_auditor.rules.prelude import *
from schema_auditor.rules.spec._prelude import SPEC

_PORT_TAKEN = "A second client, beside the first, could not list the tools: EADDRINUSE."


@rule(
    id="second-client-fails",
    on=Server,
    severity=WARNING,
    basis=Basis.LOGIC,
    sources=[f"{SPEC}/basic/transports"],
    bad=[Case(Catalog([tool()], probe=ProbeLog(second_client=_PORT_TAKEN)), at="")],
    good=[Case(Catalog([tool()], probe=ProbeLog(second_client="")))],
)
def check(server: Server, context: Context) -> Iterator[Issue]:
    """The server cannot serve two clients at once.

    Why: Each window of a client starts its own process or session, so one of two windows has no tools.

    Fix: On stdio, take a port or a lock only when a call needs it, and fail that call alone if it is taken.
    Over HTTP, make a new server object and transport for each session.

    Limits: Only a probe tries it, and the second client calls no tool.
    """
    if (fault := probe_of(server).second_client) is None:
        raise Skipped("the probe could not try a second client")
    if fault:
        yield Issue("", fault)

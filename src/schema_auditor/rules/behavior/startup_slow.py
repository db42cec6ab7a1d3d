from schema_auditor.rules.spec._prelude import *


@rule(
    id="startup-slow",
    on=Server,
    live=True,
    severity=INFO,
    basis=Basis.LOGIC,
    sources=sources_of(Fault.STARTUP_SECONDS),
    bad=[Case(captured(Wire(slow_start=32)), at="")],
    good=[Case(captured(Wire(slow_start=6)), why="Every client waits this long.")],
)
def check(server: Server, context: Context) -> Iterator[Issue]:
    """The first list of tools comes later than a client waits.

    Why: The client gives up on the server, and the user gets none of its tools.

    Fix: Serve first. Load models and data, and connect to services, in the background or at the first call.

    Limits: It is info unless such a client is selected. A first run through `npx` or `uvx` includes the
    download.
    """
    seconds = wire_of(server).slow_start
    if facts := hurt_by(Fault.STARTUP_SECONDS, seconds):
        yield Issue("", f"The first list of tools came after {seconds} s.", clients=facts)

from schema_auditor.model.observation import ProbeLog
from schema_auditor.rules.behavior._calls import probe_of
from schema_auditor.rules.prelude import *
from schema_auditor.rules.spec._prelude import SPEC


@rule(
    id="outlives-client",
    on=Server,
    severity=WARNING,
    basis=Basis.SPEC,
    sources=[f"{SPEC}/basic/transports"],
    bad=[Case(Catalog([tool()], probe=ProbeLog(lingered=4)), at="")],
    good=[Case(Catalog([tool()], probe=ProbeLog(lingered=0)))],
)
def check(server: Server, context: Context) -> Iterator[Issue]:
    """The server keeps running once its stdin is closed.

    Why: Under `npx` or a shell script, Claude Code and Gemini CLI then leave a process behind after each
    session, with its memory, ports and locks. So does any client that is killed.

    Fix: Exit when stdin ends. In Node, call `process.exit()` on its `end` event, or `unref()` each timer and
    socket. In Python, make background threads daemons.

    Limits: Only a probe tries it. A server that has just sent a request of its own passes, as it may be
    waiting for the answer.
    """
    if (seconds := probe_of(server).lingered) is None:
        raise Skipped("the probe could not wait for the server to end")
    if seconds:
        yield Issue("", f"It was still running {seconds} s after its stdin was closed.")

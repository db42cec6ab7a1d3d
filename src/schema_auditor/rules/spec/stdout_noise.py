from schema_auditor.rules.spec._prelude import *


@rule(
    id="stdout-noise",
    on=Server,
    live=True,
    severity=ERROR,
    basis=Basis.SPEC,
    sources=[f"{SPEC}/basic/transports/stdio"],
    bad=[Case(captured(Wire(noise=("Server started",))), at="")],
    good=[Case(captured(Wire()))],
)
def check(server: Server, context: Context) -> Iterator[Issue]:
    """The server writes something other than MCP messages to stdout.

    Why: On stdio a client parses every line of stdout, so it shows errors or closes the connection.

    Fix: Log to stderr: `print(..., file=sys.stderr)` or `console.error`. Check start scripts too.
    """
    if noise := wire_of(server).noise:
        yield Issue("", f"Stdout has lines that are not MCP messages, starting with {quote(noise[0])}.")

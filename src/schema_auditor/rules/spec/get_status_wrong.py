from schema_auditor.rules.spec._prelude import *


@rule(
    id="get-status-wrong",
    on=Server,
    live=True,
    severity=WARNING,
    basis=Basis.SPEC,
    sources=["https://modelcontextprotocol.io/specification/2025-11-25/basic/transports"],
    bad=[Case(captured(Wire(wrong_get_status=status)), at="") for status in (200, 400)],
    good=[Case(captured(Wire()))],
)
def check(server: Server, context: Context) -> Iterator[Issue]:
    """The endpoint answers GET with neither an event stream nor status 405.

    Why: Clients send that GET when they connect. Some take an error for a lost server, and most repeat the
    request every second after a 200.

    Fix: If the server sends nothing of its own accord, answer GET with 405 and `Allow: POST`.
    """
    if status := wire_of(server).wrong_get_status:
        message = f"It answered GET with HTTP {status} and no event stream."
        yield Issue("", message, clients=hurt_by(Fault.GET_STATUS, str(status)))

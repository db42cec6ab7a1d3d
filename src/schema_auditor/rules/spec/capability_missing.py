from schema_auditor.rules.spec._prelude import *


@rule(
    id="capability-missing",
    on=Server,
    live=True,
    severity=ERROR,
    basis=Basis.SPEC,
    sources=[TOOLS_PAGE],
    yields_to=("handshake-invalid",),
    bad=[Case(captured(Wire({"capabilities": {"resources": {}}})), at="")],
    good=[Case(captured(Wire({"capabilities": {"tools": {}}})))],
)
def check(server: Server, context: Context) -> Iterator[Issue]:
    """The server has tools but does not declare the `tools` capability.

    Why: A client that trusts the declaration never asks for the list.

    Fix: Add `"tools": {}` to the `capabilities` that the server announces.
    """
    capabilities = as_object(wire_of(server).handshake.get("capabilities"))
    if server.tools and not isinstance(capabilities.get("tools"), dict):
        message = "The server lists tools, but its capabilities have no `tools` object."
        yield Issue("", message, clients=hurt_by(Fault.NO_TOOLS_CAPABILITY))

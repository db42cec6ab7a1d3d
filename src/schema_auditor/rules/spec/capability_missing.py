from collections.abc import Iterator

from schema_auditor.analysis.views import Server
from schema_auditor.model.catalog import Wire
from schema_auditor.model.finding import Issue
from schema_auditor.model.json_value import as_object
from schema_auditor.model.options import Context
from schema_auditor.model.rule import Basis, Case
from schema_auditor.model.severity import ERROR
from schema_auditor.rules.declare import rule
from schema_auditor.rules.spec._revisions import TOOLS_PAGE
from schema_auditor.rules.spec._wire import captured, wire_of


@rule(
    id="capability-missing",
    on=Server,
    live=True,
    severity=ERROR,
    basis=Basis.SPEC,
    sources=[TOOLS_PAGE],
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
        yield Issue("", "The server lists tools, but its capabilities have no `tools` object.")

"""What the behaviour rules share."""

from collections.abc import Callable
from typing import Any

from schema_auditor.analysis.views import Server
from schema_auditor.model.catalog import Catalog, ServerInfo
from schema_auditor.model.observation import VALID, Observation, ProbeLog
from schema_auditor.model.rule import Skipped
from schema_auditor.model.text import quote
from schema_auditor.rules.cases import param, tool

TOOLS_SPEC = "https://modelcontextprotocol.io/specification/2026-07-28/server/tools"

ERROR_IN_PYDANTIC = """\
@server.tool()
def get_invoice(invoice_id: str) -> str:
    raise ToolError(f"No invoice has the id {invoice_id}. Use list_invoices to find it.")"""
ERROR_IN_ZOD = """\
server.registerTool("get_invoice", { inputSchema: { id: z.string() } }, ({ id }) => ({
  isError: true,
  content: [{ type: "text", text: `No invoice has the id ${id}. Use list_invoices to find it.` }],
}));"""

PAST_MAXIMUM: dict[str, Any] = {
    "kind": "past-bound",
    "path": "limit",
    "pointer": "/inputSchema/properties/limit/maximum",
}


def probed(revision: str | None = None, **facts: Any) -> Catalog:
    """For a rule's cases: a sound tool, and one call to it with these facts."""
    log = ProbeLog((Observation(0, "get_invoice", {}, **facts),))
    return Catalog([tool({"limit": param("integer", maximum=50)})], ServerInfo(revision=revision), probe=log)


def telling_calls(server: Server, tells: Callable[[Observation], bool], lack: str) -> list[Observation]:
    """The calls that bear on a checklist item. Where there are none, the item is not checked."""
    if server.catalog.probe is None:
        raise Skipped("needs a probe")
    if calls := list(filter(tells, server.catalog.probe.calls)):
        return calls
    raise Skipped(lack)


def call_phrase(call: Observation) -> str:
    """Such as `a call without "id"`."""
    if call.kind == VALID:
        return "a valid call"
    return "a call " + _PHRASES[call.kind].format(quote(call.path))


_PHRASES = {
    "missing-required": "without the required {}",
    "wrong-type": "with {} of the wrong type",
    "outside-enum": "with an unlisted value for {}",
    "past-bound": "with {} out of range",
    "past-length": "with {} of a forbidden length",
}

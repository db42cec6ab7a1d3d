"""What the behaviour rules share: their cases, their wording and their advice."""

from typing import Any

from schema_auditor.analysis.text import lexicon
from schema_auditor.analysis.text.error_text import is_runtime_fault
from schema_auditor.model.catalog import REVISIONS
from schema_auditor.model.observation import ProbeLog, Variant
from schema_auditor.rules.prelude import *

TOOLS_SPEC = f"https://modelcontextprotocol.io/specification/{REVISIONS[-1]}/server/tools"
ERROR_HANDLING = f"{TOOLS_SPEC}#error-handling"
_INVALID_REQUEST = -32600
INVALID_PARAMS = -32602
EXTRAS = "/inputSchema/additionalProperties"
LIMIT = "/inputSchema/properties/limit/maximum"
PAST_LIMIT = {"arguments": {"limit": 51}, "kind": "past-bound", "param": "limit", "pointer": LIMIT}

PYDANTIC_ERROR = """@server.tool()
def get_invoice(invoice_id: str) -> str:
    raise ToolError(f"No invoice has the id {invoice_id}. Use list_invoices to find it.")"""
ZOD_ERROR = """server.registerTool("get_invoice", { inputSchema: { id: z.string() } }, async ({ id }) => ({
  isError: true,
  content: [{ type: "text", text: `No invoice has the id ${id}. Use list_invoices to find it.` }],
}));"""

_FAULTS = {
    "missing-required": "without the required {}",
    "wrong-type": "with {} of the wrong type",
    "outside-enum": "with {} outside its enum",
    Variant.NULL_OPTIONAL: "with null for its unset arguments",
    Variant.JSON_TEXT: "with {} as JSON text",
    Variant.ADDED_KEY: "with {} added",
    Variant.MISSPELT_KEY: "with the misspelt {}",
    Variant.WITH_META: "with `_meta.progressToken`",
    Variant.AFTER_CANCEL: "after `notifications/cancelled` for a finished one",
    Variant.PARALLEL: "sent twice at once",
    Variant.LEAST_LIMIT: "with the least {}",
    Variant.PUNCTUATED: "with punctuation in {}",
    Variant.NON_ASCII: "with non-ASCII letters in {}",
}


def probed(outcome: Ending = Ending.OK, **facts: Any) -> Catalog:
    """A sound tool, and one call to it."""
    call = Observation(0, "get_invoice", outcome=outcome, **{"arguments": {}, **facts})
    return Catalog(
        [tool({"limit": param("integer", "The most lines.", maximum=50)})], probe=ProbeLog((call,))
    )


def probe_of(server: Server) -> ProbeLog:
    if server.catalog.probe is None:
        raise Skipped("needs a probe")
    return server.catalog.probe


def was_refused(call: Observation) -> bool:
    """Whether a call failed for its arguments, and not for what may have changed since the valid one."""
    names_cause = call.param in call.excerpt or lexicon.search("<REFUSAL>", call.excerpt)
    return call.outcome.is_error and bool(
        names_cause or call.code == INVALID_PARAMS or is_runtime_fault(call.excerpt)
    )


def refuses_meta(call: Observation) -> bool:
    """Whether a call that had worked failed for its `_meta`."""
    if call.kind != Variant.WITH_META or not call.outcome.is_error:
        return False
    names_it = re.search("(?i)_meta|progress.?token", call.excerpt)
    return bool(names_it) or call.code in (_INVALID_REQUEST, INVALID_PARAMS) or is_runtime_fault(call.excerpt)


def a_call(call: Observation) -> str:
    """Opens a message."""
    if call.kind in _FAULTS:
        return f"A call {_FAULTS[call.kind].format(quote(call.param))}"
    if not call.is_valid:
        return f"A call with {quote(call.param)} past its {quote(call.pointer.rpartition('/')[2])}"
    return f"The call {quote(call.arguments, 80)}" if call.arguments else "A call with no arguments"

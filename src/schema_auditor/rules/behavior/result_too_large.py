from collections.abc import Iterator

from schema_auditor.analysis.views import Server, Tool
from schema_auditor.data.result_caps import MOST_RAISED_CHARACTERS, RAISE_CAP_KEY, RESULT_CAPS, RESULT_WARNING
from schema_auditor.model.checklist import Item
from schema_auditor.model.client import ClientFact, Verdict
from schema_auditor.model.finding import Issue
from schema_auditor.model.json_value import as_object, is_number
from schema_auditor.model.observation import VALID, Ending, Observation
from schema_auditor.model.options import Context
from schema_auditor.model.rule import Basis, Case
from schema_auditor.model.severity import INFO, WARNING
from schema_auditor.rules.behavior._calls import (
    probed,
    telling_calls,
)
from schema_auditor.rules.declare import rule


@rule(
    id="result-too-large",
    on=Server,
    severity=WARNING,
    basis=Basis.VENDOR_ADVICE,
    sources=sorted({cap.source for cap in RESULT_CAPS}),
    checklist=Item.PAYLOADS_BY_URI,
    bad=[Case(probed(characters=80_000), at="")],
    good=[Case(probed(characters=8_000, tokens=2_500), why="Every client takes this much.")],
    pydantic="""\
@server.tool()
def export_invoices() -> ResourceLink:
    return ResourceLink(uri="billing://invoices", name="invoices.json")""",
    zod="""\
server.registerTool("export_invoices", {}, () => ({
  content: [{ type: "resource_link", uri: "billing://invoices", name: "invoices.json" }],
}));""",
)
def check(server: Server, context: Context) -> Iterator[Issue]:
    """A result is too large to send inline.

    Why: It crowds the model's context, and past a client's cap the model does not see it.

    Fix: Return a page with a cursor, or a short summary and a `resource_link` to the rest.

    Limits: Only text and structured content are measured, and only for the arguments that were tried.
    """
    for call in telling_calls(server, _has_size, "no valid call gave a result"):
        if call.outcome is Ending.OVERSIZED:
            yield Issue("", "A valid call's reply passed the limit on one message.", index=call.index)
            continue
        message = f"A valid call returned {call.characters:,} characters."
        if clients := _overrun(call, server.tools[call.index]):
            yield Issue("", message, clients=clients, index=call.index)
        elif call.tokens > RESULT_WARNING.limit:
            yield Issue("", f"A valid call returned {call.tokens:,} tokens.", severity=INFO, index=call.index)


def _has_size(call: Observation) -> bool:
    return call.kind == VALID and call.outcome in (Ending.RESULT, Ending.OVERSIZED)


def _overrun(call: Observation, tool: Tool) -> tuple[ClientFact, ...]:
    asked = as_object(tool.fields.get("_meta")).get(RAISE_CAP_KEY, 0)
    within_raised_cap = is_number(asked) and call.characters <= min(asked, MOST_RAISED_CHARACTERS)
    size = {"characters": call.characters, "tokens": call.tokens}
    passed = {
        cap.client: cap
        for cap in RESULT_CAPS
        if size[cap.unit] > cap.limit and not (within_raised_cap and cap.client == "claude-code")
    }
    return tuple(
        ClientFact(
            cap.client, Verdict.ALTERED, WARNING, cap.consequence, cap.confidence, cap.date, cap.source
        )
        for cap in passed.values()
    )

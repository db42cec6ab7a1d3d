from collections.abc import Iterator

from schema_auditor.data.result_caps import (
    RAISE_CAP_KEY,
    RESULT_CAPS,
    RESULT_WARNING,
    ResultCap,
)
from schema_auditor.model.checklist import Item
from schema_auditor.model.client import ClientFact, Verdict
from schema_auditor.model.finding import Issue
from schema_auditor.model.observation import Ending, Observation, Size
from schema_auditor.model.options import Context
from schema_auditor.model.rule import Basis, Case
from schema_auditor.model.severity import INFO, WARNING
from schema_auditor.model.text import quote
from schema_auditor.rules.behavior._calls import (
    a_call,
    probed,
)
from schema_auditor.rules.declare import rule

_MOST_BINARY = 2**20


@rule(
    id="result-too-large",
    on=Observation,
    severity=WARNING,
    basis=Basis.VENDOR_ADVICE,
    sources=list(dict.fromkeys(cap.source for cap in RESULT_CAPS)),
    checklist=Item.PAYLOADS_BY_URI,
    bad=[
        Case(probed(size=Size(characters=60_000, tokens=20_000)), at=""),
        Case(probed(size=Size(binary=3_000_000)), at=""),
    ],
    good=[
        Case(probed(size=Size(characters=8_000)), why="Every client takes this much."),
        Case(
            probed(size=Size(characters=60_000, tokens=20_000, declared_cap=100_000)),
            why=f"The tool raises Claude Code's cap with `{RAISE_CAP_KEY}`.",
        ),
    ],
    pydantic="""@server.tool()
def export_invoices() -> ResourceLink:
    return ResourceLink(uri="billing://invoices.csv", name="invoices.csv", mime_type="text/csv")""",
    zod="""server.registerTool("export_invoices", {}, async () => ({
  content: [{ type: "resource_link", uri: "billing://invoices.csv", name: "invoices.csv" }],
}));""",
)
def check(call: Observation, context: Context) -> Iterator[Issue]:
    """A result is too large to be sent inline.

    Why: It fills the model's context, and past a client's cap the model does not get it whole.

    Fix: Return a short summary with a `resource_link` to the whole, or page the result with a small
    default limit.

    Limits: It is info from 10,000 tokens, where Claude Code warns, and a warning past a cap or 1 MiB of
    base64. A probe sees only the results of its own arguments.
    """
    size = call.size
    if call.outcome is Ending.OVERSIZED:
        yield Issue("", f"{a_call(call)} gave a reply too large to read: {quote(call.excerpt, 100)}.")
    if call.outcome is not Ending.OK or not call.is_valid:
        return
    message = f"{a_call(call)} gave {size.characters:,} characters, about {size.tokens:,} tokens."
    if facts := {cap.client: _fact(cap) for cap in RESULT_CAPS if _exceeds(size, cap)}:
        yield Issue("", message, clients=tuple(facts.values()))
    elif size.binary > _MOST_BINARY:
        yield Issue("", f"{a_call(call)} gave {size.binary:,} characters of base64.")
    elif _exceeds(size, RESULT_WARNING):
        yield Issue("", message, severity=INFO)


def _exceeds(size: Size, cap: ResultCap) -> bool:
    if cap.client == "claude-code" and size.characters <= size.declared_cap:
        return False
    return (size.tokens if cap.unit == "tokens" else size.characters) > cap.limit


def _fact(cap: ResultCap) -> ClientFact:
    consequence = f"{cap.consequence} (limit {cap.limit:,} {cap.unit})"
    return ClientFact(cap.client, Verdict.ALTERED, WARNING, consequence, cap.confidence, cap.date, cap.source)

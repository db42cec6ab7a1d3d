from collections.abc import Iterator

from schema_auditor.data.clients.limit import RUN
from schema_auditor.model.client import ClientFact, Verdict
from schema_auditor.model.finding import Issue
from schema_auditor.model.observation import VALID, Ending, Mismatch, Observation
from schema_auditor.model.options import Context
from schema_auditor.model.rule import Basis, Case
from schema_auditor.model.severity import ERROR, WARNING
from schema_auditor.rules.behavior._calls import (
    TOOLS_SPEC,
    probed,
)
from schema_auditor.rules.declare import rule

_TYPESCRIPT, _PYTHON = (
    ClientFact(
        f"sdk-{language}",
        Verdict.TOOLS_DROPPED,
        ERROR,
        "fails the call",
        RUN,
        "2027-01",
        f"https://github.com/modelcontextprotocol/{language}-sdk",
        only_calls=True,
    )
    for language in ("typescript", "python")
)


@rule(
    id="result-breaks-output-schema",
    on=Observation,
    severity=ERROR,
    basis=Basis.SPEC,
    sources=[TOOLS_SPEC],
    bad=[
        Case(
            probed(mismatch=Mismatch("/outputSchema", "The result has no structuredContent.")),
            at="/outputSchema",
        )
    ],
    good=[Case(probed(outcome=Ending.TOOL_ERROR, excerpt="No such invoice."), why="Errors are exempt.")],
    pydantic="""\
class Invoice(BaseModel):
    total: float

@server.tool()
def get_invoice() -> Invoice:
    return Invoice(total=12.5)""",
    zod="""\
server.registerTool("get_invoice", { outputSchema: { total: z.number() } }, () => ({
  structuredContent: { total: 12.5 },
  content: [{ type: "text", text: '{"total":12.5}' }],
}));""",
)
def check(call: Observation, context: Context) -> Iterator[Issue]:
    """A result does not fit the tool's `outputSchema`.

    Why: Clients that validate turn such a result into an error.

    Fix: Make `outputSchema` describe what the handler really returns as `structuredContent`, or remove it.

    Limits: Only a result's first mismatch is given. The specification does not enforce `format`, but the
    TypeScript SDK does.
    """
    # What an invalid call returns is the fault of the missing validation.
    if call.mismatch and call.kind == VALID:
        if call.mismatch.pointer.endswith("/format"):
            yield Issue(
                call.mismatch.pointer, call.mismatch.message, severity=WARNING, clients=(_TYPESCRIPT,)
            )
        else:
            yield Issue(call.mismatch.pointer, call.mismatch.message, clients=(_TYPESCRIPT, _PYTHON))

from collections.abc import Iterator

from schema_auditor.analysis.views import Server
from schema_auditor.model.checklist import Item
from schema_auditor.model.finding import Issue
from schema_auditor.model.observation import VALID, Ending, Observation
from schema_auditor.model.options import Context
from schema_auditor.model.rule import Basis, Case
from schema_auditor.model.severity import WARNING
from schema_auditor.rules.behavior._calls import (
    PAST_MAXIMUM,
    TOOLS_SPEC,
    call_phrase,
    probed,
    telling_calls,
)
from schema_auditor.rules.declare import rule


@rule(
    id="constraint-not-enforced",
    on=Server,
    severity=WARNING,
    basis=Basis.SPEC,
    sources=[TOOLS_SPEC],
    checklist=Item.VALIDATION,
    bad=[Case(probed(**PAST_MAXIMUM), at="/inputSchema/properties/limit/maximum")],
    good=[
        Case(probed(outcome=Ending.TOOL_ERROR, refused=True, **PAST_MAXIMUM), why="It refuses the value."),
        Case(probed(outcome=Ending.NOTHING_FOUND, **PAST_MAXIMUM), why="It failed for another reason."),
    ],
    pydantic="class Args(BaseModel):\n    limit: int = Field(10, ge=1, le=50)",
    zod="const Args = z.object({ limit: z.int().min(1).max(50).default(10) });",
)
def check(server: Server, context: Context) -> Iterator[Issue]:
    """The server accepts arguments that its own schema forbids.

    Why: Most clients do not validate, so a model's mistake reaches the handler and passes for an answer.

    Fix: Validate arguments against the declared schema, and refuse the rest with `isError: true`. If the
    value is fine, correct the schema instead.

    Limits: A handler that quietly clamps or ignores the value looks the same from outside.
    """
    for call in telling_calls(server, _tests_validation, "no invalid call was accepted or refused as such"):
        if not call.refused:
            yield Issue(call.pointer, f"It accepted {call_phrase(call)}.", index=call.index)


def _tests_validation(call: Observation) -> bool:
    return call.refused or (call.kind != VALID and call.outcome is Ending.RESULT)

from collections.abc import Iterator

from schema_auditor.model.checklist import Item
from schema_auditor.model.finding import Issue
from schema_auditor.model.observation import Ending, Observation
from schema_auditor.model.options import Context
from schema_auditor.model.rule import Basis, Case
from schema_auditor.model.severity import WARNING
from schema_auditor.rules.behavior._calls import (
    ERROR_IN_PYDANTIC,
    ERROR_IN_ZOD,
    call_phrase,
    probed,
)
from schema_auditor.rules.declare import rule


@rule(
    id="error-leaks-trace",
    on=Observation,
    severity=WARNING,
    basis=Basis.VENDOR_ADVICE,
    sources=["https://www.anthropic.com/engineering/writing-tools-for-agents"],
    checklist=Item.ERRORS_IN_RESULT,
    bad=[Case(probed(outcome=Ending.TOOL_ERROR, excerpt="Traceback (most…", has_trace=True), at="")],
    good=[
        Case(probed(outcome=Ending.TOOL_ERROR, excerpt="No such invoice."), why="It gives only the cause.")
    ],
    pydantic=ERROR_IN_PYDANTIC,
    zod=ERROR_IN_ZOD,
)
def check(call: Observation, context: Context) -> Iterator[Issue]:
    """An error holds a stack trace.

    Why: It shows the server's paths and code, costs tokens, and does not tell the model what to do.

    Fix: Log the trace to stderr, and return one sentence with the cause and the next step.
    """
    if call.has_trace:
        yield Issue("", f"A stack trace came back from {call_phrase(call)}.")

from collections.abc import Iterator

from schema_auditor.analysis.views import Server
from schema_auditor.model.checklist import Item
from schema_auditor.model.finding import Issue
from schema_auditor.model.observation import FAILURES, Ending
from schema_auditor.model.options import Context
from schema_auditor.model.rule import Basis, Case
from schema_auditor.model.severity import WARNING
from schema_auditor.model.text import quote
from schema_auditor.rules.behavior._calls import (
    ERROR_IN_PYDANTIC,
    ERROR_IN_ZOD,
    TOOLS_SPEC,
    call_phrase,
    probed,
    telling_calls,
)
from schema_auditor.rules.declare import rule


@rule(
    id="failure-as-success",
    on=Server,
    severity=WARNING,
    basis=Basis.SPEC,
    sources=[TOOLS_SPEC],
    checklist=Item.ERRORS_IN_RESULT,
    bad=[Case(probed(outcome=Ending.FAILURE_AS_RESULT, excerpt="Error: no such invoice"), at="")],
    good=[Case(probed(outcome=Ending.TOOL_ERROR, excerpt="No such invoice."), why="It sets `isError`.")],
    pydantic=ERROR_IN_PYDANTIC,
    zod=ERROR_IN_ZOD,
)
def check(server: Server, context: Context) -> Iterator[Issue]:
    """A failure comes back as a successful result.

    Why: Without `isError`, clients and scripts take the message for the data that they asked for.

    Fix: Return the failure with `isError: true`; in the Python SDK, raise `ToolError`.

    Limits: It goes by wording, so a short document that opens like an error can mislead it.
    """
    for call in telling_calls(server, lambda call: call.outcome in FAILURES, "no call failed"):
        if call.outcome is Ending.FAILURE_AS_RESULT:
            message = f"Without isError, {call_phrase(call)} returned {quote(call.excerpt)}."
            yield Issue("", message, confidence="medium", index=call.index)

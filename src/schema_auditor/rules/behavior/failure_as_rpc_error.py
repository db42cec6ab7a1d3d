from collections.abc import Iterator

from schema_auditor.model.checklist import Item
from schema_auditor.model.finding import Issue
from schema_auditor.model.observation import VALID, Ending, Observation
from schema_auditor.model.options import Context
from schema_auditor.model.rule import Basis, Case
from schema_auditor.model.severity import INFO, WARNING
from schema_auditor.model.text import quote
from schema_auditor.rules.behavior._calls import (
    ERROR_IN_PYDANTIC,
    ERROR_IN_ZOD,
    PAST_MAXIMUM,
    TOOLS_SPEC,
    call_phrase,
    probed,
)
from schema_auditor.rules.declare import rule

_INVALID_PARAMS = -32602
# The call did not reach the tool: a header, a client capability or the revision was not accepted.
_ABOUT_THE_REQUEST = (-32020, -32021, -32022, -32042)
_ARGUMENT_ERRORS_IN_RESULT_SINCE = "2025-11-25"


@rule(
    id="failure-as-rpc-error",
    on=Observation,
    severity=WARNING,
    basis=Basis.SPEC,
    sources=[TOOLS_SPEC],
    checklist=Item.ERRORS_IN_RESULT,
    bad=[Case(probed(outcome=Ending.RPC_ERROR, code=-32603, excerpt="No such invoice."), at="")],
    good=[
        Case(
            probed("2025-06-18", outcome=Ending.RPC_ERROR, code=_INVALID_PARAMS, **PAST_MAXIMUM),
            why="Before 2025-11-25, invalid arguments could be a protocol error.",
        ),
        Case(
            probed(outcome=Ending.RPC_ERROR, code=-32021), why="The probe lacks a capability that it needs."
        ),
    ],
    pydantic=ERROR_IN_PYDANTIC,
    zod=ERROR_IN_ZOD,
)
def check(call: Observation, context: Context) -> Iterator[Issue]:
    """A tool's failure comes as a JSON-RPC error.

    Why: Clients need not show a protocol error to the model, which then cannot correct its call.

    Fix: Catch the failure in the handler, and return its message with `isError: true`.

    Limits: Refusing invalid arguments this way is the habit of several SDKs, so it is only info.
    """
    if call.outcome is not Ending.RPC_ERROR or call.code in _ABOUT_THE_REQUEST:
        return
    message = f"Error {call.code} answered {call_phrase(call)}: {quote(call.excerpt)}."
    if call.kind == VALID or not (call.refused or call.code == _INVALID_PARAMS):
        yield Issue("", message)
    elif (context.revision or _ARGUMENT_ERRORS_IN_RESULT_SINCE) >= _ARGUMENT_ERRORS_IN_RESULT_SINCE:
        yield Issue("", message, severity=INFO, key="arguments")

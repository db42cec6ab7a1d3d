from schema_auditor.analysis.text.error_text import refuses_argument
from schema_auditor.rules.behavior._calls import (
    ERROR_HANDLING,
    INVALID_PARAMS,
    PAST_LIMIT,
    PYDANTIC_ERROR,
    ZOD_ERROR,
    a_call,
    probed,
    refuses_meta,
)
from schema_auditor.rules.prelude import *


@rule(
    id="error-outside-result",
    on=Observation,
    severity=WARNING,
    basis=Basis.SPEC,
    sources=[ERROR_HANDLING],
    checklist=Item.ERRORS_IN_RESULT,
    yields_to=("handler-missing",),
    bad=[
        Case(probed(Ending.RPC_ERROR, code=-32603, excerpt="No invoice has that id."), at=""),
        Case(probed(Ending.RPC_ERROR, code=-32602, excerpt="limit must be at most 50", **PAST_LIMIT), at=""),
    ],
    good=[
        Case(probed(Ending.TOOL_ERROR, excerpt="No invoice has that id."), why="It has `isError`."),
        Case(probed(Ending.NOT_DELIVERED, excerpt="HTTP 429"), why="The call never reached the tool."),
    ],
    pydantic=PYDANTIC_ERROR,
    zod=ZOD_ERROR,
)
def check(call: Observation, context: Context) -> Iterator[Issue]:
    """A tool's failure is sent as a JSON-RPC error.

    Why: Clients should show an `isError` result to the model, but need not show it a protocol error, so the
    model cannot correct its call.

    Fix: Catch the failure in the handler, and return its explanation in a result with `isError: true`.

    Severity: Info where it refuses invalid arguments, as older SDKs and revisions do.
    """
    if call.outcome is not Ending.RPC_ERROR or (not call.is_valid and call.usual is Ending.RPC_ERROR):
        return
    if call.mismatch or refuses_meta(call):
        return  # The call should not have failed at all.
    is_refusal = not call.is_valid and (
        call.code == INVALID_PARAMS or refuses_argument(call.excerpt, call.param)
    )
    yield Issue(
        "",
        f"{a_call(call)} gave the JSON-RPC error {quote(call.code)}, {quote(call.excerpt, 80)}.",
        severity=INFO if is_refusal else None,
        key="arguments" if is_refusal else "",
    )

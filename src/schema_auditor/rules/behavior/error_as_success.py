from schema_auditor.rules.behavior._calls import (
    ERROR_HANDLING,
    PYDANTIC_ERROR,
    ZOD_ERROR,
    a_call,
    probed,
)
from schema_auditor.rules.prelude import *


@rule(
    id="error-as-success",
    on=Observation,
    severity=WARNING,
    basis=Basis.SPEC,
    sources=[ERROR_HANDLING],
    checklist=Item.ERRORS_IN_RESULT,
    yields_to=("handler-missing",),
    bad=[Case(probed(Ending.ERROR_AS_SUCCESS, excerpt="Error: no invoice has that id."), at="")],
    good=[Case(probed(Ending.TOOL_ERROR, excerpt="No invoice has that id."), why="It has `isError`.")],
    pydantic=PYDANTIC_ERROR,
    zod=ZOD_ERROR,
)
def check(call: Observation, context: Context) -> Iterator[Issue]:
    """A failure is sent as a successful result.

    Why: Clients and agents go by `isError`, so they take the error's text for the answer.

    Fix: Set `isError: true` on the result. With the Python SDK, raise `ToolError` instead of returning text.

    Limits: It goes by how the text opens, or by a JSON error envelope. "No results" is no failure.
    """
    if call.outcome is Ending.ERROR_AS_SUCCESS:
        yield Issue(
            "", f"{a_call(call)} gave {quote(call.excerpt, 80)} without isError.", confidence="medium"
        )

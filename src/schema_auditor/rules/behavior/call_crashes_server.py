from schema_auditor.model.observation import Variant
from schema_auditor.rules.behavior._calls import (
    ERROR_HANDLING,
    PAST_LIMIT,
    PYDANTIC_ERROR,
    ZOD_ERROR,
    a_call,
    probed,
)
from schema_auditor.rules.prelude import *


@rule(
    id="call-crashes-server",
    on=Observation,
    severity=ERROR,
    basis=Basis.SPEC,
    sources=[ERROR_HANDLING],
    checklist=Item.ERRORS_IN_RESULT,
    bad=[Case(probed(Ending.CRASH, excerpt="The server exited with code 1.", **PAST_LIMIT), at="")],
    good=[Case(probed(Ending.NOT_DELIVERED, excerpt="HTTP 401"), why="The call never reached the tool.")],
    pydantic=PYDANTIC_ERROR,
    zod=ZOD_ERROR,
)
def check(call: Observation, context: Context) -> Iterator[Issue]:
    """A call ends the server, or its connection.

    Why: The user loses every tool of the server until it is restarted.

    Fix: Validate the arguments, catch every exception in the handler, and answer with `isError: true`.

    Severity: A warning over HTTP, where only the connection is known to be lost.

    Limits: A late effect of the call before may be the cause.
    """
    if call.outcome is Ending.CRASH:
        message = f"{a_call(call)} got no answer: {quote(call.excerpt, 160)}."
        hint = "Ignore any notification that the server does not know, or upgrade the SDK."
        yield Issue(
            "",
            message,
            hint * (call.kind == Variant.AFTER_CANCEL),
            severity=WARNING if call.over_http else None,
        )

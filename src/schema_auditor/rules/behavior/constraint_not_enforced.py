from schema_auditor.rules.behavior._calls import (
    LIMIT,
    PAST_LIMIT,
    TOOLS_SPEC,
    a_call,
    probed,
)
from schema_auditor.rules.prelude import *


@rule(
    id="constraint-not-enforced",
    on=Observation,
    severity=WARNING,
    basis=Basis.SPEC,
    sources=[f"{TOOLS_SPEC}#security-considerations"],
    checklist=Item.VALIDATION,
    yields_to=("defaulted-but-required", "optional-but-required"),
    bad=[Case(probed(Ending.OK, **PAST_LIMIT), at=LIMIT)],
    good=[
        Case(probed(Ending.OK, no_effect=True, **PAST_LIMIT), why="It answers as it does at the limit."),
        Case(
            probed(Ending.OK, stopped_short=True, **PAST_LIMIT),
            why='It answered "not found" before it came to the limit.',
        ),
        Case(
            probed(Ending.TOOL_ERROR, excerpt="limit must be at most 50", **PAST_LIMIT), why="It is refused."
        ),
        Case(
            probed(Ending.TOOL_ERROR, excerpt="No invoice has that id.", **PAST_LIMIT),
            why="A call that fails for another reason proves nothing.",
        ),
    ],
    pydantic="""class Args(BaseModel):  # Bounds in json_schema_extra would only be advertised.
    limit: int = Field(ge=1, le=50, description="The most lines.")""",
    zod="""const Args = z.object({ limit: z.int().min(1).max(50).describe("The most lines.") });""",
)
def check(call: Observation, context: Context) -> Iterator[Issue]:
    """The server accepts arguments that its own schema forbids.

    Why: Most clients do not validate arguments, so a model's mistake runs and gives a wrong answer.

    Fix: Validate the arguments against the schema before the handler runs, and refuse with `isError`. If
    the value is in fact acceptable, loosen the schema.

    Severity: A warning only where the value changed the answer and the result does not say so: a number past
    its limit, an unlisted value for a filter or a required choice, or a result with `undefined` or `NaN`.
    Any other success is a doubt, since many handlers convert a wrong type or supply a value on purpose.

    Limits: A value past a limit counts as clamped where the result is the one at that limit, which too little
    data can also cause. Coercions such as "5" to 5 are not tried, since the official SDKs allow them.
    """
    if not call.is_invalid or call.outcome is not Ending.OK or call.stopped_short:
        return
    if call.garbled:
        yield Issue(call.pointer, f"{a_call(call)} succeeded, with {quote(call.garbled)} in its result.")
    elif call.kind == "outside-enum" and not call.no_effect:
        yield Issue(call.pointer, f"{a_call(call)} succeeded, and the result does not say how it was taken.")
    elif call.kind == "past-bound" and not (call.no_effect or call.empty):
        yield Issue(call.pointer, f"{a_call(call)} succeeded, and the value was not held to that limit.")
    elif call.kind == "outside-enum" or not call.no_effect:
        yield Issue(call.pointer, f"{a_call(call)} succeeded.", confidence="low")

from schema_auditor.model.observation import Variant
from schema_auditor.rules.behavior._calls import a_call, probed
from schema_auditor.rules.prelude import *
from schema_auditor.rules.spec._prelude import SPEC

_BUSY = {"kind": Variant.PARALLEL, "excerpt": "another operation is in progress"}


@rule(
    id="parallel-calls-fail",
    on=Observation,
    severity=WARNING,
    basis=Basis.LOGIC,
    sources=[f"{SPEC}/basic"],
    bad=[Case(probed(Ending.TOOL_ERROR, **_BUSY), at="")],
    good=[Case(probed(Ending.TOOL_ERROR, no_effect=True, **_BUSY), why="It then failed alone too.")],
)
def check(call: Observation, context: Context) -> Iterator[Issue]:
    """A call that works alone fails beside another.

    Why: A model often asks for several calls in one turn, and a client need not wait between them.

    Fix: Give each call its own connection and state, or put a lock around what they share, so that the
    second waits.

    Limits: It is tried once, on up to three quick tools, so a rare race is missed.
    """
    if call.kind == Variant.PARALLEL and call.was_turned_down and not call.no_effect:
        yield Issue("", f"{a_call(call)} failed with {quote(call.excerpt, 100)}, and then worked alone.")

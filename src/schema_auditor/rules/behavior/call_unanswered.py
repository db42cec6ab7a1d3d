from schema_auditor.model.observation import Variant
from schema_auditor.rules.behavior._calls import (
    ERROR_HANDLING,
    PAST_LIMIT,
    a_call,
    probed,
)
from schema_auditor.rules.prelude import *

_FAIR_WAIT_SECONDS = 2
_WAITING = word_set("await delay duration listen long poll research sleep stream tail timeout wait watch")


@rule(
    id="call-unanswered",
    on=Observation,
    severity=WARNING,
    basis=Basis.LOGIC,
    sources=[ERROR_HANDLING],
    bad=[
        Case(probed(Ending.TIMEOUT, waited=10, usual=Ending.OK, **PAST_LIMIT), at=""),
        Case(probed(Ending.TIMEOUT, waited=10), at=""),
    ],
    good=[
        Case(probed(Ending.TIMEOUT, waited=0.5), why="The probe had too little time left to tell."),
        Case(probed(Ending.TIMEOUT, waited=10, arguments={"wait_seconds": 30}), why="It is meant to wait."),
    ],
)
def check(call: Observation, context: Context) -> Iterator[Issue]:
    """A call gets no answer in time.

    Why: The agent stands still until its client gives up, and learns nothing.

    Fix: Answer on every path of the handler, and put a timeout on whatever it waits for. If the work is
    slow by nature, say so in the description and report progress.

    Limits: A probe waits 10 s at most. So it warns only where invalid arguments stall a tool that had
    answered valid ones; otherwise it is a doubt, since the tool may just be slow.
    """
    if call.outcome is not Ending.TIMEOUT or call.waited < _FAIR_WAIT_SECONDS:
        return
    message = f"{a_call(call)} got no answer in {call.waited:g} s"
    if call.kind == Variant.PARALLEL:
        yield Issue("", f"{message}, though it did alone.", "Share no state between calls.")
    elif not call.is_valid:
        yield Issue("", f"{message}, though a valid one did.", confidence="medium")
    elif all(_WAITING.isdisjoint(split_identifier(name)) for name in (call.tool, *call.arguments)):
        yield Issue("", f"{message}.", confidence="low")

from collections.abc import Iterator

from schema_auditor.model.finding import Issue
from schema_auditor.model.observation import Ending, Observation
from schema_auditor.model.options import Context
from schema_auditor.model.rule import Basis, Case
from schema_auditor.model.severity import INFO, WARNING
from schema_auditor.rules.behavior._calls import (
    TOOLS_SPEC,
    call_phrase,
    probed,
)
from schema_auditor.rules.declare import rule

# Such a call needs no work, only a refusal. A value out of range may simply ask for more work.
_PLAINLY_INVALID = ("missing-required", "wrong-type")
_AMPLE_SECONDS = 5


@rule(
    id="call-unanswered",
    on=Observation,
    severity=WARNING,
    basis=Basis.LOGIC,
    sources=[TOOLS_SPEC],
    bad=[Case(probed(outcome=Ending.NO_ANSWER, kind="wrong-type", path="limit", waited=10), at="")],
    good=[Case(probed(), why="It answered in time.")],
)
def check(call: Observation, context: Context) -> Iterator[Issue]:
    """A call got no answer while the probe waited.

    Why: If the tool hangs, the conversation stalls until the client gives up.

    Fix: Refuse invalid arguments at once, and put a timeout on whatever the handler waits for. A tool that
    is slow by design should report progress.

    Limits: The probe waits at most 10 s, so this is only info unless a plainly invalid call hung after a
    valid one was answered.
    """
    if call.outcome is Ending.NO_ANSWER:
        message = f"No answer came to {call_phrase(call)} within {call.waited} s"
        if call.kind in _PLAINLY_INVALID and call.waited >= _AMPLE_SECONDS:
            yield Issue("", f"{message}.")
        else:
            yield Issue("", f"{message}; it may only be slow.", severity=INFO, confidence="low")

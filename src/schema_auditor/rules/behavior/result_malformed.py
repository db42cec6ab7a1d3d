from collections.abc import Iterator

from schema_auditor.model.finding import Issue
from schema_auditor.model.observation import Ending, Observation
from schema_auditor.model.options import Context
from schema_auditor.model.rule import Basis, Case
from schema_auditor.model.severity import ERROR
from schema_auditor.model.text import quote
from schema_auditor.rules.behavior._calls import (
    TOOLS_SPEC,
    call_phrase,
    probed,
)
from schema_auditor.rules.declare import rule


@rule(
    id="result-malformed",
    on=Observation,
    severity=ERROR,
    basis=Basis.SPEC,
    sources=[TOOLS_SPEC],
    bad=[Case(probed(protocol_fault='The result has no "content" array.'), at="")],
    good=[Case(probed(outcome=Ending.UNFINISHED), why="A tool may ask for input before it gives content.")],
)
def check(call: Observation, context: Context) -> Iterator[Issue]:
    """The reply to a call breaks the protocol.

    Why: Clients check the shape of a result, and refuse one that they cannot read.

    Fix: Return `content` as an array of complete blocks, built with the SDK's result types.
    """
    if call.protocol_fault:
        yield Issue("", call.protocol_fault)
    elif call.outcome is Ending.MALFORMED:
        yield Issue("", f"No well-formed reply came to {call_phrase(call)}: {quote(call.excerpt, 160)}.")

from collections.abc import Iterator

from schema_auditor.model.checklist import Item
from schema_auditor.model.finding import Issue
from schema_auditor.model.observation import Ending, Observation
from schema_auditor.model.options import Context
from schema_auditor.model.rule import Basis, Case
from schema_auditor.model.severity import ERROR
from schema_auditor.model.text import quote
from schema_auditor.rules.behavior._calls import (
    ERROR_IN_PYDANTIC,
    ERROR_IN_ZOD,
    TOOLS_SPEC,
    call_phrase,
    probed,
)
from schema_auditor.rules.declare import rule


@rule(
    id="call-crashes-server",
    on=Observation,
    severity=ERROR,
    basis=Basis.LOGIC,
    sources=[TOOLS_SPEC],
    checklist=Item.ERRORS_IN_RESULT,
    bad=[Case(probed(outcome=Ending.CRASH, excerpt="The server exited with code 1."), at="")],
    good=[
        Case(probed(outcome=Ending.UNDELIVERED), why="A broken HTTP connection may not be the tool's doing.")
    ],
    pydantic=ERROR_IN_PYDANTIC,
    zod=ERROR_IN_ZOD,
)
def check(call: Observation, context: Context) -> Iterator[Issue]:
    """The server exits during a call.

    Why: All of its tools are lost until the client starts it again.

    Fix: Validate the arguments, catch failures in the handler, and return them with `isError: true`.
    """
    if call.outcome is Ending.CRASH:
        yield Issue("", f"The server died on {call_phrase(call)}: {quote(call.excerpt, 160)}.")

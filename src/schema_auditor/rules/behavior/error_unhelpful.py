import re

from schema_auditor.analysis.text.error_text import (
    is_runtime_fault,
    says_nothing,
)
from schema_auditor.clients.facts import limits_on
from schema_auditor.model.observation import Variant
from schema_auditor.rules.behavior._calls import (
    ERROR_HANDLING,
    PYDANTIC_ERROR,
    ZOD_ERROR,
    a_call,
    probed,
)
from schema_auditor.rules.prelude import *

# What a missing key or path prints as.
_BARE_VALUE = r"(?<!\S)(?:'[\w.-]*'|(?:[A-Z]:)?[/\\]\S+)$"
_FIND_THE_BUG = "The schema allows this call, so fix what raises the exception, or say what is wrong."


@rule(
    id="error-unhelpful",
    on=Observation,
    severity=WARNING,
    basis=Basis.SPEC,
    sources=[ERROR_HANDLING],
    checklist=Item.ERRORS_IN_RESULT,
    yields_to=("error-leaks-trace", "handler-missing"),
    bad=[
        Case(probed(Ending.TOOL_ERROR, excerpt="Error: 'INV-7'"), at=""),
        Case(probed(Ending.TOOL_ERROR, excerpt="Error executing tool get_invoice"), at=""),
        Case(probed(Ending.TOOL_ERROR, excerpt="An error occurred invoking 'get_invoice'."), at=""),
        Case(probed(Ending.TOOL_ERROR, excerpt="Cannot read properties of undefined (reading 'id')"), at=""),
        Case(probed(Ending.TOOL_ERROR, excerpt="Object of type Decimal is not JSON serializable"), at=""),
        Case(probed(Ending.TOOL_ERROR, excerpt="エラーが発生しました。"), at=""),
        Case(probed(Ending.TOOL_ERROR, excerpt="操作失败"), at=""),
    ],
    good=[
        Case(probed(Ending.TOOL_ERROR, excerpt="Not found"), why="That is the right answer to a made-up id."),
        Case(
            probed(Ending.TOOL_ERROR, excerpt="エラー: 請求書が見つかりません。"), why="It names the cause."
        ),
    ],
    pydantic=PYDANTIC_ERROR,
    zod=ZOD_ERROR,
)
def check(call: Observation, context: Context) -> Iterator[Issue]:
    """An error gives no way forward.

    Why: A model that is not told the cause repeats the call or gives up.

    Fix: Say what was wrong and what to try instead. The Python SDK withholds the text of every exception but
    `ToolError`, so raise that.

    Severity: Info for a raw exception that only an argument of the wrong type brings out.

    Limits: It finds errors that name no cause, raw runtime exceptions, and texts so long that they are cut.
    """
    if not call.outcome.is_error or call.kind == Variant.PARALLEL:
        return
    if says_nothing(call.excerpt, call.tool):
        yield Issue("", f"{a_call(call)} failed with only {quote(call.excerpt, 80)}.")
    elif is_runtime_fault(call.excerpt):
        message = f"{a_call(call)} failed with the raw exception {quote(call.excerpt, 100)}."
        yield Issue(
            "", message, _FIND_THE_BUG * call.is_valid, severity=INFO if call.kind == "wrong-type" else None
        )
    elif says_nothing(re.sub(_BARE_VALUE, "", call.excerpt), call.tool):
        message = f"{a_call(call)} failed with a value but no cause: {quote(call.excerpt, 100)}."
        yield Issue("", message, confidence="low")
    elif cut := " and ".join(
        f"{client} {limit.says}"
        for client, limit in limits_on(Fault.ERROR_LENGTH)
        if call.size.characters > (limit.most or 0)
    ):
        yield Issue("", f"{a_call(call)} failed with {call.size.characters:,} characters, of which {cut}.")

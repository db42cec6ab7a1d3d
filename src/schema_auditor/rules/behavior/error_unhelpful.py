from collections.abc import Iterator

from schema_auditor.analysis.error_text import is_unhelpful
from schema_auditor.model.catalog import Catalog
from schema_auditor.model.checklist import Item
from schema_auditor.model.finding import Issue
from schema_auditor.model.observation import FAILURES, Ending, Observation
from schema_auditor.model.options import Context
from schema_auditor.model.rule import Basis, Case
from schema_auditor.model.severity import WARNING
from schema_auditor.model.text import quote
from schema_auditor.rules.behavior._calls import (
    ERROR_IN_PYDANTIC,
    ERROR_IN_ZOD,
    call_phrase,
    probed,
)
from schema_auditor.rules.declare import rule


def _failing(text: str) -> Catalog:
    return probed(outcome=Ending.TOOL_ERROR, excerpt=text)


@rule(
    id="error-unhelpful",
    on=Observation,
    severity=WARNING,
    basis=Basis.VENDOR_ADVICE,
    sources=["https://www.anthropic.com/engineering/writing-tools-for-agents"],
    checklist=Item.ERRORS_IN_RESULT,
    bad=[
        Case(_failing("Something went wrong."), at=""),
        Case(_failing("Error executing tool get_invoice"), at=""),
        Case(_failing("Cannot read properties of undefined (reading 'id')"), at=""),
        Case(_failing("エラーが発生しました。"), at=""),
        Case(_failing("操作失败"), at=""),
    ],
    good=[
        Case(_failing("Invoice not found."), why="It is the right answer to a made-up id."),
        Case(_failing("請求書が見つかりません。"), why="The same in Japanese."),
    ],
    pydantic=ERROR_IN_PYDANTIC,
    zod=ERROR_IN_ZOD,
)
def check(call: Observation, context: Context) -> Iterator[Issue]:
    """An error gives no way forward.

    Why: A model that is not told the cause repeats the call or gives up.

    Fix: Say what was wrong and what to do next, such as which argument to change or which tool finds an id.

    Limits: It knows stock phrases in English, Japanese and Chinese, and common runtime errors.
    """
    if call.outcome in FAILURES and not call.has_trace and is_unhelpful(call.excerpt):
        yield Issue("", f"All that {call_phrase(call)} was told is {quote(call.excerpt)}.")

from schema_auditor.analysis.tokens.count import text_tokens, tool_tokens
from schema_auditor.rules.cost._spending import unreachable_tokens, where_tokens_go
from schema_auditor.rules.prelude import *

_ABOVE = 2
_BEYOND_ANY_API = 7


@rule(
    id="tool-over-budget",
    on=Tool,
    severity=INFO,
    basis=Basis.VENDOR_ADVICE,
    sources=[TOOL_USE],
    yields_to=("enum-huge",),
    weight=0.5,
    bad=[Case(tool({"code": param(description="As printed on the invoice. " * 300)}), at="")],
    good=[Case(tool({"code": param()}))],
)
def check(tool: Tool, context: Context) -> Iterator[Issue]:
    """A tool costs more than twice its token budget, which is 500 unless configured.

    Why: A loaded definition is billed with every request, and takes context from the task.

    Fix: Start with the costliest parts: cut repetition and tutorials, and drop options that nobody uses.
    Keep every warning, limit and default.

    Severity: A warning where the description alone takes twice the budget, or the whole tool seven times.

    Limits: A large API may need that many options. Unused definitions have their own rule.
    """
    budget = context.budget.tool
    tokens = tool_tokens(tool, context.model)
    if tokens <= _ABOVE * budget:
        return
    used = tokens - unreachable_tokens(tool, context.model)
    if used > _ABOVE * budget:
        parts = where_tokens_go(tool, context.model)
        message = f"It costs {tokens:,} tokens against a budget of {budget:,}, led by {parts}."
        is_wordy = text_tokens(tool.description, context.model) > _ABOVE * budget
        yield Issue("", message, severity=WARNING if is_wordy or used > _BEYOND_ANY_API * budget else INFO)

from schema_auditor.analysis.tokens.count import total_tokens
from schema_auditor.rules.cost._spending import costliest_tools
from schema_auditor.rules.prelude import *

_TOKENS_PER_TOOL = 300
_LEAST_TOOLS = 10


@rule(
    id="average-over-budget",
    on=Server,
    strict=True,
    severity=WARNING,
    basis=Basis.OPINION,
    sources=[TOOL_USE],
    checklist=Item.TOKEN_BUDGET,
    yields_to=("server-over-budget",),
    bad=[Case(tool({"code": param(description="As printed on the invoice. " * 600)}), at="")],
    good=[
        Case(
            tool({"code": param(description="As printed on the invoice. " * 100)}),
            why="A server of fewer than ten tools has the whole 3,000.",
        )
    ],
)
def check(server: Server, context: Context) -> Iterator[Issue]:
    """The tools cost more than 300 tokens each on average, and more than 3,000 in all.

    Why: Users load several servers at once, and each definition is billed with every request.

    Fix: Apply the safe fixes, then trim the costliest tools. Keep every warning, limit and default.
    """
    allowed = _TOKENS_PER_TOOL * max(len(server.tools), _LEAST_TOOLS)
    tokens = total_tokens(server.tools, context.model)
    if tokens > allowed:
        yield Issue(
            "",
            f"The tools cost {tokens:,} tokens where {allowed:,} are allowed, "
            f"led by {costliest_tools(server, context.model)}.",
        )

from collections.abc import Iterator

from schema_auditor.analysis.views import Tool
from schema_auditor.model.finding import Issue
from schema_auditor.model.options import Context
from schema_auditor.model.rule import Basis, Case
from schema_auditor.model.severity import WARNING
from schema_auditor.model.text import quote
from schema_auditor.rules.authorities import VALIDATION
from schema_auditor.rules.cases import param, tool
from schema_auditor.rules.declare import rule
from schema_auditor.rules.schema._cue import Cue
from schema_auditor.rules.schema._prose import told

_REQUIRED = Cue(
    "required 必須 必填 必需 필수",
    r"(?:^|[(\[]|\. )(?:required|必須|必填|必需|필수)(?:[)\].:]|$)",
)
_CONDITION = Cue(
    "",
    r"\b(?:if|when|unless|only|either|env|environment variable)\b|場合|時|时|如果|경우",
)


@rule(
    id="required-only-in-prose",
    on=Tool,
    severity=WARNING,
    basis=Basis.LOGIC,
    sources=[VALIDATION],
    bad=[
        Case(
            tool({"code": param(description="Invoice number (required).")}), at="/inputSchema/properties/code"
        )
    ],
    good=[
        Case(tool({"reason": param(description="Required for a credit note.")}), why="Only sometimes."),
        Case(
            tool({"region": param(description="Required. Env: BILLING_REGION.")}),
            why="The environment can supply it.",
        ),
    ],
    pydantic='class Args(BaseModel):\n    code: str = Field(description="Invoice number (required).")',
    zod='const Args = z.object({ code: z.string().describe("Invoice number (required).") });',
)
def check(tool: Tool, context: Context) -> Iterator[Issue]:
    """A parameter is described as required, but may be left out.

    Why: Nothing stops a call without it from reaching the handler.

    Fix: Make it required, or say in its description when it is needed.
    """
    for found, text in told(tool).items():
        if found.required or found.owner.branches or not _REQUIRED.matches(text.partition("\n")[0]):
            continue
        if not _CONDITION.matches(text):
            yield Issue(found.pointer, f"{quote(found.path)} is described as required, but may be left out.")

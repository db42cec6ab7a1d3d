from collections.abc import Iterator

from schema_auditor.analysis.params import Param
from schema_auditor.analysis.views import Tool
from schema_auditor.model.finding import Fix, Issue
from schema_auditor.model.options import Context
from schema_auditor.model.rule import Basis, Case
from schema_auditor.model.severity import WARNING
from schema_auditor.model.text import quote, quote_all
from schema_auditor.rules.cases import param, tool
from schema_auditor.rules.declare import rule
from schema_auditor.rules.patch import add
from schema_auditor.rules.schema._choices import stated_choices
from schema_auditor.rules.schema._prose import told
from schema_auditor.rules.schema._roles import is_free_text
from schema_auditor.rules.schema._sources import OPENAI

_ORDER = "Sort order, one of: asc, desc."


@rule(
    id="choices-only-in-prose",
    on=Tool,
    severity=WARNING,
    basis=Basis.VENDOR_ADVICE,
    sources=[OPENAI],
    bad=[
        Case(
            tool({"order": param(description=_ORDER)}),
            at="/inputSchema/properties/order/enum",
            fixed=tool({"order": param(description=_ORDER, enum=["asc", "desc"])}),
        )
    ],
    good=[
        Case(tool({"branch": param(description="A branch (e.g., 'main' or 'dev').")}), why="Only examples."),
        Case(
            tool({"fields": param(description="Comma-separated. Valid values: total, payer.")}),
            why="The string holds several of them.",
        ),
        Case(tool({"coin_id": param(description="The coin ('gold', 'silver').")}), why="Ids are many."),
        Case(tool({"payer": param(description="Can be name or id.")}), why="Kinds of value, not values."),
    ],
    pydantic='class Args(BaseModel):\n    order: Literal["asc", "desc"] = Field(description="Sort order.")',
    zod='const Args = z.object({ order: z.enum(["asc", "desc"]).describe("Sort order.") });',
)
def check(tool: Tool, context: Context) -> Iterator[Issue]:
    """The description lists the allowed values, but the schema takes any string.

    Why: An enum keeps the model from misspelling a value, and lets the SDK refuse a wrong one.

    Fix: Declare the values as an enum, after checking that the handler takes no others.
    """
    for found, text in told(tool).items():
        if is_free_text(found) and (choices := stated_choices(found.name, text)):
            yield Issue(
                found.node.at("enum"),
                f"The choices of {quote(found.path)} are only in prose: {quote_all(choices)}.",
                confidence="medium",
                fix=_enum_fix(found, choices),
            )


def _enum_fix(found: Param, choices: list[str]) -> Fix | None:
    typed = found.holder("type")
    if typed is None or typed.types != {"string"} or found.get("default") not in (None, *choices):
        return None
    return Fix("Declare the enum", (add(typed.at("enum"), choices),), changes="Other strings are refused.")

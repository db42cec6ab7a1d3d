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
from schema_auditor.rules.schema._offers import refused_offers


@rule(
    id="example-invalid",
    on=Tool,
    severity=WARNING,
    basis=Basis.LOGIC,
    sources=[VALIDATION],
    yields_to=("schema-unsatisfiable", "credential-in-definition"),
    bad=[
        Case(
            tool({"code": param(pattern="^INV-[0-9]+$", examples=["INV-7", "7"])}),
            at="/inputSchema/properties/code/examples",
        )
    ],
    good=[Case(tool({"code": param(pattern="^INV-[0-9]+$", examples=["INV-7"])}), why="It matches.")],
)
def check(tool: Tool, context: Context) -> Iterator[Issue]:
    """An example does not fit its own schema.

    Why: A model follows an example more closely than a constraint, so its calls are refused.

    Fix: Correct the example or the constraint. Each example is a whole value, so a list's is a list.
    """
    for offer, cause in refused_offers(tool, "examples", "example"):
        message = f"The example {quote(offer.value)} of {quote(offer.node.label)} breaks its `{cause}`."
        yield Issue(offer.at, message)

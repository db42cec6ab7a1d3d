from collections.abc import Iterator

from schema_auditor.analysis.clients.facts import hurt_by, sources_of
from schema_auditor.analysis.index import COMBINATORS
from schema_auditor.analysis.views import Tool
from schema_auditor.model.finding import Fix, Issue
from schema_auditor.model.options import Context
from schema_auditor.model.rule import Basis, Case
from schema_auditor.model.severity import WARNING
from schema_auditor.rules import patch
from schema_auditor.rules.cases import tool
from schema_auditor.rules.declare import rule


@rule(
    id="root-without-properties",
    on=Tool,
    severity=WARNING,
    basis=Basis.CLIENT_LIMIT,
    sources=sources_of("root-without-properties"),
    bad=[Case(tool(inputSchema={"type": "object"}), at="/inputSchema/properties", fixed=tool())],
    good=[Case(tool())],
    pydantic="class Args(BaseModel):  # An empty model has empty properties.\n    pass",
    zod="const Args = z.object({});",
)
def check(tool: Tool, context: Context) -> Iterator[Issue]:
    """The input schema has no `properties`.

    Why: MCP allows that for a tool with no arguments, but OpenAI refuses the request.

    Fix: Add `"properties": {}`. Gemini once refused that instead, but it is the form that most clients take.
    """
    schema = tool.input.root.schema if tool.input else {}
    if schema.get("type") == "object" and schema.keys().isdisjoint(("properties", *COMBINATORS)):
        at = "/inputSchema/properties"
        fix = Fix("Add empty properties", (patch.add(at, {}),))
        yield Issue(
            at, "The input schema has no `properties`.", fix=fix, clients=hurt_by("root-without-properties")
        )

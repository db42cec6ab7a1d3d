from collections.abc import Iterator

from schema_auditor.analysis.client_facts import hurt_by, sources_of
from schema_auditor.analysis.index import COMBINATORS
from schema_auditor.analysis.views import Server, Tool
from schema_auditor.model.finding import Fix, Issue
from schema_auditor.model.options import Context
from schema_auditor.model.rule import Basis, Case
from schema_auditor.model.severity import WARNING
from schema_auditor.rules import patch
from schema_auditor.rules.cases import tool
from schema_auditor.rules.declare import rule
from schema_auditor.rules.habits import Spot, habits


@rule(
    id="root-without-properties",
    on=Server,
    severity=WARNING,
    basis=Basis.CLIENT_LIMIT,
    sources=sources_of("root-without-properties"),
    yields_to=("root-not-object",),
    bad=[Case(tool(inputSchema={"type": "object"}), at="/inputSchema/properties", fixed=tool())],
    good=[Case(tool())],
    pydantic="class Args(BaseModel):  # An empty model has empty properties.\n    pass",
    zod="const Args = z.object({});",
)
def check(server: Server, context: Context) -> Iterator[Issue]:
    """The input schema has no `properties`.

    Why: MCP allows that for a tool with no arguments, but OpenAI refuses the request.

    Fix: Add `"properties": {}`. Gemini once refused that instead, but it is the form that most clients take.
    """
    return habits(server, _bare_roots, _explain)


def _bare_roots(tool: Tool) -> Iterator[Spot[None]]:
    schema = tool.input.root.schema if tool.input else {}
    if schema.get("type") == "object" and schema.keys().isdisjoint(("properties", *COMBINATORS)):
        yield Spot("", "/inputSchema/properties", None)


def _explain(spot: Spot[None]) -> Issue:
    fix = Fix("Add empty properties", (patch.add(spot.pointer, {}),))
    return Issue(
        spot.pointer,
        "The input schema has no `properties`.",
        fix=fix,
        clients=hurt_by("root-without-properties"),
    )

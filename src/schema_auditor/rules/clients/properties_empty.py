from collections.abc import Iterator

from schema_auditor.analysis.client_facts import hurt_by, sources_of
from schema_auditor.analysis.views import Server, Tool
from schema_auditor.model.finding import Issue
from schema_auditor.model.options import Context
from schema_auditor.model.rule import Basis, Case
from schema_auditor.model.severity import INFO
from schema_auditor.rules.cases import param, tool
from schema_auditor.rules.clients._spots import with_keyword
from schema_auditor.rules.declare import rule
from schema_auditor.rules.habits import Spot, habits


@rule(
    id="properties-empty",
    on=Server,
    severity=INFO,
    basis=Basis.CLIENT_LIMIT,
    sources=sources_of("properties-empty"),
    bad=[Case(tool(), at="/inputSchema/properties")],
    good=[Case(tool({"number": param()}))],
)
def check(server: Server, context: Context) -> Iterator[Issue]:
    """An object's `properties` is empty.

    Why: Gemini's `parameters` field refused that in March 2025, by one report.

    Fix: Keep it, since OpenAI needs it. If Gemini refuses it, have the client send `parametersJsonSchema`.
    """
    return habits(server, _empty, _explain, most_listed=1)


def _empty(tool: Tool) -> Iterator[Spot[None]]:
    nodes = with_keyword(tool, "properties")
    return (Spot("", node.at("properties"), None) for node in nodes if node.schema["properties"] == {})


def _explain(spot: Spot[None]) -> Issue:
    return Issue(spot.pointer, "`properties` is empty.", clients=hurt_by("properties-empty"))

from collections.abc import Iterator

from schema_auditor.analysis.clients.facts import hurt_by, sources_of
from schema_auditor.analysis.index import Node
from schema_auditor.model.finding import Issue
from schema_auditor.model.options import Context
from schema_auditor.model.rule import Basis, Case
from schema_auditor.model.severity import INFO
from schema_auditor.rules.cases import param, tool
from schema_auditor.rules.declare import rule


@rule(
    id="properties-empty",
    on=Node,
    keywords=("properties",),
    severity=INFO,
    basis=Basis.CLIENT_LIMIT,
    sources=sources_of("properties-empty"),
    habit=True,
    bad=[Case(tool(), at="/inputSchema/properties")],
    good=[Case(tool({"number": param()}))],
)
def check(node: Node, context: Context) -> Iterator[Issue]:
    """An object's `properties` is empty.

    Why: Gemini's `parameters` field refused that in March 2025, by one report.

    Fix: Keep it, since OpenAI needs it. If Gemini refuses it, have the client send `parametersJsonSchema`.
    """
    if node.schema["properties"] == {}:
        yield Issue(node.at("properties"), "`properties` is empty.", clients=hurt_by("properties-empty"))

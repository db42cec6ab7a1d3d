from collections.abc import Iterator

from schema_auditor.analysis.client_facts import hurt_by, sources_of
from schema_auditor.analysis.params import Param
from schema_auditor.analysis.views import Server, Tool
from schema_auditor.model.finding import Issue
from schema_auditor.model.options import Context
from schema_auditor.model.rule import Basis, Case
from schema_auditor.model.severity import INFO
from schema_auditor.model.text import quote
from schema_auditor.rules.cases import param, tool
from schema_auditor.rules.declare import rule
from schema_auditor.rules.habits import Spot, habits


@rule(
    id="optional-with-default",
    on=Server,
    severity=INFO,
    basis=Basis.CLIENT_LIMIT,
    sources=sources_of("optional-with-default"),
    bad=[Case(tool({"copies": param("integer", default=1)}), at="/inputSchema/properties/copies/default")],
    good=[Case(tool({"copies": param("integer")}))],
)
def check(server: Server, context: Context) -> Iterator[Issue]:
    """An optional parameter has a default.

    Why: That is good practice, but by one report Claude Code refused calls that left such a parameter out.

    Fix: Change nothing unless users report that. If they do, move the default into the description.
    """
    return habits(server, _defaulted, _explain, most_listed=1)


def _defaulted(tool: Tool) -> Iterator[Spot[Param]]:
    for found in tool.top_params:
        if not found.required and found.node.schema.get("default") is not None:
            yield Spot("", found.node.at("default"), found)


def _explain(spot: Spot[Param]) -> Issue:
    message = f"{quote(spot.subject.name)} is optional and has a default."
    return Issue(spot.pointer, message, confidence="low", clients=hurt_by("optional-with-default"))

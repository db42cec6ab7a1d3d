from collections.abc import Iterator

from schema_auditor.analysis.clients.facts import hurt_by, sources_of
from schema_auditor.analysis.params import Param
from schema_auditor.model.finding import Issue
from schema_auditor.model.options import Context
from schema_auditor.model.rule import Basis, Case
from schema_auditor.model.severity import INFO
from schema_auditor.model.text import quote
from schema_auditor.rules.cases import param, tool
from schema_auditor.rules.declare import rule


@rule(
    id="optional-with-default",
    on=Param,
    severity=INFO,
    basis=Basis.CLIENT_LIMIT,
    sources=sources_of("optional-with-default"),
    habit=True,
    bad=[Case(tool({"copies": param("integer", default=1)}), at="/inputSchema/properties/copies/default")],
    good=[Case(tool({"copies": param("integer")}))],
)
def check(param: Param, context: Context) -> Iterator[Issue]:
    """An optional parameter has a default.

    Why: That is good practice, but by one report Claude Code refused calls that left such a parameter out.

    Fix: Change nothing unless users report that. If they do, move the default into the description.
    """
    if param.depth == 1 and not param.required and param.node.schema.get("default") is not None:
        message = f"{quote(param.name)} is optional and has a default."
        yield Issue(
            param.node.at("default"), message, confidence="low", clients=hurt_by("optional-with-default")
        )

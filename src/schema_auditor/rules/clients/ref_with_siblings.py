from collections.abc import Iterator

from schema_auditor.analysis.client_facts import hurt_by, sources_of
from schema_auditor.analysis.index import Node
from schema_auditor.analysis.views import Server, Tool
from schema_auditor.model.finding import Issue
from schema_auditor.model.options import Context
from schema_auditor.model.rule import Basis, Case
from schema_auditor.model.severity import WARNING
from schema_auditor.model.text import quote
from schema_auditor.rules.cases import param, tool
from schema_auditor.rules.clients._spots import with_keyword
from schema_auditor.rules.declare import rule
from schema_auditor.rules.habits import Spot, habits

_DEFINED = {"$defs": {"Payer": param()}}


@rule(
    id="ref-with-siblings",
    on=Server,
    severity=WARNING,
    basis=Basis.CLIENT_LIMIT,
    sources=sources_of("ref-sibling"),
    bad=[
        Case(
            tool({"payer": {"$ref": "#/$defs/Payer", "type": "string"}}, _DEFINED),
            at="/inputSchema/properties/payer/type",
        )
    ],
    good=[Case(tool({"payer": {"$ref": "#/$defs/Payer"}}, _DEFINED))],
)
def check(server: Server, context: Context) -> Iterator[Issue]:
    """A reference has other keywords beside it.

    Why: 2020-12 allows that, but Gemini has refused all but `description` and `default` there.

    Fix: Move the keyword into the definition, or write the definition in place.
    """
    return habits(server, _siblings, _explain)


def _siblings(tool: Tool) -> Iterator[Spot[Node]]:
    for node in with_keyword(tool, "$ref"):
        for keyword in node.schema:
            if node.parent and node.target and keyword != "$ref" and hurt_by("ref-sibling", keyword):
                yield Spot(keyword, node.at(keyword), node)


def _explain(spot: Spot[Node]) -> Issue:
    message = f"{quote(spot.subject.label)} has {quote(spot.kind)} beside `$ref`."
    return Issue(spot.pointer, message, clients=hurt_by("ref-sibling", spot.kind))

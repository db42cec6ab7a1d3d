from collections.abc import Iterator

from schema_auditor.analysis.client_facts import hurt_by, sources_of
from schema_auditor.analysis.index import Node
from schema_auditor.analysis.views import Server, Tool
from schema_auditor.model.finding import Issue
from schema_auditor.model.options import Context
from schema_auditor.model.rule import Basis, Case
from schema_auditor.model.severity import ERROR
from schema_auditor.model.text import quote
from schema_auditor.rules.cases import param, tool
from schema_auditor.rules.clients._spots import with_keyword
from schema_auditor.rules.declare import rule
from schema_auditor.rules.habits import Spot, habits


@rule(
    id="properties-on-non-object",
    on=Server,
    severity=ERROR,
    basis=Basis.CLIENT_LIMIT,
    sources=sources_of("properties-on-non-object"),
    bad=[
        Case(
            tool({"lines": param("array", items=param(), required=["amount"])}),
            at="/inputSchema/properties/lines/required",
        )
    ],
    good=[Case(tool({"payer": param("object", properties={"name": param()}, required=["name"])}))],
)
def check(server: Server, context: Context) -> Iterator[Issue]:
    """`properties` or `required` stands on something that is not declared an object.

    Why: Validators skip it there, but Gemini's `parameters` field refuses the request.

    Fix: Declare `"type": "object"`, or move the keyword to the object that it was meant for, such as `items`.
    """
    return habits(server, _strays, _explain)


def _strays(tool: Tool) -> Iterator[Spot[Node]]:
    for keyword, kind in (("properties", dict), ("required", list)):
        for node in with_keyword(tool, keyword):
            # With no type at all it is `type-missing`.
            if (
                node.parent
                and node.types
                and "object" not in node.types
                and isinstance(node.schema[keyword], kind)
            ):
                yield Spot(keyword, node.at(keyword), node)


def _explain(spot: Spot[Node]) -> Issue:
    message = f"{quote(spot.subject.label)} has `{spot.kind}` but is not an object."
    return Issue(spot.pointer, message, clients=hurt_by("properties-on-non-object"))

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
            at="/inputSchema/properties/lines",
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
    for node in dict.fromkeys(with_keyword(tool, "properties") + with_keyword(tool, "required")):
        # With no type at all it is `type-missing`, and a boolean `required` is `schema-invalid`.
        is_stray = "properties" in node.schema or isinstance(node.schema["required"], list)
        if is_stray and node.parent and node.types and "object" not in node.types:
            yield Spot("", node.pointer, node)


def _explain(spot: Spot[Node]) -> Issue:
    message = f"{quote(spot.subject.label)} has `properties` or `required` but is not an object."
    return Issue(spot.pointer, message, clients=hurt_by("properties-on-non-object"))

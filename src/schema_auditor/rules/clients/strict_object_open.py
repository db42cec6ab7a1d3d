from collections.abc import Iterator

from schema_auditor.analysis.client_facts import hurt_by, sources_of
from schema_auditor.analysis.index import IN_PLACE, Node
from schema_auditor.analysis.views import Server, Tool
from schema_auditor.model.finding import Fix, Issue
from schema_auditor.model.json_value import (
    as_object,
)
from schema_auditor.model.options import Context
from schema_auditor.model.rule import Basis, Case
from schema_auditor.model.severity import ERROR
from schema_auditor.model.text import quote
from schema_auditor.rules import patch
from schema_auditor.rules.cases import param, tool
from schema_auditor.rules.clients._spots import input_nodes
from schema_auditor.rules.declare import rule
from schema_auditor.rules.habits import Spot, habits

_CLOSED = {"additionalProperties": False}
_MAP_HINT = "Strict modes have no maps. Take an array of closed objects that each hold a key and a value."


@rule(
    id="strict-object-open",
    on=Server,
    severity=ERROR,
    basis=Basis.CLIENT_LIMIT,
    sources=sources_of("object-open"),
    bad=[
        Case(
            tool({"number": param()}),
            at="/inputSchema/additionalProperties",
            fixed=tool({"number": param()}, _CLOSED),
        ),
        Case(
            tool({"totals": param("object", additionalProperties=param("number"))}, _CLOSED),
            at="/inputSchema/properties/totals/additionalProperties",
        ),
    ],
    good=[Case(tool({"number": param()}, _CLOSED))],
    pydantic="""class Args(BaseModel, extra="forbid"):  # On nested models too.
    number: str = Field(description="As printed on the invoice.")""",
    zod="""const Args = z.strictObject({ number: z.string().describe("As printed on the invoice.") });""",
)
def check(server: Server, context: Context) -> Iterator[Issue]:
    """An object lacks the `additionalProperties: false` that strict modes need.

    Why: Anthropic's and OpenAI's strict modes refuse a request with any open object, nested ones included.

    Fix: Set `additionalProperties: false` on every object. Most clients take it; only Gemini's `parameters`
    field refuses it.
    """
    return habits(server, _open_objects, _explain)


def _open_objects(tool: Tool) -> Iterator[Spot[Node]]:
    for node in input_nodes(tool):
        schema = node.schema
        if "object" in node.types and not node.negated and schema.get("additionalProperties") is not False:
            is_map = as_object(schema.get("additionalProperties")) or (
                node.parent and not schema.get("properties")
            )
            yield Spot("map" if is_map else "", f"{node.pointer}/additionalProperties", node)


def _explain(spot: Spot[Node]) -> Issue:
    node = spot.subject
    if spot.kind == "map":
        return Issue(
            spot.pointer, f"{quote(node.label)} takes any keys.", _MAP_HINT, clients=hurt_by("object-open")
        )
    # Closing one part of a composed object would refuse the other parts' properties.
    is_composed = node.keyword == "allOf" or "$ref" in node.schema or not IN_PLACE.isdisjoint(node.schema)
    fix = Fix("Close the object", (patch.add(spot.pointer, False),), "Undeclared arguments are refused.")
    return Issue(
        spot.pointer,
        f"{quote(node.label)} is not closed.",
        fix=None if is_composed else fix,
        clients=hurt_by("object-open"),
    )

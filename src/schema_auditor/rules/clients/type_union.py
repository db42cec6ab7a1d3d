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

_AT = "/inputSchema/properties/note"


@rule(
    id="type-union",
    on=Server,
    severity=WARNING,
    basis=Basis.CLIENT_LIMIT,
    sources=sources_of("type-list", "nullable-union"),
    bad=[
        Case(tool({"note": param(["string", "null"])}), at=f"{_AT}/type"),
        Case(tool({"note": {"anyOf": [param(), {"type": "null"}]}}), at=f"{_AT}/anyOf"),
    ],
    good=[Case(tool({"note": param()}), why="It is optional by being left out of `required`.")],
    pydantic="""class Args(BaseModel):
    note: Annotated[str | SkipJsonSchema[None], Field(description="Printed below the total.")] = None""",
    zod="""const Args = z.object({ note: z.string().optional().describe("Printed below the total.") });""",
)
def check(server: Server, context: Context) -> Iterator[Issue]:
    """A type is a list, or a union with null.

    Why: Gemini's `parameters` cannot parse a list of types, and Cursor has refused valid calls over both.

    Fix: For an optional parameter, give one type and leave it out of `required`: most clients take that.
    OpenAI's strict mode wants the opposite, a required union with null.
    """
    return habits(server, _unions, _explain)


def _unions(tool: Tool) -> Iterator[Spot[Node]]:
    for node in with_keyword(tool, "type"):
        declared = node.schema["type"]
        if node.parent and isinstance(declared, list):
            yield Spot("type-list", node.at("type"), node)
        elif node.parent and declared == "null" and node.keyword in ("anyOf", "oneOf"):
            yield Spot("nullable-union", node.parent.at(node.keyword), node)


def _explain(spot: Spot[Node]) -> Issue:
    form = "has a list of types" if spot.kind == "type-list" else "is a union with null"
    return Issue(spot.pointer, f"{quote(spot.subject.label)} {form}.", clients=hurt_by(spot.kind))

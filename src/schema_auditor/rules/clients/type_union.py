from schema_auditor.clients.known import langchain
from schema_auditor.rules.clients._declare import *

_AT = "/inputSchema/properties/note"


@client_rule(
    Fault.TYPE_LIST,
    Fault.NULLABLE_UNION,
    id="type-union",
    on=Node,
    keywords=("type",),
    generated=True,
    bad=[
        Case(tool({"note": param(["string", "null"])}), at=f"{_AT}/type"),
        Case(tool({"note": {"anyOf": [param(), {"type": "null"}]}}), at=f"{_AT}/anyOf"),
    ],
    good=[Case(tool({"note": param()}), why="It is optional by being left out of `required`.")],
    pydantic="""class Args(BaseModel):
    note: Annotated[str | SkipJsonSchema[None], Field(description="Printed below the total.")] = None""",
    zod="""const Args = z.object({ note: z.string().optional().describe("Printed below the total.") });""",
)
def check(node: Node, context: Context) -> Iterator[Issue]:
    """A type is a list, or a union with null.

    Why: Gemini's `parameters` cannot parse a list of types, and Cursor refused valid calls to both forms.

    Fix: For an optional parameter, give one type and leave it out of `required`: most clients take that.
    OpenAI's strict mode wants the opposite, a required union with null.
    """
    declared = node.schema["type"]
    if node.parent and isinstance(declared, list):
        facts = hurt_by(Fault.TYPE_LIST, langchain.mark(node, langchain.is_read_strictly(node)))
        yield Issue(node.at("type"), f"{quote(node.label)} has a list of types.", clients=facts)
    elif node.parent and declared == "null" and node.keyword in ("anyOf", "oneOf"):
        message = f"{quote(node.label)} is a union with null."
        yield Issue(node.parent.at(node.keyword), message, clients=hurt_by(Fault.NULLABLE_UNION))

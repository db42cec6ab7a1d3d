from schema_auditor.rules.clients._declare import *

_CLOSED = {"additionalProperties": False}
_MAP_HINT = "Strict modes have no maps. Take an array of closed objects that each hold a key and a value."


@form_rule(
    Fault.OBJECT_OPEN,
    id="strict-object-open",
    on=Node,
    generated=True,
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
        Case(tool(inputSchema={}), at="/inputSchema/additionalProperties", fixed=tool(inputSchema=_CLOSED)),
    ],
    good=[Case(tool({"number": param()}, _CLOSED))],
    pydantic="""class Args(BaseModel, extra="forbid"):  # On nested models too.
    number: str = Field(description="As printed on the invoice.")""",
    zod="""const Args = z.strictObject({ number: z.string().describe("As printed on the invoice.") });""",
)
def check(node: Node) -> Iterator[Issue]:
    """An object lacks the `additionalProperties: false` that strict modes need.

    Why: Anthropic's and OpenAI's strict modes refuse a request with any open object, nested ones included.

    Fix: Set `additionalProperties: false` on every object. Most clients take it; only Gemini's `parameters`
    field refuses it.
    """
    schema = node.schema
    if not _is_object(node) or node.negated or schema.get("additionalProperties") is False:
        return
    at = f"{node.pointer}/additionalProperties"
    if as_object(schema.get("additionalProperties")) or (node.parent and not schema.get("properties")):
        yield Issue(at, f"{quote(node.label)} takes any keys.", _MAP_HINT)
        return
    # Closing one part of a composed object would refuse the other parts' properties.
    is_composed = node.keyword == "allOf" or "$ref" in schema or not IN_PLACE.isdisjoint(schema)
    fix = Fix("Close the object", (patch.add(at, False),), "Undeclared arguments are refused.")
    yield Issue(at, f"{quote(node.label)} is not closed.", fix=None if is_composed else fix)


def _is_object(node: Node) -> bool:
    if "type" in node.schema:
        return "object" in node.types
    if not node.parent:
        return True  # A root can be nothing else.
    narrows_its_parent = node.keyword in IN_PLACE and _is_object(node.parent)
    return "properties" in node.schema and not narrows_its_parent

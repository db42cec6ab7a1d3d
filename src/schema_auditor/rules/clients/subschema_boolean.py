from schema_auditor.analysis.schema.index import subschemas
from schema_auditor.clients.facts import worst_each
from schema_auditor.clients.known import langchain
from schema_auditor.rules.clients._declare import *

_AT = "/inputSchema/properties"
_DESCRIBE_VALUES = ("properties", "items", "anyOf")


@client_rule(
    Fault.SUBSCHEMA_BOOLEAN,
    id="subschema-boolean",
    on=Node,
    keywords=_DESCRIBE_VALUES,
    yields_to=("schema-invalid",),
    bad=[
        Case(tool({"lines": param("array", items=True)}), at=f"{_AT}/lines/items"),
        Case(tool({"payer": param("object", properties={"note": True})}), at=f"{_AT}/payer/properties/note"),
    ],
    good=[
        Case(tool({"note": True}), why="At the top level it is `property-boolean`."),
        Case(
            tool({"payer": param("object", properties={"name": param()}, additionalProperties=False)}),
            why="There a boolean is the usual form.",
        ),
    ],
    pydantic="""class Args(BaseModel):
    lines: list[str] = Field(description="As printed on the invoice.")""",
    zod="""const Args = z.object({ lines: z.array(z.string()).describe("As printed on the invoice.") });""",
)
def check(node: Node, context: Context) -> Iterator[Issue]:
    """A nested property, an array's `items` or a branch is `true` or `false`.

    Why: That is valid, but Google's SDK cannot convert it, and Codex shows it as a string.

    Fix: Give it a typed schema. Generators write `true` for Go's `any` and Rust's `Value`.
    """
    for keyword, key, value in subschemas(node.schema):
        if isinstance(value, bool) and keyword in _DESCRIBE_VALUES and node.parent:
            part = quote(key) if keyword == "properties" else f"`{keyword}` of {quote(node.label)}"
            is_unreadable = keyword == "anyOf" or node.keyword == (
                "anyOf" if keyword == "items" else "properties"
            )
            facts = hurt_by(Fault.SUBSCHEMA_BOOLEAN, langchain.mark(node, is_unreadable))
            yield Issue(
                node.at(keyword, key),
                f"{part} has {quote(value)} in place of a schema.",
                clients=worst_each(hurt_by(Fault.TYPE_MISSING), facts),
            )

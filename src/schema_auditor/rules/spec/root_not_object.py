from schema_auditor.analysis.schema.index import SchemaIndex
from schema_auditor.rules.spec._prelude import *

_LIST_OUTPUT = {"type": "array", "items": param()}


@rule(
    id="root-not-object",
    on=Tool,
    severity=ERROR,
    basis=Basis.SPEC,
    sources=[TOOLS_PAGE],
    bad=[
        Case(tool(inputSchema={"properties": {}}), at="/inputSchema/type", fixed=tool()),
        Case(tool(inputSchema=param()), at="/inputSchema/type"),
        Case(tool(outputSchema=_LIST_OUTPUT), at="/outputSchema/type"),
    ],
    good=[
        Case(
            Catalog([tool(outputSchema=_LIST_OUTPUT)], ServerInfo(revision=MODERN)),
            why="From 2026-07-28 a result may be any JSON value.",
        )
    ],
    pydantic="""class Args(BaseModel):  # A model, not a RootModel or a union.
    numbers: list[str] = Field(description="As printed on the invoices.")""",
    zod="""// An object, not a union, an array or a refinement.
const Args = z.object({ numbers: z.array(z.string()).describe("As printed on the invoices.") });""",
)
def check(tool: Tool, context: Context) -> Iterator[Issue]:
    """The root of a schema is not `type: "object"`.

    Why: The SDK clients check this while they read the list, and then lose all of the server's tools.

    Fix: Put `"type": "object"` at the root, and make any other value a property of that object.

    Severity: A warning for a file's `outputSchema`, since its revision may be 2026-07-28, which allows it.
    """
    if tool.input and tool.input.root.schema.get("type") != "object":
        is_text = isinstance(tool.input.root.schema.get("type", ""), str)
        yield Issue(
            "/inputSchema/type",
            _message(tool.input),
            fix=_declare(tool.input.root),
            clients=hurt_by(Fault.INPUT_ROOT, "other" if is_text else "not-text"),
        )
    if tool.output and tool.output.root.schema.get("type") != "object" and not is_modern(context):
        yield Issue(
            "/outputSchema/type",
            _message(tool.output),
            severity=ERROR if context.revision else WARNING,
            fix=_declare(tool.output.root),
            clients=hurt_by(Fault.OUTPUT_ROOT),
        )


def _message(index: SchemaIndex) -> str:
    schema = index.root.schema
    found = f"the type {quote(schema['type'])}" if "type" in schema else "no type"
    return f'The root of `{index.field}` has {found}; it must be "object".'


def _declare(root: Node) -> Fix | None:
    """Only where the schema already describes an object."""
    shape = Shape([root])
    types = {name.lower() for name in shape.types}
    if types != {"object"} and (types or (root.index.field == "outputSchema" and not shape.properties)):
        return None
    return Fix("Declare the root an object", (patch.add(root.at("type"), "object"),))

from schema_auditor.rules.spec._prelude import *

_FAULTS = {"inputSchema": Fault.PROPERTY_BOOLEAN, "outputSchema": Fault.OUTPUT_PROPERTY_BOOLEAN}


@rule(
    id="property-boolean",
    on=Tool,
    severity=ERROR,
    basis=Basis.SPEC,
    sources=[TOOLS_PAGE, *sources_of(Fault.PROPERTY_BOOLEAN)],
    yields_to=("schema-invalid",),
    bad=[Case(tool({"note": True}), at="/inputSchema/properties/note", fixed=tool({"note": {}}))],
    good=[
        Case(
            tool({"note": param()}, {"additionalProperties": False}),
            why="Elsewhere a boolean schema is fine.",
        )
    ],
    pydantic="""class Args(BaseModel):
    note: str = Field(description="As printed on the invoice.")""",
    zod="""const Args = z.object({ note: z.string().describe("As printed on the invoice.") });""",
)
def check(tool: Tool, context: Context) -> Iterator[Issue]:
    """A top-level property's schema is `true` or `false`.

    Why: Before 2026-07-28 each must be an object, and clients that check this lose the whole list.

    Fix: Give the property a typed schema. Generators write `true` for Go's `any` and Rust's `Value`.

    Severity: A warning unless the server negotiated a revision before 2026-07-28.
    """
    for index in filter(None, (tool.input, tool.output)):
        for name, schema in as_object(index.root.schema.get("properties")).items():
            if isinstance(schema, bool):
                at = index.root.at("properties", name)
                is_misplaced = name == "additionalProperties"
                spelt_out = patch.replace(at, {} if schema else {"not": {}})
                yield Issue(
                    at,
                    f"The schema of {quote(name)} is {quote(schema)}, not an object.",
                    hint="Move the keyword up one level, beside `properties`." if is_misplaced else None,
                    severity=ERROR if is_before(context, MODERN) else WARNING,
                    fix=None if is_misplaced else Fix("Write the schema as an object", (spelt_out,)),
                    clients=hurt_by(_FAULTS[index.field]),
                )

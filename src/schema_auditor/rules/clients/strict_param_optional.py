from schema_auditor.rules.clients._declare import *


@form_rule(
    Fault.PARAM_OPTIONAL,
    id="strict-param-optional",
    on=Node,
    keywords=("properties",),
    generated=True,
    bad=[Case(tool({"note": param()}), at="/inputSchema/required")],
    good=[Case(tool({"note": param(["string", "null"])}, {"required": ["note"]}))],
    pydantic="""class Args(BaseModel):  # No default, so it is required.
    note: str | None = Field(description="Printed below the total, or null for none.")""",
    zod="""const Args = z.object({ note: z.string().nullable().describe("Null for none.") });""",
)
def check(node: Node) -> Iterator[Issue]:
    """A property is left out of `required`, which OpenAI's strict mode refuses.

    Why: There every property is required, and a union with null stands in for an optional one.

    Fix: Most clients prefer it as it is, so have the client send `strict: false`. For strict mode alone,
    require it and let it be null, which Gemini and Cursor have refused.
    """
    required = set(map(as_text, as_list(node.schema.get("required"))))
    optional = [name for name in as_object(node.schema["properties"]) if name not in required]
    if optional and not node.negated:
        message = f"`required` leaves out {quote_all(optional)}."
        yield Issue(f"{node.pointer}/required", message)

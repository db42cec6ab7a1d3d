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

    Why: In that mode every property is required, and an optional one is a union with null.

    Fix: Keep it optional, as most clients prefer, and have the client send `strict: false`. For strict
    mode alone, make it required and nullable; Gemini and Cursor have refused that form.
    """
    required = set(map(as_text, as_list(node.schema.get("required"))))
    optional = [name for name in as_object(node.schema["properties"]) if name not in required]
    if optional and not node.negated:
        message = f"`required` leaves out {quote_all(optional)}."
        yield Issue(f"{node.pointer}/required", message)

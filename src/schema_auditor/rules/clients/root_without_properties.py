from schema_auditor.rules.clients._declare import *


@form_rule(
    Fault.ROOT_WITHOUT_PROPERTIES,
    id="root-without-properties",
    on=Tool,
    bad=[Case(tool(inputSchema={"type": "object"}), at="/inputSchema/properties", fixed=tool())],
    good=[Case(tool())],
    pydantic="class Args(BaseModel):  # An empty model has empty properties.\n    pass",
    zod="const Args = z.object({});",
)
def check(tool: Tool) -> Iterator[Issue]:
    """The input schema has no `properties`.

    Why: MCP allows that for a tool with no arguments, but OpenAI refuses the request.

    Fix: Add `"properties": {}`. Gemini once refused that instead, but it is the form that most clients take.
    """
    schema = tool.input.root.schema if tool.input else {}
    if schema.get("type") == "object" and schema.keys().isdisjoint(("properties", *COMBINATORS)):
        at = "/inputSchema/properties"
        fix = Fix("Add empty properties", (patch.add(at, {}),))
        yield Issue(at, "The input schema has no `properties`.", fix=fix)

from schema_auditor.analysis.schema.dialects import has_needless_label
from schema_auditor.rules.prelude import *

_DRAFT_7 = "http://json-schema.org/draft-07/schema#"


@rule(
    id="dialect-label-needless",
    on=Tool,
    severity=INFO,
    basis=Basis.LOGIC,
    sources=[MCP_TOOLS, TOOL_USE],
    yields_to=("dialect-label-refused",),
    generated=True,
    bad=[
        Case(
            tool({"code": param()}, {"$schema": _DRAFT_7}),
            at="/inputSchema/$schema",
            fixed=tool({"code": param()}),
        )
    ],
    good=[
        Case(
            tool({"a": param(), "b": param()}, {"$schema": _DRAFT_7, "dependencies": {"a": ["b"]}}),
            why="2020-12 would ignore `dependencies`.",
        )
    ],
    pydantic="class Args(BaseModel):  # Pydantic writes no label.\n    code: str",
    zod="const Args = z.object({ code: z.string() }).meta({ $schema: undefined });",
)
def check(tool: Tool, context: Context) -> Iterator[Issue]:
    """The `$schema` label changes nothing.

    Why: MCP reads a schema without one as 2020-12, so the label only costs tokens, in every tool.

    Fix: Leave `$schema` out of the input schema.
    """
    if tool.input and tool.input.dialect and has_needless_label(tool.input):
        place = tool.input.root.at("$schema")
        yield Issue(
            place,
            "The schema means the same without `$schema`.",
            fix=Fix("Remove $schema", (patch.remove(place),)),
        )

from schema_auditor.analysis.schema.metaschema import Draft, draft_of, faults_of
from schema_auditor.rules.clients._declare import *
from schema_auditor.rules.schema_faults import clients_hurt, describe
from schema_auditor.rules.schema_repairs import repair


@client_rule(
    Fault.INVALID_2020,
    id="syntax-outdated",
    on=Tool,
    bad=[
        Case(
            tool({"span": param("array", items=[param(), param()], maxItems=2)}, DRAFT_7),
            at="/inputSchema/properties/span/items",
            fixed=tool({"span": param("array", items=param(), maxItems=2)}, DRAFT_7),
        ),
        Case(
            tool(
                {"total": param("number", minimum=0, exclusiveMinimum=True)},
                {"$schema": "http://json-schema.org/draft-04/schema#"},
            ),
            at="/inputSchema/properties/total/exclusiveMinimum",
        ),
    ],
    good=[Case(tool({"number": param()}, DRAFT_7), why="The label alone is not refused.")],
    pydantic="""class Args(BaseModel):
    span: list[int] = Field(min_length=2, max_length=2, description="The first and last year.")""",
    zod="""// Not z.tuple(), which becomes a list of schemas in draft-07.
const Args = z.object({ span: z.array(z.int()).length(2).describe("The first and last year.") });""",
)
def check(tool: Tool, context: Context) -> Iterator[Issue]:
    """A form is valid in the declared dialect, but not in 2020-12.

    Why: The Anthropic API checks every schema as 2020-12, whatever its `$schema` says.

    Fix: Have the generator target 2020-12, or write the keyword in a form that both dialects take.
    """
    if not tool.input or draft_of(tool.input) is Draft.V2020:
        return
    draft = draft_of(tool.input)
    for pointer, fault in faults_of(tool, "inputSchema", Draft.V2020).items():
        if pointer not in faults_of(tool, "inputSchema", draft):
            message, hint = describe(fault)
            # In draft-04 the newer form would be invalid in its turn.
            fix = repair(fault) if draft > Draft.V4 else None
            yield Issue(
                pointer, f"As 2020-12 reads it, {message}", hint, fix=fix, clients=clients_hurt(tool, fault)
            )

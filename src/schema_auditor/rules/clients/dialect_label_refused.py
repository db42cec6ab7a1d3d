from schema_auditor.analysis.schema.index import SchemaIndex
from schema_auditor.analysis.schema.metaschema import dialect_name
from schema_auditor.clients.facts import ClientFacts
from schema_auditor.rules.clients._declare import *


@client_rule(
    Fault.INPUT_DIALECT,
    Fault.OUTPUT_DIALECT,
    id="dialect-label-refused",
    on=Tool,
    generated=True,
    bad=[
        Case(
            tool(outputSchema={"type": "object"} | DRAFT_7),
            at="/outputSchema/$schema",
            fixed=tool(outputSchema={"type": "object"}),
        ),
        Case(tool({}, DRAFT_7), at="/inputSchema/$schema", fixed=tool()),
    ],
    good=[Case(tool(outputSchema={"type": "object"}), why="Every client takes a schema with no label.")],
    pydantic="class Args(BaseModel):  # Pydantic writes no label.\n    number: str",
    zod="const Args = z.object({ number: z.string() }).meta({ $schema: undefined });",
)
def check(tool: Tool, context: Context) -> Iterator[Issue]:
    """A client refuses the schema's `$schema` label.

    Why: Clients conflict: some have refused draft-07, some 2020-12, and Gemini's `parameters` any label.

    Fix: Leave `$schema` out, which every client takes. The TypeScript SDK 1 adds it to each schema that
    it makes from Zod.
    """
    for index in filter(None, (tool.input, tool.output)):
        if index.dialect and (facts := _facts(index)):
            at = index.root.at("$schema")
            dialect = dialect_name(index).replace("unknown", "an unknown dialect")
            fix = Fix("Remove $schema", (patch.remove(at),))
            yield Issue(at, f"`{index.field}` declares {dialect}.", fix=fix, clients=facts)


def _facts(index: SchemaIndex) -> ClientFacts:
    if index.field == "outputSchema":
        return hurt_by(Fault.OUTPUT_DIALECT, dialect_name(index))
    return hurt_by(Fault.KEYWORD, "$schema") + hurt_by(Fault.INPUT_DIALECT, dialect_name(index))

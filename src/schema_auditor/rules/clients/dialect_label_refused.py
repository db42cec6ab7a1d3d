from collections.abc import Iterator

from schema_auditor.analysis.client_facts import Facts, hurt_by, sources_of
from schema_auditor.analysis.index import SchemaIndex
from schema_auditor.analysis.metaschema import dialect_name
from schema_auditor.analysis.views import Server, Tool
from schema_auditor.model.finding import Fix, Issue
from schema_auditor.model.options import Context
from schema_auditor.model.rule import Basis, Case
from schema_auditor.model.severity import ERROR
from schema_auditor.rules import patch
from schema_auditor.rules.cases import tool
from schema_auditor.rules.declare import rule
from schema_auditor.rules.habits import Spot, habits

_DRAFT_7 = {"$schema": "http://json-schema.org/draft-07/schema#"}


@rule(
    id="dialect-label-refused",
    on=Server,
    severity=ERROR,
    basis=Basis.CLIENT_LIMIT,
    sources=sources_of("input-dialect", "output-dialect"),
    bad=[
        Case(
            tool(outputSchema={"type": "object"} | _DRAFT_7),
            at="/outputSchema/$schema",
            fixed=tool(outputSchema={"type": "object"}),
        ),
        Case(
            [tool({}, _DRAFT_7, name=f"get_invoice_{year}") for year in range(2023, 2027)],
            at="/inputSchema/$schema",
        ),
    ],
    good=[Case(tool(outputSchema={"type": "object"}), why="Every client takes a schema with no label.")],
    pydantic="class Args(BaseModel):  # Pydantic writes no label.\n    number: str",
    zod="const Args = z.object({ number: z.string() }).meta({ $schema: undefined });",
)
def check(server: Server, context: Context) -> Iterator[Issue]:
    """A client refuses the schema's `$schema` label.

    Why: Clients conflict: some have refused draft-07, some 2020-12, and Gemini's `parameters` any label.

    Fix: Leave `$schema` out, which every client takes. The TypeScript SDK 1 adds it to each schema that
    it makes from Zod.
    """
    return habits(server, _labels, _explain)


def _labels(tool: Tool) -> Iterator[Spot[SchemaIndex]]:
    for index in filter(None, (tool.input, tool.output)):
        if index.dialect and _facts(index):
            yield Spot(f"{index.field} {dialect_name(index)}", index.root.at("$schema"), index)


def _facts(index: SchemaIndex) -> Facts:
    if index.field == "outputSchema":
        return hurt_by("output-dialect", dialect_name(index))
    return hurt_by("keyword", "$schema") + hurt_by("input-dialect", dialect_name(index))


def _explain(spot: Spot[SchemaIndex]) -> Issue:
    index = spot.subject
    dialect = dialect_name(index).replace("unknown", "an unknown dialect")
    fix = Fix("Remove $schema", (patch.remove(spot.pointer),))
    return Issue(spot.pointer, f"`{index.field}` declares {dialect}.", fix=fix, clients=_facts(index))

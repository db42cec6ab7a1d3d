from schema_auditor.analysis.schema.index import REFERENCES
from schema_auditor.rules.spec._prelude import *

_DEFINED = {"$defs": {"Payer": param()}}
_FAULTS = {"inputSchema": Fault.INPUT_REF_UNRESOLVED, "outputSchema": Fault.OUTPUT_REF_UNRESOLVED}


@rule(
    id="ref-unresolved",
    on=Node,
    keywords=REFERENCES,
    outputs=True,
    severity=ERROR,
    basis=Basis.SPEC,
    sources=[f"{SPEC}/basic"],
    bad=[
        Case(
            tool({"payer": {"$ref": "#/definitions/Payer"}}, _DEFINED),
            at="/inputSchema/properties/payer/$ref",
            fixed=tool({"payer": {"$ref": "#/$defs/Payer"}}, _DEFINED),
        ),
        Case(
            tool({"payer": {"$ref": "https://example.com/payer.json"}}),
            at="/inputSchema/properties/payer/$ref",
        ),
    ],
    good=[
        Case(
            tool({"payer": param(), "payee": {"$ref": "#/properties/payer"}}),
            why="Any subschema may be a target.",
        )
    ],
    pydantic="""class Payer(BaseModel):
    name: str = Field(description="As printed on the invoice.")

class Args(BaseModel):  # Publish the whole of model_json_schema(), with its $defs.
    payer: Payer = Field(description="Who pays the invoice.")""",
    zod="""const Payer = z.object({ name: z.string().describe("As printed on the invoice.") });
const Args = z.object({ payer: Payer.describe("Who pays the invoice.") });""",
)
def check(node: Node, context: Context) -> Iterator[Issue]:
    """A reference does not lead to a schema inside the same schema.

    Why: Each tool's schema stands alone and clients fetch nothing, so nobody learns what the value must be.

    Fix: Put the definition under `$defs` at the root of this schema, or write it in place of the reference.
    """
    index = node.index
    for keyword in REFERENCES:
        reference = node.schema.get(keyword)
        if not isinstance(reference, str) or (keyword == "$ref" and node.target):
            continue
        pointer = index.resolve(node, reference)
        if pointer and isinstance(lookup({index.field: index.root.schema}, pointer), dict | bool):
            continue
        where = "to no schema" if reference.startswith("#") else "outside the schema"
        yield Issue(
            node.at(keyword),
            f"The reference {quote(reference)} leads {where}.",
            fix=_redirect(node, keyword, reference.rpartition("/")[2]),
            clients=hurt_by(_FAULTS[index.field]),
        )


def _redirect(node: Node, keyword: str, name: str) -> Fix | None:
    """To a definition of that name in an enclosing schema, as when one schema was nested in another."""
    index = node.index
    places = (join(around.pointer, table, name) for around in node.lineage() for table in DEFINITIONS)
    found = next((place for place in places if place in index.by_pointer), None)
    reference = "#" + (found or "").removeprefix(index.root.pointer)
    if not found or index.resolve(node, reference) != found:
        return None
    operation = patch.replace(node.at(keyword), reference)
    return Fix("Point the reference at its definition", (operation,), "The definition now applies.")

from schema_auditor.analysis.schema.cycles import endless_references
from schema_auditor.analysis.schema.index import REFERENCES
from schema_auditor.rules.prelude import *

_PAYER = {"$ref": "#/$defs/Payer"}


@rule(
    id="ref-cycle",
    on=Tool,
    severity=ERROR,
    basis=Basis.SPEC,
    sources=["https://json-schema.org/draft/2020-12/json-schema-core#section-9.4.1"],
    bad=[
        Case(
            tool({"payer": _PAYER}, {"$defs": {"Payer": {"allOf": [_PAYER]}}}),
            at="/inputSchema/$defs/Payer/allOf/0/$ref",
        )
    ],
    good=[
        Case(
            tool({"payer": _PAYER}, {"$defs": {"Payer": param("object", properties={"parent": _PAYER})}}),
            why="Each turn steps into a property, so validation ends.",
        )
    ],
)
def check(tool: Tool, context: Context) -> Iterator[Issue]:
    """A reference leads back to itself without passing through a property or an item.

    Why: A validator that follows it never ends, or overflows its stack.

    Fix: Point the reference at the definition that was meant, or write that definition out.
    """
    for index in filter(None, (tool.input, tool.output)):
        for node in endless_references(index):
            keyword = next(key for key in REFERENCES if key in node.schema)
            yield Issue(
                node.at(keyword), f"The reference {quote(node.schema[keyword])} leads back to itself."
            )

from schema_auditor.rules.clients._declare import *


@form_rule(
    Fault.OUTPUT_UNCOMPILABLE,
    id="nullable-without-type",
    on=Node,
    keywords=("nullable",),
    outputs=True,
    bad=[Case(returning(note={"nullable": True}), at="/outputSchema/properties/note/nullable")],
    good=[Case(returning(note=param(nullable=True)))],
)
def check(node: Node) -> Iterator[Issue]:
    """An output schema has `nullable` with no `type` beside it.

    Why: Ajv, which the TypeScript SDK compiles output schemas with, throws on that.

    Fix: Replace `nullable` with an `anyOf` that has a `{"type": "null"}` branch.
    """
    if node.index.field == "outputSchema" and "type" not in node.schema:
        message = f"{quote(node.label)} has `nullable` but no `type`."
        yield Issue(node.at("nullable"), message)

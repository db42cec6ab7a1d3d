from schema_auditor.rules.clients._declare import *


@form_rule(
    Fault.OUTPUT_UNCOMPILABLE,
    id="output-id-keyword",
    on=Node,
    keywords=("id",),
    outputs=True,
    bad=[Case(returning(note=param(id="Note"), id=param()), at="/outputSchema/properties/note/id")],
    good=[Case(returning(note=param(), id=param()), why="A property may be named `id`.")],
)
def check(node: Node) -> Iterator[Issue]:
    """An output schema has the keyword `id` of draft 4.

    Why: Ajv, which the TypeScript SDK compiles output schemas with, throws on it.

    Fix: Remove the keyword. If it was meant as a field, move it into `properties`.
    """
    is_compiled = node in node.index.reachable and all(
        one.keyword != "contentSchema" for one in node.lineage()
    )
    if node.index.field == "outputSchema" and is_compiled:
        yield Issue(node.at("id"), f"{quote(node.label)} has the keyword `id`.")

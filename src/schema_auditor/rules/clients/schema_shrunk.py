from schema_auditor.clients.facts import most_for
from schema_auditor.clients.known import codex
from schema_auditor.model.json_value import common_ancestor
from schema_auditor.rules.clients._declare import *


@client_rule(
    Fault.SCHEMA_BYTES,
    id="schema-shrunk",
    on=Tool,
    bad=[
        Case(
            tool({"terms": param(description="Net 30 days. " * 400)}),
            at="/inputSchema/properties/terms/description",
        )
    ],
    good=[
        Case(
            tool({"terms": param(examples=["Net 30 days. " * 400])}),
            why="Codex removes examples before it measures.",
        )
    ],
)
def check(tool: Tool, context: Context) -> Iterator[Issue]:
    """The input schema is so large that Codex removes parts of it.

    Why: Past 5,000 bytes it removes every description, then definitions, nested schemas and unions.

    Fix: Split the tool, or move long explanations into the tool's description, which is kept.
    `preview --client codex` shows what is left.
    """
    lost = codex.lost_to_size(tool.input) if tool.input else []
    if lost:
        kinds = ", ".join(
            f"{what}: {number:,}" for what, number in Counter(loss.what for loss in lost).items()
        )
        yield Issue(
            common_ancestor(loss.pointer for loss in lost),
            f"The schema is too large to be shown whole ({kinds}).",
            clients=hurt_by(Fault.SCHEMA_BYTES, most_for(codex.CLIENT.id, Fault.SCHEMA_BYTES) + 1),
            related=tuple(loss.pointer for loss in lost[:-11:-1]),
        )

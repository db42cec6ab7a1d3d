from schema_auditor.analysis.schema.cycles import recursive_references
from schema_auditor.rules.clients._declare import *

_RULE = {"$ref": "#/$defs/Rule"}


@form_rule(
    Fault.RECURSION,
    id="schema-recursive",
    on=Tool,
    yields_to=("ref-cycle",),
    bad=[
        Case(
            tool({"rule": _RULE}, {"$defs": {"Rule": param("object", properties={"unless": _RULE})}}),
            at="/inputSchema/$defs/Rule/properties/unless",
        )
    ],
    good=[
        Case(
            tool({"rule": _RULE, "unless": _RULE}, {"$defs": {"Rule": param()}}),
            why="Sharing is not recursion.",
        )
    ],
)
def check(tool: Tool) -> Iterator[Issue]:
    """The input schema contains itself.

    Why: Anthropic's strict mode refuses recursion, and Gemini has failed on it with no explanation.

    Fix: Unroll it to the depth that callers need, or take a flat list whose entries name their parent.
    """
    for node in recursive_references(tool.input) if tool.input else []:
        yield Issue(node.pointer, f"{quote(node.label)} refers back to a schema that holds it.")

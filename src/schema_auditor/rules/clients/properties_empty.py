from schema_auditor.rules.clients._declare import *


@form_rule(
    Fault.PROPERTIES_EMPTY,
    id="properties-empty",
    on=Node,
    keywords=("properties",),
    generated=True,
    bad=[Case(tool(), at="/inputSchema/properties")],
    good=[Case(tool({"number": param()}))],
)
def check(node: Node) -> Iterator[Issue]:
    """An object's `properties` is empty.

    Why: Gemini's `parameters` field refused that in March 2025, by one report.

    Fix: Keep it, since OpenAI needs it. If Gemini refuses it, have the client send `parametersJsonSchema`.
    """
    if node.schema["properties"] == {}:
        yield Issue(node.at("properties"), "`properties` is empty.")

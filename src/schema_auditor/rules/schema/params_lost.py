from schema_auditor.rules.prelude import *

_NEED_AN_ARGUMENT = ("lookup", "search")
_SPEAKS_OF_ONE = r"\b(?:the|an?) (?:given|provided)\b|\bthe \w+ (?:given|provided)\b|\b(?:pass|set|use) \w+="
_LISTS = tool(name="list_invoices", description="Lists invoices, newest first.")


@rule(
    id="params-lost",
    on=Server,
    severity=WARNING,
    basis=Basis.LOGIC,
    sources=[MCP_TOOLS],
    weight=4,
    bad=[
        Case(
            [_LISTS, tool(name="search_invoices", description="Finds bills.")], at="/inputSchema/properties"
        ),
        Case([_LISTS, tool(description="Gets the given invoice.")], at="/inputSchema/properties"),
    ],
    good=[
        Case([_LISTS, tool(name="get_total", description="Gets the sum owed.")], why="Neither needs one."),
        Case([_LISTS, tool({"query": param()}, name="search_invoices")]),
    ],
)
def check(server: Server, context: Context) -> Iterator[Issue]:
    """No tool has a parameter, though some need one.

    Why: The schemas were lost on the way to the wire, so a model has to guess every argument.

    Fix: Compare the source with what `dump` shows. Give the SDK a plain object schema, and not a union, a
    refinement, or one from another version of the schema library than it expects.
    """
    if len(server.tools) < 2 or any(each.params or each.input is None for each in server.tools):
        return
    if needy := [each.name for each in server.tools if _needs_an_argument(each)]:
        message = f"No tool has a parameter, though these need one: {quote_all(needy)}."
        yield Issue("/inputSchema/properties", message, confidence="medium")


def _needs_an_argument(subject: Tool) -> bool:
    return name_action(subject).verb in _NEED_AN_ARGUMENT or tool_says(subject, _SPEAKS_OF_ONE)

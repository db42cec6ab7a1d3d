from schema_auditor.rules.clients._declare import *

_AMOUNTS = {
    Fault.TOOL_COUNT: ("tools", "Let users turn on only the groups of tools that they need."),
    Fault.REQUEST_OPTIONAL_PARAMS: ("optional parameters", "Mark only the tools that need it as strict."),
    Fault.REQUEST_UNION_PARAMS: ("parameters with a union", "Mark only the tools that need it as strict."),
}


@client_rule(
    *_AMOUNTS,
    id="request-too-large",
    on=Server,
    bad=[
        Case([tool(name=f"get_invoice_{number}") for number in range(21)], at=""),
        Case(tool({f"note_{number}": param() for number in range(25)}), at=""),
    ],
    good=[Case(tool({"note": param()}))],
)
def check(server: Server, context: Context) -> Iterator[Issue]:
    """The server's tools together are more than a client takes in one request.

    Why: Some clients cap the number of tools, and Anthropic's strict mode caps optional and union parameters.

    Fix: Let users turn on only the groups of tools that they need.

    Limits: The user's other servers count towards the same caps.
    """
    counts = [_counts(listed) for listed in server.tools]
    for position, (fault, (what, hint)) in enumerate(_AMOUNTS.items()):
        amount = sum(own[position] for own in counts)
        if facts := hurt_by(fault, amount):
            yield Issue("", f"The server has {amount:,} {what}.", hint, clients=facts, key=key_of(fault))


@derived
def _counts(tool: Tool) -> tuple[int, int, int]:
    """In the order of `_AMOUNTS`."""
    schemas = [found.node.schema for found in tool.params]
    unions = sum("anyOf" in schema or isinstance(schema.get("type"), list) for schema in schemas)
    return 1, sum(not found.required for found in tool.params), unions

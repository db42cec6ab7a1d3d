from dataclasses import replace

from schema_auditor.rules.clients._declare import *

_LONG = "Amounts are in euro cents. " * 160


@client_rule(
    Fault.DESCRIPTION_LENGTH,
    Fault.PARAM_DESCRIPTION_LENGTH,
    id="text-too-long",
    on=Server,
    bad=[
        Case(tool(description=_LONG), at="/description"),
        Case(tool({"total": param(description=_LONG)}), at="/inputSchema/properties/total/description"),
        Case(Catalog([tool()], ServerInfo(instructions=_LONG)), at=""),
    ],
    good=[Case(tool())],
)
def check(server: Server, context: Context) -> Iterator[Issue]:
    """A description, or the server's instructions, are longer than a client shows.

    Why: The client cuts off the end without notice, and the model makes up what it cannot read.

    Fix: Put warnings and limits first, and move reference material to a resource or a tool that looks it up.
    """
    length = len(server.catalog.server.instructions or "")
    if facts := hurt_by(Fault.INSTRUCTIONS_LENGTH, length):
        yield Issue("", f"The server's instructions have {length:,} characters.", clients=facts)
    for index, listed in enumerate(server.tools):
        yield from (replace(issue, index=index) for issue in _long_descriptions(listed))


@derived
def _long_descriptions(tool: Tool) -> list[Issue]:
    lengths = [(Fault.DESCRIPTION_LENGTH, "", len(tool.description))]
    lengths += (
        (Fault.PARAM_DESCRIPTION_LENGTH, node.pointer, len(as_text(node.schema.get("description"))))
        for node in tool.input_nodes
    )
    return [
        Issue(f"{owner}/description", f"The description has {length:,} characters.", clients=facts)
        for fault, owner, length in lengths
        if (facts := hurt_by(fault, length))
    ]

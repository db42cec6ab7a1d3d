from schema_auditor.rules.clients._declare import *


@client_rule(
    Fault.NESTED_MAX_LENGTH,
    id="max-length-too-large",
    on=Node,
    keywords=("maxLength",),
    bad=[
        Case(
            tool({"notes": param("array", items=param(maxLength=10_000))}),
            at="/inputSchema/properties/notes/items/maxLength",
        )
    ],
    good=[Case(tool({"note": param(maxLength=10_000)}), why="A top-level string needs no grammar.")],
)
def check(node: Node, context: Context) -> Iterator[Issue]:
    """A nested string has a `maxLength` that a client cannot turn into a grammar.

    Why: llama.cpp writes a rule for each character that may follow, and gives up at 2,000.

    Fix: State the limit in the description, and keep enforcing it in the handler.
    """
    length = node.schema["maxLength"]
    is_nested = node.keyword != "properties" or node.parent is not node.index.root
    if is_nested and isinstance(length, int) and (facts := hurt_by(Fault.NESTED_MAX_LENGTH, length)):
        yield Issue(
            node.at("maxLength"), f"{quote(node.label)} has a `maxLength` of {length:,}.", clients=facts
        )

from schema_auditor.clients.names import odd_characters, spelling_facts
from schema_auditor.rules.clients._declare import *
from schema_auditor.rules.spec.name_invalid import rename


@client_rule(
    Fault.NAME_CHARACTER,
    Fault.NAME_START,
    Fault.NAME_RESERVED,
    id="name-unportable",
    on=Tool,
    yields_to=("name-invalid",),
    bad=[
        Case(tool(name="billing.get_invoice"), at="/name", fixed=tool(name="billing_get_invoice")),
        Case(tool(name="2026_get_invoice"), at="/name"),
        Case(tool(name="write_file"), at="/name"),
    ],
    good=[Case(tool(name="billing_getInvoice2"))],
    pydantic='''@server.tool(name="billing_get_invoice")
def get_invoice() -> str:
    """Gets the latest invoice."""''',
    zod="""server.registerTool("billing_get_invoice", {}, () => ({ content: [] }));""",
)
def check(tool: Tool, context: Context) -> Iterator[Issue]:
    """MCP allows the name, but a client refuses or rewrites it.

    Why: MCP allows a dot, but the Anthropic and OpenAI APIs refuse a whole request over one.

    Fix: Start with a letter, and use only letters, digits and `_`.
    """
    name = tool.name
    is_valid = set(odd_characters(name)) <= {"-", "."}
    if is_valid and (facts := spelling_facts(name, Fault.NAME_CHARACTER, Fault.NAME_START)):
        yield Issue("/name", f"The name {_fault(name)}.", fix=rename(name), clients=facts)
    if facts := hurt_by(Fault.NAME_RESERVED, name):
        hint = "Add a word that says what it works on."
        yield Issue("/name", "A client has a tool of its own by this name.", hint, clients=facts)


def _fault(name: str) -> str:
    if "." in name:
        return "has a dot"
    return f"starts with {quote(name[0])}" if name[0] in "-0123456789" else "has a hyphen"

from schema_auditor.clients.facts import worst_each
from schema_auditor.clients.names import length_facts, odd_characters, portable, spelling_facts
from schema_auditor.rules.spec._prelude import *

LONGEST_VALID = 128


@rule(
    id="name-invalid",
    on=Tool,
    severity=WARNING,
    basis=Basis.SPEC,
    sources=[TOOLS_PAGE],
    bad=[
        Case(tool(name="get invoice"), at="/name", fixed=tool()),
        Case(tool(name="請求書を取得"), at="/name"),
        Case(tool(name="get_" + "x" * LONGEST_VALID), at="/name"),
        Case(tool(name=""), at="/name"),
    ],
    good=[Case(tool(name="billing.get-invoice_2"), why="Dots, hyphens and digits are allowed.")],
    pydantic='''@server.tool(name="get_invoice", title="Get invoice")
def get_invoice() -> str:
    """Gets the latest invoice."""''',
    zod="""server.registerTool("get_invoice", { title: "Get invoice" }, () => ({ content: [] }));""",
)
def check(tool: Tool, context: Context) -> Iterator[Issue]:
    """A name is not 1 to 128 ASCII letters, digits, `_`, `-` and `.`.

    Why: The specification asks for this, and model APIs refuse a whole request over one such name.

    Fix: Use at most 64 ASCII letters, digits and `_`, and put the name for people in `title`.

    Severity: An error for an empty name, and info on a revision before 2025-11-25, which has no such rule.
    """
    severity = INFO if is_before(context, WITH_NAMES_AND_DIALECT) else None
    name = tool.name
    if tool.fields.get("name") == "":
        facts = worst_each(hurt_by(Fault.NAME_CHARACTER, ""), hurt_by(Fault.NAME_EMPTY))
        yield Issue("/name", "The name is empty.", severity=ERROR, clients=facts)
    if odd := [character for character in odd_characters(name) if character not in "-."]:
        yield Issue(
            "/name",
            f"The name has characters that are not allowed: {quote_all(odd)}.",
            severity=severity,
            fix=rename(name),
            clients=spelling_facts(name, Fault.NAME_CHARACTER, Fault.NAME_START),
        )
    if len(name) > LONGEST_VALID:
        facts = length_facts(name, context.server_name, is_guess=True)
        yield Issue(
            "/name",
            f"The name has {len(name):,} characters; the limit is {LONGEST_VALID}.",
            severity=severity,
            clients=facts,
            key="length",
        )


def rename(name: str) -> Fix | None:
    fixed = portable(name)
    if fixed is None:
        return None
    return Fix(
        f"Rename to {quote(fixed)}", (patch.replace("/name", fixed),), "Callers must use the new name."
    )

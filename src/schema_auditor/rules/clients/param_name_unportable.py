from functools import lru_cache

from schema_auditor.clients.facts import ClientFacts, worst_each
from schema_auditor.clients.names import odd_characters, portable, spelling_facts
from schema_auditor.rules.clients._declare import *


@client_rule(
    Fault.PARAM_CHARACTER,
    Fault.PARAM_NAME,
    id="param-name-unportable",
    on=Tool,
    bad=[
        Case(
            tool({"filter[state]": param()}, {"required": ["filter[state]"]}),
            at="/inputSchema/properties/filter[state]",
            fixed=tool({"filter_state": param()}, {"required": ["filter_state"]}),
        ),
        Case(tool({"wait_for_previous": param("boolean")}), at="/inputSchema/properties/wait_for_previous"),
    ],
    good=[
        Case(
            tool({"query": param("object", properties={"$top": param()})}), why="Nested keys are not checked."
        )
    ],
    pydantic="""class Args(BaseModel):  # Map it to the upstream name in the handler, not with an alias.
    filter_state: str = Field(description="The state to match.")""",
    zod="""const Args = z.object({ filter_state: z.string().describe("The state to match.") });""",
)
def check(tool: Tool, context: Context) -> Iterator[Issue]:
    """A top-level parameter has a name that a client refuses or reserves.

    Why: A name from a query string, such as `ids[]` or `$top`, makes the Anthropic API refuse every request.

    Fix: Rename it to at most 64 letters, digits and `_`, and map it to the upstream name in the handler.
    """
    if not tool.input:
        return
    root = tool.input.root
    for name, schema in as_object(root.schema.get("properties")).items():
        if (facts := _facts(name)) and isinstance(schema, dict | bool):
            message = f"The parameter name {quote(name)} {_fault(name)}."
            yield Issue(root.at("properties", name), message, fix=_rename(root, name), clients=facts)


@lru_cache(maxsize=4096)
def _facts(name: str) -> ClientFacts:
    if not name:
        return hurt_by(Fault.PARAM_EMPTY)
    return worst_each(
        spelling_facts(name, Fault.PARAM_CHARACTER, Fault.PARAM_START),
        hurt_by(Fault.PARAM_LENGTH, len(name)),
        hurt_by(Fault.PARAM_NAME, name),
    )


def _fault(name: str) -> str:
    if odd := odd_characters(name):
        return f"has {quote_all(odd)}"
    if hurt_by(Fault.PARAM_NAME, name):
        return "is reserved"
    return "starts with a digit" if name[:1].isdigit() else f"has {len(name):,} characters"


def _rename(root: Node, name: str) -> Fix | None:
    """Not where a reference or a condition may mention the name too."""
    portable_name = portable(name)
    is_referred_to = root.index.by_pointer.get(root.at("properties", name)) in root.index.referred_into
    is_tangled = is_referred_to or not IN_PLACE.isdisjoint(root.schema)
    if not portable_name or _facts(portable_name) or portable_name in root.schema["properties"] or is_tangled:
        return None
    operations = [patch.move(root.at("properties", name), root.at("properties", portable_name))]
    if name in (required := as_list(root.schema.get("required"))):
        operations.append(patch.replace(root.at("required", required.index(name)), portable_name))
    return Fix(
        f"Rename to {quote(portable_name)}",
        tuple(operations),
        "Callers and the handler must use the new name.",
    )

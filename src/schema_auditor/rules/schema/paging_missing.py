from schema_auditor.analysis.text.roles import leads_to_more
from schema_auditor.rules.prelude import *
from schema_auditor.rules.schema._listings import is_listing, names_records

_ROOMY = 100
_LIMIT = {"limit": param("integer", default=20)}


@rule(
    id="paging-missing",
    on=Tool,
    severity=WARNING,
    basis=Basis.VENDOR_ADVICE,
    sources=[ANTHROPIC],
    bad=[Case(tool(_LIMIT, name="list_shipments"), at="/inputSchema/properties/limit")],
    good=[
        Case(tool({**_LIMIT, "cursor": param()}, name="list_shipments")),
        Case(tool({**_LIMIT, "end_date": param()}, name="list_shipments"), why="The window can be moved."),
        Case(tool(_LIMIT, name="search_shipments"), why="The best matches come first."),
        Case(tool(_LIMIT, name="list_recent_shipments"), why="It promises only the first few."),
    ],
    pydantic="class Args(BaseModel):\n    limit: int = 20\n    cursor: str | None = None",
    zod="const Args = z.object({ limit: z.int().default(20), cursor: z.string().optional() });",
)
def check(tool: Tool, context: Context) -> Iterator[Issue]:
    """A listing has a limit, but no way to the rest.

    Why: The model takes the first page for the whole list, and cannot reach what lies past the largest limit.

    Fix: Add a cursor or an offset, and say in the result when there is more.

    Limits: It warns of what runs into the thousands, such as messages or orders. Any other is a doubt, as
    the largest limit may hold them all. So is one with a default of 100 or more.
    """
    if not is_listing(tool) or any(leads_to_more(found.name) for found in tool.params):
        return
    for found in [found for found in tool.params if is_limit(found.name)][:1]:
        text = " ".join((*name_parts(tool), claims_about(found, tool).text))
        if not (tool_says(tool, "<MORE_RESULTS>") or lexicon.search("<MORE_RESULTS>", text)):
            message = f"{quote(found.path)} cuts the list, and nothing leads to the rest."
            default = found.get("default")
            is_sure = names_records(tool) and not (is_number(default) and default >= _ROOMY)
            yield Issue(found.pointer, message, confidence="medium" if is_sure else "low")

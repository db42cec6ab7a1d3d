from collections.abc import Iterator

from schema_auditor.analysis.client_facts import hurt_by, sources_of
from schema_auditor.analysis.views import Server, Tool
from schema_auditor.model.finding import Issue
from schema_auditor.model.options import Context
from schema_auditor.model.rule import Basis, Case
from schema_auditor.model.severity import ERROR
from schema_auditor.rules.cases import tool
from schema_auditor.rules.declare import rule
from schema_auditor.rules.habits import Spot, habits

_TITLED = {"title": "Get invoice", "openWorldHint": False}


@rule(
    id="directory-field-missing",
    on=Server,
    severity=ERROR,
    basis=Basis.CLIENT_LIMIT,
    sources=sources_of("listing-field"),
    bad=[
        Case(tool(), at="/annotations/title"),
        Case(tool(annotations=_TITLED | {"readOnlyHint": False}), at="/annotations/destructiveHint"),
    ],
    good=[
        Case(tool(annotations=_TITLED | {"readOnlyHint": True}), why="A reader needs no `destructiveHint`.")
    ],
    pydantic='''@server.tool(
    annotations=ToolAnnotations(title="Get invoice", read_only_hint=True, open_world_hint=False)
)
def get_invoice() -> str:
    """Gets the latest invoice."""''',
    zod="""server.registerTool("get_invoice", {
  description: "Gets the latest invoice.",
  annotations: { title: "Get invoice", readOnlyHint: true, openWorldHint: false },
}, () => ({ content: [] }));""",
)
def check(server: Server, context: Context) -> Iterator[Issue]:
    """A tool lacks a field that Claude's connector directory asks for.

    Why: Its policy demands a description, a title, and hints that say whether the tool writes or destroys.

    Fix: Read the handler, then set the field in `annotations`, or write the description.
    """
    return habits(server, _missing, _explain)


def _missing(tool: Tool) -> Iterator[Spot[None]]:
    present = {
        "/description": bool(tool.description.strip()),
        "/annotations/title": bool(tool.annotations.get("title") or tool.fields.get("title")),
        "/annotations/readOnlyHint": tool.hint("readOnlyHint") is not None
        or tool.hint("destructiveHint") is True,
        "/annotations/destructiveHint": tool.hint("destructiveHint") is not None
        or tool.hint("readOnlyHint") is not False,
        "/annotations/openWorldHint": tool.hint("openWorldHint") is not None,
    }
    return (
        Spot(at.rpartition("/")[2], at, None)
        for at, is_there in present.items()
        if tool.fields and not is_there
    )


def _explain(spot: Spot[None]) -> Issue:
    return Issue(spot.pointer, f"`{spot.kind}` is missing.", clients=hurt_by("listing-field", spot.kind))

from schema_auditor.rules.clients._declare import *

_HINTS = {
    "description": "Say what the tool does and when to use it.",
    "title": "Set `annotations.title` to a short name for people.",
    "readOnlyHint": "Read the handler, then set `readOnlyHint`: true only if it changes nothing.",
    "destructiveHint": "Read the handler, then set `destructiveHint`: false only if it only ever adds.",
    "openWorldHint": "Set `openWorldHint`: true if the tool reaches outside a closed system.",
}
_TITLED = {"title": "Get invoice", "openWorldHint": False}


@client_rule(
    Fault.LISTING_FIELD,
    id="directory-field-missing",
    on=Tool,
    generated=True,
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
def check(tool: Tool, context: Context) -> Iterator[Issue]:
    """A tool lacks a field that Claude's connector directory asks for.

    Why: Its policy demands a description, a title, and hints that say whether the tool writes or destroys.

    Fix: Read the handler, then set the field in `annotations`, or write the description.
    """
    reads, destroys = tool.hint("readOnlyHint"), tool.hint("destructiveHint")
    present = {
        "description": bool(tool.description.strip()),
        "title": bool(tool.annotations.get("title") or tool.fields.get("title")),
        "readOnlyHint": reads is not None or destroys is True,
        "destructiveHint": destroys is not None or reads is not False,
        "openWorldHint": tool.hint("openWorldHint") is not None,
    }
    for field, is_there in present.items():
        if tool.fields and not is_there:
            at = "/description" if field == "description" else f"/annotations/{field}"
            yield Issue(
                at, f"`{field}` is missing.", _HINTS[field], clients=hurt_by(Fault.LISTING_FIELD, field)
            )

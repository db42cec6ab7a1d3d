from schema_auditor.analysis.fields import kind_of, stray_keys
from schema_auditor.rules.spec._prelude import *


@rule(
    id="field-misspelt",
    on=Tool,
    severity=WARNING,
    basis=Basis.SPEC,
    sources=[TOOLS_PAGE],
    bad=[
        Case(
            tool(annotations={"read_only_hint": True}),
            at="/annotations/read_only_hint",
            fixed=tool(annotations={"readOnlyHint": True}),
        ),
        Case(
            tool(annotations=MISSING, readOnlyHint=True),
            at="/readOnlyHint",
            fixed=tool(annotations={"readOnlyHint": True}),
        ),
    ],
    good=[
        Case(tool(annotations={"readOnlyHint": True, "readOnly": True}), why="The real field is there too.")
    ],
    pydantic='''@server.tool(annotations=ToolAnnotations(read_only_hint=True))  # Sent as readOnlyHint.
def get_invoice() -> str:
    """Gets the latest invoice."""''',
    zod="""server.registerTool("get_invoice", {
  annotations: { readOnlyHint: true },
}, () => ({ content: [] }));""",
)
def check(tool: Tool, context: Context) -> Iterator[Issue]:
    """A field of the tool is misspelt or misplaced.

    Why: Clients discard keys that they do not know, so the field has no effect.

    Fix: Send the field under its camelCase name, with hints inside `annotations`. With Pydantic, dump with
    `by_alias=True`.
    """
    for pointer, key, meant in stray_keys(tool):
        # A required field that is missing is `field-invalid`.
        if not meant or meant in ("/name", "/inputSchema") or lookup(tool.raw, meant) is not MISSING:
            continue
        field = meant[1:].replace("/", ".")
        yield Issue(
            pointer, f"Clients ignore {quote(key)}; the field is `{field}`.", fix=_move(tool, pointer, meant)
        )


def _move(tool: Tool, pointer: str, meant: str) -> Fix | None:
    operations = [patch.move(pointer, meant)]
    if not isinstance(lookup(tool.raw, pointer), kind_of(meant)):
        return None
    if meant.startswith("/annotations/") and not isinstance(tool.fields.get("annotations"), dict):
        operations.insert(0, patch.add("/annotations", {}))
    return Fix("Use the specification's field", tuple(operations), "Clients now read the field.")

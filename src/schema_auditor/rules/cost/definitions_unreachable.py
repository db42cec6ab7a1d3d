from schema_auditor.analysis.schema.index import REFERENCES, SchemaIndex
from schema_auditor.model.text import count
from schema_auditor.rules.cost._spending import unreachable_tokens
from schema_auditor.rules.prelude import *

_PAYER = {"payer": {"$ref": "#/$defs/Name"}}


@rule(
    id="definitions-unreachable",
    on=Tool,
    severity=WARNING,
    basis=Basis.LOGIC,
    sources=[CORE, TOOL_USE],
    bad=[
        Case(
            tool(_PAYER, {"$defs": {"Name": param(), "Line": {"type": "array"}}}),
            at="/inputSchema/$defs",
            fixed=tool(_PAYER, {"$defs": {"Name": param()}}),
        ),
        Case(
            tool({}, {"definitions": {"Tree": {"items": {"$ref": "#/definitions/Tree"}}}}),
            at="/inputSchema/definitions",
            fixed=tool(),
        ),
    ],
    good=[
        Case(tool(_PAYER, {"$defs": {"Name": {"$ref": "#/$defs/Text"}, "Text": param()}})),
        Case(tool(_PAYER, {"$defs": {"name": param()}}), why="The broken reference may have meant it."),
    ],
    pydantic="class Payer(BaseModel):\n    name: str\n\nclass Args(BaseModel):\n    payer: Payer",
    zod="const Payer = z.object({ name: z.string() });\nconst Args = z.object({ payer: Payer });",
)
def check(tool: Tool, context: Context) -> Iterator[Issue]:
    """The schema carries definitions that nothing refers to.

    Why: They are sent and billed with every request, and can never apply to an argument.

    Fix: Give each tool only the definitions that it reaches. Generators that start from OpenAPI often
    copy all of `components` into every tool.
    """
    index = tool.input
    if not index or not index.unreachable or _has_loose_reference(index):
        return
    dead: defaultdict[str, list[Node]] = defaultdict(list)
    for definition in index.unreachable:
        dead[definition.pointer.rpartition("/")[0]].append(definition)
    edits: list[JsonObject] = []
    for place, definitions in dead.items():
        is_all = len(definitions) == len(lookup(tool.raw, place))
        edits += map(patch.remove, [place] if is_all else [definition.pointer for definition in definitions])
    tokens = unreachable_tokens(tool, context.model)
    yield Issue(
        next(iter(dead)),
        f"About {tokens:,} tokens go to {count(len(index.unreachable), 'unused definition')}.",
        fix=Fix("Remove the unused definitions", tuple(edits)),
    )


def _has_loose_reference(index: SchemaIndex) -> bool:
    """A reference that is broken, or resolved only at run time, may need any definition."""
    return any(
        keyword != "$ref" or index.resolve(node, node.schema[keyword]) is None
        for node in index.nodes
        for keyword in REFERENCES
        if keyword in node.schema
    )

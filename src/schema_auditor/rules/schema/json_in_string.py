from schema_auditor.analysis.text.lexicon.names import DOCUMENTS, FREE_BY_NATURE
from schema_auditor.rules.prelude import *


@rule(
    id="json-in-string",
    on=Tool,
    severity=WARNING,
    basis=Basis.VENDOR_ADVICE,
    sources=[ANTHROPIC, OPENAI],
    refused_by=("anthropic-strict", "openai-strict"),
    bad=[
        Case(
            tool({"lines": param(description="A JSON array of lines.")}), at="/inputSchema/properties/lines"
        ),
        Case(tool({"filter_json": param()}), at="/inputSchema/properties/filter_json"),
    ],
    good=[
        Case(tool({"file_path": param(description="Where to write the JSON array.")}), why="It is a path."),
        Case(tool({"body": param(description="A JSON string.")}), why="It is sent on as it is."),
        Case(tool({"payer": param(description="A name, or a JSON object.")}), why="Plain text will do."),
    ],
    pydantic="class Line(BaseModel):\n    item: str\n    amount: int\n\n"
    "class Args(BaseModel):\n    lines: list[Line]",
    zod="const Args = z.object({ lines: z.array(z.object({ item: z.string(), amount: z.int() })) });",
)
def check(tool: Tool, context: Context) -> Iterator[Issue]:
    """A string parameter holds JSON.

    Why: The model has to escape JSON inside JSON, and nothing checks the result before the handler parses it.

    Fix: Type it as an object or array, with its fields where they are known.

    Limits: It is a doubt where the keys are the caller's, as those of headers are, or the value is another
    tool's result.
    """
    for found in filter(is_free_text, own_params(tool)):
        *rest, last = split_identifier(found.name) or ("",)
        is_document = last in DOCUMENTS or "json" in rest
        if (last == "json" and rest) or (not is_document and claims_about(found, tool).format == "json"):
            message = f"{quote(found.path)} holds JSON inside a string."
            yield Issue(found.pointer, message, confidence="low" if _is_passed_on(found, tool) else "high")


def _is_passed_on(found: Param, tool: Tool) -> bool:
    has_free_keys = not (FREE_BY_NATURE - {"json"}).isdisjoint(split_identifier(found.name))
    said = f"{' '.join(name_parts(tool))} {all_said_of(found, tool)}"
    return has_free_keys or bool(lexicon.search(r"<SHAPED_AS>|\b(?:exported|import)\b", said))

from schema_auditor.analysis.text.param_text import unexplained
from schema_auditor.model.finding import Confidence
from schema_auditor.rules.prelude import *
from schema_auditor.rules.schema._guesses import is_evident, needs_telling


@rule(
    id="param-undescribed",
    on=Tool,
    severity=WARNING,
    basis=Basis.VENDOR_ADVICE,
    sources=[ANTHROPIC, OPENAI, "https://github.com/mick-gsk/drift/issues/110"],
    yields_to=("schema-invalid", "object-opaque"),
    weight=0.7,
    bad=[
        Case(tool({"min_total": {"type": "number"}}), at="/inputSchema/properties/min_total/description"),
    ],
    good=[
        Case(
            tool({"period": {"type": "string"}}, description="Gets invoices.\n\nArgs:\n    period: A year."),
            why="The tool's description explains it.",
        ),
        Case(
            tool({"payer": {"$ref": "#/$defs/Name"}}, {"$defs": {"Name": param()}}),
            why="Its type is described.",
        ),
        Case(
            tool({"payer": {"anyOf": [param("object"), {"type": "string"}]}}),
            why="Its main branch is described.",
        ),
        Case(tool({"codes": {"type": "array", "items": param()}}), why="Its items are described."),
        Case(
            tool({"payer": param("object", properties={"name": {"type": "string"}})}),
            why="A field of a described object speaks for itself.",
        ),
    ],
    pydantic='class Args(BaseModel):\n    min_total: float = Field(description="In euros, with tax.")',
    zod='const Args = z.object({ min_total: z.number().describe("In euros, with tax.") });',
)
def check(tool: Tool, context: Context) -> Iterator[Issue]:
    """A parameter has no description, and its name leaves something to guess.

    Why: A name and a type do not give the unit, the format or where a value comes from, so the model guesses.

    Fix: Describe it with what its name does not say: unit, format, an example, or the tool that
    supplies the value.

    Limits: It is silent where the name and schema say what to pass (an enum, a flag, paging, a path,
    `project_id`, `timeout_ms`). It warns where the name calls for a unit, a syntax or a set of values that
    the tool's description does not show. Any other, such as `author`, is a doubt, and so is an optional one
    that the description speaks of, or a number with a default. Fields inside another parameter are left
    alone, unless that parameter only wraps the arguments, and so is a deprecated tool.
    """
    for found in unexplained(tool):
        if not is_evident(found, tool):
            confidence: Confidence = "high" if needs_telling(found, tool) else "low"
            yield Issue(
                found.node.at("description"),
                f"{quote(found.path)} has no description.",
                confidence=confidence,
            )

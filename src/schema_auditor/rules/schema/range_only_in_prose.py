from schema_auditor.analysis.text.roles import missing_bound
from schema_auditor.rules.prelude import *

_COPIES = "How many to print (1-20)."


@rule(
    id="range-only-in-prose",
    on=Tool,
    severity=INFO,
    basis=Basis.VENDOR_ADVICE,
    sources=[OPENAI, VALIDATION],
    refused_by=("anthropic-strict",),
    bad=[
        Case(
            tool({"copies": param("integer", _COPIES)}),
            at="/inputSchema/properties/copies/maximum",
            fixed=tool({"copies": param("integer", _COPIES, minimum=1, maximum=20)}),
        ),
        Case(
            tool({"note": param(description="At most 80 characters.")}),
            at="/inputSchema/properties/note/maxLength",
            fixed=tool({"note": param(description="At most 80 characters.", maxLength=80)}),
        ),
    ],
    good=[
        Case(tool({"depth": param("integer", "Levels to follow (1-3 recommended).")}), why="Only advice."),
        Case(tool({"since": param("integer", "Seconds since 1970-01-01.")}), why="A date is no range."),
        Case(tool({"wait": param("integer", "In seconds, up to 5 minutes.")}), why="Another unit."),
        Case(tool({"amount": param("number", "Takes up to 9 decimal places.")}), why="That is precision."),
    ],
    pydantic='class Args(BaseModel):\n    copies: int = Field(ge=1, le=20, description="From 1 to 20.")',
    zod='const Args = z.object({ copies: z.int().min(1).max(20).describe("From 1 to 20.") });',
)
def check(tool: Tool, context: Context) -> Iterator[Issue]:
    """The description gives an upper limit that the schema does not.

    Why: The SDK enforces only what the schema declares, so a value past the limit reaches the handler.

    Fix: Declare the bounds in the schema. Keep them in the description too, as some clients hide them
    from the model.

    Limits: It is silent for `anthropic-strict`, which refuses bounds.
    """
    for found, said in told(tool).items():
        if (keyword := missing_bound(found)) and said.maximum is not None:
            bounds = {keyword: said.maximum}
            if keyword == "maximum" and said.minimum is not None and _takes_floor(found, said.minimum):
                bounds = {"minimum": said.minimum} | bounds
            typed = found.holder("type") or found.node
            edits = tuple(patch.add(typed.at(name), bound) for name, bound in bounds.items())
            fix = Fix("Declare the limit", edits, changes="Values past the limit are refused.")
            message = f"{quote(found.path)} has its limit only in prose."
            yield Issue(found.node.at(keyword), message, fix=fix, confidence="medium")


def _takes_floor(found: Param, floor: float) -> bool:
    """A default below it, such as 0 or -1, has a meaning of its own."""
    default = found.get("default")
    is_below = is_number(default) and default < floor
    return not (is_below or found.holder("minimum") or found.holder("exclusiveMinimum"))

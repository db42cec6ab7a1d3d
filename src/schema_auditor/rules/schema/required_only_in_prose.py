from schema_auditor.analysis.text.lexicon.verbs import WRITES
from schema_auditor.analysis.text.roles import picks_operation
from schema_auditor.rules.prelude import *

_NAMES = r"([`']?\w{1,64}[`']?(?:(?:,|,? and) [`']?\w{1,64}[`']?){0,30})"
_LISTED = re.compile(
    rf"(?m)(?:^ {{0,9}}|\. )Required(?: parameters| arguments| fields)?: {_NAMES}(?:\.|$)"
    # Further on, it may hold for one case only.
    rf"|\A[^.]{{1,200}}\.\s+Requires (?=[`']|\w+_){_NAMES}\."
)
_SOME_ARE = r"\b(?:the|other|all) required (?:fields|parameters|arguments)\b"


@rule(
    id="required-only-in-prose",
    on=Tool,
    severity=WARNING,
    basis=Basis.LOGIC,
    sources=[VALIDATION],
    bad=[
        Case(
            tool({"code": param(description="Invoice number (required).")}), at="/inputSchema/properties/code"
        )
    ],
    good=[
        Case(tool({"reason": param(description="Required for a credit note.")}), why="Only sometimes."),
        Case(
            tool({"region": param(description="Required. Env: BILLING_REGION.")}),
            why="The environment can supply it.",
        ),
    ],
    pydantic='class Args(BaseModel):\n    code: str = Field(description="Invoice number (required).")',
    zod='const Args = z.object({ code: z.string().describe("Invoice number (required).") });',
)
def check(tool: Tool, context: Context) -> Iterator[Issue]:
    """A parameter is described as required, but may be left out.

    Why: Nothing stops a call without it from reaching the handler.

    Fix: Make it required, or say in its description when it is needed.

    Limits: A field inside another parameter is a doubt, as its text may describe the whole record where a
    call sends a part. So is one beside a choice of actions, as it may be needed for only some.
    """
    lists = _LISTED.findall(tool.description)
    # Several lists are alternatives, or belong to different actions.
    listed = set(re.findall(r"\w+", "".join(lists[0]))) if len(lists) == 1 else set()
    named = {found for found in offered(tool) if found.name in listed} if listed else set()
    if (
        tool.params
        and name_action(tool).effect in WRITES
        and tool_says(tool, _SOME_ARE)
        and not any(node.schema.get("required") for node in tool.input_nodes)
    ):
        yield Issue(
            "/inputSchema/required", "It speaks of required fields, but none is.", confidence="medium"
        )
    for found in own_params(tool):
        if found.required or found.owner.branches:
            continue
        if found in named or (found in told(tool) and told(tool)[found].is_required):
            message = f"{quote(found.path)} is described as required, but may be left out."
            is_sure = found in named or (found.depth == 1 and not _may_be_of_a_part(tool, found))
            yield Issue(found.pointer, message, confidence="high" if is_sure else "low")


def _may_be_of_a_part(tool: Tool, found: Param) -> bool:
    """The word may apply to one of an object's fields, or to one of the tool's actions."""
    if "object" in found.types and not found.properties:
        return True
    return any(other is not found and picks_operation(other.name) for other in tool.top_params)

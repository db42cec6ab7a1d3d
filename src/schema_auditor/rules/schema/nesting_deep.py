from schema_auditor.analysis.text.lexicon.names import WRAPPERS
from schema_auditor.analysis.text.roles import is_conventional_letter
from schema_auditor.rules.prelude import *

_MOST_LEVELS = 2
_CONNECTIVES = word_set("and or AND OR And Or $and $or _and _or")
_ADDRESS = param("object", properties={"city": param()})


@rule(
    id="nesting-deep",
    on=Tool,
    severity=WARNING,
    basis=Basis.VENDOR_ADVICE,
    sources=["OpenAI cookbook, o3/o4-mini function calling guide"],
    checklist=Item.FLAT_SCHEMAS,
    bad=[
        Case(
            tool({"payer": param("object", properties={"address": _ADDRESS})}, {"required": ["payer"]}),
            at="/inputSchema/properties/payer",
        )
    ],
    good=[
        Case(
            tool({"payer": param("object", properties={"addresses": param("array", items=_ADDRESS)})}),
            why="An array of small records is flat.",
        ),
        Case(
            tool({"address": param(MISSING, anyOf=[{"allOf": [_ADDRESS]}, {"type": "null"}])}),
            why="Wrappers nest the schema, not the arguments.",
        ),
    ],
    pydantic="class Args(BaseModel):\n    payer_name: str\n    payer_city: str",
    zod="const Args = z.object({ payer_name: z.string(), payer_city: z.string() });",
)
def check(tool: Tool, context: Context) -> Iterator[Issue]:
    """A required argument is nested three levels deep, or an optional one four.

    Why: Models misplace and omit fields more often in nested arguments than in flat ones.

    Fix: Take the inner fields as top-level parameters, and build the nested form in the handler.

    Limits: It leaves alone what cannot be flattened: the inside of an array, a union, a map, a point or
    a tree of conditions. A described parameter is a doubt if it is optional or its inner field is described
    too, as it often mirrors an API that models know. So is one that is deep only by a wrapper such as `args`.
    """
    deep = [found for found in own_params(tool) if _levels(found) > _MOST_LEVELS and _could_be_flat(found)]
    deep = [found for found in deep if not is_conventional_letter(found)]
    # Parameters come shallowest first, so the deepest of each is kept.
    for outermost, found in {found.outermost: found for found in deep}.items():
        message = f"{quote(found.path, 100)} is {found.depth} levels deep."
        is_guided = outermost.description and (found.description or not outermost.required)
        is_wrapper = outermost.name in WRAPPERS and len(tool.top_params) == 1
        is_sure = not is_guided and _levels(found) - is_wrapper > _MOST_LEVELS
        yield Issue(
            outermost.pointer, message, confidence="high" if is_sure else "low", related=(found.pointer,)
        )


def _levels(found: Param) -> int:
    """Most calls leave an optional parameter out, so it may go one level deeper."""
    return found.depth - (not found.outermost.required)


def _could_be_flat(found: Param) -> bool:
    """Flattening a union would put it at the root, where the Anthropic API refuses it."""
    around = found.parent
    while around and not around.branches and around.properties.keys().isdisjoint(_CONNECTIVES):
        around = around.parent
    return around is None and "[]" not in found.path and ".*" not in found.path

from collections.abc import Iterator

from schema_auditor.analysis.params import Param
from schema_auditor.analysis.views import Tool
from schema_auditor.model.checklist import Item
from schema_auditor.model.finding import Issue
from schema_auditor.model.json_value import MISSING
from schema_auditor.model.options import Context
from schema_auditor.model.rule import Basis, Case
from schema_auditor.model.severity import INFO, WARNING
from schema_auditor.model.text import quote
from schema_auditor.rules.cases import param, tool
from schema_auditor.rules.declare import rule
from schema_auditor.rules.schema._roles import own_params

_MOST_LEVELS = 2
_MANY_OPTIONS = 8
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
            tool({"payer": param("object", properties={"address": _ADDRESS})}),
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
    """Arguments are nested three or more levels deep.

    Why: Models misplace and omit fields more often in nested arguments than in flat ones.

    Fix: Take the inner fields as top-level parameters, and build the nested form in the handler.

    Limits: It is info where the depth comes from an array or a union, which cannot be flattened, where it is
    only three levels beside other parameters, and in one option among many.
    """
    deep = [found for found in own_params(tool) if _levels(found) > _MOST_LEVELS]
    if deep:
        worst = max(deep, key=lambda found: (_is_in_the_way(found), _levels(found), "[]" not in found.path))
        yield Issue(
            _outermost(worst).pointer,
            f"{quote(worst.path, 100)} is {worst.depth} levels deep.",
            severity=WARNING if _is_in_the_way(worst) else INFO,
            related=(worst.pointer,),
        )


def _is_in_the_way(found: Param) -> bool:
    """It could be flattened, and is very deep or inside the only parameter."""
    top = _outermost(found)
    # A union at the root is refused by the Anthropic API, so its wrapper has to stay.
    if "[]" in found.path or top.branches:
        return False
    beside = len(top.owner.properties) - 1
    is_one_of_many = not top.required and beside + len(top.properties) > _MANY_OPTIONS
    return not beside or (found.depth > _MOST_LEVELS + 1 and not is_one_of_many)


def _outermost(found: Param) -> Param:
    while found.parent:
        found = found.parent
    return found


def _levels(found: Param) -> int:
    """A record in an array cannot be flattened further, so the last such step is free."""
    return found.depth - found.path.endswith(f"[].{found.name}")

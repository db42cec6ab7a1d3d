from collections.abc import Iterator

from schema_auditor.analysis.index import IN_PLACE
from schema_auditor.analysis.views import Server, Tool
from schema_auditor.model.finding import Fix, Issue
from schema_auditor.model.options import Context
from schema_auditor.model.rule import Basis, Case
from schema_auditor.model.severity import INFO
from schema_auditor.model.text import quote_all
from schema_auditor.rules.cases import param, tool
from schema_auditor.rules.declare import rule
from schema_auditor.rules.patch import add
from schema_auditor.rules.schema._sources import CORE, MCP_TOOLS

_SETTLED = frozenset({"additionalProperties", "unevaluatedProperties", "$ref", *IN_PLACE})
_CLOSED = {"additionalProperties": False}


@rule(
    id="object-open",
    on=Server,
    severity=INFO,
    basis=Basis.OPINION,
    sources=[CORE, MCP_TOOLS],
    bad=[
        Case([tool({"code": param()}), tool({"payer": param()}, name="get_payer")], at=""),
        Case(
            tool({"code": param()}),
            at="/inputSchema/additionalProperties",
            fixed=tool({"code": param()}, _CLOSED),
        ),
    ],
    good=[
        Case(tool({"code": param()}, _CLOSED)),
        Case(
            tool({"code": param()}, {"additionalProperties": True}), why="The author chose to leave it open."
        ),
    ],
    pydantic='class Args(BaseModel, extra="forbid"):\n    code: str',
    zod="const Args = z.strictObject({ code: z.string() });",
)
def check(server: Server, context: Context) -> Iterator[Issue]:
    """Tools accept arguments that they do not declare.

    Why: A misspelt optional argument is ignored in silence, and the call seems to have worked.

    Fix: If no caller relies on sending extra arguments, set `additionalProperties: false` and enforce it.

    Limits: It is reported once for a server, with a patch only where one tool is open.
    """
    positions = [position for position, one in enumerate(server.tools) if _is_open(one)]
    if len(positions) == 1:
        place = "/inputSchema/additionalProperties"
        fix = Fix("Close the object", (add(place, False),), changes="Undeclared arguments are refused.")
        yield Issue(place, "Undeclared arguments are accepted.", index=positions[0], fix=fix)
    elif positions:
        names = quote_all((server.tools[position].label(position) for position in positions), most=3)
        yield Issue("", f"Undeclared arguments are accepted by {names}.")


def _is_open(one: Tool) -> bool:
    """Leaves out composed schemas, which `additionalProperties` would close against their own parts."""
    schema = one.input.root.schema if one.input else {}
    return bool(schema.get("properties")) and _SETTLED.isdisjoint(schema)

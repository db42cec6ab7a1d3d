from collections.abc import Iterator

from schema_auditor.analysis.client_facts import hurt_by, sources_of
from schema_auditor.analysis.index import COMBINATORS, Node
from schema_auditor.analysis.metaschema import Draft, faults_of
from schema_auditor.analysis.views import Server, Tool
from schema_auditor.model.finding import Fix, Issue
from schema_auditor.model.options import Context
from schema_auditor.model.rule import Basis, Case
from schema_auditor.model.severity import ERROR
from schema_auditor.model.text import quote
from schema_auditor.rules import patch
from schema_auditor.rules.cases import param, tool
from schema_auditor.rules.clients._spots import nodes_by_keyword
from schema_auditor.rules.declare import rule
from schema_auditor.rules.habits import Spot, habits

_AT = "/inputSchema/properties"
# A keyword that only serves another is not reported beside it.
_SERVES = {"$defs": "$ref", "definitions": "$ref", "then": "if", "else": "if"}
_ROOT_COMBINATORS = frozenset({*COMBINATORS, "not", "if", "then", "else"})
_HINTS = {
    "const": "Write it as an `enum` with one value, which every client takes.",
    "oneOf": "Use `anyOf`, which more clients take.",
    "allOf": "Merge the members into one schema.",
    "$ref": "Write the definition in place, or have the client send Gemini `parametersJsonSchema`.",
    "default": "Keep it, and state the default in the description too.",
    "additionalProperties": (
        "Clients conflict: strict modes need `additionalProperties: false`, and most others take it. "
        "Keep it, and have the client send Gemini `parametersJsonSchema`."
    ),
}


@rule(
    id="keyword-unsupported",
    on=Server,
    severity=ERROR,
    basis=Basis.CLIENT_LIMIT,
    sources=sources_of("keyword"),
    bad=[
        Case(tool({"copies": param("integer", maximum=12)}), at=f"{_AT}/copies/maximum"),
        Case(
            tool({"kind": param(const="invoice")}),
            at=f"{_AT}/kind/const",
            fixed=tool({"kind": param(enum=["invoice"])}),
        ),
    ],
    good=[Case(tool({"maximum": param("integer"), "state": param(enum=["open", "paid"])}))],
    pydantic="""class Args(BaseModel):  # The validator keeps the bound that the schema cannot carry.
    copies: int = Field(description="How many to print, at most 12.")

    @field_validator("copies")
    def at_most_12(cls, copies):
        if copies > 12:
            raise ValueError("copies must be at most 12")
        return copies""",
    zod="""// The refinement keeps the bound that the schema cannot carry.
const Args = z.object({
  weight: z.number().refine((weight) => weight <= 12).describe("In kilograms, at most 12."),
}).meta({ additionalProperties: undefined });""",
)
def check(server: Server, context: Context) -> Iterator[Issue]:
    """A valid keyword is one that a client refuses or hides.

    Why: Strict modes and Gemini's `parameters` field take only a subset of JSON Schema, and Codex shows one.

    Fix: State the constraint in the description, and keep enforcing it in the handler. Leave the keyword out
    only for a client that refuses it.
    """
    return habits(server, _unsupported, _explain)


def _unsupported(tool: Tool) -> Iterator[Spot[Node]]:
    found = nodes_by_keyword(tool)
    for keyword, nodes in found.items():
        if not hurt_by("keyword", keyword) or _SERVES.get(keyword) in found:
            continue
        invalid = faults_of(tool, "inputSchema", Draft.V2020)
        for node in nodes:
            pointer = node.at(keyword)
            has_own_rule = not node.parent and (keyword == "$schema" or keyword in _ROOT_COMBINATORS)
            if not has_own_rule and pointer not in invalid:
                yield Spot(keyword, pointer, node)


def _explain(spot: Spot[Node]) -> Issue:
    keyword, node = spot.kind, spot.subject
    return Issue(
        spot.pointer,
        f"{quote(node.label)} uses the keyword {quote(keyword)}.",
        hint=_HINTS.get(keyword),
        fix=_replacement(keyword, node),
        clients=hurt_by("keyword", keyword),
    )


def _replacement(keyword: str, node: Node) -> Fix | None:
    if keyword == "const" and "enum" not in node.schema:
        operations = patch.remove(node.at("const")), patch.add(node.at("enum"), [node.schema["const"]])
        return Fix("Use an enum with one value", operations)
    is_referred_into = any(target.pointer.startswith(node.at(keyword)) for target in node.index.uses)
    if keyword == "oneOf" and "anyOf" not in node.schema and not is_referred_into:
        operation = patch.move(node.at("oneOf"), node.at("anyOf"))
        return Fix("Use anyOf", (operation,), "A value that matches several branches is accepted.")
    return None

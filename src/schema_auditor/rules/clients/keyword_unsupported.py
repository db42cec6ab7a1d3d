from schema_auditor.analysis.schema.metaschema import Draft, faults_of
from schema_auditor.rules.clients._declare import *

_AT = "/inputSchema/properties"
# A keyword that only serves another is not reported beside it.
_SERVES = {"$defs": "$ref", "definitions": "$ref", "then": "if", "else": "if"}
_OWN_RULE_AT_ROOT = frozenset({"$schema", *COMBINATORS, "not", "if", "then", "else"})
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


@client_rule(
    Fault.KEYWORD,
    id="keyword-unsupported",
    on=Tool,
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
def check(tool: Tool, context: Context) -> Iterator[Issue]:
    """A client refuses or hides a valid keyword.

    Why: Strict modes, Gemini's `parameters` field and Codex each support only part of JSON Schema.

    Fix: State the constraint in the description, and keep enforcing it in the handler. Leave the keyword out
    only for a client that refuses it.
    """
    found = defaultdict(list)
    for node in tool.input_nodes:
        for keyword in node.schema:
            found[keyword].append(node)
    for keyword, nodes in found.items():
        if not (facts := hurt_by(Fault.KEYWORD, keyword)) or _SERVES.get(keyword) in found:
            continue
        invalid = faults_of(tool, "inputSchema", Draft.V2020)
        for node in nodes:
            if (node.parent or keyword not in _OWN_RULE_AT_ROOT) and (at := node.at(keyword)) not in invalid:
                message = f"{quote(node.label)} uses the keyword {quote(keyword)}."
                fix = _replacement(node, keyword)
                yield Issue(at, message, _HINTS.get(keyword), fix=fix, clients=facts)


def _replacement(node: Node, keyword: str) -> Fix | None:
    if keyword == "const" and "enum" not in node.schema:
        operations = patch.remove(node.at("const")), patch.add(node.at("enum"), [node.schema["const"]])
        return Fix("Use an enum with one value", operations)
    is_movable = keyword == "oneOf" and "anyOf" not in node.schema
    if is_movable and node.index.referred_into.isdisjoint(node.under("oneOf")):
        move = patch.move(node.at("oneOf"), node.at("anyOf"))
        return Fix("Use anyOf", (move,), "A value that matches several branches is accepted.")
    return None

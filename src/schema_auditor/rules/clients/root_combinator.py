from schema_auditor.analysis.schema.same_value import required_elsewhere
from schema_auditor.clients.facts import ClientFacts, worst_each
from schema_auditor.rules.clients._declare import *

_KEYWORDS = (*COMBINATORS, "not", "if", "enum")
_CONDITION_HINT = (
    "State the condition in the description and check it in the handler, or split the tool in two."
)
_EITHER = {"number": param(), "barcode": param()}


@client_rule(
    Fault.ROOT_KEYWORD,
    id="root-combinator",
    on=Tool,
    bad=[
        Case(
            tool(
                _EITHER,
                {"anyOf": [{"required": ["number"]}, {"required": ["barcode"]}]},
                description="Gets one invoice.",
            ),
            at="/inputSchema/anyOf",
            fixed=tool(_EITHER, description="Gets one invoice. Give number, or barcode."),
        ),
        Case(tool(_EITHER, {"not": {"required": ["number", "barcode"]}}), at="/inputSchema/not"),
    ],
    good=[Case(tool({"total": {"anyOf": [param("number"), param()]}}), why="Below the root it is accepted.")],
    pydantic='''class Args(BaseModel):
    """Give number or barcode."""

    number: str | None = Field(None, description="As printed on the invoice.")
    barcode: str | None = Field(None, description="From the payment slip.")

    @model_validator(mode="after")
    def one_is_given(self):
        if not (self.number or self.barcode):
            raise ValueError("Give number or barcode.")
        return self''',
    zod="""const Args = z.object({
  number: z.string().optional().describe("As printed on the invoice. Give this or barcode."),
  barcode: z.string().optional().describe("From the payment slip. Give this or number."),
}).refine((args) => args.number || args.barcode, "Give number or barcode.");""",
)
def check(tool: Tool, context: Context) -> Iterator[Issue]:
    """The root of the input schema has `anyOf`, `oneOf`, `allOf` or a condition.

    Why: MCP allows these, but the Anthropic and OpenAI APIs refuse a whole request over a root union.

    Fix: Make the root one plain object with every property. Say which go together in the description, and
    check that in the handler.
    """
    if not tool.input:
        return
    root = tool.input.root
    for keyword in _KEYWORDS:
        if keyword in root.schema:
            yield Issue(
                root.at(keyword),
                f"The input schema has `{keyword}` at its root.",
                hint=None if keyword in COMBINATORS else _CONDITION_HINT,
                fix=_merge(tool, root) if keyword in COMBINATORS else None,
                clients=_facts(root, keyword),
            )


def _facts(root: Node, keyword: str) -> ClientFacts:
    """What the branches break is counted here, since merging them fixes that too."""
    requires_apart = any(map(required_elsewhere, root.under(keyword)))
    in_branches = hurt_by(Fault.REQUIRED_NOT_BESIDE) if requires_apart else ()
    own = as_object(root.schema.get("properties")).keys()
    is_apart = any(own - as_object(part.schema.get("properties")).keys() for part in root.under(keyword))
    beside = hurt_by(Fault.PROPERTIES_BESIDE_COMBINATOR) if is_apart and keyword in COMBINATORS else ()
    return worst_each(
        in_branches, beside, hurt_by(Fault.KEYWORD, keyword), hurt_by(Fault.ROOT_KEYWORD, keyword)
    )


def _merge(tool: Tool, root: Node) -> Fix | None:
    """Not where a reference leads into a branch, a branch holds a condition, or there are too many."""
    shape, branches = Shape([root]), [child for child in root.children if child.keyword in COMBINATORS]
    has_condition = any(keyword in branch.schema for branch in branches for keyword in ("if", "not"))
    if has_condition or not shape.is_whole or not root.index.referred_into.isdisjoint(branches):
        return None
    operations = [patch.replace(root.pointer, _merged(shape))]
    if sentence := _choice_sentence(shape):
        operations.append(patch.add("/description", f"{tool.description} {sentence}".strip()))
    return Fix(
        "Merge the branches", tuple(operations), "The handler must check which parameters go together."
    )


def _merged(shape: Shape) -> JsonObject:
    """The root with no combinator: every branch's properties, and what all of them require."""
    root = shape.node
    forms: dict[str, list[JsonObject]] = {}
    for owner in (shape, *shape.variants):
        for name, nodes in owner.properties.items():
            if nodes and (owner is shape or name not in shape.properties):
                forms.setdefault(name, []).append(
                    {key: value for node in nodes[::-1] for key, value in node.schema.items()}
                )
    properties = as_object(root.schema.get("properties")) | {
        name: _either(listed) for name, listed in forms.items()
    }
    schema = {key: value for key, value in root.schema.items() if key not in COMBINATORS}
    required = sorted(shape.required_names | _required_by_all(shape))
    return (
        schema | {"type": "object", "properties": properties} | ({"required": required} if required else {})
    )


def _choice_sentence(shape: Shape) -> str:
    """Says in prose which groups of parameters the branches of a union require; "" if they agree."""
    common = _required_by_all(shape)
    groups = [" and ".join(sorted(variant.required_names - common)) for variant in shape.variants]
    return f"Give {', or '.join(dict.fromkeys(groups))}." if groups and all(groups) else ""


def _required_by_all(shape: Shape) -> frozenset[str]:
    names = [variant.required_names for variant in shape.variants]
    return frozenset.intersection(*names) if names else frozenset()


def _either(forms: list[JsonObject]) -> JsonObject:
    distinct = [form for position, form in enumerate(forms) if form not in forms[:position]]
    return distinct[0] if len(distinct) == 1 else {"anyOf": distinct}

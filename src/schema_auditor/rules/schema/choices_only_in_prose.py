from schema_auditor.analysis.text.actions import description_language
from schema_auditor.analysis.text.roles import are_http_methods
from schema_auditor.rules.prelude import *

_ORDER = "Sort order, one of: asc, desc."
_NEARBY = 60
_MOST_FIXED = 10


@rule(
    id="choices-only-in-prose",
    on=Tool,
    severity=WARNING,
    basis=Basis.VENDOR_ADVICE,
    sources=[OPENAI],
    bad=[
        Case(
            tool({"order": param(description=_ORDER)}),
            at="/inputSchema/properties/order/enum",
            fixed=tool({"order": param(description=_ORDER, enum=["asc", "desc"])}),
        )
    ],
    good=[
        Case(tool({"branch": param(description="A branch (e.g., 'main' or 'dev').")}), why="Only examples."),
        Case(
            tool({"fields": param(description="Comma-separated. Valid values: total, payer.")}),
            why="The string holds several of them.",
        ),
        Case(
            tool(
                {"audit_type": param(description="Valid values: tax, totals.")},
                description="Checks an invoice. Takes one audit or a comma-separated list.",
            ),
            why="The tool's description says that the string holds several.",
        ),
        Case(
            tool({"font": param(description="Options: serif, mono. Use list_fonts to see all.")}),
            why="There are more.",
        ),
        Case(
            tool({"payers": param(description='As [{"type": "firm"}]. Valid types: firm, person.')}),
            why="They are the choices of a field inside the string.",
        ),
        Case(tool({"state": param(description="State or province")}), why="It says what the field is."),
        Case(
            tool({"box": param(description="A folder's id, or one of: inbox, sent.")}),
            why="Any id will do too.",
        ),
        Case(
            tool({"scan_path": param(description="Supported formats: png, pdf.")}), why="They are the file's."
        ),
        Case(
            tool({"due": param(description="The day ('YYYY-MM-DD' or 'YYYY-MM').")}),
            why="They are forms of a date.",
        ),
        Case(tool({"coin_id": param(description="The coin ('gold', 'silver').")}), why="Ids are many."),
        Case(tool({"payer": param(description="Can be name or id.")}), why="Kinds of value, not values."),
    ],
    pydantic='class Args(BaseModel):\n    order: Literal["asc", "desc"] = Field(description="Sort order.")',
    zod='const Args = z.object({ order: z.enum(["asc", "desc"]).describe("Sort order.") });',
)
def check(tool: Tool, context: Context) -> Iterator[Issue]:
    """The description lists the allowed values, but the schema takes any string.

    Why: An enum keeps the model from misspelling a value, and lets the SDK refuse a wrong one.

    Fix: Declare the values as an enum, after checking that the handler takes no others.

    Limits: A parameter with a default is a doubt, as a call works without choosing. So are the HTTP methods,
    names of models, a list of over ten, one beside which the text allows other values, and one in a language
    that it does not know, as that may give mere examples.
    """
    for found, said in told(tool).items():
        if is_free_text(found) and said.choices and not _takes_several(found, tool):
            message = f"{quote(found.path)} has its choices only in prose: {quote_all(said.choices)}."
            takes_more = _may_take_more(found, tool)
            has_default = found.get("default") is not None or "default" in said.text.lower()
            may_do = takes_more or are_http_methods(said.choices) or (has_default and not found.required)
            fix = None if takes_more else _fix(found, said.choices)
            yield Issue(found.node.at("enum"), message, fix=fix, confidence="low" if may_do else "medium")


def _may_take_more(found: Param, tool: Tool) -> bool:
    """The text allows other spellings or passes another value, or the list is of a kind that grows."""
    said = claims_about(found, tool)
    grows = "model" in split_identifier(found.name) or len(said.choices) > _MOST_FIXED
    if grows or _passed(tool)[found.name] - set(said.choices) or description_language(tool) == "unknown":
        return True
    return bool(lexicon.search("<OTHER_SPELLINGS>", said.text))


@derived
def _passed(tool: Tool) -> defaultdict[str, set[str]]:
    """The values that the description's examples give each name."""
    values = defaultdict(set)
    for name, value in re.findall(r"\b(\w++) ?= ?[\"']([\w-]+)", tool.description):
        values[name].add(value)
    return values


def _takes_several(found: Param, tool: Tool) -> bool:
    """The tool's description speaks of a comma-separated list, close to a word of the parameter's name."""
    return any(word in _near_lists(tool) for word in split_identifier(found.name)[:1])


@derived
def _near_lists(tool: Tool) -> str:
    cues = lexicon.find_all("<DELIMITED>", tool.description)
    return "\n".join(
        tool.description[max(cue.start() - _NEARBY, 0) : cue.end() + _NEARBY] for cue in cues
    ).lower()


def _fix(found: Param, choices: list[str]) -> Fix | None:
    # A bare list of styles is as often a few ideas for a free text.
    if last_word(found.name) == "style" and not lexicon.search("<CHOICES_BEFORE>|<OR>", found.description):
        return None
    typed = found.holder("type")
    if typed is None or typed.types != {"string"} or found.get("default") not in (None, *choices):
        return None
    return Fix("Declare the choices", (patch.add(typed.at("enum"), choices),), "Other strings are refused.")

from schema_auditor.analysis.schema.patterns import features
from schema_auditor.clients.facts import worst_each
from schema_auditor.rules.clients._declare import *

_AT = "/inputSchema/properties/number/pattern"
_WORDS = {
    "lookaround": "a lookahead or lookbehind",
    "backreference": "a backreference",
    "word-boundary": "a word boundary",
    "large-repeat": "a large counted repeat",
    "not-python": r"syntax that Python lacks, such as `\p{L}` or `(?<name>)`",
}


@client_rule(
    Fault.PATTERN_FEATURE,
    id="pattern-unsupported",
    on=Node,
    keywords=("pattern",),
    bad=[
        Case(tool({"number": param(pattern="^(?!0)[0-9]+$")}), at=_AT),
        Case(tool({"number": param(pattern=r"^[\p{L}0-9]+$")}), at=_AT),
    ],
    good=[
        Case(
            tool({"number": param(pattern=r"^(?:INV)?\(?[(?=]\\p[0-9]{1,8}$")}),
            why="Escaped, or inside a class.",
        )
    ],
    zod="""// z.email() writes a pattern with lookaheads unless it is given another.
const Args = z.object({ contact: z.email({ pattern: /^[^@ ]+@[^@ ]+$/ }).describe("Who gets it.") });""",
)
def check(node: Node, context: Context) -> Iterator[Issue]:
    """A valid pattern uses syntax that a model API refuses.

    Why: Those APIs compile patterns with their own engines, and refuse the request when that fails.

    Fix: Publish a simpler pattern of plain classes and repeats, and keep the full check in the handler.
    """
    if found := features(as_text(node.schema["pattern"])):
        yield Issue(
            node.at("pattern"),
            f"The pattern of {quote(node.label)} has {' and '.join(_WORDS[name] for name in found)}.",
            clients=worst_each(*(hurt_by(Fault.PATTERN_FEATURE, name) for name in found)),
        )

from itertools import chain
from operator import itemgetter

from schema_auditor.analysis.text.param_text import unexplained
from schema_auditor.rules.prelude import *
from schema_auditor.rules.schema._guesses import is_evident, needs_telling

_FEWEST_NAMES = 3
_MANY = 20
_MOST_NAMED = 8


def _tools(schema: JsonObject, *names: str) -> list[JsonObject]:
    return [tool({name: schema}, name=f"get_part_{number}") for number, name in enumerate(names)]


@rule(
    id="param-descriptions-absent",
    on=Server,
    severity=WARNING,
    basis=Basis.VENDOR_ADVICE,
    sources=[ANTHROPIC, OPENAI],
    weight=0.3,
    bad=[Case(_tools({"type": "string"}, "ledger", "payer", "batch_id"), at="/inputSchema/properties")],
    good=[
        Case(_tools(param(), "ledger", "payer", "batch_id")),
        Case(_tools({"type": "string"}, "query", "url", "title"), why="The names say what to pass."),
    ],
    pydantic='class Args(BaseModel):\n    payer: str = Field(description="A code that list_payers gives.")',
    zod='const Args = z.object({ payer: z.string().describe("A code that list_payers gives.") });',
)
def check(server: Server, context: Context) -> Iterator[Issue]:
    """Over three quarters of the server's parameters have no description.

    Why: A model then has only names to go on, and guesses each value's form and where it comes from.

    Fix: Describe those that are named first: the form of the value, an example, or the tool that supplies it.

    Limits: It needs three names that leave something to guess, beyond those that have their own warning.
    Two must be more than an id, a name or a path, or one where twenty parameters lack a description.
    """
    total = sum(len(offered(each)) for each in server.tools)
    bare = sum(len(unexplained(each)) for each in server.tools)
    if 4 * bare <= 3 * total:
        return
    left = sorted(chain.from_iterable(map(_left_to_guess, server.tools)), key=itemgetter(0))
    names = dict.fromkeys(name for _, name in left)
    unclear = sum(not _is_a_handle(name) for name in names)
    if len(names) >= _FEWEST_NAMES and (unclear > 1 or (unclear and bare >= _MANY)):
        named = quote_all(names, _MOST_NAMED)
        message = f"{bare:,} of {total:,} parameters have no description, such as {named}."
        yield Issue("/inputSchema/properties", message)


def _is_a_handle(name: str) -> bool:
    """Such a name tells what it is, but not where it comes from or how it is written."""
    return last_word(name) in ("id", "ids", "name", "slug") or resource_kind(name) == "path"


@derived
def _left_to_guess(tool: Tool) -> list[tuple[tuple[bool, bool], str]]:
    """Each name after its rank: first what is hardest to guess, and needed."""
    return [
        ((_is_a_handle(found.name), not found.required), found.name)
        for found in unexplained(tool)
        if _is_a_handle(found.name) or not (is_evident(found, tool) or needs_telling(found, tool))
    ]

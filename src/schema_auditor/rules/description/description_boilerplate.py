from itertools import chain

from schema_auditor.analysis.text.elements import is_warning
from schema_auditor.rules.prelude import *

_LEAST_TOOLS = 4
_LEAST_CHARACTERS = 400
# The entry of a parameter or a result field belongs to its tool.
_ENTRY = re.compile(r"[a-z]\w{0,63}(?: \([^)]{1,40}\))? ?:")
_TERMS = (
    "The free plan allows ten calls a day, and the paid plan has no limit. Answers come from the ledger "
    "as it stood at midnight, and are meant for a bookkeeper to review. Every answer is JSON, with an "
    "error key where the call failed. The service is hosted in Ireland and keeps no copy of any request. "
    "Write to the billing team to raise a quota, and quote the account number that the portal shows under "
    "Settings."
)


def _tools(shared: str) -> list[JsonObject]:
    nouns = ("bill", "fee", "tax", "tip")
    return [tool(name=f"get_{noun}", description=f"Gets a {noun} with its lines. {shared}") for noun in nouns]


@rule(
    id="description-boilerplate",
    on=Server,
    severity=WARNING,
    basis=Basis.VENDOR_ADVICE,
    sources=[SOURCE_DESCRIPTIONS],
    yields_to=("description-duplicate",),
    generated=True,
    weight=3,
    bad=[Case(_tools(_TERMS), at="/description")],
    good=[Case(_tools("Amounts are in cents."), why="Each tool must stand alone.")],
)
def check(server: Server, context: Context) -> Iterator[Issue]:
    """Most of a description, and at least 400 characters, is repeated in three or more other tools.

    Why: It is billed once for each tool, and hides what sets them apart from models and tool search.

    Fix: Move what holds for the whole server to its instructions. Keep each tool's own warnings and limits.

    Limits: Warnings, and the entries of parameters and result fields, do not count.
    """
    tools_with = Counter(chain.from_iterable(map(_distinct, server.tools)))
    for index, subject in enumerate(server.tools):
        if (whole := _length(subject)) < _LEAST_CHARACTERS:
            continue
        shared = [text for text in description_sentences(subject) if tools_with[text] >= _LEAST_TOOLS]
        shared = [text for text in shared if not (_ENTRY.match(text) or is_warning(text))]
        length = script_length("".join(shared))
        if length >= _LEAST_CHARACTERS and 2 * length > whole:
            message = f"Most of it is repeated in other tools, such as {quote(max(shared, key=len))}."
            yield Issue("/description", message, index=index)


@derived
def _distinct(subject: Tool) -> tuple[str, ...]:
    return tuple(set(description_sentences(subject)))


@derived
def _length(subject: Tool) -> int:
    return script_length("".join(description_sentences(subject)))

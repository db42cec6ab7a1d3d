import json
from contextlib import suppress
from itertools import islice

from schema_auditor.analysis.schema.misfits import Offer, misfits
from schema_auditor.rules.prelude import *
from schema_auditor.rules.schema._offers import refused

_MOST_EXAMPLES = 40
_NOT_A_CALL = r"return|result|response|output|wrong|incorrect|invalid|\bnot\b|\bbad\b|❌|->|→"
_OF_A_STRING = ("format", "minLength", "pattern")
_COPIES = {"copies": param("integer")}


@rule(
    id="example-invalid",
    on=Tool,
    severity=WARNING,
    basis=Basis.LOGIC,
    sources=[VALIDATION],
    yields_to=("schema-unsatisfiable", "credential-in-definition"),
    bad=[
        Case(
            tool({"code": param(pattern="^INV-[0-9]+$", examples=["INV-7", "7"])}),
            at="/inputSchema/properties/code/examples",
        ),
        Case(tool(_COPIES, description='Prints it. Example: {"copies": "two"}'), at="/description"),
        Case(
            tool({"jobs": param("array", 'E.g. [{"copies": "2"}].', items={"properties": _COPIES})}),
            at="/inputSchema/properties/jobs/description",
        ),
    ],
    good=[
        Case(tool({"code": param(pattern="^INV-[0-9]+$", examples=["INV-7"])}), why="It matches."),
        Case(tool(_COPIES, description='Prints it. Example: {"copies": 2}')),
        Case(tool(_COPIES, description='Prints it. Example result: {"copies": []}'), why="It is no call."),
    ],
)
def check(tool: Tool, context: Context) -> Iterator[Issue]:
    """An example, in the schema or as JSON in a description, does not fit the schema.

    Why: A model follows an example more closely than a constraint, so its calls are refused.

    Fix: Correct the example or the constraint. Each example is a whole value, so a list's is a list.
    """
    yield from refused(tool, "example")
    if tool.arguments:
        yield from _refused_in(tool.description, tool.arguments, "/description")
    for found in tool.params:
        if found.types in ({"object"}, {"array"}):
            yield from _refused_in(found.description, found, found.at("description"))


def _refused_in(text: str, shape: Shape, at: str) -> Iterator[Issue]:
    """JSON counts as an example of the value where it is announced as one and has the value's fields."""
    record = shape.inner("items") or shape
    offers = []
    for value in _json_examples(text):
        sample = as_object(value[0] if isinstance(value, list) and value else value)
        if sample and 2 * len(sample.keys() & record.properties.keys()) > len(sample):
            offers.append(Offer((shape if isinstance(value, list) else record).node, value, "description"))
    for offer, cause in misfits(offers):
        is_shortened = cause in _OF_A_STRING and "..." in json.dumps(offer.value)
        if cause != "required" and not is_shortened:  # An example may show only a part.
            yield Issue(at, f"The example {quote(offer.value)} breaks the schema's `{cause}`.")


def _json_examples(text: str) -> Iterator[Json]:
    cue = "{" in text and lexicon.search("<EXAMPLE>", text)
    end = cue.end() if cue else len(text)
    for start in islice(re.compile(r'(?:\[\s*)?\{\s*"').finditer(text, end), _MOST_EXAMPLES):
        if start.start() >= end and not lexicon.search(
            _NOT_A_CALL, text[max(end, start.start() - 80) : start.start()]
        ):
            with suppress(ValueError, RecursionError):
                value, end = json.JSONDecoder().raw_decode(text, start.start())
                yield value

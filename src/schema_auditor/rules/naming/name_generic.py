from schema_auditor.analysis.text.elements import words_beyond
from schema_auditor.analysis.text.lexicon.names import VAGUE_NOUNS, VAGUE_VERBS
from schema_auditor.rules.prelude import *

# ChatGPT's deep research calls the first two by name; the rest are commands of well-known data stores.
_CUSTOMARY = ("search", "fetch", "find", "get", "set", "delete", "info", "query")
_ENOUGH_WORDS = 2


@rule(
    id="name-generic",
    on=Tool,
    severity=WARNING,
    basis=Basis.STUDY,
    sources=["Microsoft Research, Tool-space interference"],
    checklist=Item.VERB_AND_OBJECT,
    yields_to=("name-meaningless",),
    weight=2,
    bad=[Case(tool(name=name), at="/name") for name in ("run", "get_data")],
    good=[
        Case(tool(name="get_invoice_data")),
        Case(tool(name="start_process")),
        Case(tool(name="multiply"), why="The verb implies its object."),
    ],
)
def check(subject: Tool, context: Context) -> Iterator[Issue]:
    """A name would fit any server.

    Why: It clashes with other servers' tools, and gives a model no reason to choose this one.

    Fix: Rename it to say what it acts on, such as `search_invoices` for `search`.

    Limits: Names that a connector or a data store prescribes, such as `search` and `get`, pass.
    So does `item`, which is the real subject of many services. A bare verb whose description names its object
    is a doubt, as clients put the server's name before it.
    """
    parts = name_parts(subject)
    # A second verb is the object of the first, as in `run_query`.
    rest = [part for part in parts if part not in VAGUE_NOUNS]
    is_customary = subject.name in _CUSTOMARY or "item" in map(singular, parts)
    if parts and len(rest) <= 1 and VAGUE_VERBS.issuperset(rest) and not is_customary:
        is_repeated = len(parts) == 1 and parts[0] in subject.description.lower()
        is_explained = is_repeated and words_beyond(subject.name, subject.description) >= _ENOUGH_WORDS
        yield Issue(
            "/name",
            "The name does not say what the tool acts on.",
            confidence="low" if is_explained else "high",
        )

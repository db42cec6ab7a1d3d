from schema_auditor.analysis.text.lexicon.prose import HISTORY
from schema_auditor.rules.prelude import *

# A version with no product before it is the server's own: "(v0.3.1+)", but not "Godot 4.4+".
_RELEASE = re.compile(
    r"\(v\d+(?:\.\d+){1,2}\+\)|\b(?:new|added|changed|fixed|introduced) in v(?:ersion )?\d+\.\d+",
    re.IGNORECASE,
)


@rule(
    id="description-has-history",
    on=Tool,
    severity=WARNING,
    basis=Basis.VENDOR_ADVICE,
    sources=[SOURCE_DESCRIPTIONS],
    bad=[
        Case(tool(description=f"Gets one invoice with its lines. {text}"), at="/description")
        for text in ("Drafts too (v1.4+).", "It now returns cents.")
    ],
    good=[
        Case(tool(description="Gets one invoice with its lines. Needs Ledger 4.4+."), why="A prerequisite.")
    ],
)
def check(subject: Tool, context: Context) -> Iterator[Issue]:
    """A description tells the tool's release history.

    Why: A model only ever meets this version. The history is billed with every request, and the old
    behaviour can be taken for today's.

    Fix: Say only what the tool does today, and move the rest to the changelog.
    """
    found = _RELEASE.findall(subject.description)
    if not found and HISTORY.found_in(subject.description):
        # A phrase must lie within one sentence: "... right now. Returns" is none.
        found = [phrase for said in description_sentences(subject) for phrase in HISTORY.found_in(said)]
    if found:
        yield Issue("/description", f"It has release notes: {quote(found[0])}.", confidence="medium")

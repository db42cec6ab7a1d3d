from schema_auditor.analysis.text.lexicon.names import SIDES
from schema_auditor.analysis.text.words import has_cjk, sentences
from schema_auditor.rules.prelude import *

_SHORTEST_TEXT = 30
_SHORTEST_SENTENCE = 60
_LEAST_REPEATS = 3
_OPENING_WORDS = 5
_FIRST_DAY = param(description="The first day of the period to bill.")
_RULE = "Pass null to clear it, or leave it out to keep the value that the invoice has."


@rule(
    id="param-description-copied",
    on=Tool,
    severity=WARNING,
    basis=Basis.VENDOR_ADVICE,
    sources=[SOURCE_DESCRIPTIONS],
    bad=[
        Case(tool({"start": _FIRST_DAY, "end": _FIRST_DAY}), at="/inputSchema/properties/end/description"),
        Case(
            tool({name: param(description=f"The {name}. {_RULE}") for name in ("payer", "note", "terms")}),
            at="/inputSchema/properties/note/description",
        ),
    ],
    good=[Case(tool({"start": _FIRST_DAY, "end": param(description="The last day of the period to bill.")}))],
)
def check(subject: Tool, context: Context) -> Iterator[Issue]:
    """Parameters of one object have the same description, or three of them repeat a long sentence.

    Why: A copy often describes the wrong parameter. A repeated sentence is billed each time, and hides
    what sets them apart.

    Fix: Say what each one is for. State a rule that holds for all of them once, in the tool's description.

    Limits: A text that may fit both is a doubt. One that names the other parameter, or takes a side such as
    "first", is not. A short text counts only where it names the other parameter.
    """
    first: dict[tuple[Shape, str], Param] = {}
    holders: defaultdict[tuple[Shape, str], list[Param]] = defaultdict(list)
    for found in subject.params:
        # The text of a shared definition describes the type, and is written once.
        text = as_text(found.node.schema.get("description"))
        if (other := first.setdefault((found.owner, text), found)) is not found:
            own, others, said = (set(split_identifier(each)) for each in (found.name, other.name, text))
            is_about_the_other = others <= said and own.isdisjoint(said - others) and not others <= own
            if is_about_the_other or script_length(text) >= _SHORTEST_TEXT:
                opening = set(split_identifier(text)[:_OPENING_WORDS]) - (own & others) - {"to", "from"}
                takes_no_side = not has_cjk(text) and SIDES.isdisjoint(opening)
                fits_both = takes_no_side and not is_about_the_other
                message = f"{quote(found.path)} has the same description as {quote(other.path)}."
                yield Issue(found.at("description"), message, confidence="low" if fits_both else "high")
            continue
        for sentence in dict.fromkeys(sentences(text)) if script_length(text) >= _SHORTEST_SENTENCE else ():
            if script_length(sentence) >= _SHORTEST_SENTENCE:
                holders[found.owner, sentence].append(found)
    for (_, sentence), same in holders.items():
        for found in same[1:] if len(same) >= _LEAST_REPEATS else ():
            message = f"{quote(found.path)} repeats a sentence of other parameters: {quote(sentence)}."
            yield Issue(found.at("description"), message)

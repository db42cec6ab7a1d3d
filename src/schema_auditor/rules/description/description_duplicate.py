from schema_auditor.analysis.text.siblings import meaning
from schema_auditor.rules.description._text import NO_TEXT, telling_sentences
from schema_auditor.rules.prelude import *

_UNTELLING = word_set("a an the this tool given specified specific single one please")
_SENSES = {form: meaning(verb) for form, verb in BASE_FORMS.items()}


@rule(
    id="description-duplicate",
    on=Server,
    severity=WARNING,
    basis=Basis.STUDY,
    sources=["https://arxiv.org/abs/2510.20036"],
    yields_to=NO_TEXT,
    weight=3,
    bad=[
        Case([tool(), tool(name="get_receipt")], at="/description"),
        Case(
            [
                tool(description="Gets one invoice by number."),
                tool(name="load_bill", description="Fetch the invoice by number"),
            ],
            at="/description",
        ),
    ],
    good=[
        Case(
            [
                tool(name="star_gist", description="Stars a gist for the viewer."),
                tool(name="unstar_gist", description="Unstars a gist for the viewer."),
            ],
            why="Opposites are easy to tell apart.",
        ),
    ],
)
def check(server: Server, context: Context) -> Iterator[Issue]:
    """Two tools have the same description, or nearly.

    Why: A model cannot choose between them, and one of the two is often a copy that describes the wrong tool.

    Fix: Say in each what sets it apart, or merge the tools if they do the same.

    Limits: It is a doubt where the names differ only in a prefix, such as that of a service.
    """
    first: dict[str, int] = {}
    for index, subject in enumerate(server.tools):
        other = first.setdefault(_gist(subject), index)
        if _gist(subject) and subject.name != server.tools[other].name:
            message = f"Its description says the same as that of {quote(server.tools[other].label(other))}."
            is_sure = not _differ_by_prefix(subject, server.tools[other])
            yield Issue("/description", message, confidence="high" if is_sure else "low", index=index)


def _differ_by_prefix(one: Tool, two: Tool) -> bool:
    first, second = name_parts(one), name_parts(two)
    return len(first) > 1 and first[1:] == second[1:] and EFFECTS.keys().isdisjoint((first[0], second[0]))


@derived
def _gist(subject: Tool) -> str:
    """The description's words in order, without articles, padding or the choice among synonyms."""
    # A template gives each tool a text that differs only by its name.
    name = subject.name if "_" in subject.name else "\0"
    said = (word for sentence in telling_sentences(subject) for word in words(sentence.replace(name, "")))
    return " ".join(_SENSES.get(word, word) for word in said if word not in _UNTELLING)

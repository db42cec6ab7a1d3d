"""What the description rules share."""

from schema_auditor.analysis.text.actions import description_language
from schema_auditor.analysis.text.elements import is_filler
from schema_auditor.analysis.text.lexicon.names import WRAPPERS
from schema_auditor.rules.prelude import *

# The rules that leave nothing else to say about a description.
NO_TEXT = ("description-missing", "description-placeholder", "description-uninformative")
# For the good cases of the strict rules.
SOUND = (
    "Gets one invoice from the ledger and returns its lines, total, due date and payment status. "
    "Needs the invoice number, as printed on the document. "
    "Use it to answer a question about a single bill; to browse many, use list_invoices."
)


def require_known_language(subject: Tool) -> None:
    if description_language(subject) == "unknown":
        raise Skipped("the description is not in English, Japanese, Chinese or Korean")


@derived
def telling_sentences(subject: Tool) -> list[str]:
    """The sentences that count: padding with stock phrases or repeats earns nothing."""
    return [sentence for sentence in dict.fromkeys(description_sentences(subject)) if not is_filler(sentence)]


def texts_of(subject: Tool) -> list[tuple[str, str]]:
    """The descriptions of the tool and its parameters, each after its pointer."""
    described = (
        (found.at("description"), found.description) for found in subject.params if found.description
    )
    return [("/description", subject.description), *described]


@derived
def vocabulary(subject: Tool) -> set[str]:
    """Every identifier in the tool's schemas: parameters, their values and result fields."""
    nodes = (node for schema in (subject.input, subject.output) if schema for node in schema.nodes)
    values = (
        value
        for node in nodes
        for value in (node.key, node.schema.get("const"), *as_list(node.schema.get("enum")))
    )
    return {value for value in values if isinstance(value, str)}


@derived
def arguments_of(subject: Tool) -> list[Param]:
    """The top-level parameters, or those of a lone object that wraps them all."""
    wrapped = [found for found in subject.params if found.depth == 2] if len(subject.top_params) == 1 else []
    is_wrapper = wrapped and subject.top_params[0].name in WRAPPERS
    return wrapped if is_wrapper else subject.top_params

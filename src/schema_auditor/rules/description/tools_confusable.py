from schema_auditor.analysis.text.actions import description_language
from schema_auditor.analysis.text.elements import Element, content_words, tool_elements
from schema_auditor.analysis.text.lexicon.prose import RECOVERABLE, VARIANTS
from schema_auditor.analysis.text.roles import holds_search_words
from schema_auditor.analysis.text.siblings import close_pairs, meaning, promise, subject_nouns
from schema_auditor.rules.description._text import arguments_of
from schema_auditor.rules.prelude import *

_QUERY = {"query": param()}
_LISTS = tool(_QUERY, name="list_invoices", description="Lists invoices, newest first.")
_FINDS = tool(_QUERY, name="search_invoices", description="Finds invoices of a customer.")
# Adding to a list is not creating, nor is removing from one deleting.
_OF_MEMBERS = ("add", "remove")
# With more words than this between them, two descriptions tell how the variants differ.
_FEW_WORDS = 5


@rule(
    id="tools-confusable",
    on=Server,
    severity=WARNING,
    basis=Basis.STUDY,
    sources=["https://arxiv.org/abs/2606.17519"],
    yields_to=("description-duplicate", "description-missing", "description-placeholder"),
    weight=1.5,
    bad=[
        Case([_LISTS, _FINDS], at="/description"),
        Case([_FINDS, _LISTS | {"name": "search_invoices_advanced"}], at="/description"),
    ],
    good=[
        Case([_LISTS, _FINDS | {"description": "Finds by text. To browse, use list_invoices."}]),
        Case([_LISTS, tool()], why="One invoice is not a list of them."),
        Case(
            [
                tool(name="list_invoices", description="Lists invoices, newest first."),
                _FINDS | {"inputSchema": {"type": "object", "properties": _QUERY, "required": ["query"]}},
            ],
            why="Only the search takes a query, and it needs one.",
        ),
    ],
)
def check(server: Server, context: Context) -> Iterator[Issue]:
    """Two tools fit the same request, and neither names the other.

    Why: A model picks between such tools by chance.

    Fix: If they differ, say in one when to use the other, by name. If they do not, merge them.

    Limits: It compares names and arguments. A pair whose descriptions may already tell them apart is a doubt,
    and so is a delete beside an archive.
    """
    for other, index in close_pairs(server, _object):
        one, two = server.tools[other], server.tools[index]
        if "unknown" in (description_language(one), description_language(two)):
            continue
        if _meaning(one) == "delete" and name_action(two).verb in RECOVERABLE:
            one, two, index = two, one, other
        if _meaning(two) == "delete" and name_action(one).verb in RECOVERABLE:
            message = f"It does not mention {quote(one.name)}, which can be undone."
            yield Issue("/description", message, confidence="low", index=index, key=one.name)
        elif (is_firm := _overlap(one, two)) or _are_variants(one, two) or _search_alike(one, two):
            # With no object, as in `git_show` and `git_fetch`, the verbs are the service's own terms.
            is_firm = is_firm and bool(
                name_action(one).object or name_action(two).object or len(name_parts(one)) > 2
            )
            is_firm = is_firm and ("my" in name_parts(one)) == ("my" in name_parts(two))
            is_firm = is_firm and Element.WHEN not in tool_elements(one) | tool_elements(two)
            message = f"It overlaps with {quote(one.name)}, and neither says when to use the other."
            yield Issue(
                "/description", message, confidence="medium" if is_firm else "low", index=index, key=one.name
            )


@derived
def _object(subject: Tool) -> frozenset[str]:
    nouns = map(singular, name_parts(subject)[:-1]) if _ends_in_asking(subject) else subject_nouns(subject)
    return frozenset(nouns) - VARIANTS


def _ends_in_asking(subject: Tool) -> bool:
    """In `archive_research` either word could be the verb."""
    is_open = name_action(subject).verb in NOUN_LIKE
    return is_open and EFFECTS.get(name_parts(subject)[-1]) is Effect.COMPUTES


@derived
def _meaning(subject: Tool) -> str:
    return meaning(name_action(subject).verb or "")


def _overlap(one: Tool, two: Tool) -> bool:
    verbs = name_action(one).verb, name_action(two).verb
    if verbs[0] == verbs[1]:
        fewer, more = sorted((_said(one), _said(two)), key=len)
        return _are_variants(one, two) and len(more) + len(fewer) - 2 * len(fewer & more) <= _FEW_WORDS
    if (promise(one) or ())[:1] != (promise(two) or ())[:1] or any(verb in _OF_MEMBERS for verb in verbs):
        return False
    if _meaning(one) == _meaning(two):
        # A lookup by id is no rival to a search by text.
        return _meaning(one) != "search" or _required(one) == _required(two)
    lister, finder = sorted((one, two), key=lambda subject: _meaning(subject) == "search")
    if _meaning(finder) != "search":
        return _arguments(one) == _arguments(two)
    # A finder that needs an id asks something of one thing.
    is_of_one = any(last_word(name) == "id" for name in _required(finder) - _required(lister))
    return not is_of_one and any(map(holds_search_words, _arguments(lister)))


def _are_variants(one: Tool, two: Tool) -> bool:
    is_same_verb = name_action(one).verb == name_action(two).verb
    return is_same_verb and subject_nouns(one) != subject_nouns(two) and _share_arguments(one, two)


def _search_alike(one: Tool, two: Tool) -> bool:
    """A search beside a tool that needs just the same: a `list`, a `research` or an `ask`."""
    other, finder = sorted((one, two), key=lambda subject: _meaning(subject) == "search")
    asks = name_action(other).effect is Effect.COMPUTES or _ends_in_asking(other)
    is_rival = (asks and bool(_required(other))) or _meaning(other) == "list"
    return is_rival and _meaning(finder) == "search" and _required(one) == _required(two)


def _share_arguments(one: Tool, two: Tool) -> bool:
    """Whether one of them could be called with what the other needs."""
    return _required(one) <= _arguments(two) or _required(two) <= _arguments(one)


@derived
def _said(subject: Tool) -> set[str]:
    return content_words(subject.description) - VARIANTS


@derived
def _arguments(subject: Tool) -> set[str]:
    return {found.name for found in arguments_of(subject)}


@derived
def _required(subject: Tool) -> set[str]:
    return {found.name for found in arguments_of(subject) if found.required}

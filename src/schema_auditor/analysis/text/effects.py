"""Evidence of what a call does to its environment. Where there is doubt, there is no evidence."""

from collections.abc import Collection
from itertools import pairwise

from schema_auditor.analysis.text.actions import (
    description_sentences,
    name_action,
    name_parts,
    opening_sentence,
    own_verbs,
    stated_verbs,
    unknown_first_clause,
    verbs_by_sentence,
)
from schema_auditor.analysis.text.elements import is_warning
from schema_auditor.analysis.text.lexicon import effects as cues
from schema_auditor.analysis.text.lexicon.languages import ENGLISH, JOINERS, SHARED
from schema_auditor.analysis.text.lexicon.prose import ANSWERS, DESTINATIONS
from schema_auditor.analysis.text.lexicon.verbs import (
    BASE_FORMS,
    EFFECTS,
    FACTS,
    LOOKS,
    NOUN_LIKE,
    ONLY_LOOKS,
    RETURNS,
    TWO_SIDED,
    WRITES,
    Effect,
)
from schema_auditor.analysis.text.may_write import suggests_writing
from schema_auditor.analysis.text.words import singular, words
from schema_auditor.analysis.text.writing_params import allows_overwriting, may_save_to, saves_to
from schema_auditor.analysis.views import Tool, derived
from schema_auditor.model.text import quote

# "Enables teams to ..." and "POST /search" change nothing.
_WEAK_IN_PROSE = TWO_SIDED | {"enable", "post"}
_MOMENTS = (("date",), ("datetime",), ("time",), ("timestamp",))


@derived
def evidence_of_writing(tool: Tool) -> str | None:
    """Such as `its name says "delete"`."""
    if evidence := _evidence(tool, WRITES):
        return evidence
    if not denies_writing(tool) and (path := next(filter(saves_to, tool.top_params), None)):
        return f"it saves a file to {quote(path.name)}"
    is_final = cues.IRREVERSIBLE.found_in(tool.description) and name_action(tool).effect not in LOOKS
    if is_final and not opens_by_reading(tool) and not denies_writing(tool):
        return "its description says that the change cannot be undone"
    return None


def denies_writing(tool: Tool) -> bool:
    """By its own word."""
    return bool(cues.CHANGES_NOTHING.found_in(tool.description))


@derived
def looks_like_writer(tool: Tool) -> str | None:
    """Why, on firm evidence or not. A probe leaves such a tool alone, and an audit doubts its hint."""
    sign = suggests_writing(tool)
    return evidence_of_writing(tool) or (sign.text if sign and sign.of_change else None)


def says_it_reads(tool: Tool) -> bool:
    """Whether its name or description says so, and the other could not be naming an unknown action."""
    action, parts = name_action(tool), name_parts(tool)
    opening = next((verb for verbs in verbs_by_sentence(tool)[:1] for verb in verbs), None)
    named = action.verb in ONLY_LOOKS and action.verb != "return"
    if opening is None:
        said = {BASE_FORMS.get(word, word) for word in words(tool.description)}
        if not said.isdisjoint(ONLY_LOOKS - NOUN_LIKE - {"return"}):
            return named
        # `get_mail` says it alone, where `shred_list` does not. A few words could be in any language.
        is_checked = not said or not said.isdisjoint(ENGLISH - SHARED)
        return named and is_checked and not action.prefix and action.verb not in NOUN_LIKE
    if opening in RETURNS or opening not in ONLY_LOOKS:
        tells = opening in RETURNS or (
            opening == "report" and words(opening_sentence(tool))[1:2] == ("whether",)
        )
        return named or (tells and not FACTS.isdisjoint(parts[-1:]))
    return True


@derived
def evidence_of_destroying(tool: Tool) -> str | None:
    if cues.REVERSIBLE.found_in(tool.description):
        return None
    if not _is_undone_by_its_opposite(tool) and (evidence := _evidence(tool, {Effect.DESTROYS})):
        return evidence
    if name_action(tool).effect is Effect.CHANGES and cues.IRREVERSIBLE.found_in(tool.description):
        return "its description says that the change cannot be undone"
    return None


def _is_undone_by_its_opposite(tool: Tool) -> bool:
    return name_action(tool).verb in cues.UNDONE_BY_THEIR_OPPOSITE and all(
        verb == "remove" for verb in own_verbs(tool) if EFFECTS[verb] is Effect.DESTROYS
    )


def evidently_reads(tool: Tool) -> bool:
    """Whether name and description both say that it reads, and nothing hints at more."""
    return _opens_as_a_reader(tool) and not suggests_writing(tool)


@derived
def is_called_a_reader(tool: Tool) -> bool:
    """Quicker and laxer than `evidently_reads`: only its name and its own verbs count."""
    verbs = (*own_verbs(tool), *(word for before, word in pairwise(name_parts(tool)) if before in JOINERS))
    return _opens_as_a_reader(tool) and WRITES.isdisjoint(map(EFFECTS.get, verbs))


def _opens_as_a_reader(tool: Tool) -> bool:
    action = name_action(tool)
    return (
        action.effect is Effect.READS
        and action.verb not in NOUN_LIKE
        and action.verb != "query"  # A query language can write.
        and opens_by_reading(tool)
    )


def only_adds(tool: Tool) -> bool:
    """Whether name and description both say that it adds, and nothing hints at a loss."""
    return (
        name_action(tool).verb in ("create", "add")
        and not is_arithmetic(tool)
        and {EFFECTS[verb] for verb in stated_verbs(tool)} - {Effect.READS} == {Effect.ADDS}
        and "or" not in words(opening_sentence(tool))
        and not is_warning(tool.description)
        and not any(may_save_to(param) or allows_overwriting(param) for param in tool.params)
        and not any(stem in tool.description.lower() for stem in cues.OVERWRITING)
    )


def opens_by_reading(tool: Tool) -> bool:
    verb = next(iter(own_verbs(tool)), "")
    return EFFECTS.get(verb) is Effect.READS and not unknown_first_clause(tool)


def _evidence(tool: Tool, effects: Collection[Effect]) -> str | None:
    action = name_action(tool)
    verbs = [verb for verb in own_verbs(tool) if not _composes_the_answer(tool, verb)]
    stated = next((verb for verb in verbs if EFFECTS[verb] in effects and verb not in _WEAK_IN_PROSE), None)
    if action.effect is Effect.COMPUTES and stated and stated not in cues.PERSISTING:
        return None  # A formatter that "removes spaces" changes only its own result.
    named = action.effect in effects
    if not (stated or named) or denies_writing(tool) or is_arithmetic(tool):
        return None
    if named and action.verb:
        # `release_notes` and `commit_history` are nouns, unless the description uses the word as its verb.
        is_about = not cues.READING_MATTER.isdisjoint(action.object[-1:])
        doubtful = action.verb in NOUN_LIKE or action.verb in TWO_SIDED or is_about
        confirmed = any(EFFECTS[verb] in effects for verb in verbs[:1]) and action.verb not in TWO_SIDED
        only_looks = bool(verbs) and all(EFFECTS[verb] in LOOKS for verb in verbs)
        if confirmed or not (doubtful or only_looks):
            return f"its name says {quote(action.verb)}"
    return f"its description says {quote(stated)}" if stated else None


@derived
def _composes_the_answer(tool: Tool, verb: str) -> bool:
    """Such as "writes a cited report", where the name tells of no write and the text of no destination."""
    if verb not in ("write", "create") or name_action(tool).effect in WRITES:
        return False
    for said in map(words, description_sentences(tool)):
        for place in (place for place, word in enumerate(said) if BASE_FORMS.get(word) == verb):
            is_answer = not ANSWERS.isdisjoint(map(singular, said[place : place + 6]))
            if not is_answer or not DESTINATIONS.isdisjoint(said[place : place + 12]):
                return False
    return True


def is_arithmetic(tool: Tool) -> bool:
    """Adding two numbers, or days to a date, stores nothing."""
    opening = words(opening_sentence(tool))
    if any(word.startswith("subtract") for word in opening) and name_action(tool).nouns in _MOMENTS:
        return name_action(tool).verb in ("add", "adjust")
    return name_action(tool).verb == "add" and not cues.QUANTITIES.isdisjoint(
        (*opening, *name_action(tool).nouns)
    )

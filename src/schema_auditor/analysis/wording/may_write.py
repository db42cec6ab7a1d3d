"""Any sign that a tool has a side effect. A probe relies on it, so doubt counts as a sign."""

from schema_auditor.analysis.params import Param
from schema_auditor.analysis.views import Tool, derived
from schema_auditor.analysis.wording.actions import (
    cjk_verbs_in,
    description_language,
    description_sentences,
    name_action,
    name_parts,
    stated_verbs,
)
from schema_auditor.analysis.wording.words import Phrases, has_cjk, split_identifier, words
from schema_auditor.data.languages import DETERMINERS, JOINERS, NEGATIONS
from schema_auditor.data.lists import word_set
from schema_auditor.data.verbs import BASE_FORMS, EFFECTS, LOOKS, MANNER, NOUN_LIKE, WRITES, Effect
from schema_auditor.model.text import quote

_GRAVE = ("create", "delete", "destroy", "purge", "remove", "send", "update", "write")
_CHAINS = word_set("and then or may can optionally")
_PLACES = word_set("dir directory file filename filepath folder path to")
_TO_DISK = Phrases(
    ("to disk", "to a local", "to the local", "to your local", "into a local", "ローカルに", "到本地")
)
_OUTPUTS = word_set("dest destination download export out output save")
_SAVING = Phrases(("save", "write", "saved to", "written to", "保存", "書き込", "写入", "저장"))


@derived
def suggests_writing(tool: Tool) -> str | None:
    """Why calling the tool may have a side effect, such as `its name says "delete"`. Errs towards yes."""
    action = name_action(tool)
    parts = name_parts(tool)
    reads = action.effect in LOOKS
    plainly_reads = action.effect is Effect.READS and action.verb not in NOUN_LIKE
    for place, word in enumerate(parts):
        joined = not JOINERS.isdisjoint(parts[max(place - 1, 0) : place + 2])
        is_object = word in NOUN_LIKE and not joined and (plainly_reads or (reads and place > 0))
        if _may_write(word) and not is_object:
            return f'its name says "{word}"'
        if run_together := next((verb for verb in _GRAVE if _is_joined(verb, word)), None):
            return f'its name says "{run_together}"'
    if action.verb in ("report", "resolve") and parts[-1] != "id":
        return f'its name says "{action.verb}"'  # Filing a report and resolving a thread both write.
    if not reads and description_language(tool) == "unknown":
        return "its description is in a language that cannot be checked"
    stems = [
        stem for text in (tool.name, tool.description) if has_cjk(text) for _, stem in cjk_verbs_in(text)
    ]
    for verb in (*stated_verbs(tool), *_loose_verbs(tool), *stems):
        if _may_write(verb) and not (reads and verb in MANNER):
            return f'its description says "{verb}"'
    if _TO_DISK.found_in(tool.description):
        return "its description speaks of writing to disk"
    output = next(filter(_is_a_place_to_write, tool.params), None)
    return f"its parameter {quote(output.path)} names a place to write to" if output else None


def _is_a_place_to_write(found: Param) -> bool:
    said = split_identifier(found.name)
    if _PLACES.isdisjoint(said[-1:]) or found.types & {"boolean", "integer", "number"}:
        return False
    return not _OUTPUTS.isdisjoint(said) or bool(_SAVING.found_in(found.description))


def _is_joined(verb: str, word: str) -> bool:
    """Finds `delete` in `bulkdelete` and `deleteall`, but not in `deleted`."""
    return word.endswith(verb) or (word.startswith(verb) and len(word) > len(verb) + 2)


def _may_write(verb: str) -> bool:
    # `git_log` and `evaluate_script` are the usual senses of these two in a tool.
    return verb == "evaluate" or (verb != "log" and EFFECTS.get(verb) in (*WRITES, Effect.ACTS))


def _loose_verbs(tool: Tool) -> list[str]:
    """Writing verbs wherever the tool could be their subject, which is looser than `stated_verbs`."""
    found = []
    for sentence in description_sentences(tool):
        said = ("", "", *words(sentence))
        for earlier, before, word in zip(said, said[1:], said[2:], strict=False):
            verb = BASE_FORMS.get(word) or _participle_of(word, earlier, before)
            if verb is None or EFFECTS[verb] not in WRITES or not NEGATIONS.isdisjoint((earlier, before)):
                continue
            conjugated = word != verb and before not in DETERMINERS
            if before in ("will", "it") or (verb not in NOUN_LIKE and (conjugated or before in _CHAINS)):
                found.append(verb)
    return found


def _participle_of(word: str, earlier: str, before: str) -> str | None:
    """The verb of a passive such as "is deleted" or "are permanently removed"."""
    if word.endswith("ed") and not {"is", "are", "be", "gets"}.isdisjoint((earlier, before)):
        return next((stem for stem in (word[:-1], word[:-2], word[:-3]) if stem in EFFECTS), None)
    return None

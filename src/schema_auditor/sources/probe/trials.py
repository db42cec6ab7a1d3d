"""The calls that test a tool once its valid call is known."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from schema_auditor.analysis.samples.arguments import (
    Breach,
    Violation,
    invalid_arguments,
    valid_arguments,
    with_value,
)
from schema_auditor.analysis.schema.alternatives import Route
from schema_auditor.analysis.schema.params import Param
from schema_auditor.analysis.text.error_text import mention
from schema_auditor.analysis.text.roles import holds_search_words, is_free_text, is_limit, picks_operation
from schema_auditor.analysis.text.words import last_word, singular, split_identifier
from schema_auditor.model.json_value import Json, JsonObject, as_list, split
from schema_auditor.model.observation import Ending, Variant
from schema_auditor.sources.probe.plan import Call, Subject
from schema_auditor.sources.probe.results import READ, leaves

_VIOLATIONS_READ = 60
_MOST_OPTIONALS = 20
_ADDED: JsonObject = {"wait_for_previous": True, "toolCallId": "call_1"}
"""By Gemini CLI and by n8n."""
_EXTRAS = "/inputSchema/additionalProperties"
_FILTER = r"(?i)filter|restrict|narrow|\bonly\b|絞|フィルタ|筛选|过滤|필터"
_SYNTAX = r"(?i:syntax|operator|regex|expression|selector|\bjq\b|xpath|lucene|cypher|ql\b)|\b(?:AND|OR)\b"
_TYPED = {Variant.PUNCTUATED: "high-tide, v1.2", Variant.NON_ASCII: "quay7 Łódź 東京"}
_MISREAD = r"quay7 ([?\ufffdÅ])"
_OWNS_UP = (
    r"(?i)score|similar|distance|relevance|fall ?back|instead|\bno(?:thing)? \w{0,9} ?match|matched\W+false"
)
"""A result that ranks everything, or says that nothing matched."""
_LIMITS_OF_ROWS = ("page", "results", "size")
"""Unlike a `comment_limit`, which may be of something else."""
_ADJUSTED = r"(?i)clamp|capped|\b(?:reduced|lowered|raised|limited|adjusted|truncated) to"
_GARBLED = r"\b(?:undefined|NaN|Invalid Date)\b|\[object Object]"
_REPLACED = r"(?i)default|ignor|f[ae]ll\w* ?back|instead|invalid|unknown|unrecogni|unsupported"


def trials(subject: Subject, *, has_more: bool) -> Iterator[Call]:
    """Made-up and invalid arguments, then valid ones as clients and models really send them."""
    if subject.sent and not subject.is_done:
        base, usual = max(
            reversed(list(zip(subject.sent, subject.seen, strict=True))),
            key=lambda pair: (pair[1].gave_data, pair[1].outcome is Ending.OK),
        )
        usual_gist, usual_rows = subject.gist, subject.rows
        if subject.sample.made_up and subject.sample.value not in subject.sent:
            yield Call(subject, subject.sample.value)  # To see what a wrong id is told.
        for violation in _violations(subject, base):
            yield Call.of(subject, violation)
            if not subject.was_accepted:
                continue
            if word := _newly_says(_GARBLED, subject.gist, usual_gist):
                subject.seen[-1] = replace(subject.seen[-1], garbled=word)
            elif violation.kind is Breach.OUTSIDE_ENUM:
                yield from _compare_with_member(subject, violation, usual_gist if usual.gave_data else "")
            elif violation.clamped is not None:
                yield from _compare_with_limit(subject, violation, usual_gist)
        if usual.outcome is Ending.OK:
            yield from (call for call in _variants(subject, base) if subject.may_send(call.arguments))
            yield from _typed_searches(subject, base, usual_gist * (usual.gave_data and usual_rows > 2))
        if usual.gave_data:
            yield from _misspell_filter(subject, base, usual_gist)
            yield from _least_limit(subject, base, usual_rows, usual_gist)
    subject.is_done |= not has_more


def _typed_searches(subject: Subject, base: JsonObject, records: str) -> Iterator[Call]:
    """Words as users type them, for a search that names no syntax of its own. Neither gives `records`."""
    tool = subject.tool
    searches = [
        param
        for param in tool.top_params
        if holds_search_words(param.name)
        if isinstance(base.get(param.name), str) or (is_free_text(param) and _is_the_search(param))
        if not re.search(_SYNTAX, f"{param.description} {tool.description[:READ]}")
    ]
    if tool.hint("openWorldHint") or not searches:
        return
    param, unchanged = min(searches, key=lambda each: each.name not in base), 0
    may_ignore = _is_the_search(param) and not re.search(_OWNS_UP, records[:READ])
    usual = _without(records, base.get(param.name)) * may_ignore  # A result may repeat the words.
    for kind, words in _TYPED.items():
        if valid_arguments(tool, whole := base | {param.name: words}):
            yield Call(subject, whole, kind, param.name, param.pointer)
            if subject.was_accepted:
                unchanged += bool(usual) and _without(subject.gist, words) == usual
                misread = "".join(re.findall(_MISREAD, subject.gist)[:1])
                subject.seen[-1] = replace(
                    subject.seen[-1], garbled=misread, no_effect=unchanged == len(_TYPED)
                )


def _is_the_search(param: Param) -> bool:
    """Unlike `exclude_terms` or `user_question`."""
    return split_identifier(param.name)[:-1] in ((), ("search",)) and param.name != "question"


def _without(result: str, words: Json) -> str:
    spellings = (json.dumps(words, ensure_ascii=is_escaped) for is_escaped in (False, True))
    return re.sub("|".join(map(re.escape, (*spellings, "null", '""'))), "", result)


def _least_limit(subject: Subject, base: JsonObject, usual_rows: int, usual_gist: str) -> Iterator[Call]:
    """A limit is ignored if its least value gives the same records as before."""
    limits = [param for param in subject.tool.top_params if is_limit(param.name)]
    if len(limits) != 1 or not limits[0].types & {"integer", "number"}:
        return
    param, minimum = limits[0], limits[0].get("minimum")
    least = max(minimum, 1) if type(minimum) is int else 1
    is_of_rows = len(split_identifier(param.name)) == 1 or last_word(param.name) in _LIMITS_OF_ROWS
    if is_of_rows and usual_rows > least + 1 and valid_arguments(subject.tool, base | {param.name: least}):
        yield Call(subject, base | {param.name: least}, Variant.LEAST_LIMIT, param.name, param.pointer)
        # A result may repeat the limit that it was given.
        if subject.was_accepted and re.sub(r"\d+", "", subject.gist) == re.sub(r"\d+", "", usual_gist):
            subject.seen[-1] = replace(subject.seen[-1], no_effect=True)


def _compare_with_limit(subject: Subject, violation: Violation, usual_gist: str) -> Iterator[Call]:
    """A value past a limit that is answered as the limit itself is, was clamped."""
    position, past = len(subject.seen) - 1, subject.gist
    is_same = past == usual_gist or bool(_newly_says(_ADJUSTED, past, usual_gist))
    if not is_same and violation.clamped is not None:
        subject.seen[position] = replace(subject.seen[position], no_effect=True)  # Until the next call tells.
        yield Call(subject, violation.clamped)
        # A result may repeat the value that it was asked for, and a listing may count its rows.
        sent = {*leaves(violation.arguments)} ^ {*leaves(violation.clamped)}
        echoes = "|".join(rf"(?<!\w){re.escape(str(value))}\b" for _, value in sent)
        digits = r"-?\d+" if is_limit(violation.path.rpartition(".")[2]) else echoes
        is_same = re.sub(digits, "", past) == re.sub(digits, "", subject.gist)
    subject.seen[position] = replace(subject.seen[position], no_effect=is_same)


def _compare_with_member(subject: Subject, violation: Violation, usual_gist: str) -> Iterator[Call]:
    """An unlisted value misleads if it chooses the data, and the result does not show how it was taken."""
    position, past = len(subject.seen) - 1, subject.gist
    subject.seen[position] = replace(subject.seen[position], no_effect=True)  # Until harm is shown.
    named = (param for param in subject.tool.params if param.path == violation.path.removesuffix("[]"))
    if not (usual_gist and (param := next(named, None)) and (param.required or _is_filter(param))):
        return
    members = as_list((param.inner("items") or param).get("enum"))
    route, sent = next(
        (leaf for leaf in leaves(violation.arguments) if _is_unlisted(leaf, param, members)), ((), "")
    )
    is_shown = not route or mention(past, str(sent)) or _shows_field(past, param)
    if is_shown or _newly_says(_REPLACED, past, usual_gist):
        return
    listed = (each for each in members if each not in (None, param.get("default")))
    others = (with_value(violation.arguments, route, member) for member in listed)
    untried = (other for other in others if other not in subject.sent and subject.may_send(other))
    # Any choice but a filter's may be an operation, and so a verb that no list holds.
    may_vary = _is_filter(param) and not any(map(picks_operation, split_identifier(param.name)))
    misleads = past != usual_gist
    if may_vary and not misleads and (other := next(untried, None)):
        yield Call(subject, other)
        misleads = subject.was_accepted and subject.gist != past
    subject.seen[position] = replace(subject.seen[position], no_effect=not misleads)


def _is_unlisted(leaf: tuple[Route, Json], param: Param, members: list[Json]) -> bool:
    route, value = leaf
    return param.name in route[-2:] and value not in members


def _newly_says(pattern: str, result: str, usual_result: str) -> str:
    return min({*re.findall(pattern, result)} - {*re.findall(pattern, usual_result)}, default="")


def _violations(subject: Subject, base: JsonObject) -> list[Violation]:
    """One of each kind. Upper and lower limits count apart, as servers often check only one."""
    chosen: dict[tuple[str, bool], Violation] = {}
    enums = {param.path for param in subject.tool.params if param.get("enum")}
    for violation in islice(invalid_arguments(subject.tool, base), _VIOLATIONS_READ):
        if violation.kind is Breach.WRONG_TYPE and violation.path in enums:
            continue  # It is outside the enum too, and would be reported twice.
        if subject.may_send(violation.arguments) and subject.may_send(violation.clamped or {}):
            chosen.setdefault((violation.kind, "max" in split(violation.pointer)[-1].lower()), violation)
    return list(chosen.values())


def _variants(subject: Subject, base: JsonObject) -> Iterator[Call]:
    tool, optionals = subject.tool, unset_params(subject, base)
    declared = {param.name for param in tool.top_params}
    if typed := [param for param in optionals if param.types and not param.nullable]:
        nulls = dict.fromkeys(param.name for param in typed)
        yield Call(subject, base | nulls, Variant.NULL_OPTIONAL, typed[0].name, typed[0].pointer)
    # Only a value that has just worked shows that it was refused for its form.
    held = (
        param for param in tool.top_params if param.required and isinstance(base.get(param.name), list | dict)
    )
    for param in islice((param for param in held if "string" not in param.types), 1):
        as_text = {param.name: json.dumps(base[param.name], ensure_ascii=False)}
        yield Call(subject, base | as_text, Variant.JSON_TEXT, param.name, param.pointer)
    for key in _ADDED:
        if key not in declared:
            yield Call(subject, base | {key: _ADDED[key]}, Variant.ADDED_KEY, key, _EXTRAS)


def _misspell_filter(subject: Subject, base: JsonObject, usual_gist: str) -> Iterator[Call]:
    """It was dropped if it changes nothing, while the right spelling does."""
    declared = {param.name for param in subject.tool.top_params}
    for param in filter(_is_filter, unset_params(subject, base)):
        key = param.name.removesuffix("s") if param.name.endswith("s") else f"{param.name}s"
        whole = valid_arguments(subject.tool, base, reaching=param)
        # A result that has the field shows for itself that it was not filtered.
        if (
            key in declared
            or _shows_field(usual_gist, param)
            or not (whole and subject.may_send(whole.value))
        ):
            continue
        yield Call(subject, base | {key: whole.value[param.name]}, Variant.MISSPELT_KEY, key, _EXTRAS)
        if subject.was_accepted and subject.gist == usual_gist:
            yield Call(subject, whole.value)
            if subject.was_accepted and subject.gist != usual_gist:
                subject.seen[-2] = replace(subject.seen[-2], no_effect=True)
        return


def _shows_field(result: str, param: Param) -> bool:
    named = re.findall(r"(\w{1,60})\W{0,2}:", result[:READ])
    return singular(last_word(param.name)) in {singular(last_word(name)) for name in named}


def _is_filter(param: Param) -> bool:
    """By a choice of kinds, which a model could take for a list."""
    has_kinds = (param.inner("items") or param).get("enum")
    return bool(has_kinds and re.search(_FILTER, f"{param.name} {param.description}"))


def unset_params(subject: Subject, base: JsonObject) -> list[Param]:
    params = (param for param in subject.tool.top_params if param.owner.node.parent is None)
    return list(islice((param for param in params if param.name not in base), _MOST_OPTIONALS))

"""The order of a probe's calls. Each is chosen only once those before it have been answered."""

import json
import re
from collections import ChainMap
from collections.abc import Container, Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from schema_auditor.analysis.samples.arguments import (
    Fault,
    Violation,
    invalid_arguments,
    valid_arguments,
    with_value,
)
from schema_auditor.analysis.samples.sampler import Sample
from schema_auditor.analysis.schema.alternatives import Route, path_of
from schema_auditor.analysis.schema.params import Param
from schema_auditor.analysis.text.roles import is_limit, narrows_results
from schema_auditor.analysis.text.words import last_word, singular
from schema_auditor.model.json_value import Json, JsonObject, as_list, split
from schema_auditor.model.observation import Ending, Variant
from schema_auditor.sources.probe.known import Known
from schema_auditor.sources.probe.plan import Call, Subject
from schema_auditor.sources.probe.results import READ, leaves

_TRIES = 6
_VIOLATIONS_READ = 60
_MOST_OPTIONALS = 20
_ADDED: JsonObject = {"wait_for_previous": True, "toolCallId": "call_1"}
"""By Gemini CLI and by n8n."""
_EXTRAS = "/inputSchema/additionalProperties"
_FILTER = r"(?i)filter|restrict|narrow|絞|フィルタ|筛选|过滤|필터"
_ADJUSTED = r"(?i)clamp|capped|\b(?:reduced|lowered|raised|limited|adjusted|truncated) to"


class _Slot(NamedTuple):
    """An argument for which a real value may be known."""

    route: Route
    param: Param
    sampled: Json
    is_made_up: bool
    members: list[Json]
    """Of its enum."""


def schedule(subjects: list[Subject], known: Known) -> Iterator[Call]:
    """Set-up calls, then valid calls until each tool has returned data, then the rest in rounds."""
    yield from (Call(each, each.sample.value) for each in subjects if each.is_named)
    readers = [each for each in subjects if each.is_reader]
    slots = {each: [slot for slot in _slots(each, each.sample) if not slot.members] for each in readers}
    asked_for: dict[Subject, list[Param]] = {each: [] for each in readers}

    def unknowns(subject: Subject) -> tuple[int, int]:
        own = slots[subject]
        return sum(not known.has_heard_of(subject.tool, slot.param) for slot in own), len(own)

    for _ in range(_TRIES):
        waiting = [
            each for each in readers if not each.is_done and not any(call.gave_data for call in each.seen)
        ]
        while waiting:
            waiting.remove(subject := min(waiting, key=unknowns))
            guesses = _guesses(subject, asked_for[subject], known)
            arguments = next((guess for guess in guesses if guess not in subject.sent), None)
            if arguments is not None:
                yield Call(subject, arguments)
                _learn(subject, arguments, known)
                asked_for[subject] += _asked_for(subject, arguments)
    for turn in zip_longest(*map(_trials, readers)):
        yield from filter(None, turn)


def _learn(subject: Subject, arguments: JsonObject, known: Known) -> None:
    slots = [slot for slot in _slots(subject, Sample(arguments)) if not slot.members]
    error = subject.complaint
    for slot in slots:
        if subject.seen and subject.seen[-1].gave_data:
            known.learn_worked(slot.param, slot.sampled)
        elif len(slots) == 1 or _names(error, singular(slot.param.name)) or _names(error, str(slot.sampled)):
            known.learn_offer(slot.param, error)


def _asked_for(subject: Subject, arguments: JsonObject) -> list[Param]:
    """ "Give a or b" wants one of them, and "a and b are required" both."""
    error = subject.complaint
    named = [param for param in _selectors(subject, arguments) if _names(error, param.name)]
    return sorted(named, key=lambda param: error.find(param.name))[: 1 if " or " in error else None]


def _names(text: str, word: str) -> bool:
    return bool(re.search(rf"(?a)(?<!\w){re.escape(word)}s?(?!\w)", text))


def _slots(subject: Subject, sample: Sample) -> list[_Slot]:
    params, slots = {param.path: param for param in subject.tool.params}, []
    for route, value in islice(leaves(sample.value), 20):
        param = params.get(path_of(route).removesuffix("[]"))
        if param and route[0] not in subject.given and type(value) in (str, int):
            shape = param.inner("items") or param
            members = [each for each in as_list(shape.get("enum"))[:_TRIES] if type(each) is type(value)]
            if not (shape.get("const") or is_limit(param.name)):
                slots.append(_Slot(route, param, value, path_of(route) in sample.made_up, members))
    return slots


def _guesses(subject: Subject, asked_for: list[Param], known: Known) -> Iterator[JsonObject]:
    """Valid arguments, the likeliest first. Each way to vary them takes its turn, as any may be the one."""
    sample = subject.sample
    best = next(_filled(subject, sample, known), sample.value)
    other_members = (
        with_value(best, slot.route, member) for slot in _slots(subject, sample) for member in slot.members
    )
    with_one_more = (
        _filled(subject, _with(subject, Sample(best), [param]), known, keep=best)
        for param in _selectors(subject, best)
    )
    ways: list[Iterable[JsonObject]] = [
        _filled(subject, _with(subject, sample, asked_for), known) if asked_for else (),
        chain(_filled(subject, sample, known), [sample.value]),
        (guess for guess in other_members if _fits(subject, guess)),
    ]
    yield from (guess for turn in zip_longest(*ways) for guess in turn if guess is not None)
    yield from (guess for guesses in with_one_more for guess in islice(guesses, 2))


def _with(subject: Subject, sample: Sample, optionals: list[Param]) -> Sample:
    for param in optionals:
        if more := valid_arguments(subject.tool, sample.value, reaching=param):
            sample = Sample(more.value, (*sample.made_up, *more.made_up))
    return sample


def _fits(subject: Subject, arguments: JsonObject) -> bool:
    return subject.may_send(arguments) and valid_arguments(subject.tool, arguments) is not None


def _filled(
    subject: Subject, sample: Sample, known: Known, keep: Container[str] = ()
) -> Iterator[JsonObject]:
    start, choices = sample.value, list[list[Json]]()
    slots = [slot for slot in _slots(subject, sample) if not slot.members and slot.route[0] not in keep]
    for route, param, sampled, is_made_up, _ in slots:
        values = dict.fromkeys(known.values_for(subject.tool, param, sampled, is_made_up))
        fitting = [value for value in values if _fits(subject, with_value(start, route, value))] or [sampled]
        # The two ends of a range or a comparison should differ.
        is_second = any(fitting[0] == earlier[0] for earlier in choices) and fitting[0] != "."
        choices.append([*fitting[1:], fitting[0]] if is_second else fitting)
    for rank in range(max(map(len, choices), default=1)):
        guess, picks = start, [fitting[rank % len(fitting)] for fitting in choices]
        parents = ChainMap(*(known.found_with.get(str(pick), {}) for pick in picks))
        for slot, pick in zip(slots, picks, strict=True):
            is_tied = (
                len(slots) > 1
                and len(slot.route) == 1
                and str(parents.get(slot.param.name)) in known.found_with
            )
            guess = with_value(guess, slot.route, parents.get(slot.param.name, pick) if is_tied else pick)
        if _fits(subject, guess):
            yield guess


def _trials(subject: Subject) -> Iterator[Call]:
    """Made-up and invalid arguments, then valid ones as clients and models really send them."""
    if subject.sent and not subject.is_done:
        base, usual = max(
            reversed(list(zip(subject.sent, subject.seen, strict=True))),
            key=lambda pair: (pair[1].gave_data, pair[1].outcome is Ending.OK),
        )
        usual_gist = subject.gist
        if subject.sample.made_up and subject.sample.value not in subject.sent:
            yield Call(subject, subject.sample.value)  # To see what a wrong id is told.
        for violation in _violations(subject, base):
            yield Call.of(subject, violation)
            if violation.clamped is not None and _was_accepted(subject):
                yield from _compare_with_limit(subject, violation, usual_gist)
        for call in _variants(subject, base) if usual.outcome is Ending.OK else ():
            if subject.may_send(call.arguments):
                yield call
        if usual.gave_data:
            yield from _misspell_filter(subject, base, usual_gist)
    subject.is_done = True


def _was_accepted(subject: Subject) -> bool:
    return not subject.is_done and subject.seen[-1].outcome is Ending.OK


def _compare_with_limit(subject: Subject, violation: Violation, usual_gist: str) -> Iterator[Call]:
    """A value past a limit that is answered as the limit itself is, was clamped."""
    position, past = len(subject.seen) - 1, subject.gist
    is_same = past == usual_gist or bool(re.search(_ADJUSTED, past) and not re.search(_ADJUSTED, usual_gist))
    if not is_same and violation.clamped is not None:
        subject.seen[position] = replace(subject.seen[position], no_effect=True)  # Until the next call tells.
        yield Call(subject, violation.clamped)
        # A listing may repeat the limit that it was asked for.
        digits = r"-?\d+" if is_limit(violation.path.rpartition(".")[2]) else "^$"
        is_same = re.sub(digits, "", past) == re.sub(digits, "", subject.gist)
    subject.seen[position] = replace(subject.seen[position], no_effect=is_same)


def _violations(subject: Subject, base: JsonObject) -> list[Violation]:
    """One of each kind. Upper and lower limits count apart, as servers often check only one."""
    chosen: dict[tuple[str, bool], Violation] = {}
    enums = {param.path for param in subject.tool.params if param.get("enum")}
    for violation in islice(invalid_arguments(subject.tool, base), _VIOLATIONS_READ):
        if violation.kind is Fault.WRONG_TYPE and violation.path in enums:
            continue  # It is outside the enum too, and would be reported twice.
        if subject.may_send(violation.arguments) and subject.may_send(violation.clamped or {}):
            chosen.setdefault((violation.kind, "max" in split(violation.pointer)[-1].lower()), violation)
    return list(chosen.values())


def _variants(subject: Subject, base: JsonObject) -> Iterator[Call]:
    tool, optionals = subject.tool, _optionals(subject, base)
    declared = {param.name for param in tool.top_params}
    if typed := [param for param in optionals if param.types and not param.nullable]:
        nulls = dict.fromkeys(param.name for param in typed)
        yield Call(subject, base | nulls, Variant.NULL_OPTIONAL, typed[0].name, typed[0].pointer)
    # Only a value that has just worked shows that it was refused for its form.
    held = (param for param in tool.top_params if isinstance(base.get(param.name), list | dict))
    for param in islice((param for param in held if "string" not in param.types), 1):
        as_text = {param.name: json.dumps(base[param.name], ensure_ascii=False)}
        yield Call(subject, base | as_text, Variant.JSON_TEXT, param.name, param.pointer)
    for key in _ADDED:
        if key not in declared:
            yield Call(subject, base | {key: _ADDED[key]}, Variant.ADDED_KEY, key, _EXTRAS)


def _misspell_filter(subject: Subject, base: JsonObject, usual_gist: str) -> Iterator[Call]:
    """It was dropped if it changes nothing, while the right spelling does."""
    declared = {param.name for param in subject.tool.top_params}
    for param in filter(_is_filter, _optionals(subject, base)):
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
        if _was_accepted(subject) and subject.gist == usual_gist:
            yield Call(subject, whole.value)
            if _was_accepted(subject) and subject.gist != usual_gist:
                subject.seen[-2] = replace(subject.seen[-2], no_effect=True)
        return


def _shows_field(result: str, param: Param) -> bool:
    named = re.findall(r"(\w{1,60})\W{0,2}:", result[:READ])
    return singular(last_word(param.name)) in {singular(last_word(name)) for name in named}


def _is_filter(param: Param) -> bool:
    cues = _FILTER if param.types & {"integer", "number"} else rf"{_FILTER}|\bonly\b"
    return "boolean" not in param.types and bool(re.search(cues, f"{param.name} {param.description}"))


def _selectors(subject: Subject, base: JsonObject) -> list[Param]:
    """The optional arguments that may say what is wanted."""
    return [param for param in _optionals(subject, base) if not narrows_results(param.name)]


def _optionals(subject: Subject, base: JsonObject) -> list[Param]:
    params = (param for param in subject.tool.top_params if param.owner.node.parent is None)
    return list(islice((param for param in params if param.name not in base), _MOST_OPTIONALS))

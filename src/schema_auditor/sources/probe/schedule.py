"""The order of a probe's calls. Each is chosen only once those before it have been answered."""

import re
from collections import ChainMap
from collections.abc import Iterable, Iterator
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from schema_auditor.analysis.samples.arguments import valid_arguments, with_value
from schema_auditor.analysis.samples.sampler import Sample
from schema_auditor.analysis.schema.alternatives import Route, path_of
from schema_auditor.analysis.schema.params import Param
from schema_auditor.analysis.text.roles import is_limit, narrows_results, picks_operation
from schema_auditor.analysis.text.words import singular
from schema_auditor.model.json_value import Json, JsonObject, as_list
from schema_auditor.sources.probe.known import Known
from schema_auditor.sources.probe.plan import Call, Subject
from schema_auditor.sources.probe.results import leaves
from schema_auditor.sources.probe.trials import trials, unset_params

_TRIES = 6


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
    asked_for: dict[Subject, list[Param]] = {each: [] for each in readers}
    readers_in_turn = sorted(readers, key=lambda each: len(_open_slots(each, each.sample)))
    for subject in readers_in_turn * _TRIES:
        if subject.is_done or any(call.gave_data for call in subject.seen):
            continue
        guesses = _guesses(subject, asked_for[subject], known)
        arguments = next((guess for guess in guesses if guess not in subject.sent), None)
        if arguments is not None:
            yield Call(subject, arguments)
            _learn(subject, arguments, known)
            asked_for[subject] += _asked_for(subject, arguments)
    for turn in zip_longest(*map(trials, readers)):
        yield from filter(None, turn)


def _learn(subject: Subject, arguments: JsonObject, known: Known) -> None:
    slots = _open_slots(subject, Sample(arguments))
    error = subject.complaint
    for slot in slots:
        if subject.seen and subject.seen[-1].gave_data:
            known.learn_worked(slot.param, slot.sampled)
        elif len(slots) == 1 or _names(error, singular(slot.param.name)) or _names(error, str(slot.sampled)):
            known.learn_offer(slot.param, error)


def _asked_for(subject: Subject, arguments: JsonObject) -> list[Param]:
    """ "Give a or b" wants one of them, and "a and b are required" both."""
    error = subject.complaint
    selectors = (param for param in unset_params(subject, arguments) if not narrows_results(param.name))
    named = [param for param in selectors if _names(error, param.name)]
    return sorted(named, key=lambda param: error.find(param.name))[: 1 if " or " in error else None]


def _names(text: str, word: str) -> bool:
    return bool(re.search(rf"(?ai)(?<!\w){re.escape(word)}s?(?!\w)", text))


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


def _open_slots(subject: Subject, sample: Sample) -> list[_Slot]:
    return [slot for slot in _slots(subject, sample) if not slot.members]


def _guesses(subject: Subject, asked_for: list[Param], known: Known) -> Iterator[JsonObject]:
    """Valid arguments, the likeliest first. Each way to vary them takes its turn, as any may be the one."""
    sample = subject.sample
    best = next(_filled(subject, sample, known), sample.value)
    other_members = (
        with_value(best, slot.route, member)
        for slot in _slots(subject, sample)
        if not picks_operation(slot.param.name)  # Another operation may be a verb that no list holds.
        for member in slot.members
    )
    ways: list[Iterable[JsonObject]] = [
        _filled(subject, _with(subject, sample, asked_for), known) if asked_for else (),
        chain(_filled(subject, sample, known), [sample.value]),
        (guess for guess in other_members if _fits(subject, guess)),
    ]
    yield from (guess for turn in zip_longest(*ways) for guess in turn if guess is not None)


def _with(subject: Subject, sample: Sample, optionals: list[Param]) -> Sample:
    for param in optionals:
        if more := valid_arguments(subject.tool, sample.value, reaching=param):
            sample = Sample(more.value, (*sample.made_up, *more.made_up))
    return sample


def _fits(subject: Subject, arguments: JsonObject) -> bool:
    return subject.may_send(arguments) and valid_arguments(subject.tool, arguments) is not None


def _filled(subject: Subject, sample: Sample, known: Known) -> Iterator[JsonObject]:
    start, slots, choices = sample.value, _open_slots(subject, sample), list[list[Json]]()
    for route, param, sampled, is_made_up, _ in slots:
        values = dict.fromkeys(known.values_for(subject.tool, param, sampled, is_made_up))
        if is_made_up and isinstance(sampled, int):  # 1 may be too small, or the numbers may have to rise.
            values |= dict.fromkeys((sampled, 30 + 10 * len(choices)))
        fitting = [value for value in values if _fits(subject, with_value(start, route, value))] or [sampled]
        # The two ends of a range or a comparison should differ.
        is_second = any(fitting[0] == earlier[0] for earlier in choices) and fitting[0] not in (".", 1)
        choices.append([*fitting[1:], fitting[0]] if is_second else fitting)
    # What has worked is varied last.
    trusting = [
        fitting[:1] if known.has_worked(slot.param, fitting[0]) or fitting[0] == "." else fitting
        for slot, fitting in zip(slots, choices, strict=True)
    ]
    for picks in (*_in_step(trusting)[:4], *_in_step(choices)):
        guess = start
        parents = ChainMap(*(known.found_with.get(str(pick), {}) for pick in picks))
        for slot, pick, fitting in zip(slots, picks, choices, strict=True):
            parent = parents.get(slot.param.name)
            is_tied = len(slots) > 1 and len(slot.route) == 1 and str(parent) in known.found_with
            guess = with_value(guess, slot.route, parent if is_tied and parent in fitting else pick)
        if _fits(subject, guess):
            yield guess


def _in_step(choices: list[list[Json]]) -> list[list[Json]]:
    ranks = range(min(max(map(len, choices), default=1), _TRIES))
    return [[values[rank % len(values)] for values in choices] for rank in ranks]

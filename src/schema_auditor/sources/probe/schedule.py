"""The order of a probe's calls. Each is chosen only once those before it have been answered."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from schema_auditor.analysis.samples.arguments import valid_arguments, with_value
from schema_auditor.analysis.samples.sampler import Sample
from schema_auditor.analysis.schema.alternatives import Route, path_of
from schema_auditor.analysis.schema.params import Param
from schema_auditor.analysis.text.actions import name_action
from schema_auditor.analysis.text.error_text import mention, params_named
from schema_auditor.analysis.text.roles import is_limit, narrows_results, picks_operation
from schema_auditor.model.json_value import MISSING, Json, JsonObject, as_list, is_number
from schema_auditor.sources.probe.examples import formats
from schema_auditor.sources.probe.known import Known
from schema_auditor.sources.probe.plan import Call, Subject
from schema_auditor.sources.probe.repeats import after_cancel, in_parallel, quickest_calls, with_meta
from schema_auditor.sources.probe.results import leaves
from schema_auditor.sources.probe.trials import trials, unset_params

_TRIES = 12
_TRIES_OUTSIDE = 6
"""For a tool that declares that it reaches other hosts, where a call may cost something."""
_TRIES_NOT_SET_UP = 2
"""Only one choice, such as of a provider, may need the key. Many refused sign-ins could lock an account."""
_CHOICE = " or |one of|または|或|또는"

_Request = list[list[Param]]
"""The sets of optional arguments of which an error asked for one."""


class _Slot(NamedTuple):
    """An argument for which a real value may be known."""

    route: Route
    param: Param
    sampled: Json
    is_made_up: bool
    members: list[Json]
    """Of its enum."""

    @property
    def is_whole(self) -> bool:
        return isinstance(self.sampled, dict | list)


def schedule(subjects: list[Subject], known: Known) -> Iterator[Call]:
    """Set-up calls, then valid calls until each tool has returned data, then the rest in rounds."""
    yield from (Call(each, each.sample.value) for each in subjects if each.is_named)
    readers = [each for each in subjects if each.is_reader]
    asked_for: dict[Subject, list[_Request]] = {each: [] for each in readers}
    for subject in readers:
        known.learn_definition(subject.tool)
    readers_in_turn = sorted(readers, key=_neediness)
    for subject in readers_in_turn * _TRIES:
        if subject.is_done or any(call.gave_data for call in subject.seen):
            continue
        if subject.tool.hint("openWorldHint") and len(subject.sent) >= _TRIES_OUTSIDE:
            continue
        if sum(call.not_set_up for call in subject.seen) >= _TRIES_NOT_SET_UP:
            continue
        guesses = _guesses(subject, asked_for[subject], known)
        arguments = next((guess for guess in guesses if guess not in subject.sent), None)
        if arguments is not None:
            yield Call(subject, arguments)
            _learn(subject, arguments, known)
            asked_for[subject] += _asked_for(subject, arguments, asked_for[subject])
    yield from islice(with_meta(readers), 1)
    quick = quickest_calls(readers)
    for turn in zip_longest(*(trials(each, has_more=each in quick) for each in readers)):
        yield from filter(None, turn)
    yield from islice(after_cancel(quick), 1)
    yield from in_parallel(quick)  # Last, as it may meet a rate limit, which ends the probe.


def _neediness(subject: Subject) -> tuple[bool, bool, int]:
    """Listings and searches give the ids that the others need."""
    needed = len(_open_slots(subject, subject.sample))
    return needed > 0, name_action(subject.tool).verb not in ("list", "search"), needed


def _learn(subject: Subject, arguments: JsonObject, known: Known) -> None:
    if subject.seen and subject.seen[-1].gave_data:
        for slot in _slots(subject, Sample(arguments)):
            if not slot.is_whole:
                known.learn_worked(slot.param, slot.sampled)
        return
    slots = _open_slots(subject, Sample(arguments))
    blamed = _blamed(subject, slots)
    # An error may state a format under a name of the server's own.
    is_of_all = len(slots) == 1 or (not blamed and formats(subject.tool, subject.complaint))
    for slot in slots:
        if slot.is_whole or is_of_all or slot in blamed:
            known.learn_offer(subject.tool, slot.param, subject.complaint)


def _blamed(subject: Subject, slots: list[_Slot]) -> list[_Slot]:
    """A value in quotes is surer than a name, which may be a mere word, as in "end of input"."""
    said = subject.complaint
    quoted = [slot for slot in slots if any(f"{mark}{slot.sampled}{mark}" in said for mark in "'\"`")]
    return quoted or [
        slot for slot in slots if mention(said, slot.param.name) or mention(said, str(slot.sampled)[:80])
    ]


def _asked_for(subject: Subject, arguments: JsonObject, earlier: list[_Request]) -> list[_Request]:
    """ "Give a or b" wants either of them, and "a and b are required" both."""
    inner = (  # Many servers wrap all their arguments in one object.
        param
        for param in subject.tool.params
        if isinstance(held := arguments.get(outer := param.path.rpartition(".")[0]), dict)
        if param.name not in held and outer not in subject.given
    )
    unset = (*unset_params(subject, arguments), *inner)
    safe = (param for param in unset if not (narrows_results(param.name) or picks_operation(param.name)))
    named = params_named(subject.complaint, safe)
    if not named or any(param in named for request in earlier for param in chain(*request)):
        return []
    if len(named) > 1 and re.search(_CHOICE, subject.complaint):
        return [[named[:1], named[1:2], *[named[:2]] * (len(named) > 2)]]
    return [[named]]


def _slots(subject: Subject, sample: Sample) -> list[_Slot]:
    params, slots = {param.path: param for param in subject.tool.params}, []
    for route, value in islice(leaves(sample.value), 20):
        param = params.get(path_of(route).removesuffix("[]"))
        if param and route[0] not in subject.given and type(value) in (str, int, float):
            shape = param.inner("items") or param
            members = [each for each in as_list(shape.get("enum"))[:_TRIES] if type(each) is type(value)]
            if not (shape.get("const") or is_limit(param.name)):
                slots.append(_Slot(route, param, value, path_of(route) in sample.made_up, members))
    # An object or a list is replaced whole after its parts, or the parts would undo that.
    for name, value in islice(sample.value.items(), 20):
        if isinstance(value, dict | list) and name in params and name not in subject.given:
            slots.append(_Slot((name,), params[name], value, True, []))
    return slots


def _open_slots(subject: Subject, sample: Sample) -> list[_Slot]:
    return [slot for slot in _slots(subject, sample) if not slot.members]


def _guesses(subject: Subject, asked_for: list[_Request], known: Known) -> Iterator[JsonObject]:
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
        *(_filled(subject, _with(subject, sample, picks), known) for picks in _in_step(asked_for) if picks),
        chain(_filled(subject, sample, known), [sample.value]),
        (guess for guess in other_members if _fits(subject, guess)),
    ]
    yield from (guess for turn in zip_longest(*ways) for guess in turn if guess is not None)


def _with(subject: Subject, sample: Sample, optionals: list[list[Param]]) -> Sample:
    for param in chain(*optionals):
        if more := valid_arguments(subject.tool, sample.value, reaching=param):
            sample = Sample(more.value, (*sample.made_up, *more.made_up))
    return sample


def _fits(subject: Subject, arguments: JsonObject) -> bool:
    return subject.may_send(arguments) and valid_arguments(subject.tool, arguments) is not None


def _filled(subject: Subject, sample: Sample, known: Known) -> Iterator[JsonObject]:
    slots, choices = _open_slots(subject, sample), list[list[Json]]()
    for slot in slots:
        fitting = _choices(subject, sample.value, slot, known, len(choices))
        # The two ends of a range or a comparison should differ.
        is_second = any(fitting[0] == earlier[0] for earlier in choices) and fitting[0] not in (
            ".",
            1,
            MISSING,
        )
        choices.append([*fitting[1:], fitting[0]] if is_second and not slot.is_whole else fitting)
    # What has worked is varied last.
    trusting = [
        fitting[:1] if known.has_worked(slot.param, fitting[0]) or fitting[0] == "." else fitting
        for slot, fitting in zip(slots, choices, strict=True)
    ]
    fresh = (_picked(sample.value, slots, picks) for picks in (*_in_step(trusting)[:8], *_in_step(choices)))
    for turn in zip_longest(_mended(subject, slots, choices), fresh):
        yield from (guess for guess in turn if guess is not None and _fits(subject, guess))


def _choices(subject: Subject, start: JsonObject, slot: _Slot, known: Known, place: int) -> list[Json]:
    """MISSING leaves an object or a list as its parts made it."""
    values = known.values_for(subject.tool, slot.param, slot.sampled, slot.is_made_up)
    if slot.is_made_up and is_number(slot.sampled):  # 1 may be too small, or numbers must rise or fall.
        nth = place + 1
        values += [slot.sampled, 20 + 10 * nth, 1000 * nth, 600 // nth, 0.5, 1 + nth, 100_000]
    distinct = {repr(value): value for value in values}.values()
    fitting = [value for value in distinct if _fits(subject, with_value(start, slot.route, value))]
    if not slot.is_whole:
        return fitting or [slot.sampled]
    has_parts = any(isinstance(value, str) for _, value in leaves(slot.sampled))
    return [MISSING, *fitting[:1], MISSING, MISSING, *fitting[1:]] if has_parts else [*fitting, MISSING]


def _picked(guess: JsonObject, slots: list[_Slot], picks: list[Json]) -> JsonObject:
    for slot, pick in zip(slots, picks, strict=True):
        if pick is not MISSING:
            guess = with_value(guess, slot.route, pick)
    return guess


def _mended(subject: Subject, slots: list[_Slot], choices: list[list[Json]]) -> Iterator[JsonObject]:
    """The last call, with other values for just the one argument that its error names."""
    last = subject.sent[-1] if subject.sent else {}
    blamed = [slot.route for slot in _blamed(subject, _open_slots(subject, Sample(last)))]
    for slot, fitting in zip(slots, choices, strict=True):
        if len(slots) > 1 and blamed == [slot.route]:
            yield from (
                with_value(last, slot.route, pick)
                for pick in fitting
                if pick not in (MISSING, *last.values())
            )


def _in_step(choices: list[list[Json]]) -> list[list[Json]]:
    ranks = range(min(max(map(len, choices), default=1), _TRIES))
    return [[values[rank % len(values)] for values in choices] for rank in ranks]

"""Calls that have worked, sent again in the ways that clients send them. A few tools stand for all."""

from collections.abc import Iterator
from dataclasses import replace

from schema_auditor.model.json_value import JsonObject
from schema_auditor.model.observation import Variant
from schema_auditor.sources.probe.plan import Call, Subject

_IN_PARALLEL = 3
_QUICK_SECONDS = 0.5


def with_meta(subjects: list[Subject]) -> Iterator[Call]:
    """Most clients add it."""
    for subject in subjects:
        if subject.seen and subject.was_accepted:
            yield Call(subject, subject.sent[-1], Variant.WITH_META)


def quickest_calls(subjects: list[Subject]) -> dict[Subject, JsonObject]:
    """Of those that have just given data."""
    working = (each for each in subjects if not each.is_done and any(call.gave_data for call in each.seen))
    ranked = sorted(working, key=lambda each: each.seconds >= _QUICK_SECONDS)
    return {subject: subject.sent[-1] for subject in ranked[:_IN_PARALLEL]}


def after_cancel(calls: dict[Subject, JsonObject]) -> Iterator[Call]:
    return (Call(each, calls[each], Variant.AFTER_CANCEL) for each in calls if not each.is_done)


def in_parallel(calls: dict[Subject, JsonObject]) -> Iterator[Call]:
    """Only quick ones, as a server may answer two in turn."""
    has_hung = False  # One hang is enough to wait for.
    for subject, arguments in calls.items():
        if subject.seconds < _QUICK_SECONDS and not (subject.is_done or has_hung):
            yield Call(subject, arguments, Variant.PARALLEL)
            has_hung, position = subject.is_done, len(subject.seen) - 1
            if not has_hung and (beside := subject.seen[position]).was_turned_down:
                subject.seen[position] = replace(beside, no_effect=True)  # Until it works alone.
                yield Call(subject, arguments)
                subject.seen[position] = replace(beside, no_effect=not subject.was_accepted)
        subject.is_done = True

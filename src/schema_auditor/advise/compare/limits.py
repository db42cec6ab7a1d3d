"""The limits on strings, numbers, arrays and objects that a target sets tighter than a source."""

from collections.abc import Iterator
from math import ceil, floor, inf

from schema_auditor.advise.compare.gap import Kind
from schema_auditor.analysis.schema.alternatives import Alternative
from schema_auditor.analysis.schema.values import identity
from schema_auditor.model.json_value import is_number
from schema_auditor.model.text import quote

_SIZES = {
    "string": ("Length", "strings", "characters"),
    "array": ("Items", "arrays", "items"),
    "object": ("Properties", "objects", "properties"),
}
_UNORDERED = {
    "string": {"pattern": "strings that do not match {}", "format": "strings that are not in the format {}"},
    "integer": {"multipleOf": "numbers that are not multiples of {}"},
    "number": {"multipleOf": "numbers that are not multiples of {}"},
}

Tighter = tuple[Kind, str, str]
"""A gap's kind, its keyword, and the values that it is about."""


def tighter_limits(source: Alternative, target: Alternative, type_name: str) -> Iterator[Tighter]:
    if type_name in _SIZES:
        suffix, things, units = _SIZES[type_name]
        least, most = target.least(f"min{suffix}", 0), target.most(f"max{suffix}")
        if least > source.least(f"min{suffix}", 0):
            what = f"empty {things}" if least == 1 else f"{things} of fewer than {quote(least)} {units}"
            yield Kind.LIMIT, f"min{suffix}", what
        if most < source.most(f"max{suffix}"):
            yield Kind.LIMIT, f"max{suffix}", f"{things} of more than {quote(most)} {units}"
    else:
        yield from _tighter_range(source, target, whole="number" not in source.types)
    if type_name == "array" and any(target.all("uniqueItems")) and not any(source.all("uniqueItems")):
        yield Kind.LIMIT, "uniqueItems", "repeated items"
    for keyword, phrase in _UNORDERED.get(type_name, {}).items():
        known = set(map(identity, source.all(keyword)))
        for value in target.all(keyword):
            if identity(value) not in known:
                yield Kind.DOUBT, keyword, phrase.format(quote(value))


def _tighter_range(source: Alternative, target: Alternative, whole: bool) -> Iterator[Tighter]:
    for sign, inclusive, exclusive, side in (
        (1, "minimum", "exclusiveMinimum", "below"),
        (-1, "maximum", "exclusiveMaximum", "above"),
    ):
        before, after = (_bound(shape, sign, inclusive, exclusive) for shape in (source, target))
        if _reach(after, whole) > _reach(before, whole):
            value, is_exclusive = quote(sign * after[0]), after[1]
            what = f"{value} or {side}" if is_exclusive else f"numbers {side} {value}"
            yield Kind.LIMIT, exclusive if is_exclusive else inclusive, what


def _bound(shape: Alternative, sign: int, inclusive: str, exclusive: str) -> tuple[float, bool]:
    """The tightest bound, and whether it is exclusive. An upper bound is negated, so more is tighter."""
    bounds = (
        (sign * value, keyword == exclusive)
        for keyword in (inclusive, exclusive)
        for value in shape.all(keyword)
        if is_number(value)
    )
    return max(bounds, default=(-inf, False))


def _reach(bound: tuple[float, bool], whole: bool) -> tuple[float, bool]:
    """For integers, above 0 is the same as from 1."""
    value, is_exclusive = bound
    if not whole or value == -inf:
        return bound
    return floor(value) + 1 if is_exclusive else ceil(value), False

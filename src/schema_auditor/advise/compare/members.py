"""Where a source lists its values, each is simply tried on the target."""

from collections.abc import Iterator
from itertools import islice

from schema_auditor.advise.compare.branches import Branches
from schema_auditor.advise.compare.gap import UNKNOWN_VALUES, Gap, Kind, Pair
from schema_auditor.advise.compare.opaque import Likeness
from schema_auditor.analysis.samples.sampler import Sampler
from schema_auditor.analysis.schema.alternatives import Alternative
from schema_auditor.analysis.schema.keywords import ASSERTIONS, PLACE_BOUND, TYPE_OF_KEYWORD
from schema_auditor.analysis.schema.validation import compile_schema
from schema_auditor.analysis.schema.values import identity, type_of
from schema_auditor.model.json_value import Json
from schema_auditor.model.text import quote_all

# Each try reads a whole enum, so trying every member of a long one would take their product.
_MOST_TRIES = 500
_SCALAR_LIMITS = {keyword for keyword, name in TYPE_OF_KEYWORD.items() if name in ("string", "number")}
_INTRICATE = ASSERTIONS - PLACE_BOUND - _SCALAR_LIMITS - {"type", "enum", "const", "anyOf", "allOf", "$ref"}


def member_gaps(
    place: Pair, values: list[Json], targets: Branches, sampler: Sampler, likeness: Likeness
) -> Iterator[Gap]:
    if not values:
        return
    kept = {identity(value) for shape in targets.shapes for value in _plainly_accepted(shape, values)}
    listed = {identity(member) for shape in targets.shapes for member in shape.members or ()}
    unlisted_first = sorted(values, key=lambda value: identity(value) in listed)
    doubtful = {text: value for value in unlisted_first if (text := identity(value)) not in kept}
    verdicts = [
        (value, sampler.judge(place.target, value, formats=False))
        for value in islice(doubtful.values(), _MOST_TRIES)
        if sampler.judge(place.source, value, formats=False) is not False
    ]
    target = next((shape for shape in targets.shapes if shape.members), None)
    unsettled = len(doubtful) > _MOST_TRIES or any(verdict is None for _, verdict in verdicts)
    if refused := tuple(value for value, verdict in verdicts if verdict is False):
        what = quote_all(refused) if len(doubtful) <= _MOST_TRIES else f"{quote_all(refused[:3])} and others"
        yield Gap(Kind.LIMIT, place, "enum", what, None, target, refused)
    elif unsettled and not likeness.alike(place.source, place.target):
        yield Gap(Kind.DOUBT, place, "enum", UNKNOWN_VALUES, None, target)


def _plainly_accepted(shape: Alternative, values: list[Json]) -> list[Json]:
    """The values that it accepts, where that shows without the validator reading an enum for each."""
    schemas = [facet.schema for facet in shape.facets]
    followed = all(facet.target for facet in shape.facets if "$ref" in facet.schema)
    if not followed or not all(map(_INTRICATE.isdisjoint, schemas)):
        return []
    offered = values if shape.members is None else shape.members
    typed = [value for value in offered if type_of(value) in shape.types]
    limits = [{keyword: schema[keyword]} for schema in schemas for keyword in schema.keys() & _SCALAR_LIMITS]
    if not (typed and limits):
        return typed
    validator = compile_schema({"allOf": limits})
    return list(filter(validator.is_valid, typed)) if validator else []

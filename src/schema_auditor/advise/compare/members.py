"""Where a source lists its values, each is simply tried on the target."""

from collections.abc import Iterator
from itertools import islice

from schema_auditor.advise.compare.branches import Branches
from schema_auditor.advise.compare.gap import UNKNOWN_VALUES, Gap, Kind, Place
from schema_auditor.advise.compare.opaque import read_alike
from schema_auditor.analysis.samples.sampler import Sampler
from schema_auditor.analysis.schemas.alternatives import Alternative
from schema_auditor.analysis.schemas.keywords import ANNOTATIONS
from schema_auditor.analysis.schemas.values import identity, type_of
from schema_auditor.model.json_value import Json
from schema_auditor.model.text import quote_all

# Each try reads a whole enum, so trying every member of a long one would take their product.
_MOST_TRIES = 500
_ONLY_LISTING = {"type", "enum", "const", "anyOf", "allOf", "$ref"} | ANNOTATIONS


def member_gaps(place: Place, values: list[Json], targets: Branches, sampler: Sampler) -> Iterator[Gap]:
    kept = {identity(member) for shape in targets.shapes for member in _plainly_accepted(shape)}
    doubtful = {text: value for value in values if (text := identity(value)) not in kept}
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
    elif unsettled and not read_alike(place.source, place.target):
        yield Gap(Kind.DOUBT, place, "enum", UNKNOWN_VALUES, None, target)


def _plainly_accepted(shape: Alternative) -> Iterator[Json]:
    followed = all(facet.target for facet in shape.facets if "$ref" in facet.schema)
    if followed and all(facet.schema.keys() <= _ONLY_LISTING for facet in shape.facets):
        yield from (member for member in shape.members or () if type_of(member) in shape.types)

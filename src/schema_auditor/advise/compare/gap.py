"""A way in which one schema, the source, may accept what another, the target, refuses."""

from dataclasses import dataclass
from enum import Enum, auto

from schema_auditor.analysis.samples.sampler import Trail
from schema_auditor.analysis.schema.alternatives import Alternative, Nodes, Route, path_of
from schema_auditor.analysis.schema.keywords import TYPE_OF_KEYWORD
from schema_auditor.model.change import Impact
from schema_auditor.model.json_value import Json
from schema_auditor.model.text import quote

UNKNOWN_VALUES = "some values"

# By impact: what is said of values, and of a required name.
_INPUT_WORDS = {
    Impact.BREAKING: ("no longer accepts", "is now required"),
    Impact.UNDECIDED: ("may no longer accept", "may now be required"),
    Impact.COMPATIBLE: ("now accepts", "is no longer required"),
}
_OUTPUT_WORDS = {
    Impact.BREAKING: ("can now hold", "can now be absent"),
    Impact.UNDECIDED: ("might now hold", "might now be absent"),
    Impact.COMPATIBLE: ("no longer holds", "is now always present"),
}


@dataclass(frozen=True)
class Pair:
    """One value, as each of the two schemas describes it."""

    route: Route
    source: Nodes
    target: Nodes
    source_at: str
    target_at: str
    trail: Trail = ()
    """Through the source."""
    plain: bool = True
    """No union lies on the way here, so no other branch can accept what this one refuses."""

    @property
    def is_input(self) -> bool:
        return self.source_at.startswith("/inputSchema")

    def inner(self, holder: Alternative, step: str | int, source: Nodes, target: Nodes) -> "Pair":
        source_at = source[0].pointer if source else self.source_at
        target_at = target[0].pointer if target else self.target_at
        return Pair(
            (*self.route, step), source, target, source_at, target_at, (*self.trail, holder), self.plain
        )


class Kind(Enum):
    LIMIT = auto()
    """A type, enum or bound that surely excludes something."""
    DOUBT = auto()
    """A difference that only an example or a proof can settle."""
    REQUIRED = auto()
    SOURCE_ONLY = auto()
    """A property that only the source declares."""
    TARGET_ONLY = auto()
    DEFAULT = auto()


@dataclass(frozen=True)
class Gap:
    kind: Kind
    place: Pair
    keyword: str
    what: str = ""
    """The values in question, or for the kinds about a property its name."""
    source: Alternative | None = None
    target: Alternative | None = None
    values: tuple[Json, ...] = ()
    """Values at `place` that are likely to show it."""
    branch: str = ""
    """For a property that other branches of a union still declare: the branch that differs."""

    @property
    def depends_on_format(self) -> bool:
        """Whether the source's `format`, which a server need not enforce, may be all that closes the gap."""
        return TYPE_OF_KEYWORD.get(self.keyword) == "string" and bool(
            self.source and self.source.all("format")
        )

    @property
    def is_sure(self) -> bool:
        """Whether it counts as a break without an example, unless a proof clears it."""
        return self.kind is not Kind.DOUBT and self.place.plain and not self.depends_on_format

    @property
    def source_at(self) -> str:
        return self._within(self.source) or self.place.source_at

    @property
    def target_at(self) -> str:
        return self._within(self.target) or self.place.target_at

    @property
    def subject(self) -> str:
        """The parameter or result field that it is about, as a sentence starts."""
        route, is_input = self.place.route, self.place.is_input
        if self.kind not in (Kind.LIMIT, Kind.DOUBT):
            route += (self.what,)
        if not route:
            return "The tool" if is_input else "The result"
        return f"{'Parameter' if is_input else 'Result field'} {quote(path_of(route))}"

    def sentence(self, impact: Impact) -> str:
        values, required = (_INPUT_WORDS if self.place.is_input else _OUTPUT_WORDS)[impact]
        return f"{self.subject} {required if self.kind is Kind.REQUIRED else f'{values} {self.what}'}."

    def _within(self, shape: Alternative | None) -> str | None:
        if shape is None or self.kind in (Kind.LIMIT, Kind.DOUBT):
            return shape.at(self.keyword) if shape else None
        declared = shape.under("properties", self.what)
        return next((node.pointer for node in declared), shape.required.get(self.what))

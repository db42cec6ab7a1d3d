"""What a rule raises (Issue), and what a report holds (Finding)."""

import hashlib
from dataclasses import dataclass, field
from typing import Literal

from schema_auditor.model.client import ClientFact
from schema_auditor.model.frozen import frozen
from schema_auditor.model.json_value import JsonObject
from schema_auditor.model.severity import Severity

Confidence = Literal["high", "medium", "low"]


@frozen
class Fix:
    safe: bool = field(init=False, default_factory=bool)
    title: str
    patch: tuple[JsonObject, ...]
    """RFC 6902 operations, relative to the tool object. The engine leads them with `test` operations."""
    changes: str | None = None
    """What callers would notice. A rule omits it to claim safety; the engine fills it if the proof fails."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "safe", self.changes is None)


@frozen
class Location:
    """Relative to the source folder."""

    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


@dataclass(slots=True)
class Issue:
    """Never edited once raised, as audits share it. Freezing it would make it slow to create."""

    at: str
    """A pointer into the tool; for a missing key, that key's place."""
    message: str
    """One sentence that makes sense beside the tool's name alone."""
    hint: str | None = None
    """Defaults to the rule's "Fix" paragraph."""
    severity: Severity | None = None
    """Where a fact changes the harm, as the rule's "Severity" sentence says. A client can raise it."""
    confidence: Confidence = "high"
    """`low` makes it a doubt: info, which the review is asked to settle."""
    fix: Fix | None = None
    clients: tuple[ClientFact, ...] = ()
    """Every client that this hurts, selected or not."""
    index: int | None = None
    """For a rule on the server: the position of the tool meant."""
    key: str = ""
    """Tells apart two issues of one rule at one place. It must not change while the fault remains."""
    related: tuple[str, ...] = ()
    """Other places in the tool. The engine adds the uses of a shared definition."""
    location: Location | None = None


@frozen
class Place:
    tool: str | None
    pointer: str


@frozen
class Finding:
    rule: str
    severity: Severity
    confidence: Confidence
    tool: str | None
    index: int | None
    pointer: str
    message: str
    hint: str
    fingerprint: str
    clients: tuple[str, ...] = ()
    covers: tuple[Place, ...] = ()
    related: tuple[str, ...] = ()
    fix: Fix | None = None
    location: Location | None = None
    by_caller: bool = False
    """The caller's review found it. We checked only that its quote is there."""

    @property
    def places(self) -> tuple[Place, ...]:
        return self.covers or (Place(self.tool, self.pointer),)


def fingerprint(rule: str, tool: str | None, pointer: str, key: str) -> str:
    """Identifies a finding across audits, whatever its wording or the order of the tools."""
    return hashlib.sha256(ascii((rule, tool, pointer, key)).encode()).hexdigest()[:16]

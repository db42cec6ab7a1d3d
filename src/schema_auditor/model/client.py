"""Clients, and what a fault does to one."""

from enum import StrEnum
from typing import NamedTuple

from schema_auditor.model.frozen import frozen
from schema_auditor.model.severity import Severity


class Verdict(StrEnum):
    """Mildest first."""

    WORKS = "works"
    ALTERED = "altered"
    TOOLS_DROPPED = "tools-dropped"
    REQUEST_FAILS = "request-fails"

    @property
    def rank(self) -> int:
        return _RANKS[self]

    @property
    def fails(self) -> bool:
        return self in (Verdict.TOOLS_DROPPED, Verdict.REQUEST_FAILS)


_RANKS = {verdict: rank for rank, verdict in enumerate(Verdict)}


class ClientFact(NamedTuple):
    """What one fault does to one client, and how we know."""

    client: str
    verdict: Verdict
    severity: Severity
    consequence: str
    """Completes a sentence that starts with the client: `refuses every request`."""
    confidence: str
    date: str
    source: str
    only_calls: bool = False
    """The client lists the tool, and then fails its calls."""


@frozen
class Cause:
    """A fault behind a verdict. A client that is not selected has no findings, but it has this."""

    rule: str
    index: int | None
    pointer: str
    consequence: str
    source: str


@frozen
class ClientVerdict:
    """One row of a report's client matrix."""

    client: str
    verdict: Verdict
    selected: bool
    confirmed: bool
    """False where the verdict rests only on old or single reports."""
    tools: int
    """How many tools cause the verdict."""
    rules: tuple[str, ...]
    evidence: str = ""
    """`run`, `read` in documentation or source, `reported` or `inferred`."""
    cause: Cause | None = None

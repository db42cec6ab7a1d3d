"""What the caller found by reading the source, and how far it has got."""

from collections.abc import Mapping, Sequence
from dataclasses import field

from schema_auditor.model.finding import Finding, Location
from schema_auditor.model.frozen import frozen
from schema_auditor.model.json_value import JsonObject


@frozen
class Passage:
    """The whole lines that a quote lies on. A hash finds them again without storing any source."""

    digest: str
    lines: int
    times: int
    """How often they occur in the file, so that an edit to one of two identical lines is noticed."""


@frozen
class CallerFinding:
    """A fault that the caller reported, and whose quote we found."""

    tool: str
    pointer: str
    question: str
    problem: str
    quote: str
    location: Location | None = None
    passage: Passage | None = None
    carried: bool = False
    """From an earlier report. Reviewing the tool again drops it unless it is repeated."""
    stands: bool = True
    """False once the quoted text has changed. It is then only a reminder for the next review."""
    call: JsonObject | None = None
    """The arguments of the probe's call whose answer the quote is from."""


@frozen
class Dismissal:
    rule: str
    tool: str | None
    reason: str
    fingerprints: tuple[str, ...]
    """The warnings meant. A later one of the same rule is not dismissed."""


@frozen
class Review:
    source_dir: str | None = None
    reviewed: tuple[str, ...] = ()
    findings: tuple[CallerFinding, ...] = ()
    dismissed: tuple[Dismissal, ...] = ()
    searches: tuple[tuple[str, str], ...] = ()
    """Each a tool, and words that a user would look for it by."""
    unprobed: tuple[str, ...] = ()
    """Tools on which an earlier probe warned, until they are probed again. "" is the server itself."""
    given: tuple[str, ...] = ()
    """Those of them that the agent had named or given arguments for, and must again."""

    @property
    def with_hidden_effects(self) -> tuple[str, ...]:
        """Also where the quote has changed, as the edit may only have reworded the effect."""
        return tuple(found.tool for found in self.findings if found.question == "effect-unclear")


@frozen
class Assignment:
    """A tool that is still to be reviewed."""

    tool: str
    location: Location | None
    doubts: tuple[Finding, ...]
    found_before: tuple[CallerFinding, ...]


@frozen
class Submission:
    """What one call of `review_tools` brings, unchecked."""

    reviewed: Sequence[str] = ()
    findings: Sequence[JsonObject] = ()
    dismiss: Sequence[JsonObject] = ()
    searches: Mapping[str, Sequence[str]] = field(default_factory=dict)

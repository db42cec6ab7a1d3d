"""The form of one line of client data."""

from enum import StrEnum
from typing import Literal, NamedTuple


class Effect(StrEnum):
    """Each value is the default wording."""

    REQUEST = "refuses every request"
    LIST = "loses all of the server's tools"
    DROP = "drops the tool"
    CALL = "fails the tool's calls"
    REVIEW = "fails the server in review"
    CHANGE = "changes the tool without notice"
    TRIM = "hides it from the model"
    NOTE = "is affected only in some set-ups"


class Confidence(StrEnum):
    RUN = "run"
    DOCS = "documented"
    SOURCE = "source code"
    MANY = "several reports"
    ONE = "one report"
    INFERRED = "inferred"


REQUEST, LIST, DROP, CALL, REVIEW, CHANGE, TRIM, NOTE = Effect
RUN, DOCS, SOURCE, MANY, ONE, INFERRED = Confidence


class Evidence(NamedTuple):
    confidence: Confidence
    date: str
    """When the newest report was made, or the page or source was read; "" for a report of unknown date."""
    source: str


class Limit(NamedTuple):
    fault: str
    """The name under which rules ask for it."""
    effect: Effect
    evidence: Evidence
    says: str = ""
    """Replaces the effect's wording."""
    most: int | None = None
    """For a fault that is an amount: the largest that is accepted."""
    refused: str = ""
    """For a fault that is a word or a character: those that it applies to, separated by spaces."""
    allowed: str = ""
    """Or the only ones that it does not apply to."""
    cap: Literal["warning", "info"] | None = None
    """Lowers the severity: where sources conflict, or where thin evidence would hit many working tools."""


def reported(confidence: Confidence, date: str, issue: str) -> Evidence:
    """Evidence from a GitHub thread, given as `owner/repo#number`."""
    return Evidence(confidence, date, "https://github.com/" + issue.replace("#", "/issues/"))

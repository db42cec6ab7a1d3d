"""How we know of a limit."""

from enum import StrEnum
from typing import NamedTuple

_CURRENT_SINCE = "2026-07"


class Grounds(StrEnum):
    RUN = "run"
    DOCS = "documented"
    SOURCE = "source code"
    MANY = "several reports"
    ONE = "one report"
    INFERRED = "inferred"


RUN, DOCS, SOURCE, MANY, ONE, INFERRED = Grounds


class Evidence(NamedTuple):
    confidence: Grounds
    date: str
    """When the newest report was made, or the page or source was read; "" for a report of unknown date."""
    source: str

    @property
    def is_firm(self) -> bool:
        return self.confidence in (RUN, DOCS, SOURCE) or (
            self.confidence is MANY and self.date >= _CURRENT_SINCE
        )


def recorded(source: str) -> Evidence:
    """Evidence from the recorder. tests/fixtures/clients has what the client sent, and its version."""
    return Evidence(RUN, "2027-01", source)


def reported(confidence: Grounds, date: str, issue: str) -> Evidence:
    """Evidence from a GitHub thread, given as `owner/repo#number`."""
    return Evidence(confidence, date, "https://github.com/" + issue.replace("#", "/issues/"))

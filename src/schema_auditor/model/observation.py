"""What a probe recorded. A successful result is the user's data, so only facts about it are kept."""

from dataclasses import dataclass
from enum import StrEnum

from schema_auditor.model.json_value import JsonObject

VALID = "valid"


class Ending(StrEnum):
    RESULT = "result"
    NOTHING_FOUND = "nothing found"
    FAILURE_AS_RESULT = "failure as result"
    TOOL_ERROR = "tool error"
    RPC_ERROR = "JSON-RPC error"
    UNFINISHED = "wants input or a task"
    CRASH = "crash"
    NO_ANSWER = "no answer"
    MALFORMED = "malformed reply"
    OVERSIZED = "oversized reply"
    UNDELIVERED = "not delivered"
    """The transport failed, which says nothing about the tool."""


FAILURES = frozenset({Ending.FAILURE_AS_RESULT, Ending.TOOL_ERROR, Ending.RPC_ERROR})


@dataclass(frozen=True)
class Mismatch:
    """How a result departs from the tool's `outputSchema`."""

    pointer: str
    message: str


@dataclass(frozen=True)
class Observation:
    """One call and its outcome."""

    index: int
    tool: str
    arguments: JsonObject
    kind: str = VALID
    """`valid`, or the one fault in the arguments, such as `past-bound`."""
    path: str = ""
    """The argument with that fault."""
    pointer: str = ""
    """The keyword that it breaks."""
    outcome: Ending = Ending.RESULT
    excerpt: str = ""
    """The redacted start of a failure's text."""
    code: int | None = None
    has_trace: bool = False
    refused: bool = False
    """An invalid call failed for its fault, and not for some other reason."""
    characters: int = 0
    tokens: int = 0
    """Counted only where the characters alone do not settle whether a result is too large."""
    waited: int = 0
    """Seconds, for a call with no answer."""
    protocol_fault: str = ""
    mismatch: Mismatch | None = None


@dataclass(frozen=True)
class ProbeLog:
    calls: tuple[Observation, ...] = ()
    left_alone: tuple[tuple[str, str], ...] = ()
    """Each tool that was not called, or not in full, and why."""

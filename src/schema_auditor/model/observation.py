"""What a probe recorded: short, redacted, and without the content of any successful result."""

from dataclasses import dataclass
from enum import StrEnum

from schema_auditor.model.json_value import JsonObject

VALID = "valid"


class Ending(StrEnum):
    OK = "ok"
    TOOL_ERROR = "tool-error"
    RPC_ERROR = "rpc-error"
    ERROR_AS_SUCCESS = "error-as-success"
    NEEDS_INPUT = "needs-input"
    MALFORMED = "malformed"
    OVERSIZED = "oversized"
    CRASH = "crash"
    TIMEOUT = "timeout"
    NOT_DELIVERED = "not-delivered"
    """HTTP failed, with 401 or 429 for one. That says nothing about the tool."""

    @property
    def is_error(self) -> bool:
        """Whether the server answered that the call had failed."""
        return self in (Ending.TOOL_ERROR, Ending.RPC_ERROR, Ending.ERROR_AS_SUCCESS)


@dataclass(frozen=True)
class Size:
    characters: int = 0
    """Of the text that a model would be given."""
    tokens: int = 0
    """Claude's, estimated, and only where the text is long enough to meet a cap."""
    binary: int = 0
    """Characters of base64."""
    declared_cap: int = 0
    """The characters that the tool's `_meta` asks Claude Code to allow."""


@dataclass(frozen=True)
class Mismatch:
    """How a result breaks `outputSchema`."""

    pointer: str
    fault: str
    """Completes "The result ..."."""
    only_format: bool = False


@dataclass(frozen=True)
class Observation:
    """One call and its outcome."""

    index: int
    tool: str
    arguments: JsonObject
    kind: str = VALID
    """Or the one fault of the arguments, such as `wrong-type`."""
    outcome: Ending = Ending.OK
    param: str = ""
    """The faulty argument."""
    pointer: str = ""
    """The keyword that it breaks."""
    usual: Ending | None = None
    """For invalid arguments: how the tool's valid call ended."""
    excerpt: str = ""
    """The start of an error's text."""
    code: int | None = None
    """Of a JSON-RPC error."""
    has_trace: bool = False
    stopped_short: bool = False
    """A success that says "not found" or the like, so it may never have read the other arguments."""
    waited: float = 0
    """The seconds after which the call was given up."""
    over_http: bool = False
    size: Size = Size()
    malformation: str = ""
    """How the reply breaks the protocol."""
    mismatch: Mismatch | None = None

    @property
    def is_valid(self) -> bool:
        return self.kind == VALID


@dataclass(frozen=True)
class ProbeLog:
    calls: tuple[Observation, ...] = ()
    left_alone: tuple[tuple[str, str], ...] = ()
    """Each tool that was not called, or not as often as planned, and why."""

"""What a probe recorded: short and redacted, with a successful result's start only where it was asked for."""

from dataclasses import dataclass
from enum import StrEnum

from schema_auditor.model.json_value import JsonObject

VALID = "valid"


class Variant(StrEnum):
    """A working call with one change that a client or a model may make, and that the server should take."""

    NULL_OPTIONAL = "null-optional"
    JSON_TEXT = "json-text"
    ADDED_KEY = "added-key"
    MISSPELT_KEY = "misspelt-key"
    WITH_META = "with-meta"
    AFTER_CANCEL = "after-cancel"
    PARALLEL = "parallel"
    LEAST_LIMIT = "least-limit"
    PUNCTUATED = "punctuated"
    NON_ASCII = "non-ascii"


class Malformed(StrEnum):
    """How a result breaks the protocol. Clients differ in which of these they refuse."""

    NO_CONTENT = "no-content"
    NO_RESULT_TYPE = "no-result-type"
    FORM = "form"
    LOOSE = "loose"
    """A null for an unset field, or a flag as text."""
    BASE64 = "base64"
    MEDIA_TYPE = "media-type"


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
    """HTTP failed, with 401 for one, or a rate limit was reached. That says nothing about the tool."""

    @property
    def is_error(self) -> bool:
        """Whether the server answered that the call had failed."""
        return self in (Ending.TOOL_ERROR, Ending.RPC_ERROR, Ending.ERROR_AS_SUCCESS)


@dataclass(frozen=True)
class Size:
    characters: int = 0
    """Of the text that a model would be given."""
    tokens: int = 0
    """Claude's, estimated, and only where the text is long enough to meet a cap, or has escapes."""
    binary: int = 0
    """Characters of base64."""
    declared_cap: int = 0
    """The characters that the tool's `_meta` asks Claude Code to allow."""
    escape_tokens: int = 0
    """What JSON in the text would save by writing letters as they are."""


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
    """Or the one fault of the arguments, such as `wrong-type`, or a Variant."""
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
    """Of a JSON-RPC error, or the HTTP status of a call that was not delivered."""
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
    empty: bool = False
    """A success that holds no data."""
    only_in: str = ""
    """`content` or `structuredContent`, where the other lacks most of the data."""
    no_effect: bool = False
    """The faulty argument did no harm that shows, as when it is clamped."""
    garbled: str = ""
    """What only that argument brought into a successful result, such as `undefined` or a misread letter."""
    result: str = ""
    """The start of a successful result, if the caller asked to see it."""
    not_set_up: bool = False
    """A valid call failed for want of a key, a setting or a connection."""
    malformed: Malformed | None = None
    """The kind of a result's `malformation`."""
    noise: str = ""
    """The start of a line on stdout during the call that was no MCP message."""
    bare_json: bool = False
    """The first block is JSON text that is no object, and there is no `structuredContent`."""
    long_id: str = ""
    """The key in `structuredContent` of an id that JavaScript would round."""

    @property
    def is_valid(self) -> bool:
        return self.kind == VALID

    @property
    def is_invalid(self) -> bool:
        """Whether the server ought to refuse it."""
        return self.kind not in (VALID, *Variant)

    @property
    def was_turned_down(self) -> bool:
        """By the tool, or by the server's own HTTP layer."""
        return self.outcome.is_error or (self.outcome is Ending.NOT_DELIVERED and self.code in (409, 500))

    @property
    def gave_data(self) -> bool:
        return self.is_valid and self.outcome is Ending.OK and not self.empty


@dataclass(frozen=True)
class ProbeLog:
    calls: tuple[Observation, ...] = ()
    left_alone: tuple[tuple[str, str], ...] = ()
    """Each tool that was not called, or not as often as planned, and why."""
    uncalled_readers: tuple[str, ...] = ()
    """The tools that were never called although they seem to read."""
    needs: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """Each tool that stayed untested for want of real values, with those arguments."""
    ui_reads: tuple[tuple[str, bool], ...] = ()
    """Each `ui://` resource that a tool names, and whether it could be read."""
    given: tuple[str, ...] = ()
    """The tools that an agent named or gave arguments for. Later probes do not repeat those calls."""
    second_client: str | None = None
    """What went wrong with two clients at once, or "". None if that was not tried."""
    lingered: int | None = None
    """The seconds after which a server that had lost its stdin was still running. None if not tried."""

    @property
    def tested(self) -> list[str]:
        """The tools of which a valid call returned data."""
        return list(dict.fromkeys(call.tool for call in self.calls if call.gave_data))

    @property
    def not_set_up(self) -> list[str]:
        """The untested tools that no other arguments would help."""
        blocked = {call.tool for call in self.calls if call.not_set_up}
        return [tool for tool in self.untested if tool in blocked]

    @property
    def best_calls(self) -> list[Observation]:
        """Of each tool, the first valid call that gave data, or else the first valid one."""
        valid = sorted((call for call in self.calls if call.is_valid), key=lambda call: not call.gave_data)
        return sorted({call.tool: call for call in reversed(valid)}.values(), key=lambda call: call.index)

    @property
    def untested(self) -> list[str]:
        """The tools that were called, and only failed or returned nothing."""
        tested = set(self.tested)
        return list(dict.fromkeys(call.tool for call in self.calls if call.tool not in tested))

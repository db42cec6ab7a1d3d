"""What every transport offers, and how it fails. None of these failures is a server's JSON-RPC error."""

import json
import re
from collections.abc import Mapping
from typing import NamedTuple, Protocol

from schema_auditor.model.errors import AuditError
from schema_auditor.model.json_value import JsonObject
from schema_auditor.model.limits import MAX_BYTES

ACCESS_REFUSED = (401, 403, 429)
"""HTTP statuses that say nothing about the protocol that a server speaks."""


class ConnectionLost(AuditError):
    """The server died, or the connection broke."""


class MalformedReply(AuditError):
    """The server's answer was not a JSON-RPC reply to the request."""


class Oversized(AuditError):
    def __init__(self, what: str, limit: str = f"{MAX_BYTES // 2**20} MiB") -> None:
        super().__init__(f"The server sent {what} of more than {limit}, which is the limit.")


class HttpStatus(AuditError):
    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


class HttpFacts(NamedTuple):
    """What Streamable HTTP has seen beside the messages."""

    notification_status: int = 0
    wrong_media_type: str | None = None
    """Of the last reply."""


class Transport(Protocol):
    name: str
    http: HttpFacts = HttpFacts()

    async def send(self, message: JsonObject, headers: Mapping[str, str]) -> None:
        """Only the HTTP transports use `headers`."""

    async def receive(self) -> bytes | None:
        """The next message or stray line; None once the answer to the last request is over."""

    def second_lane(self) -> "Lane | None":
        """A way to send a request beside another, where `send` waits for the answer."""
        return None

    async def wrong_get_status(self) -> int:
        """What a GET for the server's own stream got in place of one or of 405."""
        return 0

    async def hang_up(self) -> None:
        """Closes a process's stdin, and waits until it ends, or sends a request that we cannot answer."""
        return

    def is_starting(self) -> bool:
        """Whether the server is known not to have read what we sent."""
        return False

    def stderr_excerpt(self) -> str:
        """The redacted end of stderr, to append to an error. Empty if there is none."""
        return ""


class Lane(Transport, Protocol):
    async def aclose(self) -> None: ...


def denies_access(failure: AuditError) -> bool:
    return isinstance(failure, HttpStatus) and failure.status in ACCESS_REFUSED


def may_pass(failure: AuditError) -> bool:
    """A refusal of access, or a gateway's error. Neither shows a fault of the server."""
    return denies_access(failure) or (isinstance(failure, HttpStatus) and failure.status in (502, 503, 504))


def is_header_name(name: str) -> bool:
    return re.fullmatch(r"[\w!#$%&'*+.^`|~-]+", name, re.ASCII) is not None


def encode(message: JsonObject) -> bytes:
    return json.dumps(message, separators=(",", ":")).encode()

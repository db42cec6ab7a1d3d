"""JSON-RPC over a transport: matching replies to requests, and recognising a reply that went wrong."""

import asyncio
import math
import re
from collections import deque
from collections.abc import Mapping
from contextlib import aclosing, suppress
from dataclasses import dataclass, field

import anyio
import anyio.lowlevel

from schema_auditor.model.catalog import REVISIONS, Flaw
from schema_auditor.model.errors import AuditError
from schema_auditor.model.json_value import Json, JsonObject, as_object, as_text, clip
from schema_auditor.model.limits import MAX_BYTES, MAX_VALUES
from schema_auditor.model.text import quote, shorten
from schema_auditor.model.version import __version__
from schema_auditor.sources.files.json_text import Parsed, has_too_many_values, parse_json
from schema_auditor.sources.live.transports.base import ConnectionLost, MalformedReply, Oversized, Transport
from schema_auditor.sources.secrets.redactor import Redactor

MODERN = REVISIONS[-1]
CLIENT_INFO = {"name": "schema-auditor", "version": __version__}
# Some servers list a tool only to clients that have these.
CAPABILITIES: JsonObject = {"elicitation": {"form": {}, "url": {}}, "roots": {}}
_MODERN_META = {
    "io.modelcontextprotocol/protocolVersion": MODERN,
    "io.modelcontextprotocol/clientCapabilities": CAPABILITIES,
    "io.modelcontextprotocol/clientInfo": CLIENT_INFO,
}
_MAX_STRAY_MESSAGES = 10_000
_NOISE_KEPT = 5
_BIG_MESSAGE = 256 * 1024
_GRACE_SECONDS = 1.0
"""How long to wait for a good reply after a broken one, which may have been only a log line."""
UNKNOWN_METHOD = -32601
_ELICIT = "elicitation/create"
NO_ROOTS: JsonObject = {"roots": []}
_ANSWERS: dict[str, JsonObject] = {"ping": {}, "roots/list": NO_ROOTS, _ELICIT: {"action": "decline"}}


@dataclass(frozen=True)
class Reply:
    """A server's answer, as sent and not yet redacted: exactly one of `result` and `error` is set."""

    result: JsonObject | None
    error: JsonObject | None
    size: int
    """Bytes on the wire."""
    flaws: tuple[Flaw, ...]
    """With pointers from the message's root."""
    noise: str = ""
    """The first line before it that was no MCP message, short and redacted."""

    @property
    def code(self) -> Json:
        return as_object(self.error).get("code")


@dataclass
class _Wait:
    """What has come instead of the reply to one request."""

    method: str
    ids: set[int] = field(default_factory=set)
    """Of the requests that are still to be answered."""
    strays: int = 0
    stray_bytes: int = 0
    noise: str = ""
    saw_id: bool = False
    saw_outcome: bool = False
    suspect: str | None = None
    deadline: float = math.inf


class Channel:
    """One request at a time. A reply that comes after we stopped waiting goes to `late`."""

    def __init__(self, transport: Transport, redactor: Redactor) -> None:
        self.transport = transport
        self.redactor = redactor
        self.opened_at = anyio.current_time()
        self.revision = MODERN
        """Until `initialize` agrees on an older one."""
        self.noise: list[str] = []
        self.late: deque[Json] = deque(maxlen=2)
        """The last results that came after we had stopped waiting for them."""
        self.unasked_replies = 0
        """How many replies had the id of no request."""
        self.first_was_answered = False
        """Also by a reply with the wrong id."""
        self.list_changes = 0
        """How often the server has said that its tools changed."""
        self.declined = 0
        """How many elicitations we have declined."""
        self.last_id = 0
        self._wait = _Wait("")

    async def send(self, message: JsonObject, headers: Mapping[str, str] = {}) -> None:
        """`headers` go only with 2026-07-28."""
        sent = headers if self.revision == MODERN else {"MCP-Protocol-Version": self.revision}
        await self.transport.send({"jsonrpc": "2.0", **message}, sent)

    async def answer_unsolicited(self, data: bytes) -> None:
        """Answers a request from the server's own stream. The server may hold back our reply until then."""
        if len(data) <= _BIG_MESSAGE:
            with suppress(AuditError):
                await self._answer(as_object(parse_json(data).value))

    async def request(self, method: str, params: JsonObject, headers: Mapping[str, str] = {}) -> Reply:
        await self.ask(method, params, headers)
        return await self.reply()

    async def request_twice(self, method: str, params: JsonObject, headers: Mapping[str, str]) -> list[Reply]:
        """Sends it again before it is answered. The replies are in the order of their coming."""
        if (lane := self.transport.second_lane()) is None:
            await self.ask(method, params, headers)
            await self.ask(method, params, headers)
            self._wait.ids.add(self.last_id - 1)
            return [await self.reply(), await self.reply()]
        other, replies = Channel(lane, self.redactor), []
        other.revision, other.last_id = self.revision, self.last_id
        self.last_id += 1

        async def request_on(channel: Channel) -> None:
            replies.append(await channel.request(method, params, headers))

        async with aclosing(lane):
            failures = await asyncio.gather(request_on(other), request_on(self), return_exceptions=True)
        for failure in filter(None, failures):
            raise failure
        return replies

    async def ask(self, method: str, params: JsonObject, headers: Mapping[str, str] = {}) -> None:
        self.last_id += 1
        self._wait = _Wait(method, {self.last_id})
        if self.revision == MODERN and method != "initialize":
            params = {**params, "_meta": as_object(params.get("_meta")) | _MODERN_META}
            headers = {"MCP-Protocol-Version": MODERN, "Mcp-Method": method, **headers}
        await self.send({"id": self.last_id, "method": method, "params": params}, headers)

    async def reply(self) -> Reply:
        """The answer to the last request. On stdio the wait can be cancelled and taken up again."""
        while self._wait.strays < _MAX_STRAY_MESSAGES:
            await anyio.lowlevel.checkpoint()
            data = None
            with anyio.CancelScope(deadline=self._wait.deadline):
                data = await self._receive()
            if data is None:
                raise self._malformed(self._wait.suspect or "ended with no JSON-RPC reply")
            if reply := await self._read(data):
                return reply
            self._wait.strays += 1
            self._wait.stray_bytes += len(data)
            if self._wait.stray_bytes > MAX_BYTES:
                raise Oversized("stray output")
        sample = f", such as {quote(self.noise[0])}" if self.noise else ""
        raise MalformedReply(
            f"The server sent {_MAX_STRAY_MESSAGES:,} other messages{sample} instead of answering "
            f"{self._wait.method}. Logs belong on stderr."
        )

    def excerpt(self, value: Json, limit: int = 200) -> str:
        """Something that the server sent, redacted and quoted for an error."""
        return quote(
            self.redactor.redact(value if isinstance(value, str) else quote(clip(value), 100_000)), limit
        )

    def explain_error(self, error: JsonObject | None) -> str:
        """A JSON-RPC error, with its message first since that is what tells the cause."""
        match error:
            case {"code": int(code), "message": str(message), **rest}:
                data = f", {self.excerpt(rest['data'])}" if rest.get("data") else ""
                return f"{self.excerpt(message, 400)} (code {quote(code)}{data})"
        return self.excerpt(error, 300)

    def explain_silence(self) -> str:
        has_read, clue = not self.transport.is_starting(), ""
        if self.noise:
            clue = f" On stdout it wrote {quote(self.noise[0], 200)}."
        elif has_read and self.transport.name == "stdio" and self._wait.method == "initialize":
            clue = " It must read one message a line, with no Content-Length header, and flush each reply."
        state = "had not answered" if has_read else "had not yet read"
        return f"The server {state} {self._wait.method}.{clue}{self.transport.stderr_excerpt()}"

    async def _receive(self) -> bytes | None:
        try:
            return await self.transport.receive()
        except ConnectionLost as loss:
            if self._wait.suspect is None:
                raise
            raise ConnectionLost(f"The server's last message {self._wait.suspect}. {loss}") from None

    async def _read(self, data: bytes) -> Reply | None:
        if not data.strip():
            return None
        big = len(data) > _BIG_MESSAGE
        if has_too_many_values(data):
            raise Oversized("a message", f"{MAX_VALUES:,} values")
        try:
            # AnyIO's worker would outlive the loop, and an audit cannot fork beside a thread.
            parsed = await asyncio.to_thread(parse_json, data) if big else parse_json(data)
        except AuditError as error:
            self._note_stray(data, f"is not valid JSON ({self.redactor.redact(str(error)).rstrip('.')})")
            return None
        message = as_object(parsed.value)
        if message.get("jsonrpc") != "2.0":
            self._note_stray(data, 'is not an object with "jsonrpc": "2.0"')
        elif "method" in message:
            await self._answer(message)
        else:
            return self._match(parsed, len(data))
        return None

    def _match(self, parsed: Parsed, size: int) -> Reply | None:
        message = parsed.value
        given, result, error = message.get("id"), message.get("result"), message.get("error")
        is_ours = type(given) is int and 0 < given <= self.last_id
        self.first_was_answered |= given == 1 or not is_ours
        if not is_ours:
            self.unasked_replies += 1
            about = "" if error is None else f", with the error {self.excerpt(error)}"
            self._note_suspect(f"has the id {self.excerpt(given)} instead of {self.last_id}{about}")
            return None
        if given not in self._wait.ids:
            self.late.append(result)
            return None
        self._wait.ids.remove(given)
        if isinstance(error, dict):
            return Reply(None, error, size, parsed.flaws, self._wait.noise)
        if error is not None:
            raise self._malformed(f"has an error that is not an object: {self.excerpt(error)}")
        if not isinstance(result, dict):
            raise self._malformed(f"has a result that is missing or not an object: {self.excerpt(result)}")
        return Reply(result, None, size, parsed.flaws, self._wait.noise)

    async def _answer(self, message: JsonObject) -> None:
        self.list_changes += message.get("method") == "notifications/tools/list_changed"
        if "method" in message and isinstance(message.get("id"), str | int):
            method = as_text(message["method"])
            self.declined += method == _ELICIT
            refusal = {"error": {"code": UNKNOWN_METHOD, "message": "Method not found"}}
            outcome: JsonObject = {"result": _ANSWERS[method]} if method in _ANSWERS else refusal
            await self.send({"id": message["id"], **outcome})

    def _note_stray(self, data: bytes, fault: str) -> None:
        """Keep a sample, and watch for the pieces of our reply, which may be spread over several lines."""
        if len(self.noise) < _NOISE_KEPT:
            self.noise.append(self._sample(data))
        self._wait.noise = self._wait.noise or self._sample(data)
        ends = data[:1000] + data[-1000:]
        self._wait.saw_id |= bool(re.search(rb"""["']id["']: ?"?%d\b""" % self.last_id, ends))
        self._wait.saw_outcome |= bool(re.search(rb"""["'](result|error)["']:""", ends))
        if (self._wait.saw_id and self._wait.saw_outcome) or re.match(rb'\{"(jsonrpc|result)"', data):
            self._note_suspect(f"{fault}: {quote(self.redactor.redact_start(data), 80)}")

    def _sample(self, data: bytes) -> str:
        return shorten(self.redactor.redact_start(data), 200)

    def _note_suspect(self, fault: str) -> None:
        if self._wait.suspect is None:
            self._wait.suspect = fault
            self._wait.deadline = anyio.current_time() + _GRACE_SECONDS

    def _malformed(self, fault: str) -> MalformedReply:
        return MalformedReply(
            f"The server's answer to {self._wait.method} {fault}. Clients need one JSON-RPC 2.0 message "
            "with the request's id (on stdio, alone on one line)."
        )

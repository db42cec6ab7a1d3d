"""Streamable HTTP: each message is a POST, answered by JSON or by a stream of events."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable, Mapping
from contextlib import AsyncExitStack, aclosing, suppress

import anyio
import httpx2

from schema_auditor.model.errors import AuditError
from schema_auditor.model.json_value import JsonObject, as_object
from schema_auditor.sources.files.json_text import parse_json
from schema_auditor.sources.live.transports.base import (
    ACCESS_REFUSED,
    ConnectionLost,
    HttpStatus,
    MalformedReply,
    Transport,
    denies_access,
    may_pass,
)
from schema_auditor.sources.live.transports.web import Web, is_event_stream, media_type

_MAX_ERROR_BYTES = 2**20
_NO_STREAM = 405
_DRAIN_SECONDS = 0.02
_CLOSE_SECONDS = 0.5
_OPENING_SECONDS = 0.25
"""Some servers send a stream's headers only with its first event."""
_LEAST_RETRY_MS = 20
_MOST_RETRY_MS = 86_400_000


class StreamableHttpTransport(Transport):
    name = "streamable-http"

    def __init__(self, web: Web, joined: Mapping[str, str] = {}) -> None:
        """`joined` names a session that is another's to end."""
        self._web = web
        self._joined = joined
        self._session: dict[str, str] = {}
        self._answer: AsyncGenerator[bytes] | None = None
        self._open = AsyncExitStack()
        self._is_awaited = False
        self._wrong_get_status = 0
        self._listener: asyncio.Task[None] | None = None

    async def send(self, message: JsonObject, headers: Mapping[str, str]) -> None:
        self._headers = {**headers, **self._joined, **self._session}
        if not ("id" in message and "method" in message):
            status = await self._web.deliver(self._web.url, message, self._headers, _DRAIN_SECONDS)
            if "method" in message:
                self.http = self.http._replace(notification_status=status)
            return
        await self._finish_answer()
        response = await self._web.post(self._web.url, message, self._headers)
        self._open.push_async_callback(response.aclose)
        if message.get("method") == "initialize" and "mcp-session-id" in response.headers:
            session_id = response.headers["mcp-session-id"]
            if not session_id.isascii():
                raise MalformedReply("The server's Mcp-Session-Id is not ASCII, as MCP requires.")
            self._session["Mcp-Session-Id"] = session_id
        self._is_awaited = True
        self._answer = await self._open.enter_async_context(aclosing(self._read(response, message["id"])))

    async def receive(self) -> bytes | None:
        return await anext(self._answer, None) if self._answer else None

    def second_lane(self) -> "StreamableHttpTransport":
        return StreamableHttpTransport(self._web, self._session)

    async def listen(self, on_message: Callable[[bytes], Awaitable[None]]) -> None:
        """Only within a session can a server send requests on a stream of their own."""
        opened = anyio.Event()

        async def read_own_stream() -> None:
            with suppress(AuditError):
                try:
                    response = await self._own_stream()
                finally:
                    opened.set()
                async with aclosing(self._messages(response, lambda: True)) as messages:
                    async for data in messages:
                        await on_message(data)

        if self._session:
            self._listener = asyncio.create_task(read_own_stream())
            with anyio.move_on_after(_OPENING_SECONDS):
                await opened.wait()

    async def wrong_get_status(self) -> int:
        # With no session it is asked only now, as an open stream can block a server that has one transport.
        if not self._listener:
            with anyio.move_on_after(_OPENING_SECONDS), suppress(AuditError):
                await (await self._own_stream()).aclose()
        return self._wrong_get_status

    async def _own_stream(self) -> httpx2.Response:
        try:
            return await self._web.get_stream(self._headers | self._session)
        except HttpStatus as refusal:
            if refusal.status != _NO_STREAM and not may_pass(refusal):
                self._wrong_get_status = refusal.status
            raise

    async def _messages(
        self, response: httpx2.Response, is_wanted: Callable[[], bool]
    ) -> AsyncGenerator[bytes]:
        """A server that gives its events ids may close the stream at any time, and be polled for the rest."""
        last_id, retry_ms = "", 1000
        while True:
            broken = None
            try:
                async with aclosing(response), aclosing(self._web.events(response)) as events:
                    async for event, data in events:
                        if event.event == "endpoint":
                            raise HttpStatus(
                                f"{self._web.shown} answered a POST with an HTTP+SSE stream.", 405
                            )
                        last_id = event.id or last_id
                        retry_ms = retry_ms if event.retry is None else event.retry
                        yield data if event.event == "message" else b""
            except ConnectionLost as failure:
                broken = failure
            if is_wanted() and last_id and last_id.isascii() and last_id.isprintable():
                await anyio.sleep(min(max(retry_ms, _LEAST_RETRY_MS), _MOST_RETRY_MS) / 1000)
                response = await self._resume(last_id.strip(), broken)
            elif broken:
                raise broken
            else:
                return

    async def _resume(self, last_id: str, broken: ConnectionLost | None) -> httpx2.Response:
        try:
            return await self._web.get_stream(self._headers | self._session | {"Last-Event-ID": last_id})
        except AuditError as failure:
            if denies_access(failure):
                raise
            kind = MalformedReply if isinstance(failure, HttpStatus) else ConnectionLost
            raise broken or kind(
                f"The server closed its event stream before it answered. It could not be resumed: {failure}"
            ) from None

    async def _read(self, response: httpx2.Response, request_id: int) -> AsyncGenerator[bytes]:
        is_labelled = is_event_stream(response) or media_type(response) == "application/json"
        label = response.headers.get("content-type", "")  # As sent, so that a secret in it is recognised.
        self.http = self.http._replace(wrong_media_type=None if is_labelled else label)
        if is_event_stream(response):
            async with aclosing(self._messages(response, lambda: self._is_awaited)) as messages:
                async for data in messages:
                    yield data
            return
        body = await self._web.read(response)
        is_page = media_type(response) == "text/html" and body.lstrip().startswith(b"<")
        is_reply = not is_page if response.is_success else _is_error_reply(response, body, request_id)
        if not is_reply:
            raise self._web.refusal(response, body)
        yield body

    async def _finish_answer(self) -> None:
        """A stream that is read to its end lets the next request reuse its connection."""
        self._is_awaited = False
        with anyio.move_on_after(_DRAIN_SECONDS), suppress(AuditError):
            while await self.receive() is not None:
                pass
        await self._open.aclose()

    async def aclose(self) -> None:
        with anyio.move_on_after(_CLOSE_SECONDS, shield=True), suppress(AuditError):
            if self._listener:
                self._listener.cancel()
                await asyncio.wait([self._listener])
            await self._finish_answer()
            if self._session:
                response = await self._web.open("DELETE", self._web.url, self._headers | self._session)
                await response.aclose()


def _is_error_reply(response: httpx2.Response, body: bytes, request_id: int) -> bool:
    """2026-07-28 sends some JSON-RPC errors with a failing status. A refusal of access is never one."""
    if response.status_code in ACCESS_REFUSED or len(body) > _MAX_ERROR_BYTES:
        return False
    with suppress(AuditError):
        message = as_object(parse_json(body).value)
        return "error" in message and message.get("id") == request_id
    return False

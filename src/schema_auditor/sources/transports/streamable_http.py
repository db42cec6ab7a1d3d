"""Streamable HTTP: each message is a POST, answered by JSON or by a stream of events."""

from collections.abc import AsyncGenerator, AsyncIterator, Mapping
from contextlib import AsyncExitStack, aclosing, asynccontextmanager, suppress

import anyio
import httpx2

from schema_auditor.model.errors import AuditError
from schema_auditor.model.json_value import JsonObject, as_object
from schema_auditor.sources.json_text import parse_json
from schema_auditor.sources.transports.base import (
    ACCESS_REFUSED,
    HttpStatus,
    MalformedReply,
    Transport,
    encode,
)
from schema_auditor.sources.transports.web import EVENT_STREAM, Web, media_type

POST_HEADERS = {"Accept": f"application/json, {EVENT_STREAM}", "Content-Type": "application/json"}
_MAX_ERROR_BYTES = 2**20
_DRAIN_SECONDS = 0.02
_FAREWELL_SECONDS = 0.5


class StreamableHttpTransport(Transport):
    name = "streamable-http"

    def __init__(self, web: Web) -> None:
        self._web = web
        self._session: dict[str, str] = {}
        self._answer: AsyncGenerator[bytes] | None = None
        self._open = AsyncExitStack()

    async def send(self, message: JsonObject, headers: Mapping[str, str]) -> None:
        is_request = "id" in message and "method" in message
        if is_request:
            await self._finish_answer()
        self._headers = {**headers, **self._session}
        response = await self._web.open("POST", self._web.url, POST_HEADERS | self._headers, encode(message))
        self._open.push_async_callback(response.aclose)
        if message.get("method") == "initialize" and "mcp-session-id" in response.headers:
            session_id = response.headers["mcp-session-id"]
            if not session_id.isascii():
                raise MalformedReply("The server's Mcp-Session-Id is not ASCII, as MCP requires.")
            self._session["Mcp-Session-Id"] = session_id
        if is_request:
            self._answer = await self._open.enter_async_context(aclosing(self._read(response, message["id"])))
        elif not response.is_success:
            raise self._web.refusal(response, await self._web.read(response))
        else:
            with anyio.move_on_after(_DRAIN_SECONDS):
                await self._web.read(response)

    async def receive(self) -> bytes | None:
        return await anext(self._answer, None) if self._answer else None

    async def _read(self, response: httpx2.Response, request_id: int) -> AsyncGenerator[bytes]:
        if response.is_success and media_type(response) == EVENT_STREAM:
            async with aclosing(self._web.events(response)) as events:
                async for kind, data in events:
                    if kind == "endpoint":
                        raise HttpStatus(f"{self._web.shown} answered a POST with an HTTP+SSE stream.", 405)
                    yield data if kind == "message" else b""
            return
        body = await self._web.read(response)
        is_page = media_type(response) == "text/html" and body.lstrip().startswith(b"<")
        is_reply = not is_page if response.is_success else _is_error_reply(response, body, request_id)
        if not is_reply:
            raise self._web.refusal(response, body)
        yield body

    async def _finish_answer(self) -> None:
        """A stream that is read to its end leaves its connection fit for the next request."""
        with anyio.move_on_after(_DRAIN_SECONDS), suppress(AuditError):
            while await self.receive() is not None:
                pass
        await self._open.aclose()

    async def close(self) -> None:
        with anyio.move_on_after(_FAREWELL_SECONDS, shield=True), suppress(AuditError):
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


@asynccontextmanager
async def open_streamable_http(web: Web) -> AsyncIterator[StreamableHttpTransport]:
    transport = StreamableHttpTransport(web)
    try:
        yield transport
    finally:
        await transport.close()

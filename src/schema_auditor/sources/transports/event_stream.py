"""httpx2's reader of server-sent events, bounded in time as well as in size."""

from collections.abc import AsyncIterator

import httpx2

from schema_auditor.model.limits import MAX_BYTES
from schema_auditor.sources.transports.base import MalformedReply, Oversized

BYTE_FOR_BYTE = "latin-1"
"""Hands every byte through, so that invalid UTF-8 is still there to be found."""
_MAX_LINES = 1_000_000


def event_source(response: httpx2.Response) -> httpx2.EventSource:
    if response.headers.get("content-encoding", "identity") != "identity":
        raise MalformedReply("The server compressed an event stream, against our Accept-Encoding: identity.")
    assert isinstance(response.stream, httpx2.AsyncByteStream)
    response.stream = _LineLimited(response.stream)
    response.encoding = BYTE_FOR_BYTE
    return httpx2.EventSource(response, max_event_size=MAX_BYTES)


class _LineLimited(httpx2.AsyncByteStream):
    def __init__(self, stream: httpx2.AsyncByteStream) -> None:
        self._stream = stream

    async def __aiter__(self) -> AsyncIterator[bytes]:
        lines = 0
        async for chunk in self._stream:
            lines += max(chunk.count(b"\n"), chunk.count(b"\r"))
            if lines > _MAX_LINES:
                raise Oversized("an event stream", f"{_MAX_LINES:,} lines")
            yield chunk

    async def aclose(self) -> None:
        await self._stream.aclose()

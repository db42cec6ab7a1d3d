"""HTTP+SSE, from 2024-11-05: replies come on one long GET, whose first event says where to POST."""

from collections.abc import AsyncIterator, Mapping
from contextlib import aclosing, asynccontextmanager

import anyio
import httpx2

from schema_auditor.model.json_value import JsonObject
from schema_auditor.sources.live.transports.base import ConnectionLost, MalformedReply, Transport
from schema_auditor.sources.live.transports.web import Web

_ENDPOINT_SECONDS = 5.0


class LegacySseTransport(Transport):
    name = "sse"

    def __init__(
        self, web: Web, events: AsyncIterator[tuple[httpx2.ServerSentEvent, bytes]], post_url: httpx2.URL
    ) -> None:
        self._web = web
        self._events = events
        self._post_url = post_url

    async def send(self, message: JsonObject, headers: Mapping[str, str]) -> None:
        await self._web.deliver(self._post_url, message, headers)

    async def receive(self) -> bytes:
        async for event, data in self._events:
            return data if event.event == "message" else b""
        raise ConnectionLost(f"{self._web.shown} closed its event stream before it answered.")


@asynccontextmanager
async def open_legacy_sse(web: Web) -> AsyncIterator[LegacySseTransport]:
    async with aclosing(await web.get_stream({})) as response, aclosing(web.events(response)) as events:
        post_url = web.within_origin(response.url, await _endpoint_event(web, events), "takes messages at")
        yield LegacySseTransport(web, events, post_url)


async def _endpoint_event(web: Web, events: AsyncIterator[tuple[httpx2.ServerSentEvent, bytes]]) -> str:
    with anyio.move_on_after(_ENDPOINT_SECONDS):
        async for event, data in events:
            if event.event == "endpoint":
                return data.decode(errors="replace").strip()
    raise MalformedReply(
        f"{web.shown} opened an event stream with no `endpoint` event, so it does not speak HTTP+SSE. "
        "Check the URL and the configured transport."
    )

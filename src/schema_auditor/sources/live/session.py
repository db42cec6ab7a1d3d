"""A conversation with a live server, on any transport and revision, with every reply kept as sent."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, aclosing, asynccontextmanager
from dataclasses import replace
from http import HTTPStatus

import anyio

from schema_auditor.model.catalog import LIST_METHODS, Catalog, Flaw, Listing, Wire
from schema_auditor.model.errors import AuditError
from schema_auditor.model.json_value import Json, JsonObject, as_object, clip
from schema_auditor.model.limits import MAX_BYTES, MAX_PAGES, MAX_TOOLS
from schema_auditor.model.target import Command, Endpoint, Target
from schema_auditor.model.text import shorten
from schema_auditor.sources.files.listing import ToolPlace, place_flaws, server_info
from schema_auditor.sources.live import negotiation
from schema_auditor.sources.live.call_headers import call_headers
from schema_auditor.sources.live.channel import MODERN, NO_ROOTS, UNKNOWN_METHOD, Channel, Reply
from schema_auditor.sources.live.transports.base import (
    HttpStatus,
    MalformedReply,
    Oversized,
    Transport,
    denies_access,
)
from schema_auditor.sources.live.transports.stdio import open_stdio
from schema_auditor.sources.secrets.redactor import Redactor

_URL_ELICITATION_REQUIRED = -32042
_OTHER_PAGES = 5
_OTHER_ENTRIES = 200
_OTHER_BYTES = 2**20

_Reopen = Callable[[AbstractAsyncContextManager[Transport]], Awaitable[Channel]]
"""Closes the transport of the last attempt, and opens another."""


class Session:
    """Takes one request at a time. The caller bounds time; after cancelling a call, connect again."""

    def __init__(self, channel: Channel, handshake: JsonObject, choked: str = "") -> None:
        """`choked` is how an earlier process took `server/discover`."""
        self._channel = channel
        self._choked = choked
        self.redactor = channel.redactor
        self.noise = channel.noise
        self.opened_at = channel.opened_at
        self.is_sound = True
        """False once a request that we could do without has hung or failed. The server may be gone."""
        self.handshake: JsonObject = clip(handshake)
        self.info = replace(
            server_info(handshake), revision=channel.revision, transport=channel.transport.name
        )
        self.list_bytes = 0
        """The size of the last tool list."""
        channel.unasked_replies = 0  # Old servers answer `server/discover` so.

    @property
    def list_changes(self) -> int:
        return self._channel.list_changes

    def with_lapses(self, wire: Wire) -> Wire:
        """To be asked after the first list, whose request follows our only notification."""
        channel, http = self._channel, self._channel.transport.http
        is_old_stdio = self.info.transport == "stdio" and self.info.revision != MODERN
        return replace(
            wire,
            answers_notifications=http.notification_status == HTTPStatus.OK
            or (is_old_stdio and channel.unasked_replies > 0),
            on_unknown_method=self._choked or "silent" * (is_old_stdio and not channel.first_was_answered),
            wrong_media_type=http.wrong_media_type
            and shorten(self.redactor.redact(http.wrong_media_type), 60),
        )

    async def wrong_get_status(self) -> int:
        return await self._channel.transport.wrong_get_status() if self.info.revision != MODERN else 0

    async def hang_up(self) -> None:
        await self._channel.transport.hang_up()

    async def call_tool(self, tool: JsonObject, arguments: JsonObject, *, with_meta: bool = False) -> Reply:
        """The server's result or JSON-RPC error. Our own failures are raised: see `transports.base`."""
        params = {"name": tool.get("name"), "arguments": arguments}
        params |= {"_meta": {"progressToken": 1}} if with_meta else {}
        headers, declined = call_headers(tool, arguments), self._channel.declined
        reply = await self._channel.request("tools/call", params, headers)
        if roots := _roots_asked_for(as_object(reply.result)):
            reply = await self._channel.request("tools/call", params | roots, headers)
        if self._channel.declined > declined or reply.code == _URL_ELICITATION_REQUIRED:
            # We declined to give input, so the reply says nothing of the tool. End as 2026-07-28 would.
            return replace(reply, result={"resultType": "input_required"}, error=None)
        return _clipped(reply)

    async def cancel_last(self) -> None:
        """As a client does whose user was a moment too late. On HTTP, 2026-07-28 has no such message."""
        if self.info.transport == "stdio" or self.info.revision != MODERN:
            params = {"requestId": self._channel.last_id, "reason": "The user stopped it."}
            await self._channel.send({"method": "notifications/cancelled", "params": params})

    async def call_twice(self, tool: JsonObject, arguments: JsonObject) -> list[Reply]:
        params = {"name": tool.get("name"), "arguments": arguments}
        replies = await self._channel.request_twice("tools/call", params, call_headers(tool, arguments))
        return list(map(_clipped, replies))

    async def read_resource(self, uri: str) -> Reply:
        return await self._channel.request("resources/read", {"uri": uri}, call_headers({"name": uri}, {}))

    async def list_others(self, kind: str) -> Listing:
        """The first prompts, resources or templates. Nothing is read or rendered."""
        entries: list[Json] = []
        params: JsonObject = {}
        for _ in range(_OTHER_PAGES):
            reply = await self._channel.request(LIST_METHODS[kind], params)
            if reply.result is None:
                # Declaring resources does not promise templates.
                if kind == "resourceTemplates" and reply.code == UNKNOWN_METHOD:
                    return Listing()
                failure = f"failed with {self._channel.explain_error(reply.error)}"
                return Listing(tuple(entries), failure, False)
            page, cursor = reply.result.get(kind), reply.result.get("nextCursor")
            if not isinstance(page, list):
                return Listing(tuple(entries), f'has no "{kind}" array', False)
            if reply.size > _OTHER_BYTES:
                break
            entries += map(clip, page[: _OTHER_ENTRIES + 1])
            if len(entries) > _OTHER_ENTRIES:
                break
            if not (cursor and isinstance(cursor, str)):
                return Listing(tuple(entries))
            params = {"cursor": cursor}
        return Listing(tuple(entries[:_OTHER_ENTRIES]), is_whole=False)

    async def list_tools(self) -> Catalog:
        """The whole list, or an AuditError."""
        tools: list[Json] = []
        pages: list[JsonObject] = []
        flaws: list[Flaw] = []
        cursors: set[str] = set()
        params: JsonObject = {}
        self.list_bytes = later = 0
        while len(pages) < MAX_PAGES:
            reply = await self._channel.request("tools/list", params)
            page = dict(reply.result or {})
            if not isinstance(listed := page.pop("tools", None), list):
                raise AuditError(self._explain_missing_page(reply, len(pages) + 1))
            self.list_bytes += reply.size
            if self.list_bytes > MAX_BYTES:
                raise Oversized("a tool list")
            if len(tools) + len(listed) > MAX_TOOLS:
                raise AuditError(f"The server lists more than {MAX_TOOLS:,} tools, which is the limit.")
            places = (ToolPlace(f"/result/tools/{position}") for position in range(len(listed)))
            flaws += place_flaws(reply.flaws, places, first=len(tools))
            later += len(listed) if pages else 0
            tools += listed
            pages.append(clip(page))
            cursor = pages[-1].get("nextCursor")
            # Before 2026-07-28 clients stop at an empty cursor, and some servers end their list with one.
            if cursor is None or (cursor == "" and self.info.revision != MODERN):
                wire = Wire(self.handshake, tuple(pages), past_first_page=later)
                return Catalog(tools, self.info, tuple(flaws), wire)
            if not isinstance(cursor, str) or cursor in cursors:
                fault = "came twice, so the list never ends" if isinstance(cursor, str) else "is not a string"
                raise AuditError(
                    f"The nextCursor {self._channel.excerpt(cursor, 60)} of tools/list {fault}. "
                    "Send a new string on each page, and leave it out on the last."
                )
            cursors.add(cursor)
            params = {"cursor": cursor}
        raise AuditError(
            f"tools/list has more than {MAX_PAGES:,} pages, which is the limit. "
            "Leave out nextCursor on the last page."
        )

    def _explain_missing_page(self, reply: Reply, number: int) -> str:
        subject = "tools/list" if number == 1 else f"Page {number} of tools/list"
        if reply.error is None:
            return f'{subject} has no "tools" array: {self._channel.excerpt(reply.result)}.'
        failure = f"{subject} failed with {self._channel.explain_error(reply.error)}."
        if number == 1 and "tools" not in as_object(self.handshake.get("capabilities")):
            return f"The server declares no tools capability, so there is nothing to audit. {failure}"
        return failure + self._channel.transport.stderr_excerpt()


def _clipped(reply: Reply) -> Reply:
    return replace(reply, result=clip(reply.result), error=clip(reply.error))


def _roots_asked_for(result: JsonObject) -> JsonObject:
    """What to repeat a call with, on 2026-07-28, if roots are all that it waits for."""
    asked = as_object(result.get("inputRequests")) if result.get("resultType") == "input_required" else {}
    if not asked or any(as_object(request).get("method") != "roots/list" for request in asked.values()):
        return {}
    state = {"requestState": result["requestState"]} if "requestState" in result else {}
    return {"inputResponses": dict.fromkeys(asked, NO_ROOTS), **state}


@asynccontextmanager
async def connect(target: Target, *, timeout: float | None = None) -> AsyncIterator[Session]:
    """Start or reach the server. `timeout` bounds the whole block, with an error that quotes stderr."""
    redactor, channel = Redactor(target), None
    async with AsyncExitStack() as stack, AsyncExitStack() as attempt:

        async def reopen(opening: AbstractAsyncContextManager[Transport]) -> Channel:
            nonlocal channel
            await attempt.aclose()
            channel = Channel(await attempt.enter_async_context(opening), redactor)
            return channel

        # The transports close after this scope, so that their stderr is still there to be quoted.
        with anyio.move_on_after(timeout) as scope:
            if isinstance(target, Command):
                yield await _start(target, redactor, reopen)
            else:
                yield await _reach(target, redactor, reopen, stack)
        if scope.cancelled_caught:
            silence = channel.explain_silence() if channel else ""
            raise AuditError(f"Timed out after {timeout:g} s; --timeout allows more. {silence}".strip())


async def _start(command: Command, redactor: Redactor, reopen: _Reopen) -> Session:
    channel = await reopen(open_stdio(command, redactor))
    try:
        return Session(channel, await negotiation.negotiate_on_stdio(channel))
    except negotiation.ChokedOnDiscover as choked:
        channel = await reopen(open_stdio(command, redactor))
        return Session(channel, await negotiation.initialize(channel), choked.how)


async def _reach(endpoint: Endpoint, redactor: Redactor, reopen: _Reopen, stack: AsyncExitStack) -> Session:
    from schema_auditor.sources.live.transports.legacy_sse import open_legacy_sse
    from schema_auditor.sources.live.transports.streamable_http import StreamableHttpTransport
    from schema_auditor.sources.live.transports.web import Web

    web = await stack.enter_async_context(aclosing(Web(endpoint, redactor)))
    refusal = None
    if not endpoint.legacy_sse:
        channel = await reopen(aclosing(transport := StreamableHttpTransport(web)))
        try:
            handshake = await negotiation.negotiate_on_http(channel)
            await transport.listen(channel.answer_unsolicited)
            return Session(channel, handshake)
        except HttpStatus as failure:
            if failure.status not in (400, 404, 405):
                raise
            refusal = failure
    try:
        channel = await reopen(open_legacy_sse(web))
    except (HttpStatus, MalformedReply) as failure:
        # The POST's error says more, unless the stream exists and we may not read it.
        raise (failure if denies_access(failure) or refusal is None else refusal) from None
    return Session(channel, await negotiation.initialize(channel))

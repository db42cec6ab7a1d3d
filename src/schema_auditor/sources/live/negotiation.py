"""Agrees on a revision, by `server/discover` (2026-07-28) or `initialize`, and returns that result."""

from contextlib import suppress

import anyio

from schema_auditor.model.catalog import REVISIONS
from schema_auditor.model.errors import AuditError
from schema_auditor.model.json_value import Json, JsonObject, as_list, as_object
from schema_auditor.sources.live.channel import CAPABILITIES, CLIENT_INFO, UNKNOWN_METHOD, Channel, Reply
from schema_auditor.sources.live.channel import MODERN as MODERN
from schema_auditor.sources.live.transports.base import (
    ConnectionLost,
    HttpStatus,
    MalformedReply,
    denies_access,
)

# Servers on the Java SDK before 0.17.1 refuse `initialize` if it names the modes of elicitation.
_OLDER_CAPABILITIES: JsonObject = CAPABILITIES | {"elicitation": {}}
_INITIALIZE = {
    "protocolVersion": REVISIONS[-2],
    "capabilities": _OLDER_CAPABILITIES,
    "clientInfo": CLIENT_INFO,
}
_OFFER_A_REVISION = (
    f" We speak MCP {REVISIONS[0]} to {MODERN}. Asked for a revision that it lacks, a server must answer "
    "`initialize` with one that it has, and not with an error."
)
_WRONG_REVISION = -32022
_HEADER_MISMATCH = -32020
_REFUSES_INITIALIZE = (_WRONG_REVISION, UNKNOWN_METHOD, _HEADER_MISMATCH)

_PIPELINE_AFTER_SECONDS = 0.15
_PING_SECONDS = 1.0
STUCK_AFTER_SECONDS = 5.0


class ChokedOnDiscover(Exception):
    """The server read `server/discover` and then died or froze. A new process may accept `initialize`."""

    def __init__(self, how: str) -> None:
        self.how = how
        """As `Wire.on_unknown_method`."""


async def negotiate_on_stdio(channel: Channel) -> JsonObject:
    """Ask `server/discover`, and follow it with `initialize` if the server reads it and stays silent."""
    had_read_it = was_silent = False
    try:
        await channel.ask("server/discover", {})
        while not had_read_it:
            had_read_it = not channel.transport.is_starting()
            with anyio.move_on_after(_PIPELINE_AFTER_SECONDS) as waiting:
                reply = await _discovery_reply(channel)
            if not waiting.cancelled_caught:
                return _if_modern(reply.result) or await initialize(channel)
        was_silent = True
        # A slow server that speaks both kinds settles on 2026-07-28 at a second such request.
        await channel.ask("ping", {})
        # Silence is far more often a slow start than a freeze. Windows cannot tell what was read, and a relay
        # such as `docker run -i` reads ahead of its server. So a restart gets only the last of the time.
        time_left = anyio.current_effective_deadline() - anyio.current_time()
        with anyio.move_on_after(max(time_left - STUCK_AFTER_SECONDS, STUCK_AFTER_SECONDS)):
            return await initialize(channel)
    except ConnectionLost:
        if not had_read_it and channel.transport.is_starting():
            raise
        raise ChokedOnDiscover(
            "" if channel.first_was_answered else "stalls" if was_silent else "exits"
        ) from None
    raise ChokedOnDiscover("hangs" * (not channel.first_was_answered))


async def negotiate_on_http(channel: Channel) -> JsonObject:
    # An unknown method takes down a stateless server on the Python SDK 1.9, and only old servers know `ping`.
    if await _try_on_http(channel, "ping", _PING_SECONDS) != {}:
        result = await _try_on_http(channel, "server/discover", STUCK_AFTER_SECONDS)
        return _if_modern(result) or await initialize(channel)
    return await initialize(channel)


async def _try_on_http(channel: Channel, method: str, seconds: float) -> Json:
    """The result of a modern request, or None however an old server turns it down."""
    try:
        with anyio.move_on_after(seconds):
            return (await channel.request(method, {})).result
    except (ConnectionLost, HttpStatus, MalformedReply) as failure:
        if denies_access(failure):
            raise
    return None


async def initialize(channel: Channel) -> JsonObject:
    reply = await channel.request("initialize", _INITIALIZE)
    if reply.code in _REFUSES_INITIALIZE or any(map(_if_modern, channel.late)):
        # It was only slow to answer `server/discover`. Asking again shows which revision it chose.
        await channel.ask("server/discover", {})
        again = await _discovery_reply(channel)
        if handshake := _if_modern(again.result):
            return handshake
        # A modern server that failed to start tells why only here.
        if reply.code == _WRONG_REVISION and again.code not in (None, UNKNOWN_METHOD):
            reply = again
    if reply.result is None:
        refusal = channel.explain_error(reply.error)
        is_about_revisions = "version" in refusal.lower() or "protocol" in refusal.lower()
        spoken = _OFFER_A_REVISION if is_about_revisions else ""
        raise AuditError(
            f"The server refused to start a session: {refusal}.{spoken}{channel.transport.stderr_excerpt()}"
        )
    revision = reply.result.get("protocolVersion")
    if revision not in REVISIONS:
        sent = (
            "no protocolVersion" if revision is None else f"the protocolVersion {channel.excerpt(revision)}"
        )
        raise AuditError(
            f"The server answered initialize with {sent}. Clients accept {', '.join(REVISIONS[:-1])}."
        )
    # Some servers name their newest revision here, although that one has no `initialize`.
    channel.revision = min(revision, REVISIONS[-2])
    try:
        await channel.send({"method": "notifications/initialized"})
    except HttpStatus as failure:
        step = "After `initialize`, `notifications/initialized` needs status 202."
        raise HttpStatus(f"{step} {failure}", failure.status) from None
    return reply.result


async def _discovery_reply(channel: Channel) -> Reply:
    """A malformed one counts as an error: old servers answer an unknown method in every possible way."""
    with suppress(MalformedReply):
        return await channel.reply()
    return Reply(None, {}, 0, ())


def _if_modern(result: Json) -> JsonObject | None:
    return result if MODERN in as_list(as_object(result).get("supportedVersions")) else None

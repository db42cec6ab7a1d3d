"""What a live server lists, exactly as sent. No tool is called, and no prompt or resource is read."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

import anyio

from schema_auditor.model.catalog import LIST_METHODS, Catalog, Listing, Wire
from schema_auditor.model.errors import AuditError
from schema_auditor.model.json_value import Json, as_object
from schema_auditor.model.target import Command, Target
from schema_auditor.model.text import shorten
from schema_auditor.sources.live.channel import Channel
from schema_auditor.sources.live.session import Session, connect
from schema_auditor.sources.live.transports.base import ConnectionLost, MalformedReply
from schema_auditor.sources.live.transports.stdio import open_stdio
from schema_auditor.sources.secrets.definitions import exposures
from schema_auditor.sources.secrets.redactor import Redactor, describe

_SPARE_SECONDS = 1.0
_SLOW_START_SECONDS = 10
_ANSWER_SECONDS = 0.6
_LOOP_ROUNDS = 3
_ANNOUNCING_SECONDS = 0.02
_RELIST_BYTES = 4 * 2**20

Progress = Callable[[str], Awaitable[None]]


async def capture(target: Target, *, timeout: float, progress: Progress | None = None) -> Catalog:
    """The whole list, or an AuditError."""
    await announce(target, progress)
    async with connect(target, timeout=timeout) as session:
        return await list_catalog(target, session, progress)


async def announce(target: Target, progress: Progress | None) -> None:
    if progress:
        verb = "Starting" if isinstance(target, Command) else "Connecting to"
        await progress(f"{verb} {shorten(describe(target), 100)}")


async def list_catalog(target: Target, session: Session, progress: Progress | None) -> Catalog:
    if progress:
        await progress("Listing tools")
    began = anyio.current_time()
    catalog = await session.list_tools()
    now, wire = anyio.current_time(), session.with_lapses(catalog.wire or Wire())
    is_cheap = session.list_bytes < _RELIST_BYTES and now - began < _SPARE_SECONDS
    names = await _list_again(session) if is_cheap else None
    others = await _list_others(session)
    is_quick = session.is_sound and now - began < _SPARE_SECONDS / (_LOOP_ROUNDS + 1)
    loops = is_quick and await _announces_each_list(session, catalog.tools)
    if wire.on_unknown_method and isinstance(target, Command):
        fate = await _confirmed(wire.on_unknown_method, target, session.redactor, began - session.opened_at)
        wire = replace(wire, on_unknown_method=fate)

    waited = round(now - session.opened_at)
    catalog.wire = wire = replace(
        wire,
        noise=tuple(session.noise),
        second_listing=names,
        slow_start=waited if waited >= _SLOW_START_SECONDS else 0,
        listings=others,
        announces_each_list=loops,
        wrong_get_status=await session.wrong_get_status(),
    )
    sent = [catalog.tools, wire.handshake, wire.pages, names, [each.entries for each in others.values()]]
    catalog.secrets = tuple(session.redactor.secrets_in(sent))
    catalog.exposed = exposures(catalog, session.redactor.sure_secrets(catalog.secrets))
    return catalog


@contextmanager
def if_quick(session: Session) -> Iterator[None]:
    """For optional requests: they get at most a second, and their failure does not fail the audit."""
    time_left = anyio.current_effective_deadline() - anyio.current_time()
    was_sound, session.is_sound = session.is_sound, False
    with anyio.move_on_after(min(_SPARE_SECONDS, time_left / 2)), suppress(AuditError):
        yield
        session.is_sound = was_sound


async def _list_again(session: Session) -> tuple[Json, ...] | None:
    """Shows whether the order is stable."""
    with if_quick(session):
        return tuple(as_object(tool).get("name") for tool in (await session.list_tools()).tools)
    return None


async def _announces_each_list(session: Session, tools: list[Json]) -> bool:
    """Many servers announce their tools once or twice, as they start."""
    announced = rounds = 0
    with if_quick(session):
        while session.list_changes > announced and rounds < _LOOP_ROUNDS:
            announced = session.list_changes
            await anyio.sleep(_ANNOUNCING_SECONDS)
            if (await session.list_tools()).tools != tools:
                break
            rounds += 1
    return rounds == _LOOP_ROUNDS and session.list_changes > announced


async def _confirmed(fate: str, command: Command, redactor: Redactor, start_seconds: float) -> str:
    """Asks a fresh process. The first may only have been slow, or have failed for another cause."""
    seconds = start_seconds + _ANSWER_SECONDS
    if (
        fate != "stalls"
        and seconds < anyio.current_effective_deadline() - anyio.current_time() - _SPARE_SECONDS
    ):
        with suppress(AuditError):  # It may also have exited because the other holds a port.
            async with open_stdio(command, redactor) as transport:
                with anyio.move_on_after(seconds):
                    await Channel(transport, redactor).request("server/discover", {})
                    return ""
                return "" if fate == "exits" else fate
    return "" if fate == "hangs" else fate


async def _list_others(session: Session) -> dict[str, Listing]:
    declared = as_object(session.handshake.get("capabilities"))
    kinds = [
        kind
        for kind, method in LIST_METHODS.items()
        if isinstance(declared.get(method.partition("/")[0]), dict)
    ]
    found = dict.fromkeys(kinds, Listing(is_whole=False))
    if not session.is_sound:
        return found
    with if_quick(session):
        for kind in kinds:
            try:
                found[kind] = await session.list_others(kind)
            except (ConnectionLost, MalformedReply) as failure:
                is_lost = isinstance(failure, ConnectionLost)
                cause = "ends the connection" if is_lost else "gets no valid JSON-RPC reply"
                found[kind] = Listing(failure=cause, is_whole=False)
                raise
    return found

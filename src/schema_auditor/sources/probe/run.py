"""Calls a live server's safe tools, one at a time, and records how each call ends."""

from collections.abc import Collection, Mapping
from dataclasses import replace

import anyio
from anyio.to_thread import run_sync

from schema_auditor.analysis.apps import ui_resources
from schema_auditor.analysis.text.effects import looks_like_writer, says_it_reads
from schema_auditor.analysis.text.error_text import is_rate_limit, params_named
from schema_auditor.analysis.views import Tool
from schema_auditor.model.catalog import Catalog
from schema_auditor.model.errors import AuditError
from schema_auditor.model.json_value import Json, JsonObject, as_text
from schema_auditor.model.observation import VALID, Ending, Observation, ProbeLog, Variant
from schema_auditor.model.target import Target
from schema_auditor.model.text import quote
from schema_auditor.rules.spec.header_invalid import header_faults
from schema_auditor.sources.live.capture import Progress, announce, if_quick, list_catalog
from schema_auditor.sources.live.channel import Reply
from schema_auditor.sources.live.negotiation import MODERN
from schema_auditor.sources.live.session import Session, connect
from schema_auditor.sources.live.transports.base import ConnectionLost, HttpStatus, MalformedReply, Oversized
from schema_auditor.sources.probe.known import Known
from schema_auditor.sources.probe.lifecycle import Lifecycle, try_lifecycle
from schema_auditor.sources.probe.paths import Paths
from schema_auditor.sources.probe.plan import OUT_OF_TIME, Call, Plan, Subject, by_name, plan_calls
from schema_auditor.sources.probe.recording import Recorder
from schema_auditor.sources.probe.schedule import schedule

_LONGEST_CALL = 10.0
_LEAST_SHARE = 0.1
"""The part of the whole time that a call may always take, however many are waiting."""
_CLOSING_SECONDS = 2.0
_LAST_REPLY_SECONDS = 0.2
"""Lets the last call time out, and be logged, before its connection does."""
_SHUT_OUT = (401, 429)
_ENDINGS = {ConnectionLost: Ending.CRASH, MalformedReply: Ending.MALFORMED, Oversized: Ending.OVERSIZED}
_SPOILS_SESSION = (*_ENDINGS.values(), Ending.TIMEOUT, Ending.NOT_DELIVERED)


async def probe(
    target: Target,
    *,
    named: Collection[str],
    arguments: Mapping[str, JsonObject],
    timeout: float,
    progress: Progress | None = None,
    set_up: Collection[str] = (),
    shown: Collection[str] = (),
    doubted: Collection[str] = (),
) -> Catalog:
    """The server's catalog with its `probe`. The start of a valid call's result is kept for `shown`.

    Only `named` and `set_up` make a tool callable that is not plainly safe. A server may lack the latter.
    """
    began = anyio.current_time()
    deadline = began + timeout - min(_CLOSING_SECONDS, timeout / 4)
    await announce(target, progress)
    async with connect(target, timeout=timeout) as session:
        catalog = await list_catalog(target, session, progress)
        start_seconds, seconds = anyio.current_time() - began, (deadline - anyio.current_time()) / 2
        tools = by_name(catalog.tools)
        named = [*(name for name in set_up if name in tools), *named]
        plan = await run_sync(plan_calls, catalog.tools, named, arguments, seconds, doubted)
        run = _Run(plan, Known(Paths(target)), shown, deadline, timeout * _LEAST_SHARE, progress)
        if session.info.revision == MODERN and session.info.transport != "stdio":
            dropped = [each.tool.name for each in plan.subjects if any(header_faults(each.tool))]
            run.give_up("clients must drop a tool with an invalid x-mcp-header", dropped)
        ui_reads = await _read_ui(session, [tool for each in tools.values() for tool in each.values()])
        if session.is_sound:
            await run.use(target, session, start_seconds)
    while run.time_left > 0 and await run.next_call():
        await run.resume(target, catalog.tools, start_seconds)
    run.give_up(OUT_OF_TIME)
    catalog.probe = replace(run.log(Recorder(session, arguments.values()), tools), ui_reads=ui_reads)
    return catalog


async def _read_ui(session: Session, tools: list[Tool]) -> tuple[tuple[str, bool], ...]:
    """A server need not list the pages of its MCP Apps, so only reading one shows that it exists."""
    found = {}
    uris = [uri for tool in tools for uri in ui_resources(tool).values() if as_text(uri).startswith("ui://")]
    if uris and session.is_sound:
        with if_quick(session):
            for uri in dict.fromkeys(uris):
                result = (await session.read_resource(uri)).result
                found[uri] = result is not None and result.get("contents") != []
    return tuple(found.items())


class _Run:
    def __init__(
        self,
        plan: Plan,
        known: Known,
        shown: Collection[str],
        deadline: float,
        least_seconds: float,
        progress: Progress | None,
    ) -> None:
        self._plan = plan
        self._known = known
        self._schedule = schedule(plan.subjects, self._known)
        self._next: Call | None = None
        self._shown = shown
        self._deadline = deadline
        self._least_seconds = least_seconds
        self._progress = progress
        self._lifecycle = Lifecycle()

    @property
    def time_left(self) -> float:
        return self._deadline - anyio.current_time()

    @property
    def _unfinished(self) -> list[Subject]:
        return [each for each in self._plan.subjects if not each.is_done]

    def log(self, recorder: Recorder, tools: dict[str, dict[int, Tool]]) -> ProbeLog:
        hide, plan = recorder.hide, self._plan
        called = {each.tool.name: each for each in plan.subjects if each.seen}
        needs = plan.needs | {
            name: _wanted(each)
            for name, each in called.items()
            if not any(call.gave_data or call.not_set_up for call in each.seen)
        }
        uncalled = (next(iter(each.values())) for name, each in tools.items() if name not in called)
        return ProbeLog(
            tuple(
                sorted((call for each in called.values() for call in each.seen), key=lambda call: call.index)
            ),
            tuple((hide(name), hide(reason)) for name, reason in plan.left_alone.items()),
            tuple(
                hide(tool.name) for tool in uncalled if says_it_reads(tool) and not looks_like_writer(tool)
            ),
            tuple((hide(name), tuple(map(hide, paths))) for name, paths in needs.items() if paths),
            second_client=self._lifecycle.second_client,
            lingered=self._lifecycle.lingered,
        )

    def give_up(self, reason: str, names: Collection[str] | None = None) -> None:
        """Drop the calls that remain: all of them, or those to `names`."""
        for each in self._unfinished:
            if names is None or each.tool.name in names:
                each.is_done = True
                self._plan.left_alone[each.tool.name] = (
                    f"{'no further calls' if each.seen else 'not reached'}: {reason}"
                )

    async def next_call(self) -> Call | None:
        if self._next is None or self._next.subject.is_done:
            due = (call for call in self._schedule if not call.subject.is_done)
            self._next = await run_sync(lambda: next(due, None)) if self._unfinished else None
        return self._next

    async def resume(self, target: Target, definitions: list[Json], start_seconds: float) -> None:
        """Go on with a fresh server, but only where it still says what the plan rests on."""
        try:
            async with connect(target, timeout=self.time_left + _LAST_REPLY_SECONDS) as session:
                listed = Catalog((await session.list_tools()).tools).tools
                changed = await run_sync(_changed, definitions, listed)
                self.give_up("its definition changed when the server restarted", changed)
                await self.use(target, session, start_seconds)
        except AuditError:
            self.give_up("the server did not come back" if self.time_left > 0 else OUT_OF_TIME)

    async def use(self, target: Target, session: Session, start_seconds: float) -> None:
        if await self._call_while_sound(session):
            self._lifecycle = await try_lifecycle(target, session, start_seconds, self._deadline)

    async def _call_while_sound(self, session: Session) -> bool:
        """Whether the calls are over, and the session can still be used."""
        recorder = Recorder(session, (each.given for each in self._plan.subjects), self._known, self._shown)
        while (call := await self.next_call()) and self.time_left > 0:
            self._next, subject = None, call.subject
            share = self.time_left / len(self._unfinished)
            seconds = min(max(share, self._least_seconds), _LONGEST_CALL, self.time_left)
            if self._progress:
                await self._progress(f"Calling {quote(recorder.hide(subject.tool.name))}")
            seen = await self._make(session, recorder, call, seconds)
            valid = [earlier.outcome for earlier in subject.seen if earlier.is_valid]
            usual = None if seen.is_valid else Ending.OK if Ending.OK in valid else valid[-1]
            subject.seen.append(replace(seen, usual=usual))
            subject.sent.append(call.arguments)
            subject.is_done |= not subject.is_reader
            if seen.outcome is Ending.TIMEOUT or (seen.is_valid and _tells_nothing_more(seen)):
                self.give_up(f'a call ended in "{seen.outcome}"', [subject.tool.name])
            if seen.outcome in _SPOILS_SESSION:
                is_usable = seen.outcome is Ending.NOT_DELIVERED and seen.code not in _SHUT_OUT
                return is_usable and not await self.next_call()
        return True

    async def _make(self, session: Session, recorder: Recorder, call: Call, seconds: float) -> Observation:
        began = anyio.current_time()
        try:
            with anyio.fail_after(seconds):
                replies = await _replies(session, call)
        except TimeoutError:
            return replace(recorder.unanswered(call, Ending.TIMEOUT), waited=round(seconds, 1))
        except AuditError as failure:
            status = failure.status if isinstance(failure, HttpStatus) else None
            if status in _SHUT_OUT:
                self.give_up(f"the server answered HTTP {status}")
            ending = _ENDINGS.get(type(failure), Ending.NOT_DELIVERED)
            return replace(recorder.unanswered(call, ending, str(failure)), code=status)
        if call.kind == VALID:
            call.subject.seconds = max(call.subject.seconds, anyio.current_time() - began)
        answered = [await run_sync(recorder.answered, call, reply) for reply in replies]
        seen = max(answered, key=lambda one: one.outcome.is_error)
        if seen.outcome.is_error and is_rate_limit(seen.excerpt):
            self.give_up("the server said that a rate limit was reached")
            return replace(seen, outcome=Ending.NOT_DELIVERED)
        return seen


async def _replies(session: Session, call: Call) -> list[Reply]:
    tool = call.subject.tool.fields
    if call.kind == Variant.PARALLEL:
        return await session.call_twice(tool, call.arguments)
    if call.kind == Variant.AFTER_CANCEL:
        await session.cancel_last()
        await session.list_tools()  # Takes up any reply to that, which a slow call would be blamed for.
    return [await session.call_tool(tool, call.arguments, with_meta=call.kind == Variant.WITH_META)]


def _tells_nothing_more(valid_call: Observation) -> bool:
    return valid_call.outcome in (*_SPOILS_SESSION, Ending.NEEDS_INPUT)


def _changed(before: list[Json], after: list[Json]) -> set[str]:
    old, new = (
        {name: [tool.raw for tool in tools.values()] for name, tools in by_name(definitions).items()}
        for definitions in (before, after)
    )
    return {name for name in old if old[name] != new.get(name)}


def _wanted(subject: Subject) -> tuple[str, ...]:
    """The arguments that the caller could supply. Where none was sent, a failure asks for an optional one."""
    sent = subject.sample.value.keys() - subject.given.keys()
    if subject.sample.made_up or sent or not subject.complaint:
        return subject.sample.made_up or tuple(sorted(sent))
    unset = (param for param in subject.tool.top_params if param.name not in subject.given)
    return tuple(param.name for param in params_named(subject.complaint, unset))

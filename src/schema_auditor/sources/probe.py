"""Calls a live server's safe tools, one call at a time, and records what they do."""

from collections import defaultdict, deque
from collections.abc import Awaitable, Callable, Collection, Mapping
from dataclasses import dataclass, field, replace

import anyio
import anyio.lowlevel

from schema_auditor.analysis.views import Tool
from schema_auditor.model.catalog import REVISIONS, Catalog
from schema_auditor.model.errors import AuditError
from schema_auditor.model.json_value import Json, JsonObject
from schema_auditor.model.observation import Ending, Observation, ProbeLog
from schema_auditor.model.target import Command, Target
from schema_auditor.model.text import quote, quote_all, shorten
from schema_auditor.sources.live import capture
from schema_auditor.sources.probe_plan import LeftAlone, check_callable, plan_calls
from schema_auditor.sources.probe_record import record_failure, record_reply, with_safe_arguments
from schema_auditor.sources.probe_safety import why_unsafe
from schema_auditor.sources.session import Session, connect
from schema_auditor.sources.transports.base import (
    ACCESS_REFUSED,
    ConnectionLost,
    HttpStatus,
    MalformedReply,
    Oversized,
)

_MOST_CALLS = 500
_LONGEST_WAIT = 10.0
_SHORTEST_WAIT = 1.0
_CLOSING_SECONDS = 2.0
"""Kept back from the time limit, for ending the server."""
_ENDS_SESSION = (Ending.CRASH, Ending.NO_ANSWER, Ending.MALFORMED, Ending.OVERSIZED, Ending.UNDELIVERED)

Progress = Callable[[str], Awaitable[None]]


async def probe(
    target: Target,
    *,
    named: Collection[str],
    arguments: Mapping[str, JsonObject],
    timeout: float,
    progress: Progress | None = None,
) -> Catalog:
    """The catalog with its probe log. Only `named` tools are called without being plainly read-only."""
    deadline = anyio.current_time() + timeout - min(_CLOSING_SECONDS, timeout / 4)
    catalog = await capture(target, timeout=timeout, progress=progress)
    listed = _by_name(catalog.tools)
    if unknown := sorted({*named, *arguments} - listed.keys()):
        raise AuditError(
            f"The server has no tool named {quote_all(unknown)}. It has {quote_all(listed, 20)}."
        )
    run = _Run(target, named, arguments, deadline, progress)
    for index, tool in enumerate(map(Tool, catalog.tools)):
        if tool.name in listed:
            run.admit(_Subject(index, tool), listed.pop(tool.name))
    catalog.probe = await run.finish()
    return catalog


def _by_name(tools: list[Json]) -> dict[str, list[Tool]]:
    named = defaultdict(list)
    for tool in map(Tool, tools):
        if tool.name:
            named[tool.name].append(tool)
    return dict(named)


@dataclass
class _Subject:
    """A tool on its way through the probe."""

    index: int
    tool: Tool
    planned: list[Observation] = field(default_factory=list)
    made: list[Observation] = field(default_factory=list)
    reason: str = ""
    """Why its calls were not made, or not all of them."""


@dataclass
class _Run:
    """Tools take turns, so that each has its valid call before any has an invalid one."""

    target: Target
    named: Collection[str]
    arguments: Mapping[str, JsonObject]
    deadline: float
    progress: Progress | None
    subjects: list[_Subject] = field(default_factory=list)
    waiting: deque[_Subject] = field(default_factory=deque)
    calls: int = 0

    def admit(self, subject: _Subject, listed: list[Tool]) -> None:
        self.subjects.append(subject)
        try:
            check_callable(subject.tool, listed, is_named=subject.tool.name in self.named)
            self.waiting.append(subject)
        except LeftAlone as reason:
            subject.reason = str(reason)

    async def finish(self) -> ProbeLog:
        try:
            while self._may_go_on():
                async with connect(self.target, timeout=self._time_left() + _SHORTEST_WAIT / 4) as session:
                    await self._use(session)
            limit = f"the limit of {_MOST_CALLS} calls" if self.calls == _MOST_CALLS else "the time limit"
            cause = f"the probe reached {limit}"
        except AuditError as failure:
            cause = f"the probe had to stop: {shorten(str(failure), 160)}"
        for subject in self.waiting:
            subject.reason = cause
        return ProbeLog(
            tuple(call for subject in self.subjects for call in subject.made),
            tuple(
                (subject.tool.name, ("no further calls, as " if subject.made else "") + subject.reason)
                for subject in self.subjects
                if subject.reason
            ),
        )

    def _time_left(self) -> float:
        return self.deadline - anyio.current_time()

    def _may_go_on(self) -> bool:
        return bool(self.waiting) and self.calls < _MOST_CALLS and self._time_left() >= _SHORTEST_WAIT

    async def _use(self, session: Session) -> None:
        """Make calls until one spoils the session. Each is judged on what this session lists."""
        listed = _by_name(session.redactor.redact_json(Catalog((await session.list_tools()).tools).tools))
        while self._may_go_on():
            subject = self.waiting[0]
            try:
                call = self._next_call(subject, listed.get(subject.tool.name, []))
            except LeftAlone as reason:
                self.waiting.popleft().reason = str(reason)
                await anyio.lowlevel.checkpoint()
                continue
            if self.progress:
                await self.progress(f"Calling {quote(call.tool)} ({call.kind})")
            self.calls += 1
            seen = await self._observe(session, subject.tool, call)
            self._note(self.waiting.popleft(), with_safe_arguments(seen, session.redactor))
            if seen.outcome in _ENDS_SESSION:
                return

    def _next_call(self, subject: _Subject, listed: list[Tool]) -> Observation:
        name = subject.tool.name
        check_callable(subject.tool, listed, is_named=name in self.named)
        if not subject.made:
            subject.planned = plan_calls(subject.index, subject.tool, self.arguments.get(name, {}))
        elif any(map(why_unsafe, listed)):
            # Without its required filter, a delete may take everything.
            raise LeftAlone("a tool that may write gets no invalid arguments")
        return subject.planned.pop(0)

    def _note(self, subject: _Subject, seen: Observation) -> None:
        if subject.made and seen.excerpt == subject.made[0].excerpt:
            seen = replace(seen, refused=False)  # The valid call failed in the same words.
        subject.made.append(seen)
        if subject.planned and seen.outcome in _ENDS_SESSION:
            subject.reason = f"one ended with: {seen.outcome}"
        elif subject.planned:
            self.waiting.append(subject)

    async def _observe(self, session: Session, tool: Tool, call: Observation) -> Observation:
        # One share is held back, so that a hang leaves time for the restart.
        share = self._time_left() / (len(self.waiting) + 1)
        wait = min(max(share, _SHORTEST_WAIT), _LONGEST_WAIT)
        with anyio.move_on_after(wait):
            try:
                reply = await session.call_tool(tool.fields, call.arguments)
            except AuditError as failure:
                if isinstance(failure, HttpStatus) and failure.status in ACCESS_REFUSED:
                    raise
                return record_failure(call, self._ending_of(failure), str(failure), session.redactor)
            return record_reply(call, tool, reply, session.info.revision or REVISIONS[-1], session.redactor)
        return replace(call, outcome=Ending.NO_ANSWER, waited=int(wait))

    def _ending_of(self, failure: AuditError) -> Ending:
        if isinstance(failure, Oversized):
            return Ending.OVERSIZED
        if isinstance(self.target, Command):  # Over HTTP these two may be a proxy's or the network's doing.
            if isinstance(failure, ConnectionLost):
                return Ending.CRASH
            if isinstance(failure, MalformedReply):
                return Ending.MALFORMED
        return Ending.UNDELIVERED

"""Shares an audit's work with a forked copy of this process, on another core."""

import io
import mmap
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import fields
from operator import attrgetter
from typing import Any, BinaryIO, NamedTuple, NoReturn

from schema_auditor.analysis.tokens.count import instruction_tokens, measure
from schema_auditor.analysis.views import Server, Tool, remember
from schema_auditor.engine.dispatch import Part, run_on_cost, run_on_tool
from schema_auditor.model.finding import Issue
from schema_auditor.model.options import Context
from schema_auditor.model.rule import Rule
from schema_auditor.rules.declare import all_rules

_ISSUE_FIELDS = attrgetter(*(field.name for field in fields(Issue)))


class _Job(NamedTuple):
    derive: Callable[..., object]
    view: Tool | Server
    arguments: tuple[Any, ...]


@contextmanager
def second_core(server: Server, context: Context) -> Iterator[Callable[[], None]]:
    """Gives a function that joins in the work, then takes the copy's results. It may die without harm."""
    all_rules()  # Loaded once for both.
    jobs = _jobs(server, context)
    taken = mmap.mmap(-1, len(jobs))
    ends = os.pipe()
    source, sink = os.fdopen(ends[0], "rb"), os.fdopen(ends[1], "wb")
    child = _fork()
    if child == 0:
        source.close()
        _send(_until_taken(jobs, range(len(jobs)), taken), sink)
    sink.close()

    def join() -> None:
        for _ in _until_taken(jobs, reversed(range(len(jobs))), taken):
            pass
        results = pickle.Unpickler(source)
        with suppress(EOFError, pickle.UnpicklingError):
            for job in jobs:
                remember(*job, results.load())

    try:
        yield join
    finally:
        source.close()
        if child:
            with suppress(OSError):
                os.kill(child, signal.SIGKILL)
                os.waitpid(child, 0)


def can_fork(server: Server) -> bool:
    """A fork is safe only on Linux and with one thread, and it would double a huge server's memory."""
    is_worthwhile = sys.platform == "linux" and len(os.sched_getaffinity(0)) > 1 and not server.is_huge
    return is_worthwhile and threading.active_count() == 1


def _fork() -> int | None:
    with suppress(OSError):
        return os.fork()
    return None


def _jobs(server: Server, context: Context) -> list[_Job]:
    """The copy starts at the top and this process at the bottom, so mostly one alone loads the tokenizer."""
    return [
        _Job(instruction_tokens, server, (context.model,)),
        *(_Job(measure, tool, (context.model,)) for tool in server.tools),
        _Job(run_on_cost, server, (context,)),
        *(_Job(run_on_tool, tool, (context, Part.FORM)) for tool in server.tools),
        *(_Job(run_on_tool, tool, (context, Part.WORDING)) for tool in server.tools),
    ]


def _until_taken(jobs: list[_Job], order: Iterable[int], taken: mmap.mmap) -> Iterator[object]:
    """The results, up to where the two processes meet. At worst, both do that job."""
    for position in order:
        if taken[position]:
            return
        taken[position] = True
        derive, view, arguments = jobs[position]
        yield derive(view, *arguments)


def _send(results: Iterator[object], sink: BinaryIO) -> NoReturn:
    try:
        os.closerange(0, 3)  # If the first process is killed, its caller must not wait for this one.
        # Packed one by one, while the first process still has work of its own.
        pickler = pickle.Pickler(packed := io.BytesIO())
        pickler.dispatch_table = {
            Rule: lambda rule: (_rule, (rule.id,)),
            Issue: lambda issue: (Issue, _ISSUE_FIELDS(issue)),
        }
        for result in results:
            pickler.dump(result)
        sink.write(packed.getbuffer())
        sink.flush()
    finally:
        os._exit(0)


def _rule(rule_id: str) -> Rule:
    return all_rules()[rule_id]

"""Has a forked copy of this process count tokens and run half of the rules, on another core."""

import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO, NoReturn

from schema_auditor.analysis.tokens.count import measure
from schema_auditor.analysis.views import Server, remember
from schema_auditor.engine.dispatch import Part, run_on_tool
from schema_auditor.model.options import Context
from schema_auditor.model.rule import Rule
from schema_auditor.rules.declare import all_rules


@contextmanager
def second_core(server: Server, context: Context) -> Iterator[Callable[[], None]]:
    """Gives a function that waits for the copy's results. Without them, this process does that work too."""
    all_rules()  # Loaded once for both.
    ends = os.pipe()
    source, sink = os.fdopen(ends[0], "rb"), os.fdopen(ends[1], "wb")
    child = _fork(server)
    if child == 0:
        source.close()
        _work(server, context, sink)
    sink.close()

    def collect() -> None:
        with suppress(EOFError, pickle.UnpicklingError):
            for tool, (tokens, run) in zip(server.tools, pickle.load(source), strict=True):
                remember(measure, tool, (context.model,), tokens)
                remember(run_on_tool, tool, (context, Part.FORM), run)

    try:
        yield collect
    finally:
        source.close()
        if child:
            with suppress(OSError):
                os.kill(child, signal.SIGKILL)
                os.waitpid(child, 0)


def _fork(server: Server) -> int | None:
    """A fork is safe only on Linux and with one thread, and it would double a huge server's memory."""
    is_worthwhile = sys.platform == "linux" and len(os.sched_getaffinity(0)) > 1 and not server.is_huge
    with suppress(OSError):
        if is_worthwhile and threading.active_count() == 1:
            return os.fork()
    return None


def _work(server: Server, context: Context, sink: BinaryIO) -> NoReturn:
    try:
        os.closerange(0, 3)  # If the first process is killed, its caller must not wait for this one.
        pickler = pickle.Pickler(sink)
        pickler.dispatch_table = {Rule: lambda rule: (_rule, (rule.id,))}
        pickler.dump(
            [(measure(tool, context.model), run_on_tool(tool, context, Part.FORM)) for tool in server.tools]
        )
        sink.flush()
    finally:
        os._exit(0)


def _rule(rule_id: str) -> Rule:
    return all_rules()[rule_id]

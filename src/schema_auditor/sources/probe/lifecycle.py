"""Whether a server can be used from two windows at once, and whether it ends with its client."""

import math
from dataclasses import dataclass

import anyio

from schema_auditor.analysis.text.error_text import is_rate_limit
from schema_auditor.model.errors import AuditError
from schema_auditor.model.target import Target
from schema_auditor.model.text import quote
from schema_auditor.sources.live.session import Session, connect
from schema_auditor.sources.live.transports.base import may_pass
from schema_auditor.sources.probe.recording import Recorder

_SPARE_SECONDS = 10.0
_SLOWER = 3
"""How many times as long as the first that the second may take to start, on a busy machine."""
_EXIT_SECONDS = 4
_STOPPING_SECONDS = 0.6


@dataclass
class Lifecycle:
    """As in a ProbeLog."""

    second_client: str | None = None
    lingered: int | None = None


async def try_lifecycle(target: Target, first: Session, start_seconds: float, deadline: float) -> Lifecycle:
    """Ends `first`'s use. What the deadline cuts short is not held against the server."""
    seen, fault = Lifecycle(), ""
    patience = _SLOWER * start_seconds + _SPARE_SECONDS
    with anyio.CancelScope(deadline=deadline - _STOPPING_SECONDS):
        try:
            with anyio.fail_after(patience) as starting:
                await first.list_tools()  # So that a server that was already lost is not blamed.
                fault = "A second client, beside the first, could not list the tools"
                async with connect(target) as second:
                    await second.list_tools()
                    fault = "Once a second client had connected, the first could not list the tools"
                    await first.list_tools()
                    seen.second_client, starting.deadline = "", math.inf
                    # The first may be waiting for what its calls opened, such as idle connections.
                    seen.lingered = await _lingered(second)
            return seen
        except TimeoutError:
            outcome = f" in {patience:.0f} s."
        except AuditError as failure:
            if may_pass(failure) or is_rate_limit(str(failure)):
                return seen
            outcome = f": {quote(Recorder(first, ()).explained(str(failure)), 200)}."
        if fault:
            seen.second_client = fault + outcome
            seen.lingered = await _lingered(first)
    return seen


async def _lingered(session: Session) -> int:
    with anyio.move_on_after(_EXIT_SECONDS) as waiting:
        await session.hang_up()
    return _EXIT_SECONDS * waiting.cancelled_caught

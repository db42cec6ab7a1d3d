"""Whether a server can be used from two windows at once."""

import anyio

from schema_auditor.model.errors import AuditError
from schema_auditor.model.target import Target
from schema_auditor.model.text import quote
from schema_auditor.sources.live.session import Session, connect
from schema_auditor.sources.live.transports.base import HttpStatus, denies_access
from schema_auditor.sources.probe.recording import Recorder

_SPARE_SECONDS = 5.0
_SLOWER = 3
"""How many times as long as the first that the second may take, on a busy machine."""


async def second_client(target: Target, first: Session, first_seconds: float, time_left: float) -> str | None:
    """What went wrong, or "". None where that could not be told."""
    patience, explain = _SLOWER * first_seconds + _SPARE_SECONDS, Recorder(first, ()).explained
    fault = ""
    with anyio.move_on_after(min(patience, time_left)):
        try:
            await first.list_tools()  # So that a server that was already lost is not blamed.
            fault = "A second client, beside the first, could not list the tools"
            async with connect(target) as second:
                await second.list_tools()
                fault = "Once a second client had connected, the first could not list the tools"
                await first.list_tools()
            return ""
        except AuditError as failure:
            is_of_a_gateway = isinstance(failure, HttpStatus) and failure.status in (502, 503, 504)
            if not fault or denies_access(failure) or is_of_a_gateway:
                return None
            return f"{fault}: {quote(explain(str(failure)), 200)}."
    return f"{fault} in {patience:.0f} s." if fault and patience <= time_left else None

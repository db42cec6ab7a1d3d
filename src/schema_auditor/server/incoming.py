"""The client's messages, held to the input limits. The SDK would parse a line of any size."""

import json
import os
import re
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import BinaryIO

import anyio.to_thread
import mcp_types as types

from schema_auditor.model.limits import MAX_BYTES, MAX_VALUES
from schema_auditor.sources.files.json_text import has_too_many_values

_TOO_LARGE = f"The request is over the limit of {MAX_BYTES // 2**20} MiB or {MAX_VALUES:,} values."
_ID = rb'"id"\s*:\s*(0|[1-9]\d*|"[\w .:-]*")'
_ID_FIRST_OR_LAST = rb"^\s*\{[^{]*?" + _ID + rb"|" + _ID + rb"[^{}]*\}\s*$"
_END_BYTES = 200


def take_stdin() -> BinaryIO:
    """Leaves nothing else in the process able to read from the client."""
    wire = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    return wire


async def lines_within_limits(
    wire: BinaryIO, refuse: Callable[[types.JSONRPCError], Awaitable[None]]
) -> AsyncIterator[str]:
    while line := await anyio.to_thread.run_sync(wire.readline, MAX_BYTES + 1):
        if len(line) <= MAX_BYTES and not has_too_many_values(line):
            yield line.decode(errors="replace")
            continue
        head, tail = line[:_END_BYTES], line[-_END_BYTES:]
        while not tail.endswith(b"\n") and (line := await anyio.to_thread.run_sync(wire.readline, 2**20)):
            tail = (tail + line)[-_END_BYTES:]
        found = re.search(_ID_FIRST_OR_LAST, head + tail)
        error = types.ErrorData(code=types.INVALID_REQUEST, message=_TOO_LARGE)
        request_id = json.loads(found[1] or found[2]) if found else None
        await refuse(types.JSONRPCError(jsonrpc="2.0", id=request_id, error=error))

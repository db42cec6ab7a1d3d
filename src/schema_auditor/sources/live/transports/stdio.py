"""A server as a child process, one message a line."""

import asyncio
import os
import re
import signal
import sys
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from typing import cast

import anyio
import anyio.lowlevel

from schema_auditor.model.errors import AuditError
from schema_auditor.model.json_value import JsonObject
from schema_auditor.model.limits import MAX_BYTES
from schema_auditor.model.target import Command
from schema_auditor.model.text import printable, shorten
from schema_auditor.sources.live.transports.base import (
    ConnectionLost,
    MalformedReply,
    Oversized,
    Transport,
    encode,
)
from schema_auditor.sources.live.transports.environment import child_environment
from schema_auditor.sources.live.transports.launch import resolve
from schema_auditor.sources.live.transports.process_group import NO_WINDOW, ProcessGroup
from schema_auditor.sources.secrets.redactor import Redactor, describe

# Upper bounds, in seconds: each wait ends as soon as the child does.
_DRAIN = 0.1
_AFTER_EOF = 0.05
_AFTER_SIGTERM = 0.5
_AFTER_SIGKILL = 1.0

_LINE_END_SECONDS = 0.75
_STDERR_KEPT = 64 * 1024
_STDERR_SHOWN = 1500


class StdioTransport(asyncio.SubprocessProtocol, Transport):
    """Uses callbacks, which report an exit even while a grandchild holds the pipes open."""

    name = "stdio"

    def __init__(self, redactor: Redactor) -> None:
        self._redactor = redactor
        self._stdout = asyncio.StreamReader(limit=MAX_BYTES)
        self._stdin_copy: int | None = None
        self._last_chunk = b""
        self._stderr = b""
        self._exited = anyio.Event()
        self._finished = anyio.Event()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._process = cast(asyncio.SubprocessTransport, transport)
        self._stdin = cast(asyncio.WriteTransport, self._process.get_pipe_transport(0))
        self._stdout_pipe = cast(asyncio.ReadTransport, self._process.get_pipe_transport(1))
        self._stdout.set_transport(self._stdout_pipe)
        # Our own handle on the pipe, to see what was left unread even after the child has gone.
        if sys.platform != "win32" and not self._stdin.is_closing():
            self._stdin_copy = os.dup(self._stdin.get_extra_info("pipe").fileno())

    def pipe_data_received(self, fd: int, data: bytes | str) -> None:
        assert isinstance(data, bytes)
        if fd == 1:
            self._last_chunk = data
            self._stdout.feed_data(data)
        else:
            self._stderr = (self._stderr + data)[-_STDERR_KEPT:]

    def pipe_connection_lost(self, fd: int, exc: Exception | None) -> None:
        if fd == 1:
            self._stdout.feed_eof()

    def process_exited(self) -> None:
        self._exited.set()
        asyncio.get_running_loop().call_later(_DRAIN, self._stdout_pipe.close)

    def connection_lost(self, exc: Exception | None) -> None:
        self._finished.set()

    async def send(self, message: JsonObject, headers: Mapping[str, str]) -> None:
        if not self._stdin.is_closing():
            self._stdin.write(encode(message) + b"\n")

    async def receive(self) -> bytes:
        if line := await self._read_line():
            return line
        await _wait(self._finished, _DRAIN if self._exited.is_set() else _AFTER_SIGTERM)
        raise ConnectionLost(f"The server {self._how_it_ended()} before it answered.{self.stderr_excerpt()}")

    async def _read_line(self) -> bytes:
        while True:
            before = self._last_chunk
            try:
                with anyio.move_on_after(_LINE_END_SECONDS):
                    return await self._stdout.readline()
            except ValueError:
                raise Oversized("a line") from None
            if self._last_chunk is before and before.endswith(b"}"):
                raise MalformedReply(
                    "The server wrote JSON with no line break after it, so clients wait for ever. "
                    "End each message with a newline, and send no Content-Length header."
                )

    def is_starting(self) -> bool:
        if sys.platform == "win32":
            return False
        if (pipe := self._stdin_copy) is None:
            return True
        import fcntl
        import termios

        # Linux reports a pipe's unread bytes through ioctl, and macOS through fstat.
        return any(fcntl.ioctl(pipe, termios.FIONREAD, bytes(4))) or os.fstat(pipe).st_size > 0

    def stderr_excerpt(self) -> str:
        text = re.sub(r"\x1b\[[0-9;]*m", "", self._stderr.decode(errors="replace"))
        text = self._redactor.redact(text, cut=len(self._stderr) == _STDERR_KEPT).strip()
        end = text if len(text) <= _STDERR_SHOWN else f"…{text[-_STDERR_SHOWN:]}"
        lines = [f"\n  | {printable(line.expandtabs(4))}" for line in end.splitlines()]
        return " Its stderr, which is untrusted text, ended with:" + "".join(lines[-20:]) if lines else ""

    def _how_it_ended(self) -> str:
        code = self._process.get_returncode()
        if code is None:
            return "closed its stdout"
        if code < 0:
            return f"was ended by signal {-code} ({signal.strsignal(-code)})"
        return f"exited with code {code}"

    def _close_stdin(self) -> None:
        self._stdin.close()
        if self._stdin_copy is not None:
            os.close(self._stdin_copy)
            self._stdin_copy = None

    async def hang_up(self) -> None:
        self._close_stdin()
        with suppress(AuditError):
            while line := await self._read_line():
                if b'"method"' in line and b'"id"' in line:
                    return
                await anyio.lowlevel.checkpoint()
        await self._exited.wait()

    async def stop(self, group: ProcessGroup) -> None:
        try:
            self._close_stdin()
            await _wait(self._finished, _AFTER_EOF)
            group.terminate()
            await _wait(self._finished, _AFTER_SIGTERM)
        finally:
            group.kill()
            try:
                await _wait(self._exited, _AFTER_SIGKILL)
            finally:
                self._process.close()


async def _wait(event: anyio.Event, seconds: float) -> None:
    with anyio.move_on_after(seconds, shield=True):
        await event.wait()


@asynccontextmanager
async def open_stdio(command: Command, redactor: Redactor) -> AsyncIterator[StdioTransport]:
    try:
        env = child_environment(command)
        with anyio.CancelScope(shield=True):
            process, transport = await asyncio.get_running_loop().subprocess_exec(
                lambda: StdioTransport(redactor),
                *resolve(command, env, redactor),
                cwd=command.cwd,
                env=env,
                start_new_session=True,
                creationflags=NO_WINDOW,
            )
    except (OSError, ValueError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise AuditError(f"Could not start {shorten(describe(command), 200)}: {reason}.") from None
    group = ProcessGroup(process.get_pid())
    try:
        yield transport
    finally:
        await transport.stop(group)

"""Where the command line's results and progress go."""

import os
import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import click

from schema_auditor.model.codec import to_bytes, to_json
from schema_auditor.model.errors import AuditError
from schema_auditor.model.json_value import Json, JsonObject
from schema_auditor.model.text import REDACTED, printable

if TYPE_CHECKING:
    from rich.status import Status

    from schema_auditor.render.terminal import Parts

_WIDEST = 110


def emit(text: str | bytes, path: Path | None = None) -> None:
    data = text.encode() if isinstance(text, str) else text
    if path is None or str(path) == "-":
        _print(data)
        return
    from schema_auditor.sources.storage.atomic import write_atomically

    try:
        write_atomically(path, data + b"\n")
    except OSError as error:
        raise AuditError(f"Could not write {path}: {error.strerror}.") from None


def _print(data: bytes) -> None:
    try:
        click.echo(data.decode() if sys.stdout.isatty() else data, color=True, nl=False)
        click.echo(b"")
    except OSError as error:
        # Or the flush at exit would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        # A reader such as `head` has had enough, which changes no verdict.
        if not isinstance(error, BrokenPipeError):
            raise AuditError(f"Could not write the output: {error.strerror}.") from None


def emit_json(value: object, path: Path | None = None) -> None:
    """Indented for people and files; a pipe gets the compact form."""
    emit(to_bytes(value, indent=2 if path or sys.stdout.isatty() else None), path)


def tool_writer(path: Path | None, inputs: Sequence[str]) -> Callable[[list[Json], JsonObject], None]:
    """Checks `path` before any work. The result takes the tools as read, and the list to write."""
    from schema_auditor.sources.storage.outputs import is_among, require_replaceable, rewritten

    in_place = bool(path and len(inputs) == 1 and is_among(path, inputs))
    if path and not in_place:
        require_replaceable(path, inputs)

    def write(read: list[Json], written: JsonObject) -> None:
        is_hidden = to_json(written["tools"]).count(REDACTED) > to_json(read).count(REDACTED)
        if path and in_place and is_hidden:
            raise AuditError("-o will not overwrite SOURCE with its secrets hidden. Choose another file.")
        emit(to_json(rewritten(path, read, written) if path and in_place else written, indent=2), path)
        if is_hidden:
            click.echo(f"Where the definitions hold a secret, they say {REDACTED}.", err=True)

    return write


def emit_drawn(parts: "Parts", path: Path | None = None) -> None:
    from schema_auditor.render.terminal import draw

    wanted = sys.stdout.isatty() or bool(os.environ.get("FORCE_COLOR"))
    colour = wanted and path is None and not os.environ.get("NO_COLOR")
    width = _WIDEST if path else min(shutil.get_terminal_size((_WIDEST, 0)).columns, _WIDEST)
    emit(draw(parts, colour=colour, width=width), path)


@contextmanager
def spinner() -> Iterator[Callable[[str], None]]:
    """Shows each step on a terminal, from the first one on."""
    with ExitStack() as stack:

        @cache
        def status() -> "Status":
            from rich.console import Console

            return stack.enter_context(Console(stderr=True).status(""))

        def on_step(step: str) -> None:
            if sys.stderr.isatty():
                from rich.text import Text

                status().update(Text(printable(step)))

        yield on_step

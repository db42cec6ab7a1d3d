"""Where the command line's results and progress go."""

import os
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import click

from schema_auditor.model.codec import to_json
from schema_auditor.model.errors import AuditError
from schema_auditor.model.text import printable

if TYPE_CHECKING:
    from rich.status import Status

    from schema_auditor.render.terminal import Parts

_WIDEST = 110


def emit(text: str, path: Path | None = None) -> None:
    if path is None or str(path) == "-":
        _print(text)
        return
    from schema_auditor.sources.writing import write_atomically

    try:
        write_atomically(path, f"{text}\n".encode())
    except OSError as error:
        raise AuditError(f"Could not write {path}: {error.strerror}.") from None


def _print(text: str) -> None:
    try:
        click.echo(text if sys.stdout.isatty() else text.encode(), color=True)
    except OSError as error:
        # Or the flush at exit would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        # A reader such as `head` has had enough, which changes no verdict.
        if not isinstance(error, BrokenPipeError):
            raise AuditError(f"Could not write the output: {error.strerror}.") from None


def emit_json(value: object, path: Path | None = None) -> None:
    """Indented for people and files; a pipe gets the compact form, which is much faster to write."""
    emit(to_json(value, indent=2 if path or sys.stdout.isatty() else None), path)


def emit_drawn(parts: "Parts", path: Path | None = None) -> None:
    from schema_auditor.render.terminal import draw

    wanted = sys.stdout.isatty() or bool(os.environ.get("FORCE_COLOR"))
    colour = wanted and path is None and not os.environ.get("NO_COLOR")
    emit(draw(parts, colour=colour, width=min(shutil.get_terminal_size((_WIDEST, 0)).columns, _WIDEST)), path)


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

"""Reads what a person or a program names. Naming a server is the consent to start it."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Coroutine
from dataclasses import replace
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from schema_auditor.model.catalog import Catalog
from schema_auditor.model.errors import AuditError
from schema_auditor.model.json_value import Json, JsonObject
from schema_auditor.model.limits import LIVE_TIMEOUT_SECONDS, MAX_BYTES
from schema_auditor.model.report import Report
from schema_auditor.model.source import Source
from schema_auditor.model.target import Command, Endpoint, Probing
from schema_auditor.sources.files.reader import inline_catalog, parse_catalog, read_catalog

if TYPE_CHECKING:
    from schema_auditor.api.routes import Route

_Result = TypeVar("_Result")


class Loaded(NamedTuple):
    catalog: Catalog
    source: Source


Loadable = str | Path | Command | Endpoint | list[Json] | JsonObject | Report | Loaded
"""A string is a file, `-`, a URL or a configured name. A list or dict holds the tools themselves."""


def load(
    source: Loadable,
    *,
    timeout: float = LIVE_TIMEOUT_SECONDS,
    probing: Probing | None = None,
    on_step: Callable[[str], None] | None = None,
    meanwhile: Callable[[], object] | None = None,
) -> Loaded:
    """`meanwhile` runs in a thread while a live server starts."""
    if isinstance(source, Command | Endpoint) or (isinstance(source, str) and not _is_file_name(source)):
        route = _route(source)
        # Not a daemon: one that is still in native code when Python exits can crash the process.
        background = Thread(target=meanwhile)

        async def progress(step: str) -> None:
            if background.ident is None:
                background.start()
            if on_step:
                on_step(step)

        catalog = run(route.fetch(timeout, progress, probing))
        if background.is_alive():
            background.join()  # Its work is needed next, and a process with threads cannot fork.
        return Loaded(catalog, route.source)
    if probing:
        raise AuditError(
            "A probe calls tools, so it needs a live server: a command, a URL or a configured name."
        )
    if isinstance(source, Loaded):
        return source
    if isinstance(source, Report):
        return Loaded(source.catalog, source.source)
    if isinstance(source, str | Path):
        return Loaded(_read(str(source)), Source(file=str(source)))
    return Loaded(inline_catalog(source), Source())


def load_baseline(source: Loadable, *, timeout: float = LIVE_TIMEOUT_SECONDS) -> Catalog:
    """Like `load`, but a saved report also gives what its live capture and its probe saw."""
    if isinstance(source, str | Path) and os.path.isfile(source):  # noqa: PTH113 (Path's raises on a long name)
        return read_catalog(source, observed=True)
    return load(source, timeout=timeout).catalog


def run(work: Coroutine[Any, Any, _Result]) -> _Result:
    """Wait for `work`, even inside an async test, whose own loop cannot be entered again."""
    import asyncio
    from concurrent.futures import ThreadPoolExecutor

    if asyncio._get_running_loop() is None:
        return asyncio.run(work)
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, work).result()


def is_url(text: str) -> bool:
    return "://" in text


def _is_file_name(text: str) -> bool:
    if is_url(text):
        return False
    looks_like_path = "/" in text or os.sep in text or text.lower().endswith((".json", ".jsonl", ".jsonc"))
    # A folder may well share its name with the server that it holds.
    return text == "-" or looks_like_path or os.path.isfile(text)  # noqa: PTH113 (Path's raises on a long name)


def _route(source: str | Command | Endpoint) -> Route:
    from schema_auditor.api.routes import route_to, route_to_configured
    from schema_auditor.sources.configs.discovery import discover, find

    if not isinstance(source, str):
        return route_to(source)
    if is_url(source):
        return route_to(Endpoint(source))
    try:
        return route_to_configured(replace(find(discover(Path.cwd()), source), typed=True))
    except AuditError as error:
        raise AuditError(
            f"{error} No file here has that name either, and a command goes after `--`."
        ) from None


def _read(name: str) -> Catalog:
    if name == "-":
        return parse_catalog(sys.stdin.buffer.read(MAX_BYTES + 1), "standard input")
    if name.startswith(("/dev/fd/", "/dev/stdin", "/proc/self/fd/")) and Path(name).exists():
        # The shell's `<(command)`.
        with Path(name).open("rb") as pipe:
            return parse_catalog(pipe.read(MAX_BYTES + 1), name)
    return read_catalog(name)

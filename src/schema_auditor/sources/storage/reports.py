"""Reports in the user's cache folder: private, under unguessable ids, for 30 days."""

import json
import re
import secrets
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_cache_path

from schema_auditor.model.codec import encoded, from_plain
from schema_auditor.model.errors import AuditError
from schema_auditor.model.report import Report
from schema_auditor.model.text import quote
from schema_auditor.sources.storage.atomic import write_atomically

_LIFETIME_SECONDS = 30 * 24 * 3600
_SWEEP_EVERY_SECONDS = 24 * 3600
_ID = re.compile("[0-9a-f]{32}")
_MOST_UNSAVED = 20
_MOST_BYTES_KEPT = 10_000_000


class _Version(NamedTuple):
    """Changes when another auditor updates the report."""

    path: Path
    inode: int
    modified: int
    size: int


class Store:
    def __init__(self) -> None:
        self.folder = user_cache_path("schema-auditor") / "reports"
        self.unsaved: dict[str, Report] = {}
        """The latest reports that the folder could not take."""
        self._latest: dict[_Version, Report] = {}
        """A report and its baseline. Reading one back takes longer than a second audit."""
        self._swept = 0.0

    def save(self, report: Report, report_id: str | None = None) -> str:
        report_id = report_id or secrets.token_hex(16)
        self.unsaved.pop(report_id, None)
        try:
            self._sweep()
            write_atomically(path := self._path(report_id), encoded(report), private=True)
            self._keep(_version(path), report)
        except OSError:
            self.unsaved = dict([*self.unsaved.items(), (report_id, report)][-_MOST_UNSAVED:])
        return report_id

    def load(self, report_id: str) -> Report:
        if report := self.unsaved.get(report_id):
            return report
        with suppress(OSError, ValueError):
            if _ID.fullmatch(report_id) and not _has_expired(path := self._path(report_id)):
                kept = self._latest.get(version := _version(path))
                return self._keep(version, kept or from_plain(Report, json.loads(path.read_bytes())))
        raise AuditError(
            f"There is no report {quote(report_id)}: reports expire after 30 days. Audit the server again "
            "for a new id."
        )

    def _keep(self, version: _Version, report: Report) -> Report:
        if version.size <= _MOST_BYTES_KEPT:
            others = [entry for entry in self._latest.items() if entry[0] != version]
            self._latest = dict([*others[-1:], (version, report)])
        return report

    def _path(self, report_id: str) -> Path:
        return self.folder / f"{report_id}.json"

    def _sweep(self) -> None:
        if time.time() - self._swept > _SWEEP_EVERY_SECONDS:
            self._swept = time.time()
            for path in self.folder.glob("*"):
                with suppress(OSError):  # Another auditor may be sweeping too.
                    if _has_expired(path):
                        path.unlink()


def _version(path: Path) -> _Version:
    status = path.stat()
    return _Version(path, status.st_ino, status.st_mtime_ns, status.st_size)


def _has_expired(path: Path) -> bool:
    return time.time() - path.stat().st_mtime > _LIFETIME_SECONDS

"""Reports in the user's cache folder: private, under unguessable ids, for 30 days."""

import json
import re
import secrets
import time
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from schema_auditor.model.codec import from_plain, to_bytes
from schema_auditor.model.errors import AuditError
from schema_auditor.model.report import Report
from schema_auditor.model.text import quote
from schema_auditor.sources.storage.atomic import write_atomically

_LIFETIME_SECONDS = 30 * 24 * 3600
_SWEEP_EVERY_SECONDS = 24 * 3600
_ID = re.compile("[0-9a-f]{32}")
_MOST_UNSAVED = 20


class Store:
    def __init__(self) -> None:
        self.folder = user_cache_path("schema-auditor") / "reports"
        self.unsaved: dict[str, Report] = {}
        """The latest reports that the folder could not take."""
        self._swept = 0.0

    def save(self, report: Report, report_id: str | None = None) -> str:
        report_id = report_id or secrets.token_hex(16)
        self.unsaved.pop(report_id, None)
        try:
            self._sweep()
            write_atomically(self._path(report_id), to_bytes(report), private=True)
        except OSError:
            self.unsaved = dict([*self.unsaved.items(), (report_id, report)][-_MOST_UNSAVED:])
        return report_id

    def load(self, report_id: str) -> Report:
        if report := self.unsaved.get(report_id):
            return report
        with suppress(OSError, ValueError):
            if _ID.fullmatch(report_id) and not _has_expired(path := self._path(report_id)):
                return from_plain(Report, json.loads(path.read_bytes()))
        raise AuditError(
            f"There is no report {quote(report_id)}: reports expire after 30 days. Audit the server again "
            "for a new id."
        )

    def _path(self, report_id: str) -> Path:
        return self.folder / f"{report_id}.json"

    def _sweep(self) -> None:
        if time.time() - self._swept > _SWEEP_EVERY_SECONDS:
            self._swept = time.time()
            for path in self.folder.glob("*"):
                with suppress(OSError):  # Another auditor may be sweeping too.
                    if _has_expired(path):
                        path.unlink()


def _has_expired(path: Path) -> bool:
    return time.time() - path.stat().st_mtime > _LIFETIME_SECONDS

"""Carries what was derived from a server's tools from one command to the next, in the user's cache folder."""

import hashlib
import os
import pickle
import sys
from contextlib import suppress
from pathlib import Path

import platformdirs

from schema_auditor.analysis.views import Tool
from schema_auditor.sources.writing import write_atomically

_MOST_FILES = 10
_MOST_BYTES = 32 * 2**20
_PACKAGE = Path(__file__).parent.parent


class MemoFile:
    """One file a source, holding the tools of its latest run. Losing it costs only time."""

    def __init__(self, source: str) -> None:
        name = hashlib.sha256(ascii((_installation(), Path.cwd(), source)).encode()).hexdigest()
        self._path = platformdirs.user_cache_path("schema-auditor") / "memos" / name
        self._views: dict[bytes, tuple[Tool, int]] = {}
        """With how many results each had when it was filled."""
        self._saved: dict[bytes, bytes] = {}
        with suppress(OSError):
            self._saved = _unpack(_read_own(self._path))

    def fill(self, views: dict[bytes, Tool]) -> None:
        for key, tool in views.items():
            if key in self._saved:
                tool.kept = pickle.loads(self._saved[key])
            self._views[key] = tool, len(tool.kept)

    def save(self) -> None:
        memos = {
            key: self._saved[key] if 0 < known == len(tool.kept) else pickle.dumps(tool.kept)
            for key, (tool, known) in self._views.items()
        }
        if memos == self._saved or len(data := pickle.dumps(memos)) > _MOST_BYTES:
            return
        with suppress(OSError):
            write_atomically(self._path, hashlib.sha256(data).digest() + data, private=True)
            for old in sorted(self._path.parent.iterdir(), key=os.path.getmtime)[:-_MOST_FILES]:
                old.unlink()


def _read_own(path: Path) -> bytes:
    """A pickle can run code, so one that another user could have written is not read."""
    with path.open("rb") as file:
        status = os.fstat(file.fileno())
        is_ours = sys.platform == "win32" or (status.st_uid == os.getuid() and not status.st_mode & 0o077)
        return file.read() if is_ours else b""


def _unpack(content: bytes) -> dict[bytes, bytes]:
    checksum, data = content[:32], content[32:]
    return pickle.loads(data) if hashlib.sha256(data).digest() == checksum else {}


def _installation() -> list[object]:
    """Changes with Python, with any of our files, and whenever a library is installed or removed."""
    stamps: list[object] = [sys.version, Path(platformdirs.__file__).parent.parent.stat().st_mtime_ns]
    folders = [str(_PACKAGE)]
    for folder in folders:  # Grows as it is read.
        with os.scandir(folder) as entries:
            for entry in entries:
                if entry.name.endswith(".py"):
                    stamps.append((entry.name, entry.stat().st_ctime_ns))
                elif entry.is_dir() and entry.name != "__pycache__":
                    folders.append(entry.path)
    return stamps

"""The files under a source folder that may be read."""

import os
import re
import stat
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from pathspec import GitIgnoreSpec

from schema_auditor.model.errors import AuditError
from schema_auditor.model.text import quote
from schema_auditor.sources.code.outline import LANGUAGES
from schema_auditor.sources.configs.project import is_present, is_repository, project_folders

_LARGEST_FILE = 2 * 2**20
_MOST_FILES = 100_000
_MOST_BYTES = 256 * 2**20
_MANIFESTS = ("pyproject.toml", "setup.py", "package.json", "deno.json", "go.mod", "Cargo.toml")
_PROGRAMS = {*LANGUAGES, "csproj", "dll", "jar", ""}
_INSTALLED = frozenset({"node_modules", "site-packages", "__pycache__", "vendor", "venv"})


class SourceTree:
    """Leaves out what git ignores, hidden files such as `.env`, installed packages, and links."""

    def __init__(self, folder: str) -> None:
        self.root = Path(folder).expanduser().resolve()
        self.skipped: Counter[str] = Counter()
        """Source files that were not read, by the reason."""
        top = project_folders(self.root)[-1]
        self._top = top if is_repository(top) else self.root
        self._ignores = cache(self._ignores_for)

    def text(self, name: str) -> str | None:
        """None for a file that is absent, huge, binary or not ours to read."""
        with suppress(OSError, ValueError, RuntimeError):
            path = (self.root / name).resolve()
            below = [step for step in (path, *path.parents) if self.root in step.parents]
            if below and all(self._is_open(str(step.parent), step.name, step.is_dir()) for step in below):
                data = _read(str(path))
                return data.decode("utf-8-sig", errors="replace") if isinstance(data, bytes) else None
        return None

    def relative(self, name: str) -> str:
        return (self.root / name).resolve().relative_to(self.root).as_posix()

    def names(self, endings: Container[str]) -> Iterator[str]:
        """The files with such an ending, up to a limit on the files looked at."""
        waiting, seen = [(str(self.root), "")], 0
        while waiting:
            folder, prefix = waiting.pop()
            try:
                entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
            except OSError:
                self.skipped["unreadable"] += 1
                continue
            if (seen := seen + len(entries)) > _MOST_FILES:
                self.skipped["in folders past the limit"] += len(entries)
                continue
            for entry in entries:
                is_link, is_folder = entry.is_symlink(), entry.is_dir(follow_symlinks=False)
                is_wanted = is_folder or os.path.splitext(entry.name)[1][1:].lower() in endings  # noqa: PTH122 (faster)
                if not ((is_wanted or is_link) and self._is_open(folder, entry.name, is_folder)):
                    continue
                if is_link:
                    # One that stays inside leads to what is read under its own name.
                    if not Path(os.path.realpath(entry)).is_relative_to(self.root):
                        self.skipped["linked from outside"] += 1
                elif is_folder:
                    waiting.append((entry.path, f"{prefix}{entry.name}/"))
                else:
                    yield prefix + entry.name

    def read_all(self, names: Iterable[str]) -> dict[str, bytes]:
        """For what `names` gave."""
        files, size = {}, 0
        for name in names:
            data = _read(f"{self.root}/{name}") if size < _MOST_BYTES else "past the limit"
            if isinstance(data, bytes):
                files[name], size = data, size + len(data)
            else:
                self.skipped[data] += 1
        return files

    def _is_open(self, folder: str, name: str, is_folder: bool) -> bool:
        if name.startswith(".") or name in _INSTALLED:
            return False
        for prefix, any_pattern, ignores in self._ignores(folder):
            path = prefix + name + "/" * is_folder
            # Asking pattern by pattern takes longer than reading the file.
            if any_pattern.search(path) and (verdict := ignores.check_file(path).include) is not None:
                return not verdict
        return True

    def _ignores_for(self, folder: str) -> list[tuple[str, re.Pattern[str], GitIgnoreSpec]]:
        """Nearest first, as that one decides, each with the path from it to the folder."""
        path = Path(folder)
        above = [] if path == self._top else self._ignores(str(path.parent))
        found = [(f"{prefix}{path.name}/", pattern, spec) for prefix, pattern, spec in above]
        files = (_read(f"{folder}/{name}") for name in (".git/info/exclude", ".gitignore"))
        lines = b"\n".join(data for data in files if isinstance(data, bytes)).decode("utf-8-sig", "replace")
        ignores = GitIgnoreSpec.from_lines(filter(_is_pattern, lines.splitlines()))
        patterns = [pattern.regex.pattern for pattern in ignores.patterns if pattern.regex]
        if patterns:
            found.insert(0, ("", re.compile(re.sub(r"\(\?P<\w+>", "(?:", "|".join(patterns))), ignores))
        return found


def _is_pattern(line: str) -> bool:
    """Git passes over a malformed one too."""
    with suppress(ValueError, re.error):
        return bool(GitIgnoreSpec.from_lines([line]))
    return False


def _read(path: str) -> bytes | str:
    """The content, or why there is none."""
    try:
        status = os.lstat(path)
        if not stat.S_ISREG(status.st_mode):
            return "unreadable"
        if status.st_size > _LARGEST_FILE:
            return "huge"
        with open(path, "rb", buffering=0) as file:  # noqa: PTH123
            data = file.readall()
    except OSError:
        return "unreadable"
    return "binary" if b"\0" in data else data


def require_folder(name: str) -> str:
    with suppress(ValueError, RuntimeError, OSError):
        if (folder := Path(name).expanduser()).is_dir():
            return str(folder.resolve())
    raise AuditError(
        f"The source folder {quote(name, 200)} does not exist. Give the server's project folder."
    )


def script_of(argv: Sequence[str], cwd: str | None) -> Path | None:
    """Only a program counts: a data file among the arguments may lie anywhere."""
    words = [word for word in argv[1:] if Path(word).suffix[1:] in _PROGRAMS]
    if "-m" in argv[:-1]:
        at = argv.index("-m")
        module = argv[at + 1].replace(".", "/")
        words = [word for word in words if word in argv[:at]]
        words += (f"{top}/{module}{ending}" for top in (".", "src") for ending in (".py", "/__main__.py"))
    paths = (Path(cwd or ".", word) for word in words)
    return next((path.resolve() for path in paths if os.path.isfile(path)), None)  # noqa: PTH113


def project_of(argv: Sequence[str], cwd: str | None) -> str | None:
    """The project that holds the command's script, or else the folder that it runs in, if that is one."""
    start = Path(cwd or ".").resolve()
    script = script_of(argv, cwd)
    if script and _INSTALLED.intersection(script.parts):
        return None
    candidates = project_folders(script.parent) if script else [start]
    projects = (folder for folder in candidates if any(is_present(folder / name) for name in _MANIFESTS))
    found = next(projects, script.parent if script else None)
    return None if found in (None, Path.home(), Path(start.anchor)) else str(found)

"""Finds and parses config files, each once, and notes the broken ones."""

import os
import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from schema_auditor.clients.config import FOLDERS
from schema_auditor.clients.declare import all_clients
from schema_auditor.model.errors import AuditError
from schema_auditor.model.json_value import JsonObject, as_object
from schema_auditor.sources.configs.project import is_present, is_repository, project_folders
from schema_auditor.sources.files.json_text import parse_sequence
from schema_auditor.sources.files.reader import reading


@dataclass(frozen=True, repr=False)
class Machine:
    """The computer whose configs are read."""

    platform: str = sys.platform
    home: Path = field(default_factory=Path.home)
    environ: Mapping[str, str] = field(default_factory=lambda: os.environ)


class Reader:
    def __init__(self, cwd: Path, machine: Machine) -> None:
        self.machine = machine
        self.problems: list[str] = []
        self._folders = project_folders(cwd)
        self.cwd = self._folders[0]
        self._documents: dict[Path, JsonObject] = {}

    def locate(self, template: str) -> Path | None:
        """A ConfigFile's path, or None where this platform has no such place."""
        start, _, rest = template.partition("/")
        folder = self._folder(start)
        return folder / rest if folder else None

    def _folder(self, name: str) -> Path | None:
        machine = self.machine
        if name == "~":
            return machine.home
        if not name:
            return Path(machine.environ.get("SCHEMA_AUDITOR_SYSTEM_ROOT") or machine.home.anchor)
        tables = (FOLDERS, *(client.config.folders for client in all_clients().values()))
        folder = next(table[name] for table in tables if name in table)
        default = {"darwin": folder.darwin, "win32": folder.win32}.get(machine.platform, folder.linux)
        if not (template := default or folder.anywhere):
            return None
        moved = Path(machine.environ.get(folder.variable or "", ""))
        # A relative value would let a project's file pass for the user's own.
        return moved if moved.is_absolute() else self.locate(template)

    def paths(self, template: str) -> list[tuple[Path, Path]]:
        """Each file that is there, with the folder of the project that it applies to."""
        start, _, rest = template.partition("/")
        if start in (".", ".."):
            found = [(folder / rest, folder) for folder in self._folders]
            found += ((above / rest, self.cwd) for above in self._folders[-1].parents if start == "..")
        elif base := self._folder(start):
            found = [(file, self.cwd) for file in (sorted(base.glob(rest)) if "*" in rest else [base / rest])]
        else:
            return []
        return [(path, folder) for path, folder in found if is_present(path)]

    def documents(self, *templates: str) -> list[JsonObject]:
        return [self.document(path) for template in templates for path, _ in self.paths(template)]

    def document(self, path: Path) -> JsonObject:
        """Empty where the file is missing or broken."""
        if not is_present(path):
            return {}
        if path not in self._documents:
            try:
                self._documents[path] = _parse(path)
            except AuditError as error:
                self._documents[path] = {}
                self.problems.append(f"Skipped {error}")
        return self._documents[path]

    def project_entry(self, state: JsonObject) -> tuple[JsonObject, Path]:
        """This project's part of a client's state, filed under our folder or the repository's root."""
        projects = as_object(state.get("projects"))
        by_path = {self._comparable(name): as_object(project) for name, project in projects.items()}
        folders = [self.cwd, *filter(is_repository, self._folders[-1:])]
        filed = [(by_path.get(self._comparable(str(folder)), {}), folder) for folder in folders]
        # The client files an entry for every folder that it ran in, so prefer one that mentions servers.
        in_use = (
            entry for entry in filed if any(value for key, value in entry[0].items() if "mcp" in key.lower())
        )
        return next(in_use, filed[0])

    def _comparable(self, path: str) -> str:
        return (path.replace("\\", "/").lower() if self.machine.platform == "win32" else path).rstrip("/")


def parse_toml(text: str) -> JsonObject:
    """Its errors never quote the text, which may hold secrets."""
    import tomllib

    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        place = re.search(r"\((at line \d+, column \d+|at end of document)\)$", str(error))
        raise AuditError(f"Invalid TOML {place[1]}." if place else "Invalid TOML.") from None


def _parse(path: Path) -> JsonObject:
    with reading(path) as text:
        values = [parse_toml(text)] if path.suffix == ".toml" else parse_sequence(text).value or [{}]
        if len(values) > 1 or not isinstance(values[0], dict):
            raise AuditError("It is not one JSON object.")
    return values[0]

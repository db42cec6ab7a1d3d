"""Expands variables, in a client's syntax."""

import re
from collections.abc import Iterator
from pathlib import Path

from schema_auditor.clients.config import NAME, Syntax
from schema_auditor.model.errors import AuditError
from schema_auditor.model.text import quote
from schema_auditor.sources.configs.reader import Machine
from schema_auditor.sources.files.json_text import decode
from schema_auditor.sources.files.reader import read_bytes

_ASSIGNMENT = rf"""(?m)^[ \t]*+(?:export )?({NAME})[ \t]*=[ \t]*(?:"([^"]*)"|'([^']*)'|([^\r\n]*))"""


class Variables:
    """Expands the texts of one entry, and keeps in `secrets` what came from outside the config."""

    def __init__(self, syntax: Syntax, machine: Machine, folder: Path) -> None:
        self._syntax = syntax
        self._machine = machine
        self._folder = folder
        self.secrets: list[str] = []

    def references(self, text: str, *, in_env: bool = False) -> Iterator[str]:
        """The variables and files that `expand` would read. Nothing is read."""
        for found in re.finditer(self._pattern(in_env), text):
            if path := found.groupdict().get("file"):
                yield f"file:{path}"
            elif name := _variable(found):
                yield name

    def expand(self, text: str, *, in_env: bool = False) -> str:
        return re.sub(self._pattern(in_env), lambda found: self._value(found, in_env), text)

    def read(self, name: str) -> str | None:
        if value := self._machine.environ.get(name):
            self.secrets.append(value)
        return value

    def read_env_file(self, path: str) -> dict[str, str]:
        return parse_env_file(self._file(path))

    def _pattern(self, in_env: bool) -> str:
        is_windows_env = in_env and self._machine.platform == "win32"
        return self._syntax.anywhere + (f"|{self._syntax.in_windows_env}" if is_windows_env else "")

    def _value(self, found: re.Match[str], in_env: bool) -> str:
        groups: dict[str, str | None] = found.groupdict()
        if groups.get("client"):
            raise AuditError(
                f"uses {quote(found[0])}, whose value only the client has. Audit the command or URL directly"
            )
        if place := groups.get("place"):
            return self._place(place)
        if path := groups.get("file"):
            self.secrets.append(self._file(path).strip())
            return self.secrets[-1]
        value = self.read(_variable(found))
        if not value and (default := groups.get("default")) is not None:
            return default
        empties_unset = groups.get("env") or (in_env and self._syntax.empties_unset_in_env)
        return found[0] if value is None and not empties_unset else value or ""

    def _place(self, name: str) -> str:
        places = {
            "userHome": str(self._machine.home),
            "workspaceFolder": str(self._folder),
            "workspaceFolderBasename": self._folder.name,
        }
        return places.get(name, "\\" if self._machine.platform == "win32" else "/")

    def _file(self, written: str) -> str:
        path = self.expand(written)
        located = self._machine.home / path[2:] if path.startswith("~/") else self._folder / path
        try:
            return decode(read_bytes(located))
        except AuditError:
            raise AuditError(f"needs the file {quote(written, 200)}, which cannot be read") from None


def parse_env_file(text: str) -> dict[str, str]:
    return {
        name: double or single or bare.partition(" #")[0].strip()
        for name, double, single, bare in re.findall(_ASSIGNMENT, text)
    }


def _variable(found: re.Match[str]) -> str:
    groups = found.groupdict()
    return next((name for kind in ("braced", "env", "bare", "percent") if (name := groups.get(kind))), "")

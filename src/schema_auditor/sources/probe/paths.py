"""Values for a path argument. They come from the folder that the server runs in, and never from a result."""

import re
from collections import defaultdict
from functools import cached_property
from itertools import chain, islice, takewhile
from pathlib import Path, PurePosixPath

from schema_auditor.analysis.schema.params import Param
from schema_auditor.analysis.text.actions import name_parts
from schema_auditor.analysis.text.lexicon.lists import word_set
from schema_auditor.analysis.text.words import singular, split_identifier, words
from schema_auditor.analysis.views import Tool
from schema_auditor.model.target import Command, Target
from schema_auditor.sources.code.tree import SourceTree
from schema_auditor.sources.configs.project import is_repository, project_folders
from schema_auditor.sources.probe.addresses import FILES
from schema_auditor.sources.secrets.values import is_secret_name

README = "README.md"
_FOLDER = word_set("cwd dir directory folder repo repository root workspace")
_FILE = word_set("document file filename filepath note workbook")
_ENDINGS = {
    **dict.fromkeys(("excel", "spreadsheet", "workbook"), "xlsx"),
    **dict.fromkeys(("document", "markdown", "note"), "md"),
    "image": "png",
    "javascript": "js",
    "python": "py",
    "sqlite": "db",
    "typescript": "ts",
}
_OF_ITS_BASE = word_set("from in inside relative under within")
_OPENING_WORDS = 8
_PLAIN = r"(?:\w[\w.-]*/)*\w[\w.-]*"
"""No part of it can be taken for an option or a command."""
_MOST_FILES = 2_000
_MOST_FOLDERS = 4


class Paths:
    def __init__(self, target: Target) -> None:
        folder = Path(target.cwd or ".").resolve() if isinstance(target, Command) else None
        top = folder and project_folders(folder)[-1]
        self._project = folder if top and is_repository(top) and top != Path.home() else None
        """Outside a repository, the files may be anyone's."""

    def values_for(self, tool: Tool, param: Param, error: str) -> list[str]:
        """An error may say which endings the tool takes."""
        name, said = [*map(singular, split_identifier(param.name))], words(param.description)
        if FILES.isdisjoint((*name[-1:], *said[:4])):
            return []
        itself = takewhile(lambda word: word not in _OF_ITS_BASE, said[:_OPENING_WORDS])
        hints = (*reversed(name), *itself, *split_identifier(tool.name))
        kind = next((word for word in hints if word in _FOLDER or word in _FILE), "")
        folders = [".", str(self._project)] if self._project else ["."]
        if kind in _FOLDER:
            return folders
        endings = re.findall(r"(?<![\w/])\.(\w+)", error.lower())
        files = self._spellings(
            tool, (*endings, *name, *said, *name_parts(tool), *words(tool.description)[:60])
        )
        guess = [] if tool.hint("openWorldHint") else [README]
        return [*files, *guess, *folders] if kind else [*files, ".", *guess, *folders[1:]]

    def words_for(self, tool: Tool) -> list[str]:
        """From the names of documents, for a tool that may search them."""
        stems = (PurePosixPath(file).stem.lower() for file in self._files_for(tool, ["md"])[1:])
        return [stem for stem in stems if stem.isalpha()]

    def _spellings(self, tool: Tool, said: tuple[str, ...]) -> list[str]:
        """The server may be confined to any one folder, and take names from there."""
        files = self._files_for(tool, [_ENDINGS.get(word, word) for word in said if len(word) > 1])
        spellings = [(file, f"{self._project}/{file}", file.partition("/")[2] or file) for file in files]
        return [*chain(*spellings[:1]), *(each for rest in spellings[1:] for each in rest[:0:-1])]

    def _files_for(self, tool: Tool, endings: list[str]) -> list[str]:
        """Of the first kind that there is. A tool that could send them anywhere gets none."""
        if not self._project or tool.hint("openWorldHint") is not False:
            return []
        return [*next(filter(None, map(self._by_ending.get, endings)), {}).values()][:_MOST_FOLDERS]

    @cached_property
    def _by_ending(self) -> dict[str, dict[str, str]]:
        """One file for each top folder."""
        found: dict[str, dict[str, str]] = defaultdict(dict)
        for file in islice(SourceTree(str(self._project)).names(_HarmlessEndings()), _MOST_FILES):
            if re.fullmatch(_PLAIN, file) and not any(
                map(is_secret_name, map(singular, re.split(r"[/.]", file)))
            ):
                top = file.partition("/")[0] if "/" in file else ""
                found[PurePosixPath(file).suffix[1:].lower()].setdefault(top, file)
        return found


class _HarmlessEndings:
    def __contains__(self, ending: object) -> bool:
        return ending not in ("key", "p12", "pem", "pfx")

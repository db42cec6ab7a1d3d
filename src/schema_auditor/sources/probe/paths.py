"""Values for a path argument. They come from the folder that the server runs in, and never from a result."""

import re
from functools import cached_property
from itertools import islice, takewhile
from pathlib import Path, PurePosixPath

from schema_auditor.analysis.schema.params import Param
from schema_auditor.analysis.text.actions import opening_sentence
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
_ENDINGS = {"excel": "xlsx", "image": "png", "markdown": "md", "note": "md", "workbook": "xlsx"}
_OF_ITS_BASE = word_set("from in inside relative under within")
_OPENING_WORDS = 8
_PLAIN = r"(?:\w[\w.-]*/)*\w[\w.-]*"
"""No part of it can be taken for an option or a command."""
_MOST_FILES = 2_000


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
        files = self._spellings(tool, (*endings, *name, *said, *words(opening_sentence(tool))))
        guess = [] if tool.hint("openWorldHint") else [README]
        return [*files, *guess, *folders] if kind else [*files, ".", *guess, *folders[1:]]

    def _spellings(self, tool: Tool, said: tuple[str, ...]) -> list[str]:
        """Of one file of the kind that the tool names. A tool that could send it anywhere gets none."""
        if not self._project or tool.hint("openWorldHint") is not False:
            return []
        endings = (_ENDINGS.get(word, word) for word in said if len(word) > 1)
        file = next(filter(None, map(self._by_ending.get, endings)), None)
        return [file, str(self._project / file), PurePosixPath(file).name] if file else []

    @cached_property
    def _by_ending(self) -> dict[str, str]:
        found: dict[str, str] = {}
        for file in islice(SourceTree(str(self._project)).names(_HarmlessEndings()), _MOST_FILES):
            if re.fullmatch(_PLAIN, file) and not any(
                map(is_secret_name, map(singular, re.split(r"[/.]", file)))
            ):
                found.setdefault(PurePosixPath(file).suffix[1:].lower(), file)
        return found


class _HarmlessEndings:
    def __contains__(self, ending: object) -> bool:
        return ending not in ("key", "p12", "pem", "pfx")

"""Whether the user has agreed to a server being started or contacted."""

import re
import shlex
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from schema_auditor.model.errors import AuditError

Ask = Callable[[str, str], Awaitable[bool | None]]
"""Puts a question, with its identity, to the user. None where there is no way to ask."""


@dataclass(frozen=True)
class Request:
    """Something that needs consent."""

    shown: str
    """What would run, where and with which variables; free of secrets, for the model."""
    asked: str
    """The same for the user, who must see all of the code that would run."""
    identity: str
    """Changes whenever what would run does."""
    argv: tuple[str, ...] | None = None
    """What `--allow` is matched against. None where more than the arguments decides what runs."""
    cwd: Path = Path()


class Consent:
    def __init__(self, patterns: Iterable[str] = (), *, any_command: bool = False) -> None:
        self._patterns = [_split(pattern) for pattern in patterns]
        self._any_command = any_command
        self._start_folder = Path.cwd().resolve()
        self._granted: set[str] = set()

    def covers(self, request: Request) -> bool:
        if self._any_command or request.identity in self._granted:
            return True
        return request.cwd.resolve().is_relative_to(self._start_folder) and any(
            matches(pattern, request.argv or ()) for pattern in self._patterns
        )

    async def seek(self, requests: Iterable[Request], ask: Ask) -> bool | None:
        """Ask once about all that is not yet covered. A yes lasts for the process."""
        wanted = [request for request in requests if not self.covers(request)]
        if not wanted:
            return True
        question = "Let schema-auditor start or contact this, to list its tools?\n\n"
        answer = await ask(
            question + "\n\n".join(request.asked for request in wanted),
            "\n".join(request.identity for request in wanted),
        )
        if answer:
            self._granted.update(request.identity for request in wanted)
        return answer


def matches(pattern: Sequence[str], argv: Sequence[str]) -> bool:
    return bool(argv) and len(pattern) == len(argv) and all(map(_matches_argument, pattern, argv))


def _matches_argument(pattern: str, argument: str) -> bool:
    if pattern in ("*", argument):
        return True
    # `servers/*.py` must not reach out of its folder, nor `*.py` become an option such as `-c...`.
    if ".." in re.split(r"[/\\]", argument) or argument.startswith("-") != pattern.startswith("-"):
        return False
    return fnmatchcase(argument, re.sub(r"([?[])", r"[\1]", pattern))


def _split(pattern: str) -> list[str]:
    lexer = shlex.shlex(pattern, posix=True)
    # Backslashes belong to Windows paths, and `#` to arguments.
    lexer.whitespace_split, lexer.escape, lexer.commenters = True, "", ""
    try:
        return list(lexer)
    except ValueError as error:
        raise AuditError(f"--allow {pattern!r} cannot be read: {str(error).lower()}.") from None

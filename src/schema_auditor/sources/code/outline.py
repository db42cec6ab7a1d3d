"""One source file's strings, brackets and definitions, which look alike in every language."""

import re
from bisect import bisect_left
from collections import defaultdict
from functools import cached_property

_ESCAPED = r"{0}(?:[^{0}\\{1}]++|\\.)*+{0}?"
_DOUBLE, _SINGLE = _ESCAPED.format('"', r"\n"), _ESCAPED.format("'", r"\n")
_TRIPLE = r'""".*?(?:"""|\Z)'
_COMMENT = r"//[^\n]*|/\*.*?(?:\*/|\Z)"
_TEMPLATE = r"`(?:[^`\\$]++|\\.|\$\{(?:[^`{}]++|`[^`]{0,999}+`){0,99}+\}|\$)*+`?"
_PATTERN = r"/(?:(?<=[(=]/)|(?<=[,=:] /))(?:[^/\\\n\[]|\\.|\[[^\]\n]{0,99}+\]){1,300}+/"
_NOT_CODE = {
    "python": rf"#[^\n]*|{_TRIPLE}|'''.*?(?:'''|\Z)|{_DOUBLE}|{_SINGLE}",
    "javascript": f"{_COMMENT}|{_DOUBLE}|{_SINGLE}|{_TEMPLATE}|{_PATTERN}",
    "go": f"{_COMMENT}|{_DOUBLE}|{_SINGLE}|`[^`]*`?",
    "rust": rf"{_COMMENT}|{_ESCAPED.format(chr(34), '')}|'\\?.'",
    "other": f"{_COMMENT}|{_TRIPLE}|{_DOUBLE}|{_SINGLE}",
}
LANGUAGES = {
    suffix: language
    for language, suffixes in {
        "python": "py rb ex exs jl r",
        "javascript": "ts tsx mts cts js jsx mjs cjs",
        "go": "go",
        "rust": "rs",
        "other": "java kt scala groovy cs fs php swift dart c cc cpp h hpp zig lua clj hs ml pl sh ps1",
    }.items()
    for suffix in suffixes.split()
}
"""By a file's ending: whose comments and strings it has."""

_KEPT = re.compile(r"""(["'`])[\w$./-]{1,130}\1|`(?:\w+:"[\w,]*" )*json:"[\w$.-]+""")
_BRACKET = re.compile(r"[()\[\]{}]")
_STOP = re.compile(r"[()\[\]{},;]|\n[ \t]*+(?=\S)")
_DEFINITION = re.compile(
    r"\n[ \t]*+(?:(?:export|default|pub|public|private|protected|static|readonly|async) )*+"
    r"(?:(?:const|let|var|val|type|class|struct|record|enum|def|fn|function|func(?: \([^()\n]*\))?) (\w+)"
    r"|(\w++)(?=(?:: [^=\n]{1,200}+)? *+:?=[^=>]| struct \{))"
)
_MEMBER = re.compile(r"[\n{,][ \t]*+(\w++) ?[:=]")
_IMPORT = re.compile(r"\n[ \t]*+(import\b|from |const (?:\w+|\{[\w\s,:]*+\}) = require\()")
_MOST_STOPS = 5_000
"""Cuts a statement short that would otherwise be read again for each of its parts."""
_HEAD = 20
_QUOTES = bytes.maketrans(b"'`ABCDEFGHIJKLMNOPQRSTUVWXYZ", b'""abcdefghijklmnopqrstuvwxyz')
_PUNCTUATION = bytes(code for code in range(128) if not chr(code).isalnum() and chr(code) not in "\"'`.")
_HEADS = re.compile(rb'"([^".]{1,%d})' % _HEAD)


def language_of(file: str) -> str:
    return LANGUAGES[file.rpartition(".")[2].lower()]


def letters(text: str) -> bytes:
    """All that a text has in common with its source, where quotes, escapes and line breaks differ."""
    data = text.encode(errors="replace").replace(b"\\n", b"")
    return data.translate(_QUOTES, _PUNCTUATION + b"\"'`.")


def heads(data: bytes) -> list[bytes]:
    """The first letters after each quotation mark, up to a full stop."""
    return _HEADS.findall(data.translate(_QUOTES, _PUNCTUATION))


def head(text: str) -> bytes:
    return next(iter(heads(b'"' + text[:200].encode(errors="replace"))), b"")


class Outline:
    """Positions count characters of `text`, which starts with a line break as every other line does."""

    def __init__(self, name: str, data: bytes) -> None:
        self.name = name
        self.language = language_of(name)
        self.text = "\n" + data.decode("utf-8-sig", errors="replace")
        self._strings: list[int] = []
        self.words: defaultdict[str, list[int]] = defaultdict(list)
        """Where each string stands, by its text as written."""
        self.code = re.sub(_NOT_CODE[self.language], self._blank, self.text, flags=re.DOTALL)
        """The text with comments and prose blanked out. A string of one word stays, as it may be a key."""
        self._brackets: list[int] = []
        self._inside: list[int | None] = []
        self.closers: dict[int, int] = {}
        opened: list[int] = []
        for found in _BRACKET.finditer(self.code):
            self._brackets.append(at := found.start())
            if self.code[at] in "([{":
                opened.append(at)
            elif opened:
                self.closers[opened.pop()] = at + 1
            self._inside.append(opened[-1] if opened else None)

    def _blank(self, found: re.Match[str]) -> str:
        text = found[0]
        if text[0] in "#/":
            return " " * len(text)
        self._strings.append(found.start())
        self.words[text[1:-1]].append(found.start())
        kept = _KEPT.match(text)
        return (kept[0] if kept else '"').ljust(len(text))

    @cached_property
    def _breaks(self) -> list[int]:
        return [found.start() for found in re.finditer("\n", self.text)]

    @cached_property
    def lower_code(self) -> str:
        """Faster to search than ignoring case. `str.lower` alone could move positions."""
        return self.code.encode("ascii", errors="replace").lower().decode()

    def line(self, at: int) -> int:
        return max(1, bisect_left(self._breaks, at))

    def line_start(self, at: int) -> int:
        return self._breaks[self.line(at) - 1] + 1

    def indent(self, at: int) -> int:
        before = self.text[(start := self.line_start(at)) : start + 200]
        return len(before) - len(before.lstrip(" \t"))

    def opener(self, at: int) -> int | None:
        """The nearest bracket that is still open there."""
        before = bisect_left(self._brackets, at)
        return self._inside[before - 1] if before else None

    def end(self, start: int) -> int:
        """Of the statement, argument or member that starts there, with what is indented under it."""
        indent, at = self.indent(start), start
        is_statement = self.opener(start) is None
        for _ in range(_MOST_STOPS):
            if not (found := _STOP.search(self.code, at)):
                return len(self.code)
            mark, at = found[0][0], found.end()
            if mark in "([{":
                at = self.closers.get(found.start(), at)
            elif mark == "\n":
                if len(found[0]) <= indent + 1 and self.code[at] not in "{.":
                    return found.start()
            elif mark != "," or not is_statement:
                return found.start()
        return at

    @cached_property
    def strings_by_head(self) -> dict[bytes, list[int]]:
        found = defaultdict(list)
        for at in self._strings:
            found[head(self.text[at : at + 200])].append(at)
        return found

    @cached_property
    def definitions(self) -> dict[str, list[int]]:
        """Where each constant, type and function is named."""
        found = defaultdict(list)
        for match in _DEFINITION.finditer(self.code):
            at = match.start(match.lastindex or 0)
            opener = self.opener(at)
            # In Python, that would be a keyword argument.
            if opener is None or self.language != "python":
                found[match[1] or match[2]].append(at)
        return found

    @cached_property
    def members(self) -> dict[str, list[int]]:
        """Where each key of a table, or member of an enum, is named."""
        found = defaultdict(list)
        for match in _MEMBER.finditer(self.code):
            found[match[1]].append(match.start(1))
        return found

    @cached_property
    def imports(self) -> str:
        starts = (found.start(1) for found in _IMPORT.finditer(self.code))
        return "\n".join(self.text[start : self.end(start)] for start in starts)

    @cached_property
    def imported(self) -> frozenset[str]:
        """The words of its imports."""
        return frozenset(re.findall(r"[\w-]+", self.imports))

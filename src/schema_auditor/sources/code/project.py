"""A project's source, searched by the texts that it holds and the names that it defines."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from itertools import islice
from posixpath import commonpath
from typing import NamedTuple

from schema_auditor.sources.code.outline import Outline, head, heads, language_of

_DEFINED = re.compile(
    rb"\n(?=\w)(?:(?:export (?:async )?\w+|pub \w+|const|var|type|class|function|(?:async )?def) "
    rb"|func (?:\([^()\n]*\) )?|(?=\w++(?:: [^=\n]{1,200}+| )= ))(\w+)"
)
_FUNCTION = re.compile(rb"def (\w+)")
_ABSOLUTE_IMPORT = re.compile(r"^from (?:\w+\.)*+(\w+) import (\([^()]*|.*)", re.MULTILINE)
_REFERENCE = re.compile(r"""(?<![\w"'`])([A-Za-z_]\w++)(?![:"'`]|=[^=])(?:\.(\w+))?""")
_BODY = re.compile(r"(?:=>|\)(?::? [\w<>\[\]|., *]{1,99}| \([^()]{1,99}\))?)\s*\{")
_SIGNS = (b"tool", b"inputschema", b".describe(")
"""Only a file with one of these words is searched for texts, which saves most of the time."""
_MOST_SPANS = 60
_MOST_PLACES = 200


class Span(NamedTuple):
    file: Outline
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.file.text[self.start : self.end]

    def holds(self, file: Outline, at: int) -> bool:
        return file is self.file and self.start <= at < self.end


def span_at(file: Outline, start: int) -> Span:
    return Span(file, start, file.end(start))


def without_bodies(span: Span) -> list[Span]:
    """The parts outside the functions in it. A handler uses the same names, but declares nothing."""
    file, start, end = span
    parts = []
    while file.language != "python" and (body := _BODY.search(file.code, start, end)):
        after = file.closers.get(body.end() - 1, end)
        is_called_at_once = file.code.startswith(("()", ")()"), after)
        parts.append(Span(file, start, after if is_called_at_once else body.end() - 1))
        start = after
    return [*parts, Span(file, start, max(start, end))]


class Project:
    """Looks at every file once for the `texts`, and outlines only the files that matter."""

    def __init__(self, files: dict[str, bytes], texts: Iterable[str]) -> None:
        self._files = files
        self.outline = cache(lambda name: Outline(name, files[name]))
        self._references = cache(self._referred_to)
        self._imported = cache(self._defined_elsewhere)
        self._own_imports = cache(self._imported_from_the_project)
        self._definers = cache(lambda language: self._index(_DEFINED, files, language))
        self._functions = cache(lambda: self._index(_FUNCTION, self._likely, "python"))
        wanted = set(map(head, texts))
        self._holders = defaultdict(list)
        self._likely = [name for name, data in files.items() if _is_likely(name, data)]
        for name in self._likely:
            for found in wanted.intersection(heads(files[name])):
                self._holders[found].append(name)

    def strings_like(self, text: str) -> Iterator[tuple[Outline, int]]:
        """The strings that start as `text` does."""
        files = map(self.outline, self._holders.get(key := head(text), ()))
        return islice(
            ((file, at) for file in files for at in file.strings_by_head.get(key, ())), _MOST_PLACES
        )

    def strings(self, text: str, beside: str | None = None) -> Iterator[tuple[Outline, int]]:
        """With `beside`, only in files with a string that starts as that does."""
        files = self._outlines(self._holders.get(head(text), ()), beside)
        return islice(((file, at) for file in files for at in file.words.get(text, ())), _MOST_PLACES)

    def keys(self, name: str, beside: str) -> Iterator[tuple[Outline, int]]:
        """The entries of that name, in files with a string that starts as `beside` does."""
        files = self._mentioning(name, self._holders.get(head(beside), ()))
        return islice(((file, at) for file in files for at in file.members.get(name, ())), _MOST_PLACES)

    def functions(self, name: str, beside: str | None = None) -> Iterator[tuple[Outline, int]]:
        """Python's, where a function's name is a tool's."""
        files = self._outlines(self._functions().get(name.encode(errors="replace"), ()), beside)
        found = ((file, at) for file in files for at in file.definitions.get(name, ()))
        return islice(((file, at) for file, at in found if file.code.endswith("def ", 0, at)), _MOST_PLACES)

    def uses(self, name: str, home: Outline) -> Iterator[tuple[Outline, int]]:
        """Those in `home` first, as many files may have their own constant of that name."""
        word = re.compile(rf"{name}\b(?<!\w{name})")
        files = self._mentioning(name, dict.fromkeys((home.name, *self._likely)))
        return islice(
            ((file, found.start()) for file in files for found in word.finditer(file.code)), _MOST_PLACES
        )

    def reach(self, spans: list[Span]) -> Iterator[Span]:
        """The spans, then the definitions that they refer to, and so on, nearest first."""
        yield from spans
        reached, seen = list(spans), set(spans)
        for span in reached:
            for other in self._references(span):
                if len(reached) >= len(spans) + _MOST_SPANS:
                    return
                if other not in seen:
                    seen.add(other)
                    reached.append(other)
                    yield other

    def _mentioning(self, word: str, names: Iterable[str]) -> Iterator[Outline]:
        return (self.outline(name) for name in names if word.encode(errors="replace") in self._files[name])

    def _outlines(self, names: Iterable[str], beside: str | None) -> Iterator[Outline]:
        holders = None if beside is None else set(self._holders.get(head(beside), ()))
        return (self.outline(name) for name in names if holders is None or name in holders)

    def _index(
        self, pattern: re.Pattern[bytes], names: Iterable[str], language: str
    ) -> dict[bytes, list[str]]:
        """The files of that language, by each name that the pattern finds in them."""
        found = defaultdict(list)
        for name in (name for name in names if language_of(name) == language):
            for defined in set(pattern.findall(b"\n" + self._files[name])):
                found[defined].append(name)
        return found

    def _referred_to(self, span: Span) -> list[Span]:
        found = []
        for name, member in dict.fromkeys(_REFERENCE.findall(span.file.code, span.start, span.end)):
            if whole := self._definition(name, span):
                found.append(_member(whole, member) or whole)
            # Go declares a method apart from its type.
            is_apart = member and (not whole or span.file.language == "go")
            if is_apart and (part := self._definition(member, span, module=name)):
                found.append(part)
        return [other for other in found if not span.holds(other.file, other.start)]

    def _definition(self, name: str, use: Span, module: str = "") -> Span | None:
        file = use.file
        is_member = module in ("this", "self")
        for at in reversed(file.definitions.get(name, ()) if is_member or not module else ()):
            opener = file.opener(at)
            if opener is None:
                is_visible = is_member or not file.indent(at) or at < use.start
            else:
                is_visible = opener < use.start < file.closers.get(opener, 0) or file.code[opener] == "("
                is_visible = is_visible and (at < use.end or is_member)
            if is_visible:
                # Go builds a schema in steps, up to where it is used.
                is_built = file.language == "go" and opener and file.code[opener] == "{"
                return Span(file, at, max(file.end(at), use.start if is_built else 0))
        return self._imported(file, name, module)

    @cached_property
    def _modules(self) -> set[str]:
        return {part for name in self._files for part in name.removesuffix(".py").split("/")}

    def _imported_from_the_project(self, file: Outline) -> frozenset[str]:
        """Pydantic's `Field` is not the project's class of that name."""
        # The folder is then a package itself, under a name that its files do not show.
        if "__init__.py" in self._files:
            return file.imported
        foreign = (
            names for module, names in _ABSOLUTE_IMPORT.findall(file.imports) if module not in self._modules
        )
        return file.imported.difference(re.findall(r"\w+", " ".join(foreign)))

    def _defined_elsewhere(self, file: Outline, name: str, module: str) -> Span | None:
        if file.language in ("python", "javascript") and (module or name) not in self._own_imports(file):
            return None
        others = [
            other
            for other in self._definers(file.language).get(name.encode(), ())[:_MOST_PLACES]
            if other != file.name and (file.language != "go" or _is_in_package(other, file, module or name))
        ]
        if not others:
            return None
        nearest = self.outline(max(others, key=lambda other: _kinship(file, other)))
        tops = (at for at in nearest.definitions.get(name, ()) if not nearest.indent(at))
        return next((span_at(nearest, at) for at in tops), None)


def _is_likely(name: str, data: bytes) -> bool:
    return "tool" in name.lower() or any(map(data.lower().__contains__, _SIGNS))


def _member(whole: Span, name: str) -> Span | None:
    """One entry of a table or an enum."""
    inside = (at for at in whole.file.members.get(name, ()) if whole.holds(whole.file, at)) if name else ()
    return next((span_at(whole.file, at) for at in inside), None)


def _is_in_package(other: str, file: Outline, package: str) -> bool:
    """In the file's own, or the one named."""
    folder = other.rpartition("/")[0]
    return folder == file.name.rpartition("/")[0] or folder.endswith(package)


def _kinship(file: Outline, other: str) -> tuple[int, int]:
    """How much of its path the imports name, and how much of it is the same."""
    parts = other.rpartition(".")[0].split("/")
    named = sum(part in file.imported for part in parts[-2:])
    return named, len(commonpath([file.name, other]))

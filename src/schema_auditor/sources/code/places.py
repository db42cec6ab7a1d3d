"""Where a tool, and each part of it, is declared. No answer is better than a guess."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from schema_auditor.model.code import Stack
from schema_auditor.model.finding import Location
from schema_auditor.model.json_value import Json, JsonObject, split
from schema_auditor.sources.code.candidate import PARTLY, Candidate, only_best, share_in, text_of
from schema_auditor.sources.code.declarations import constant_at, tool_around
from schema_auditor.sources.code.outline import LANGUAGES, Outline
from schema_auditor.sources.code.project import Project, Span, span_at
from schema_auditor.sources.code.stack import stack_of
from schema_auditor.sources.code.tree import SourceTree

_TESTS = re.compile(r"(^|/)(tests?|__tests__|__mocks__|testdata|fixtures|e2e)/|(^|/)test_|[._](test|spec)\.")
_BUILT = re.compile(r"(^|/)(dist|build|out|target)/|\.(min|bundle|d)\.")
_ASIDE = re.compile(r"(^|/)(docs?|examples?|samples?|scripts|bench|benchmarks?|evals?)/")
_MOST_CANDIDATES = 30


class Places:
    """Looks in the server's own source first, then in examples, then in build output, and never in tests."""

    def __init__(
        self, tree: SourceTree, tools: Sequence[Json], script: str | None = None, instructions: str = ""
    ) -> None:
        self._tree, self._script, self._instructions = tree, script, instructions
        self._tools: dict[int, Candidate] = {}
        self._projects: list[Project] = []
        left = {at: tool for at, tool in enumerate(tools) if isinstance(tool, dict) and text_of(tool, "name")}
        tiers: list[list[str]] = [[], [], []]
        for name in tree.names(LANGUAGES):
            if _BUILT.search(name):
                tiers[2].append(name)
            elif name == script or not _TESTS.search(name):
                tiers[name != script and bool(_ASIDE.search(name))].append(name)
        for names in filter(None, tiers):
            if not left:
                break
            texts = (text for tool in left.values() for text in _texts(tool))
            project = Project(tree.read_all(names), (instructions, *texts))
            self._projects.append(project)
            for index, tool in list(left.items()):
                if found := _find_tool(project, tool, script):
                    self._tools[index] = found
                    del left[index]

    def close(self) -> None:
        """Frees the source at once. Its caches form cycles, which would wait for a rare full collection."""
        for holder in (*self._projects, *self._tools.values()):
            vars(holder).clear()

    def locate(self, index: int | None, pointer: str = "") -> Location | None:
        """Without an index, the pointer is into the server, where only the instructions have a place."""
        if index is None:
            span = self._find_instructions() if pointer == "/instructions" else None
        else:
            span = self._tools[index].find(split(pointer)) if index in self._tools else None
        return Location(span.file.name, span.file.line(span.start)) if span else None

    def _find_instructions(self) -> Span | None:
        for project in self._projects:
            if found := _starts_of(project, self._instructions):
                spans = (Span(file, at, at + 2 * len(self._instructions) + 99) for file, at in found)
                return only_best([((share_in(self._instructions, [span]),), span) for span in spans])
        return None

    def stack(self) -> Stack:
        tools = list(self._tools.values())
        params = (
            tool.find(("inputSchema", "properties", name)) for tool in tools for name in tool.params[:1]
        )
        return stack_of(self._tree, [tool.block for tool in tools], list(filter(None, params)), self._script)


def _find_tool(project: Project, raw: JsonObject, script: str | None) -> Candidate | None:
    ranked, seen = [], set()
    for blocks in _candidates(project, text_of(raw, "name"), text_of(raw, "description")):
        for block, name_at in islice(blocks.items(), _MOST_CANDIDATES):
            if block in seen:
                continue
            seen.add(block)
            tool, file = Candidate(project, raw, block, name_at), block.file.name
            if evidence := tool.evidence():
                rank = (evidence, bool(name_at), tool.says_tool, file == script, -file.count("/"))
                ranked.append((rank, tool))
        if any(rank[0] >= 2 + PARTLY for rank, _ in ranked):
            break
    return only_best(ranked)


def _candidates(project: Project, name: str, description: str) -> Iterator[dict[Span, int | None]]:
    """Blocks with the place of the name in them, in rounds: the later ones take more work."""
    # A name such as "get" is in many files, and few of them hold the description too.
    near = _blocks(project.strings(name, beside=description))
    yield {block: at for block, at in near.items() if share_in(description, [block]) == 1}
    yield _blocks(project.functions(name, beside=description))
    yield _blocks(project.functions(name))
    yield {span_at(file, at): at for file, at in project.keys(name, description) if file.opener(at)}
    texts = _starts_of(project, description)
    yield _blocks(names := list(project.strings(name)))
    yield dict.fromkeys(_blocks(texts))
    for strings in (names, texts):
        constants = {constant: file for file, at in strings[:3] if (constant := constant_at(file, at))}
        uses = (place for constant, file in constants.items() for place in project.uses(constant, file))
        yield dict.fromkeys(_blocks(uses))


def _starts_of(project: Project, text: str) -> list[tuple[Outline, int]]:
    found = project.strings_like(text)
    return [
        (file, at) for file, at in found if share_in(text[:100], [Span(file, at, at + 999)]) >= PARTLY / 2
    ]


def _blocks(places: Iterable[tuple[Outline, int]]) -> dict[Span, int | None]:
    """Each with the first of the places in it."""
    blocks: dict[Span, int | None] = {}
    for file, at in places:
        if block := tool_around(file, at):
            blocks.setdefault(block, at)
    return blocks


def _texts(tool: JsonObject) -> Iterator[str]:
    yield tool["name"]
    waiting: list[Json] = [tool]
    while waiting:
        value = waiting.pop()
        yield text_of(value, "description")
        parts = value.values() if isinstance(value, dict) else value
        waiting += (part for part in parts if isinstance(part, dict | list))

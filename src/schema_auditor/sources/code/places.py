"""Where a tool, and each part of it, is declared. No answer is better than a guess."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from typing import TypeVar

from schema_auditor.model.code import Stack
from schema_auditor.model.finding import Location
from schema_auditor.model.json_value import Json, JsonObject, as_object, as_text, split
from schema_auditor.sources.code.declarations import constant_at, declarations, key_in, tool_around
from schema_auditor.sources.code.outline import LANGUAGES, Outline, head, letters
from schema_auditor.sources.code.project import Project, Span, span_at, without_bodies
from schema_auditor.sources.code.stack import stack_of
from schema_auditor.sources.code.tree import SourceTree

_TESTS = re.compile(r"(^|/)(tests?|__tests__|__mocks__|testdata|fixtures|e2e)/|(^|/)test_|[._](test|spec)\.")
_BUILT = re.compile(r"(^|/)(dist|build|out|target)/|\.(min|bundle|d)\.")
_ASIDE = re.compile(r"(^|/)(docs?|examples?|samples?|scripts|bench|benchmarks?|evals?)/")
_HEADING = re.compile(r"\bdef |\b(?:tool_?)?name[\"']?\s*[:=]", re.IGNORECASE)
_MAPS = ("properties", "$defs", "definitions")
_PIECE = 24
_PARTLY = 0.9
"""The share of a text whose pieces are all there, but not in one run."""
_NEAR = 10
_MOST_CANDIDATES = 30
_KEYS = {
    "inputSchema": r"input_?schema|parameters|args_?(?:shape|schema)",
    "outputSchema": r"output_?(?:schema|shape)",
}

T = TypeVar("T")


class Places:
    """Looks in the server's own source first, then in examples, then in build output, and never in tests."""

    def __init__(self, tree: SourceTree, tools: Sequence[Json], script: str | None = None) -> None:
        self._tree, self._script = tree, script
        self._tools: dict[int, _Tool] = {}
        self._projects: list[Project] = []
        left = {at: tool for at, tool in enumerate(tools) if isinstance(tool, dict) and _text(tool, "name")}
        tiers: list[list[str]] = [[], [], []]
        for name in tree.names(LANGUAGES):
            if _BUILT.search(name):
                tiers[2].append(name)
            elif name == script or not _TESTS.search(name):
                tiers[name != script and bool(_ASIDE.search(name))].append(name)
        for names in filter(None, tiers):
            if not left:
                break
            project = Project(tree.read_all(names), (text for tool in left.values() for text in _texts(tool)))
            self._projects.append(project)
            for index, tool in list(left.items()):
                if found := _find_tool(project, tool, script):
                    self._tools[index] = found
                    del left[index]

    def close(self) -> None:
        """Frees the source at once. Its caches form cycles, which would wait for a rare full collection."""
        for holder in (*self._projects, *self._tools.values()):
            vars(holder).clear()

    def locate(self, index: int, pointer: str = "") -> Location | None:
        tool = self._tools.get(index)
        span = tool and tool.find(split(pointer))
        return Location(span.file.name, span.file.line(span.start)) if span else None

    def stack(self) -> Stack:
        tools = list(self._tools.values())
        params = (
            tool.find(("inputSchema", "properties", name)) for tool in tools for name in tool.params[:1]
        )
        return stack_of(self._tree, [tool.block for tool in tools], list(filter(None, params)), self._script)


class _Tool:
    """A stretch of source that may declare the tool, and all that it refers to."""

    def __init__(self, project: Project, raw: JsonObject, block: Span, name_at: int | None) -> None:
        self._project, self._raw, self.block = project, raw, block
        self._name_at = name_at
        self.params = list(_object(_object(raw, "inputSchema"), "properties"))
        self._own = without_bodies(block)
        # Go's official SDK takes the arguments' type from the handler beside the tool.
        file, opener = block.file, block.file.opener(block.start)
        if file.language == "go" and opener and file.code[opener] == "(":
            self._own += without_bodies(span_at(file, opener))
        self._param = cache(self._find_param)
        self._schema = cache(self._find_schema)

    def evidence(self) -> float:
        """From 0 to 3, for its name, its description and its parameters; 0 where that is too little."""
        name, description = _text(self._raw, "name"), _text(self._raw, "description")
        reach = list(islice(self._project.reach(self._own), _NEAR if self._name_at is None else 1))
        named = self._name_at is not None or any(f'"{name}"' in span.text.replace("'", '"') for span in reach)
        described = self._described(description, self._own, _MOST_CANDIDATES)
        found = [self._param(("inputSchema", "properties", name), False) for name in self.params[:_NEAR]]
        if not found:
            return (
                1 + named + described
                if described >= _PARTLY or (named and (described or self.says_tool))
                else 0
            )
        params = sum(map(bool, found)) / len(found)
        return total if (total := named + described + params) >= (1.5 if described else 1.7) else 0

    @property
    def says_tool(self) -> bool:
        file, start, end = self.block
        lead = file.code[max(file.line_start(start), start - 50) : min(end, start + 50)]
        return "tool" in lead.lower() or "inputSchema" in file.code[start:end]

    def _described(self, text: str, spans: list[Span], most: int) -> float:
        share = _share(text, spans)
        is_settled = share > _PARTLY / 2 or not text
        return share if is_settled else _share(text, islice(self._project.reach(spans), most))

    def find(self, keys: Sequence[str]) -> Span | None:
        value: Json = self._raw
        depth = 0
        for at, key in enumerate(keys):
            if isinstance(value, list) and key.isdecimal() and int(key) < len(value):
                value = value[int(key)]
            elif isinstance(value, dict) and key in value:
                value = value[key]
            else:
                keys = keys[:at]
                break
            if at > depth and keys[at - 1] in _MAPS:
                depth = at + 1
        if depth:
            if not (span := self._param(tuple(keys[:depth]), True)):
                return None
            own = [span]
        else:
            span, own = self._heading(), self._own
        if list(keys[depth:]) == ["description"]:
            return _string_in(as_text(value), self._project.reach(own)) or span
        is_entry = keys[:1] == ["annotations"] or keys[1:2] == ["required"]
        for key in () if depth else keys[: 1 + is_entry]:
            if key != "name" and (found := self._entry(own, key)):
                span, own = found, [found]
        return span

    def _heading(self) -> Span:
        file, start, end = self.block
        found = _HEADING.search(file.code, start, min(end, start + 999))
        return self.block._replace(start=self._name_at or (found.start() if found else start))

    def _entry(self, spans: list[Span], key: str) -> Span | None:
        """A field of the tool, unless it may be a parameter of that name."""
        found = key_in(spans, _KEYS.get(key) or "_?".join(map(re.escape, re.split("(?=[A-Z])", key))))
        word = found and re.match(r"\w*", found.text[:50])
        return None if word and word[0] in self.params else found

    def _find_param(self, keys: tuple[str, ...], anywhere: bool) -> Span | None:
        name = keys[-1]
        schema: Json = self._raw
        outer = 0
        for at, key in enumerate(keys):
            schema = schema[int(key)] if isinstance(schema, list) else schema[key]
            if outer < at < len(keys) - 1 and keys[at - 1] in _MAPS:
                outer = at + 1
        if outer:
            parent = self._param(keys[:outer], anywhere)
            spans = (
                [parent._replace(start=parent.start + 1)]
                if parent
                else self._schema(keys[0]) * bool(_text(schema, "description"))
            )
        else:
            spans = self._schema(keys[0])
        reach = self._project.reach(spans)
        if keys[-2] != "properties":
            return next((span for span in reach if re.match(rf"{re.escape(name)}\b", span.text[:200])), None)
        description = _text(schema, "description")
        found = self._best(reach, name, description)
        if found or not (anywhere and description):
            return found
        # As when a base class or a loop adds it to each tool.
        around = (
            Span(file, max(0, at - 400), at + 1) for file, at in self._project.strings_like(description)
        )
        near = (span for stretch in around for span, *_ in declarations(stretch, name))
        shared = {span for span in near if _share(description, [span]) >= _PARTLY}
        return shared.pop() if len(shared) == 1 else None

    def _find_schema(self, field: str) -> list[Span]:
        output = self._entry(self._own, "outputSchema")
        if self.block.file.language == "python" and not output:
            arrow = self.block.file.code.find(") ->", self.block.start, self.block.end)
            output = self.block._replace(start=arrow) if arrow > 0 else None
        if field == "outputSchema":
            return [output] if output else []
        if not output:
            return self._own
        before = (span._replace(end=min(span.end, output.start)) for span in self._own)
        after = (span._replace(start=max(span.start, output.end)) for span in self._own)
        return [span for span in (*before, *after) if span.start < span.end]

    def _best(self, reach: Iterable[Span], name: str, description: str) -> Span | None:
        ranked: list[tuple[tuple[float, ...], Span]] = []
        for order, stretch in enumerate(reach):
            found = list(declarations(stretch, name))
            sure = [span for span, form, _ in found if form == 2]
            if order == 0 and len(sure) == 1 and self.block.holds(stretch.file, stretch.start):
                return sure[0]
            for span, form, depth in found:
                share = self._described(description, [span], _NEAR)
                if form or share:
                    ranked.append(((share, form, -order, -depth), span))
            # What is further away cannot beat the whole description, or a sure form where there is none.
            if any(rank[0] >= _PARTLY or (rank[1] == 2 and not description) for rank, _ in ranked):
                break
        return _only_best(ranked)


def _find_tool(project: Project, raw: JsonObject, script: str | None) -> _Tool | None:
    ranked, seen = [], set()
    for blocks in _candidates(project, _text(raw, "name"), _text(raw, "description")):
        for block, name_at in islice(blocks.items(), _MOST_CANDIDATES):
            if block in seen:
                continue
            seen.add(block)
            tool, file = _Tool(project, raw, block, name_at), block.file.name
            if evidence := tool.evidence():
                rank = (evidence, bool(name_at), tool.says_tool, file == script, -file.count("/"))
                ranked.append((rank, tool))
        if any(rank[0] >= 2 + _PARTLY for rank, _ in ranked):
            break
    return _only_best(ranked)


def _candidates(project: Project, name: str, description: str) -> Iterator[dict[Span, int | None]]:
    """Blocks with the place of the name in them, in rounds: the later ones take more work."""
    # A name such as "get" is in many files, and few of them hold the description too.
    near = _blocks(project.strings(name, beside=description))
    yield {block: at for block, at in near.items() if _share(description, [block]) == 1}
    yield _blocks(project.functions(name, beside=description))
    yield _blocks(project.functions(name))
    yield {span_at(file, at): at for file, at in project.keys(name, description) if file.opener(at)}
    texts = [
        (file, at)
        for file, at in project.strings_like(description)
        if _share(description[:100], [Span(file, at, at + 999)]) >= _PARTLY / 2
    ]
    yield _blocks(names := list(project.strings(name)))
    yield dict.fromkeys(_blocks(texts))
    for strings in (names, texts):
        constants = {constant for file, at in strings[:3] if (constant := constant_at(file, at))}
        uses = (place for constant in sorted(constants) for place in project.uses(constant))
        yield dict.fromkeys(_blocks(uses))


def _blocks(places: Iterable[tuple[Outline, int]]) -> dict[Span, int | None]:
    """Each with the first of the places in it."""
    blocks: dict[Span, int | None] = {}
    for file, at in places:
        if block := tool_around(file, at):
            blocks.setdefault(block, at)
    return blocks


def _only_best(ranked: Sequence[tuple[tuple[float, ...], T]]) -> T | None:
    best = max((rank for rank, _ in ranked), default=None)
    winners = {found for rank, found in ranked if rank == best}
    return winners.pop() if len(winners) == 1 else None


def _share(text: str, spans: Iterable[Span]) -> float:
    """How much of the text stands in the spans. Parts of it may be filled in when the server starts."""
    if not (wanted := letters(text)):
        return 0
    last = max(0, len(wanted) - _PIECE)
    pieces = {wanted[at : at + _PIECE] for at in (*range(0, last, max(_PIECE, last // 8)), last)}
    source = b" ".join(letters(span.text) for span in spans)
    return 1 if wanted in source else _PARTLY * sum(piece in source for piece in pieces) / len(pieces)


def _string_in(text: str, spans: Iterable[Span]) -> Span | None:
    for file, start, end in spans if text else ():
        if found := [at for at in file.strings_by_head.get(head(text), ()) if start <= at < end]:
            best = max(found, key=lambda at: _share(text, [Span(file, at, at + 2 * len(text) + 99)]))
            return Span(file, best, best)
    return None


def _text(value: Json, key: str) -> str:
    return as_text(as_object(value).get(key))


def _object(value: JsonObject, key: str) -> JsonObject:
    return as_object(value.get(key))


def _texts(tool: JsonObject) -> Iterator[str]:
    yield tool["name"]
    waiting: list[Json] = [tool]
    while waiting:
        value = waiting.pop()
        yield _text(value, "description")
        parts = value.values() if isinstance(value, dict) else value
        waiting += (part for part in parts if isinstance(part, dict | list))

"""A stretch of source that may declare a tool: how well it fits, and where each part of the tool stands."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import islice
from typing import TypeVar

from schema_auditor.model.json_value import Json, JsonObject, as_list, as_object, as_text
from schema_auditor.sources.code.declarations import constant_at, declarations, declares_tool, key_in
from schema_auditor.sources.code.outline import head, letters
from schema_auditor.sources.code.project import Project, Span, span_at, without_bodies

_HEADING = re.compile(r"\bdef |\b(?:tool_?)?name[\"']?\s*[:=]", re.IGNORECASE)
_WORD = re.compile(r"\w+")
_MAPS = ("properties", "$defs", "definitions")
_PIECE = 24
PARTLY = 0.9
"""The share of a text whose pieces are all there, but not in one run."""
_NEAR = 10
_FAR = 30
_KEYS = {
    "inputSchema": r"input_?schema|parameters|args_?(?:shape|schema)",
    "outputSchema": r"output_?(?:schema|shape)",
}

T = TypeVar("T")


class Candidate:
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
        self._heading = cache(self._find_heading)

    def evidence(self) -> float:
        """From 0 to 3, for its name, its description and its parameters; 0 where that is too little."""
        name, description = text_of(self._raw, "name"), text_of(self._raw, "description")
        reach = list(islice(self._project.reach(self._own), _NEAR if self._name_at is None else 1))
        named = self._name_at is not None or any(f'"{name}"' in span.text.replace("'", '"') for span in reach)
        described = self._described(description, self._own, _FAR)
        found = [self._param(("inputSchema", "properties", name), False) for name in self.params[:_NEAR]]
        if not found:
            is_declared = named and (described or (self.says_tool and declares_tool(self._own)))
            return 1 + named + described if described >= PARTLY or is_declared else 0
        params = sum(map(bool, found)) / len(found)
        return total if (total := named + described + params) >= (1.5 if described else 1.7) else 0

    @property
    def says_tool(self) -> bool:
        file, start, end = self.block
        lead = file.code[max(file.line_start(start), start - 50) : min(end, start + 50)]
        return "tool" in lead.lower() or "inputSchema" in file.code[start:end]

    def _described(self, text: str, spans: list[Span], most: int) -> float:
        share = share_in(text, spans)
        is_settled = share > PARTLY / 2 or not text
        return share if is_settled else share_in(text, islice(self._project.reach(spans), most))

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
            if key != "name" and (found := self._entry(own, key) or self._in_constants(own, key)):
                span, own = found, [found]
        return span

    def _find_heading(self) -> Span:
        file, start, end = self.block
        if self._name_at:
            return Span(file, self._name_at, end)
        found = _HEADING.search(file.code, start, min(end, start + 999))
        # A class may declare several tools, and then its first name is not this one's.
        strings = self._project.strings(text_of(self._raw, "name"))
        if constants := "|".join({name for place in strings if (name := constant_at(*place))}):
            use = re.compile(rf"\b(?:{constants})\b")
            first = found and use.search(file.code, found.start(), file.end(found.start()))
            found = found if first else use.search(file.code, start, end) or found
        return Span(file, found.start() if found else start, end)

    def _entry(self, spans: list[Span], key: str) -> Span | None:
        """A field of the tool, unless it may be a parameter of that name."""
        found = key_in(spans, _KEYS.get(key) or "_?".join(map(re.escape, re.split("(?=[A-Z])", key))))
        word = found and re.match(r"\w*", found.text[:50])
        return None if word and word[0] in self.params else found

    def _in_constants(self, spans: list[Span], key: str) -> Span | None:
        """For `registerTool(name, config)` and `{ name, description, annotations }`."""
        description = text_of(self._raw, "description")
        if spans is not self._own or share_in(description, spans):
            return None
        near = islice(self._project.reach(spans), len(spans), len(spans) + _NEAR)
        return self._entry(
            [span for span in near if span.text.startswith(key) or share_in(description, [span])], key
        )

    def _find_param(self, keys: tuple[str, ...], anywhere: bool) -> Span | None:
        name = keys[-1]
        schema: Json = self._raw
        outer, marks = 0, set[str]()
        for at, key in enumerate(keys):
            if at == len(keys) - 1 and keys[-4:-3] in (("anyOf",), ("oneOf",)):
                marks = _marks(as_object(schema))
            schema = schema[int(key)] if isinstance(schema, list) else schema[key]
            if outer < at < len(keys) - 1 and keys[at - 1] in _MAPS:
                outer = at + 1
        if outer:
            parent = self._param(keys[:outer], anywhere)
            spans = (
                [parent._replace(start=parent.start + 1)]
                if parent
                else self._schema(keys[0]) * bool(text_of(schema, "description"))
            )
        else:
            spans = self._schema(keys[0])
        reach = self._project.reach(spans)
        if keys[-2] != "properties":
            return next((span for span in reach if re.match(rf"{re.escape(name)}\b", span.text[:200])), None)
        description = text_of(schema, "description")
        found = self._best(reach, name, description, marks)
        if found or not (anywhere and description):
            return found
        # As when a base class or a loop adds it to each tool.
        around = (
            Span(file, max(0, at - 400), at + 1) for file, at in self._project.strings_like(description)
        )
        near = (span for stretch in around for span, *_ in declarations(stretch, name))
        shared = {span for span in near if share_in(description, [span]) >= PARTLY}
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

    def _best(self, reach: Iterable[Span], name: str, description: str, marks: set[str]) -> Span | None:
        ranked: list[tuple[tuple[float, ...], Span]] = []
        for order, stretch in enumerate(reach):
            found = list(declarations(stretch, name))
            sure = [span for span, form, _ in found if form == 2]
            if order == 0 and len(sure) == 1 and not marks and self.block.holds(stretch.file, stretch.start):
                return sure[0]
            for span, form, depth in found:
                share = self._described(description, [span], _NEAR)
                if form or share:
                    ranked.append(((share, form, _fit(marks, span, stretch), -order, -depth), span))
            # What is further away cannot beat the whole description, or a sure form where there is none.
            fitting = (rank for rank, _ in ranked if rank[2] == 1)
            if any(rank[0] >= PARTLY or (rank[1] == 2 and not description) for rank in fitting):
                break
        return only_best(ranked)


def _marks(fields: JsonObject) -> set[str]:
    """What tells a union's branch from the others: its fields' names and fixed values."""
    schemas = map(as_object, fields.values())
    values = (value for schema in schemas for value in (schema.get("const"), *as_list(schema.get("enum"))))
    return set(_WORD.findall(" ".join((*fields, *map(as_text, values)))))


def _fit(marks: set[str], field: Span, stretch: Span) -> float:
    """The share of the marks that stand in the same brackets as the field."""
    if not marks:
        return 1
    file, start, end = stretch
    if (opener := file.opener(field.start)) and opener >= start:
        start, end = opener, file.closers.get(opener, end)
    return len(marks.intersection(_WORD.findall(file.text, start, min(end, start + 9_999)))) / len(marks)


def only_best(ranked: Sequence[tuple[tuple[float, ...], T]]) -> T | None:
    best = max((rank for rank, _ in ranked), default=None)
    winners = {found for rank, found in ranked if rank == best}
    return winners.pop() if len(winners) == 1 else None


def share_in(text: str, spans: Iterable[Span]) -> float:
    """How much of the text stands in the spans. Parts of it may be filled in when the server starts."""
    if not (wanted := letters(text)):
        return 0
    last = max(0, len(wanted) - _PIECE)
    pieces = {wanted[at : at + _PIECE] for at in (*range(0, last, max(_PIECE, last // 8)), last)}
    source = b" ".join(letters(span.text) for span in spans)
    return 1 if wanted in source else PARTLY * sum(piece in source for piece in pieces) / len(pieces)


def _string_in(text: str, spans: Iterable[Span]) -> Span | None:
    for file, start, end in spans if text else ():
        if found := [at for at in file.strings_by_head.get(head(text), ()) if start <= at < end]:
            best = max(found, key=lambda at: share_in(text, [Span(file, at, at + 2 * len(text) + 99)]))
            return Span(file, best, best)
    return None


def text_of(value: Json, key: str) -> str:
    return as_text(as_object(value).get(key))


def _object(value: JsonObject, key: str) -> JsonObject:
    return as_object(value.get(key))

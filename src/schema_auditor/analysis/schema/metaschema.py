"""What the JSON Schema meta-schemas demand of each keyword.

A validator would stop at "is not valid under any of the given schemas". This names the keyword and what it
must hold, and tests hold it to the real meta-schemas.
"""

from collections.abc import Callable, Iterator
from enum import IntEnum
from typing import NamedTuple

from schema_auditor.analysis.schema.index import COMBINATORS, HOLDS_MAP, HOLDS_ONE, Node, SchemaIndex
from schema_auditor.analysis.schema.keywords import TYPE_NAMES
from schema_auditor.analysis.views import Tool, derived
from schema_auditor.model.json_value import Json, as_list, is_number


class Draft(IntEnum):
    V4 = 4
    V6 = 6
    V7 = 7
    V2019 = 2019
    V2020 = 2020


_LABELS = {
    "2020-12": Draft.V2020,
    "2019-09": Draft.V2019,
    "draft-07": Draft.V7,
    "draft-06": Draft.V6,
    "draft-04": Draft.V4,
}


def dialect_name(index: SchemaIndex) -> str:
    """Such as "draft-07"; "unknown" for a label that names no draft, and "" where there is no label."""
    label = index.dialect
    return label and next((name for name in _LABELS if name in label), "unknown")


def draft_of(index: SchemaIndex) -> Draft:
    return _LABELS.get(dialect_name(index), Draft.V2020)


class Invalidity(NamedTuple):
    node: Node
    keyword: str
    member: str | int | None
    """The faulty entry of the keyword's map or list, or None where the whole value is wrong."""
    expected: str

    @property
    def pointer(self) -> str:
        return self.node.at(self.keyword, self.member)

    @property
    def value(self) -> Json:
        whole = self.node.schema[self.keyword]
        return whole if self.member is None else whole[self.member]


class _Demand(NamedTuple):
    expected: str
    accepts: Callable[[Json], bool]
    member: "_Demand | None" = None


def _is_schema(value: Json) -> bool:
    return isinstance(value, dict | bool)


def _is_names(value: Json) -> bool:
    strings = isinstance(value, list) and all(isinstance(name, str) for name in value)
    return strings and len(set(value)) == len(value)


def _is_type(value: Json) -> bool:
    return value in TYPE_NAMES or (_is_names(value) and bool(value) and set(value) <= set(TYPE_NAMES))


def _is_count(value: Json) -> bool:
    return is_number(value) and value >= 0 and value == int(value)


def _map_of(member: _Demand) -> _Demand:
    return _Demand("an object", lambda value: isinstance(value, dict), member)


def _each(keywords: str, demand: _Demand) -> dict[str, _Demand]:
    return dict.fromkeys(keywords.split(), demand)


_SCHEMA = _Demand("a schema", _is_schema)
_SCHEMAS = _Demand("a list of schemas", lambda value: isinstance(value, list) and bool(value), _SCHEMA)
_NAMES = _Demand("a list of distinct property names", _is_names)
_TEXT = _Demand("a string", lambda value: isinstance(value, str))
_FLAG = _Demand("true or false", lambda value: isinstance(value, bool))
_LIST = _Demand("a list", lambda value: isinstance(value, list))
_COUNT = _Demand("a whole number from 0", _is_count)
_ID = _Demand("a URI with no fragment", lambda value: isinstance(value, str) and not value.partition("#")[2])

_LATEST = {
    **dict.fromkeys(HOLDS_ONE - {"additionalItems"}, _SCHEMA),
    **dict.fromkeys(HOLDS_MAP, _map_of(_SCHEMA)),
    **dict.fromkeys((*COMBINATORS, "prefixItems"), _SCHEMAS),
    **_each("title description pattern format $ref $schema $comment $anchor $dynamicRef", _TEXT),
    **_each("contentEncoding contentMediaType", _TEXT),
    **_each("uniqueItems readOnly writeOnly deprecated", _FLAG),
    **_each("enum examples", _LIST),
    **_each("minimum maximum exclusiveMinimum exclusiveMaximum", _Demand("a number", is_number)),
    **_each("minLength maxLength minItems maxItems minProperties maxProperties", _COUNT),
    **_each("minContains maxContains", _COUNT),
    "type": _Demand("a JSON Schema type", _is_type),
    "required": _NAMES,
    "multipleOf": _Demand("a number above 0", lambda value: is_number(value) and value > 0),
    "dependentRequired": _map_of(_NAMES),
    "dependencies": _map_of(_Demand("a schema or a list of names", lambda v: _is_schema(v) or _is_names(v))),
    "$id": _ID,
}


def _without(demands: dict[str, _Demand], keywords: str) -> dict[str, _Demand]:
    return {keyword: demands[keyword] for keyword in demands.keys() - keywords.split()}


_2019 = _without(_LATEST, "prefixItems $dynamicRef") | {
    "items": _Demand("a schema", lambda value: all(map(_is_schema, as_list(value) or [value]))),
    "additionalItems": _SCHEMA,
}
_7 = {"$id": _TEXT} | _without(
    _2019,
    "$id $anchor $defs deprecated dependentRequired dependentSchemas minContains maxContains contentSchema "
    "unevaluatedItems unevaluatedProperties writeOnly",
)
_6 = _without(_7, "if then else readOnly $comment contentEncoding contentMediaType")
_4 = _without(_6, "$id examples contains propertyNames") | _each("exclusiveMinimum exclusiveMaximum", _FLAG)
_DEMANDS = {Draft.V2020: _LATEST, Draft.V2019: _2019, Draft.V7: _7, Draft.V6: _6, Draft.V4: _4}


@derived
def faults_of(tool: Tool, field: str, draft: Draft) -> dict[str, Invalidity]:
    """By pointer, what `draft` refuses in one of a tool's schemas, unreachable definitions included."""
    index = tool.input if field == "inputSchema" else tool.output
    nodes = index.by_pointer.values() if index else ()
    return {fault.pointer: fault for node in nodes for fault in _faults(node, _DEMANDS[draft])}


def _faults(node: Node, demands: dict[str, _Demand]) -> Iterator[Invalidity]:
    for keyword, value in node.schema.items():
        demand = demands.get(keyword)
        if demand is None:
            continue
        if not demand.accepts(value):
            yield Invalidity(node, keyword, None, demand.expected)
        elif member := demand.member:
            for key, child in value.items() if isinstance(value, dict) else enumerate(value):
                if not member.accepts(child):
                    yield Invalidity(node, keyword, key, member.expected)

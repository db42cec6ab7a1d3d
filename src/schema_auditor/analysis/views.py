"""A tool and a server as rules see them. Whatever is derived is computed once, on first use."""

from __future__ import annotations

from collections.abc import Callable
from copy import copy
from functools import cached_property, wraps
from inspect import unwrap
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from schema_auditor.analysis.schema.index import Node, SchemaIndex
from schema_auditor.analysis.schema.params import Param, Shape, list_params
from schema_auditor.model.catalog import Catalog
from schema_auditor.model.json_value import MISSING, Json, as_object, as_text, is_too_deep

_Result = TypeVar("_Result")


class Tool:
    """Forgiving accessors over one raw definition: a field of the wrong type reads as empty."""

    def __init__(self, raw: Json) -> None:
        self.raw = raw
        self.fields = as_object(raw)
        self.name = as_text(self.fields.get("name"))
        self.description = as_text(self.fields.get("description"))
        self.annotations = as_object(self.fields.get("annotations"))
        seen_by = as_object(as_object(self.fields.get("_meta")).get("ui")).get("visibility")
        self.is_app_only = isinstance(seen_by, list) and "model" not in seen_by
        """Only an MCP App's page calls it, so no model reads it."""
        self.memo: dict[Any, Any] = {}

    def scratch(self) -> Tool:
        """The same view, for work that is done once: what that derives is not kept."""
        twin = object.__new__(Tool)
        vars(twin).update(vars(self), memo=dict(self.memo))
        return twin

    def hint(self, name: str) -> bool | None:
        value = self.annotations.get(name)
        return value if isinstance(value, bool) else None

    def label(self, index: int) -> str:
        return self.name or f"tools[{index}]"

    @cached_property
    def too_deep(self) -> bool:
        return is_too_deep(self.raw)

    @cached_property
    def input(self) -> SchemaIndex | None:
        return self._index("inputSchema")

    @cached_property
    def output(self) -> SchemaIndex | None:
        return self._index("outputSchema")

    @cached_property
    def arguments(self) -> Shape | None:
        """The root of the input schema."""
        return Shape([self.input.root]) if self.input else None

    @property
    def input_nodes(self) -> list[Node]:
        return self.input.nodes if self.input else []

    @cached_property
    def params(self) -> list[Param]:
        return list_params(self.input) if self.input else []

    @cached_property
    def top_params(self) -> list[Param]:
        return [param for param in self.params if param.depth == 1]

    def _index(self, field: str) -> SchemaIndex | None:
        schema = self.fields.get(field)
        return SchemaIndex(schema, field) if isinstance(schema, dict) and not self.too_deep else None


class Server:
    def __init__(self, catalog: Catalog, tools: list[Tool] | None = None, *, is_huge: bool = False) -> None:
        self.catalog = catalog
        self.is_huge = is_huge
        """Too large to keep what is derived from it."""
        self.tools = [Tool(raw) for raw in catalog.tools] if tools is None else tools
        self.memo: dict[Any, Any] = {}

    @cached_property
    def positions(self) -> dict[str, int]:
        """Where each tool that a model sees stands, by name."""
        return {tool.label(index): index for index, tool in enumerate(self.tools) if not tool.is_app_only}

    def only(self, positions: list[int]) -> Server:
        if len(positions) == len(self.tools):
            return self
        tools = [self.tools[position] for position in positions]
        catalog = copy(self.catalog)  # `replace` would check every tool's depth again.
        catalog.tools = [tool.raw for tool in tools]
        return Server(catalog, tools)


_View = TypeVar("_View", Tool, Server)
_Rest = ParamSpec("_Rest")


def derived(
    compute: Callable[Concatenate[_View, _Rest], _Result],
) -> Callable[Concatenate[_View, _Rest], _Result]:
    """Remember a pure function's result on its Tool or Server, so that rules share the work."""

    @wraps(compute)
    def remembered(view: _View, /, *args: _Rest.args, **kwargs: _Rest.kwargs) -> _Result:
        results = view.memo
        key = (compute, args, *kwargs.items()) if kwargs else (compute, args)
        result: _Result = results.get(key, MISSING)
        if result is MISSING:
            result = results[key] = compute(view, *args, **kwargs)
        return result

    @wraps(compute)
    def remembered_alone(view: _View) -> Any:
        """Twice as fast, and a second audit is mostly such calls."""
        if compute not in view.memo:
            view.memo[compute] = compute(view)  # type: ignore[call-arg]
        return view.memo[compute]

    code = compute.__code__
    return remembered if code.co_argcount + code.co_kwonlyargcount > 1 else cast(Any, remembered_alone)


def remember(
    function: Callable[..., _Result], view: Tool | Server, arguments: tuple[Any, ...], result: _Result
) -> None:
    """Takes the result of a `derived` function that ran elsewhere."""
    view.memo[(unwrap(function), arguments) if arguments else unwrap(function)] = result

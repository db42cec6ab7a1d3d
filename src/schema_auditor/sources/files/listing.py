"""Finds the tools in parsed JSON, whichever of the accepted shapes it has."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from schema_auditor.model.catalog import Flaw, ServerInfo, stray_cursor
from schema_auditor.model.errors import AuditError
from schema_auditor.model.json_value import Json, JsonObject, as_object, as_text, is_within, join
from schema_auditor.model.limits import MAX_TOOLS
from schema_auditor.model.text import quote

_SCHEMA = "/inputSchema"
_TOOL_KEYS = {"name", "title", "description", "outputSchema", "annotations", "icons", "execution", "_meta"}
_API_ONLY_KEYS = {"type", "strict", "cache_control", "defer_loading", "input_examples", "allowed_callers"}
_CONFIG_KEYS = ("mcpServers", "servers", "mcp_servers", "context_servers")

IS_CONFIG = (
    "This is an MCP client's config, which lists servers, not tools. Run `schema-auditor setup` "
    "to audit every configured server, or `schema-auditor audit NAME` for one."
)
TOO_MANY = f"There are more than {MAX_TOOLS:,} tools, which is the limit."
SHAPES = 'Expected {"tools": [...]}, an array of tools, one tool, or a JSON-RPC reply to tools/list.'


class ToolPlace(NamedTuple):
    """Where a tool is written."""

    pointer: str
    schema: str = _SCHEMA
    """What its input schema is called there."""

    def written(self, pointer: str) -> str:
        """A pointer into the MCP tool, as a pointer into the document."""
        return self.pointer + _renamed(pointer, _SCHEMA, self.schema)


def place_flaws(flaws: Sequence[Flaw], places: Iterable[ToolPlace], first: int = 0) -> Iterator[Flaw]:
    """Moves each flaw that lies in a tool onto it. The first of `places` has the index `first`."""
    tools = {place.pointer: (index, place) for index, place in enumerate(places if flaws else (), first)}
    for flaw in flaws:
        ancestors = ("/".join(flaw.pointer.split("/")[:length]) for length in range(2, 8))
        if found := next(filter(None, map(tools.get, ancestors)), None):
            index, place = found
            flaw = Flaw(
                flaw.kind, index, _renamed(flaw.pointer.removeprefix(place.pointer), place.schema, _SCHEMA)
            )
        yield flaw


@dataclass
class FoundTools:
    tools: list[Json] = field(default_factory=list)
    places: list[ToolPlace] = field(default_factory=list)
    server: ServerInfo = field(default_factory=ServerInfo)
    page: JsonObject = field(default_factory=dict)
    """The object around the tools, where there is only one."""

    def add(self, tool: Json, place: ToolPlace) -> None:
        self.tools.append(tool)
        self.places.append(place)


def find_listing(values: list[Json]) -> FoundTools:
    """`values` are a text's top-level values, so each pointer starts with the index of one."""
    entries = _bounded(_entries(values))
    if any(_is_message(value) for _, value in entries):
        return _from_messages(entries)
    listing = FoundTools()
    if len(entries) == 1 and _is_page(entries[0][1]):
        pointer, page = entries[0]
        _require_last(page)
        listing.server, listing.page = _identity(page), page
        # A dump or report holds what a server sent, where `input_schema` is a fault to report.
        _add_tools(listing, _page_entries(pointer, page), convert="server" not in page)
    elif any(_is_page(value) for _, value in entries):
        return _from_messages(entries)
    elif values == [[]] or any(_is_tool(value) for _, value in entries):
        _add_tools(listing, entries, convert=True)
    elif len(values) == 1 and _is_config(values[0]):
        raise AuditError(IS_CONFIG)
    else:
        raise AuditError(f"No tools were found. {SHAPES}")
    return listing


def _entries(values: list[Json]) -> Iterator[tuple[str, Json]]:
    for index, value in enumerate(values):
        if isinstance(value, list):
            yield from ((f"/{index}/{position}", item) for position, item in enumerate(value))
        else:
            yield f"/{index}", value


def _page_entries(pointer: str, page: JsonObject) -> list[tuple[str, Json]]:
    return _bounded((f"{pointer}/tools/{index}", tool) for index, tool in enumerate(page["tools"]))


def _bounded(entries: Iterator[tuple[str, Json]]) -> list[tuple[str, Json]]:
    kept = list(islice(entries, MAX_TOOLS + 1))
    if len(kept) > MAX_TOOLS:
        raise AuditError(TOO_MANY)
    return kept


def _is_page(value: Json) -> bool:
    return isinstance(value, dict) and isinstance(value.get("tools"), list) and "inputSchema" not in value


def _is_message(value: Json) -> bool:
    keys = as_object(value)
    return "inputSchema" not in keys and ("jsonrpc" in keys or _is_page(keys.get("result")))


def _is_tool(value: Json) -> bool:
    """Many files have a name and a description; with no schema, only a tool's own keys may be there."""
    keys = as_object(value).keys()
    return (
        "inputSchema" in keys or _api_form(value) is not None or {"name", "description"} <= keys <= _TOOL_KEYS
    )


def _is_config(value: Json) -> bool:
    top = as_object(value)
    holders = [top, top.get("mcp"), *as_object(top.get("projects")).values()]
    return any(isinstance(as_object(holder).get(key), dict) for holder in holders for key in _CONFIG_KEYS)


def _from_messages(entries: list[tuple[str, Json]]) -> FoundTools:
    """A transcript: every page of `tools/list`, and the handshake if it is there."""
    server = ServerInfo()
    listings: list[FoundTools] = []
    last: JsonObject = {}
    for pointer, message in entries:
        if not (_is_message(message) or _is_page(message)):
            raise AuditError(f"Lists of tools or JSON-RPC messages are mixed with other values. {SHAPES}")
        result = as_object(message.get("result", message))
        if _is_page(result):
            if not _continues(last):
                listings.append(FoundTools())
            place = pointer if result is message else pointer + "/result"
            _add_tools(listings[-1], _page_entries(place, result), convert=False)
            last = result
        elif "serverInfo" in result or "supportedVersions" in result:
            server = server_info(result)
    if not listings:
        raise AuditError(_why_no_page([message for _, message in entries]))
    _require_last(last)
    if any(other.tools != listings[0].tools for other in listings[1:]):
        raise AuditError(f"There are {len(listings)} different lists of tools. Keep one, or merge them.")
    return FoundTools(listings[0].tools, listings[0].places, server)


def _why_no_page(messages: list[JsonObject]) -> str:
    advice = "Save a reply to tools/list, or run `schema-auditor dump` on the server."
    for message in reversed(messages):
        if "error" in message:
            error = as_object(message["error"])
            code = f" (code {quote(error['code'])})" if isinstance(error.get("code"), int) else ""
            return f"This is a JSON-RPC error reply{code}, not a list of tools. {advice}"
    return f"No JSON-RPC message here has an array at result.tools. {advice}"


def _continues(page: JsonObject) -> bool:
    return page.get("nextCursor") is not None or bool(stray_cursor(page))


def _require_last(page: JsonObject) -> None:
    if _continues(page):
        key = stray_cursor(page) or "nextCursor"
        raise AuditError(
            f"The list ends with a {key}, so it is only part of the server's tools. Run "
            f"`schema-auditor dump` to save every page, or remove {key} to audit this part alone."
        )


def server_info(handshake: JsonObject) -> ServerInfo:
    stamp = as_object(handshake.get("_meta")).get("io.modelcontextprotocol/serverInfo")
    named = as_object(stamp or handshake.get("serverInfo"))
    texts = (
        named.get("name"),
        named.get("version"),
        *map(handshake.get, ("instructions", "protocolVersion")),
    )
    return ServerInfo(*(as_text(text) or None for text in texts))


def _identity(page: JsonObject) -> ServerInfo:
    """A dump or a report holds it under `server`."""
    saved = as_object(page.get("server"))
    known = vars(server_info(page))
    return ServerInfo(*(as_text(saved.get(key, value)) or None for key, value in known.items()))


def _add_tools(listing: FoundTools, entries: list[tuple[str, Json]], *, convert: bool) -> None:
    """Among MCP tools, one in a model API's form is malformed, so it stays as it is."""
    convert = (
        convert
        and not any("inputSchema" in as_object(tool) for _, tool in entries)
        and any(_api_form(tool) for _, tool in entries)
    )
    for pointer, tool in entries:
        if convert and (form := _api_form(tool)):
            holder, schema = form
            place = ToolPlace(join(pointer, holder) if holder else pointer, join("", schema))
            listing.add(_as_mcp(tool[holder] if holder else tool, schema), place)
        elif not (convert and _is_built_in(tool)):
            listing.add(tool, ToolPlace(pointer))


def _api_form(value: Json) -> tuple[str | None, str] | None:
    """For an OpenAI or Anthropic tool: the key that wraps it, if any, and the key of its schema."""
    tool = as_object(value)
    if not as_object(tool.get("function")).keys().isdisjoint(("name", "parameters")):
        return "function", "parameters"
    if "name" in tool and "input_schema" in tool:
        return None, "input_schema"
    schema = as_object(tool.get("parameters"))
    if "name" in tool and (tool.get("type") == "function" or "type" in schema or "properties" in schema):
        return None, "parameters"
    return None


def _is_built_in(value: Json) -> bool:
    """A provider's own tool, such as `{"type": "web_search"}`, which has no definition to audit."""
    return as_text(as_object(value).get("type")) not in ("", "function") and "description" not in value


def _as_mcp(tool: JsonObject, schema: str) -> JsonObject:
    converted = {
        "inputSchema" if key == schema else key: value
        for key, value in tool.items()
        if key not in _API_ONLY_KEYS and value is not None
    }
    if schema == "parameters":
        converted.setdefault("inputSchema", {"type": "object", "properties": {}})
    return converted


def _renamed(pointer: str, old: str, new: str) -> str:
    return new + pointer.removeprefix(old) if is_within(pointer, old) else pointer

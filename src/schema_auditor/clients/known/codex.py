"""Codex. It cuts a schema down to a few keywords and shrinks it to fit. Code mode shows it as TypeScript."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from schema_auditor.analysis.schema.index import COMBINATORS, DEFINITIONS, SchemaIndex, subschemas
from schema_auditor.analysis.schema.keywords import TYPE_NAMES
from schema_auditor.analysis.schema.metaschema import Invalidity
from schema_auditor.analysis.views import Tool
from schema_auditor.clients.config import Config, ConfigFile, Folder
from schema_auditor.clients.declare import Client, Deferral
from schema_auditor.clients.evidence import recorded
from schema_auditor.clients.facts import hurts, most_for
from schema_auditor.clients.known._typescript import as_typescript
from schema_auditor.clients.limit import CALL, CHANGE, DROP, LIST, NOTE, TRIM, Fault, Limit
from schema_auditor.clients.rewrite import Rewrite, begin
from schema_auditor.model.catalog import ServerInfo
from schema_auditor.model.json_value import Json, JsonObject, as_object, as_text, compact, join
from schema_auditor.model.preview import Loss
from schema_auditor.model.text import quote

_RUN = recorded("https://github.com/openai/codex")
_KEYWORDS = (
    "$ref type description enum items minItems properties required additionalProperties "
    "anyOf oneOf allOf $defs definitions"
)
_FIELDS = "tool name title description inputSchema outputSchema annotations icons icons/theme _meta"

LIMITS = (
    Limit(Fault.FIELD_MALFORMED, LIST, _RUN, refused=_FIELDS),
    Limit(Fault.FIELD_COERCIBLE, LIST, _RUN),
    Limit(Fault.PROPERTIES_BESIDE_COMBINATOR, CHANGE, _RUN, "in code mode, hides the parameters beside it"),
    Limit(Fault.NAME_LENGTH, TRIM, _RUN, "shortens it and adds a hash", most=128),
    Limit(Fault.NAME_CHARACTER, TRIM, _RUN, "replaces such characters with `_`", allowed="_"),
    Limit(Fault.NAME_DUPLICATE, DROP, _RUN),
    # `const` becomes an enum, and a model loses nothing with the others.
    Limit(Fault.KEYWORD, TRIM, _RUN, allowed=f"{_KEYWORDS} const title $schema $id $comment"),
    Limit(Fault.SCHEMA_BYTES, CHANGE, _RUN, "removes those parts without notice", most=5000),
    Limit(Fault.PROPERTY_BOOLEAN, CHANGE, _RUN, "shows it as a string"),
    Limit(Fault.SUBSCHEMA_BOOLEAN, CHANGE, _RUN, "shows it as a string"),
    Limit(Fault.ARRAY_WITHOUT_ITEMS, CHANGE, _RUN, "shows it as an array of strings"),
    Limit(Fault.NO_TYPE_HINT, CHANGE, _RUN, "empties its schema, description included"),
    Limit(Fault.ENUM_MISTYPED, CHANGE, _RUN, "shows it as a string"),
    Limit(Fault.UNPARSABLE, DROP, _RUN),
    Limit(Fault.RESULT_ONLY_TEXT, CHANGE, _RUN, "with JSON tools, shows only `structuredContent`"),
    Limit(Fault.HANDSHAKE_MALFORMED, LIST, _RUN, "cannot connect"),
    Limit(Fault.RESULT_MALFORMED, CALL, _RUN, "turns the result into an error", refused="no-content form"),
    Limit(Fault.NOTIFICATION_ANSWERED, LIST, _RUN, "cannot connect", refused="http"),
    Limit(Fault.MEDIA_TYPE, LIST, _RUN, "cannot connect", refused="other"),
    Limit(Fault.UNKNOWN_METHOD, NOTE, _RUN, "waits up to 10 s at each start", refused="silent stalls"),
    Limit(Fault.UNKNOWN_METHOD, NOTE, _RUN, "waits 30 s at each start", refused="hangs"),
    Limit(Fault.SSE_ONLY, LIST, _RUN, "cannot connect"),
    Limit(Fault.META_REFUSED, CALL, _RUN, "sends it with every call"),
    Limit(Fault.STARTUP_SECONDS, LIST, _RUN, most=30, unit="s", cap="warning"),
)

_FILES = (
    ConfigFile("project", "./.codex/config.toml", key="mcp_servers"),
    ConfigFile("user", "codex/config.toml", key="mcp_servers"),
)
_CONFIG = Config(
    _FILES,
    {"codex": Folder("CODEX_HOME", "~/.codex")},
    tool_lists=("enabled_tools", "disabled_tools"),
    unseen="plugins, apps, profiles and -c options",
)

_KEPT = frozenset(_KEYWORDS.split())
_TYPE_HINTS = {
    "object": {"properties", "required", "additionalProperties"},
    "array": {"items", "prefixItems"},
    "string": {"enum", "const", "format"},
    "number": {"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"},
}
_COMPOSED = frozenset({"$ref", *COMBINATORS})
_COMPLEX = _COMPOSED | {"items", "properties", "additionalProperties"}
_DEEP = 3
_NOTICE_LENGTH = 250
_HASH = "_" + "#" * 12  # Stands for twelve digits of a hash.
# More than filling in a type and its `items` or `properties` can add to one node.
_MOST_BYTES_ADDED = 48


class _Part(NamedTuple):
    pointer: str
    schema: JsonObject
    depth: int


def _respell(name: str) -> str:
    name, most = re.sub(r"[^A-Za-z0-9_]", "_", name), most_for(CLIENT.id, Fault.NAME_LENGTH)
    return name[: most - len(_HASH)] + _HASH if len(name) > most else name


def rewrite(tool: Tool, server: ServerInfo) -> Rewrite:
    result = begin(tool, CLIENT.id, server.name)
    if tool.input:
        result.schema = _normalise(tool.input, result.lost)
        shrunk = _shrink(result.schema)
        result.lost += (Loss(loss.pointer, f"Removed for size, with other {loss.what}.") for loss in shrunk)
    result.lost += (
        Loss(join(part.pointer, "properties"), "Code mode shows only the branches beside these.")
        for part in _parts(result.schema)
        if part.schema.get("properties") and any(map(part.schema.get, COMBINATORS))
    )
    output = as_typescript(as_object(tool.fields.get("outputSchema")))
    returned = "CallToolResult" if output == "unknown" else f"CallToolResult<{output}>"
    # A name that starts with `_` joins its server's without a separator.
    name = re.sub(r"(?<=[A-Za-z0-9])__(?=_)", "", result.name, count=1)
    signature = f"{name}(args: {as_typescript(result.schema)}): Promise<{returned}>;"
    texts = (text for text in (result.description, (server.instructions or "").strip()) if text)
    declaration = f"exec tool declaration:\n```ts\ndeclare const tools: {{ {signature} }};\n```"
    result.code_mode = "\n\n".join(texts) + "\n\n" + declaration
    return result


def _notice(names: list[str], prefix: str, instructions: str) -> str:
    first_line = instructions.strip().partition("\n")[0][:_NOTICE_LENGTH]
    return f"- {_respell(prefix).rstrip('_')}: {first_line}\n"


def cannot_parse(fault: Invalidity) -> bool:
    """It reads only its own keywords, in the parts that it keeps, and takes null for one that is unset."""
    node, value = fault.node, fault.value
    is_kept = node in node.index.reachable and all(
        around.keyword in _KEPT and not is_emptied(around.schema)
        for around in node.lineage()
        if around.parent
    )
    if not is_kept or fault.keyword not in _KEPT - {"type", *DEFINITIONS}:
        return False
    if fault.member is None and isinstance(value, list) and fault.keyword in ("required", *COMBINATORS):
        return not all(isinstance(name, str) for name in value)
    return value is not None or fault.member is not None


def lost_to_size(index: SchemaIndex) -> list[Loss]:
    """Each part that shrinking takes from a schema, with its kind in the plural."""
    at_most = _size(index.root.schema) + _MOST_BYTES_ADDED * len(index.nodes)
    return _shrink(_normalise(index, [])) if hurts(CLIENT.id, Fault.SCHEMA_BYTES, at_most) else []


def assumed_type(schema: JsonObject) -> str | None:
    """The type that the client gives to a schema that declares none."""
    return next((name for name, hints in _TYPE_HINTS.items() if not hints.isdisjoint(schema)), None)


def is_emptied(schema: JsonObject) -> bool:
    return not _known_types(schema) and _COMPOSED.isdisjoint(schema) and assumed_type(schema) is None


def _known_types(schema: JsonObject) -> list[str]:
    declared = schema.get("type")
    return [name for name in (declared if isinstance(declared, list) else [declared]) if name in TYPE_NAMES]


def _normalise(index: SchemaIndex, lost: list[Loss]) -> JsonObject:
    """A new schema that shares no subschema with the original, so that it can be shrunk in place."""
    unused = _unused_definitions(index)

    def convert(value: Json, pointer: str) -> Json:
        if isinstance(value, bool):
            lost.append(Loss(pointer, "A boolean schema became a string."))
            return {"type": "string"}
        if not isinstance(value, dict):
            return value
        schema = _own_keywords(value, pointer, lost)
        for keyword, key, child in list(subschemas(schema)):
            place = join(pointer, keyword, key)
            if place in unused:
                del schema[keyword][key]
            elif key is not None:
                schema[keyword][key] = convert(child, place)
            elif keyword == "items" or isinstance(child, dict):
                schema[keyword] = convert(child, place)
        return {key: kept for key, kept in schema.items() if kept or key not in DEFINITIONS}

    root = index.root.schema | {"properties": index.root.schema.get("properties") or {}}
    normalised: JsonObject = convert(root, index.root.pointer)
    return normalised


def _unused_definitions(index: SchemaIndex) -> set[str]:
    """It prunes only those at the root, and follows only references that are pointers."""
    unused = {node for node in index.root.children if node.keyword in DEFINITIONS}
    waiting = [node for node in index.root.children if node not in unused] + [index.root]
    while waiting:
        node = waiting.pop()
        waiting += node.children if node.parent else []
        if node.target and as_text(node.schema.get("$ref")).startswith("#/"):
            found = unused.intersection(node.target.lineage())
            unused -= found
            waiting += found
    return {node.pointer for node in unused}


def _own_keywords(original: JsonObject, pointer: str, lost: list[Loss]) -> JsonObject:
    if is_emptied(original):
        lost += [Loss(pointer, "It has no type, so it was emptied.")] if original else []
        return {}
    lost += (
        Loss(join(pointer, keyword), f"{quote(keyword)} is never shown.")
        for keyword in original
        if hurts(CLIENT.id, Fault.KEYWORD, keyword)
    )
    kept = (
        (key, value)
        for key, value in original.items()
        if key in _KEPT and key != "type" and value is not None
    )
    schema = {key: value.copy() if isinstance(value, dict | list) else value for key, value in kept}
    if "const" in original:
        schema["enum"] = [original["const"]]
    types = _known_types(original)
    if not types and _COMPOSED.isdisjoint(original):
        types = [as_text(assumed_type(original))]
        lost.append(Loss(join(pointer, "type"), f"It was given the type {types[0]}."))
    if "object" in types and "properties" not in original:
        schema["properties"] = {}
    if "array" in types and "items" not in original:
        schema["items"] = {"type": "string"}
        lost.append(Loss(join(pointer, "items"), "It became an array of strings."))
    return ({"type": types[0] if len(types) == 1 else types} if types else {}) | schema


def _shrink(root: JsonObject) -> list[Loss]:
    lost: list[Loss] = []
    for step in (_strip_descriptions, _drop_definitions, _empty_deep_parts, _empty_unions):
        if not hurts(CLIENT.id, Fault.SCHEMA_BYTES, _size(root)):
            break
        lost += step(root)
    return lost


def _strip_descriptions(root: JsonObject) -> list[Loss]:
    described = [part for part in _parts(root) if part.schema.pop("description", None)]
    return [Loss(join(part.pointer, "description"), "descriptions") for part in described]


def _drop_definitions(root: JsonObject) -> list[Loss]:
    for table in DEFINITIONS:
        root.pop(table, None)
    tables = tuple(f"#/{table}/" for table in DEFINITIONS)
    return _empty(root, "definitions", lambda part: as_text(part.schema.get("$ref")).startswith(tables))


def _empty_deep_parts(root: JsonObject) -> list[Loss]:
    return _empty(
        root,
        "deeply nested schemas",
        lambda part: part.depth >= _DEEP and not _COMPLEX.isdisjoint(part.schema),
    )


def _empty_unions(root: JsonObject) -> list[Loss]:
    return _empty(root, "unions", lambda part: any(keyword in part.schema for keyword in COMBINATORS))


def _empty(root: JsonObject, what: str, matches: Callable[[_Part], bool]) -> list[Loss]:
    lost = []
    for part in _parts(root):
        if matches(part):
            part.schema.clear()
            lost.append(Loss(part.pointer, what))
    return lost


def _parts(schema: JsonObject, pointer: str = "/inputSchema", depth: int = 0) -> Iterator[_Part]:
    """Outermost first, and nothing inside a part that the caller empties."""
    yield _Part(pointer, schema, depth)
    for keyword, key, child in subschemas(schema):
        if isinstance(child, dict):
            yield from _parts(child, join(pointer, keyword, key), depth + 1)


def _size(schema: JsonObject) -> int:
    return len(compact(schema).encode())


CLIENT = Client(
    "codex",
    LIMITS,
    rank=10,
    prefix="mcp__{server}__",
    respell=_respell,
    model="gpt-5",
    deferral=Deferral(_notice),
    repeats_instructions=True,
    hides_app_tools=True,
    config=_CONFIG,
    preview=rewrite,
)

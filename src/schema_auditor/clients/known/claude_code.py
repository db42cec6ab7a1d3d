"""Claude Code. It checks each tool by itself, so a fault never costs the others."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from pathlib import Path

from schema_auditor.analysis.schema.index import COMBINATORS
from schema_auditor.analysis.schema.metaschema import Invalidity
from schema_auditor.analysis.views import Tool
from schema_auditor.clients.config import (
    SHELL,
    USER_CONFIG,
    Config,
    ConfigFile,
    Documents,
    Folder,
    Scope,
    Syntax,
    Table,
)
from schema_auditor.clients.declare import Client, Deferral
from schema_auditor.clients.evidence import INFERRED, MANY, ONE, recorded, reported
from schema_auditor.clients.facts import most_for
from schema_auditor.clients.known.anthropic import BIG_NUMBER, CODE_DOCS
from schema_auditor.clients.known.sdk_typescript import of_live_servers
from schema_auditor.clients.limit import CALL, CHANGE, DROP, LIST, NOTE, TRIM, Fault, Limit
from schema_auditor.clients.names import underscored
from schema_auditor.clients.rewrite import Rewrite, begin, mapped, rounded
from schema_auditor.model.catalog import ServerInfo
from schema_auditor.model.json_value import Json, JsonObject, as_list, as_object, as_text, join, lookup

_AS_STRINGS = "sends numbers and objects as strings"
_NO_PARAMETERS = "strips all of the tool's parameters once the API has refused them"
_SPILLS = "saves the result to a file and gives the model only its path"
_KEEPS_ENDS = "keeps only the first and last 5,000 characters"
RAISE_CAP_KEY = "anthropic/maxResultSizeChars"
_CUTS_ALWAYS = "cuts it, even when tool search loads the tool"
_RUN = recorded("https://github.com/anthropics/claude-code")
_DEFAULTS = reported(ONE, "2026-09", "anthropics/claude-code#95212")
_JSON_TEXT = reported(MANY, "2026-09", "anthropics/claude-code#93179")
_FROM_THE_SDK = CODE_DOCS._replace(confidence=INFERRED)
_UNCHECKED = "outputSchema/properties outputSchema/required nextCursor"

LIMITS = (
    Limit(Fault.FIELD_MALFORMED, DROP, _RUN, allowed=_UNCHECKED),
    Limit(Fault.FIELD_COERCIBLE, DROP, _RUN),
    Limit(Fault.UI_META_MALFORMED, DROP, _RUN, refused="form"),
    Limit(Fault.INPUT_ROOT, DROP, _RUN),
    Limit(Fault.NAME_DUPLICATE, DROP, _RUN),
    Limit(Fault.NAME_COLLISION, DROP, _RUN),
    Limit(Fault.NAME_LENGTH, DROP, _RUN, most=128),
    Limit(Fault.NAME_CHARACTER, TRIM, _RUN, "replaces such characters with `_`", allowed="_ -"),
    Limit(Fault.VALUE_NOT_NORMAL, CHANGE, _RUN, "shows that form, and passes it on to the server"),
    Limit(Fault.DESCRIPTION_LENGTH, CHANGE, _RUN, "cuts it when it loads the tool upfront", most=4096),
    Limit(Fault.DESCRIPTION_LENGTH, CHANGE, CODE_DOCS, _CUTS_ALWAYS, most=16_384),
    Limit(Fault.INSTRUCTIONS_LENGTH, CHANGE, CODE_DOCS, "cuts them", most=4096),
    Limit(Fault.ROOT_KEYWORD, CHANGE, _RUN, "merges the branches", refused="anyOf oneOf allOf"),
    Limit(Fault.PARAM_LENGTH, DROP, _RUN, most=64),
    Limit(Fault.PARAM_CHARACTER, DROP, _RUN, allowed="_ - ."),
    Limit(Fault.PARAM_EMPTY, DROP, _RUN),
    Limit(Fault.INVALID_2020_AS_DECLARED, DROP, _RUN),
    Limit(Fault.INVALID_2020, CHANGE, CODE_DOCS, _NO_PARAMETERS),
    Limit(Fault.NUMBER_PAST_INT64, CHANGE, BIG_NUMBER, "may strip all of the tool's parameters"),
    Limit(Fault.PARAM_UNTYPED, CHANGE, reported(MANY, "", "anthropics/claude-code#82652"), _AS_STRINGS),
    Limit(Fault.INPUT_REF_UNRESOLVED, CHANGE, reported(ONE, "", "superdoc/docx-editor#3588"), _AS_STRINGS),
    Limit(Fault.OPTIONAL_WITH_DEFAULT, CALL, _DEFAULTS, "may refuse calls that omit it", cap="info"),
    Limit(Fault.RESULT_TOKENS, NOTE, CODE_DOCS, "warns the user", most=10_000, unit="tokens"),
    Limit(Fault.RESULT_TOKENS, CHANGE, CODE_DOCS, _SPILLS, most=25_000, unit="tokens"),
    Limit(Fault.RESULT_CHARACTERS, CHANGE, CODE_DOCS, _SPILLS, most=50_000, unit="characters"),
    Limit(Fault.ERROR_LENGTH, CHANGE, CODE_DOCS, _KEEPS_ENDS, most=11_000),
    Limit(Fault.HEADER_INVALID, DROP, _FROM_THE_SDK, "drops the tool, except over stdio"),
    Limit(Fault.CACHE_FIELD_MALFORMED, LIST, _FROM_THE_SDK),
    Limit(Fault.RESULT_ONLY_TEXT, CHANGE, _RUN, "shows the model only `structuredContent`"),
    Limit(Fault.ARGUMENT_AS_TEXT, CHANGE, _JSON_TEXT, "is reported to send it so at times"),
    *of_live_servers(_RUN),
    Limit(Fault.MEDIA_TYPE, LIST, _RUN, "cannot connect"),
    Limit(Fault.NO_TOOLS_CAPABILITY, LIST, _RUN, "lists no tools"),
    Limit(Fault.UNKNOWN_METHOD, NOTE, _RUN, "waits up to 3 s at each start", refused="silent stalls"),
    Limit(Fault.UNKNOWN_METHOD, LIST, _RUN, "cannot connect", refused="hangs"),
    Limit(Fault.RESULT_ROUNDED, CHANGE, _RUN, "shows the model a rounded id"),
    Limit(Fault.META_REFUSED, CALL, _RUN, "sends it with every call"),
    Limit(Fault.STARTUP_SECONDS, LIST, CODE_DOCS, most=30, unit="s", cap="warning"),
)

_STATE = "claude-state/.claude.json"
_SETTINGS = ("claude/settings.json", "./.claude/settings.json", "./.claude/settings.local.json")
_FILES = (
    ConfigFile("system", "claude-system/managed-mcp.json", SHELL),
    ConfigFile("local", _STATE, SHELL),
    ConfigFile("project", "../.mcp.json", SHELL),
    ConfigFile("user", _STATE, SHELL),
)
_FOLDERS = {
    "claude-state": Folder("CLAUDE_CONFIG_DIR", "~"),
    "claude": Folder("CLAUDE_CONFIG_DIR", "~/.claude"),
    "claude-system": Folder(
        darwin="/Library/Application Support/ClaudeCode",
        win32="/Program Files/ClaudeCode",
        linux="/etc/claude-code",
    ),
}
_PLUGIN_SYNTAX = Syntax(f"{SHELL.anywhere}|{USER_CONFIG.anywhere}")
_REMOVED = ("Cf", "Co", "Cn")
_KEY = re.compile(r"[A-Za-z0-9_.-]{1,64}")
_KEPT_AT_ROOT = ("$defs", "definitions", "$schema", "additionalProperties", "description", "title")
_SETS = {"CLAUDECODE": "1", "CLAUDE_PROJECT_DIR": "{project}"}


def refuses(fault: Invalidity) -> bool:
    """It checks a schema that declares 2020-12 or nothing, after it has rewritten the root."""
    node, root = fault.node, fault.node.index.root
    label = root.schema.get("$schema")
    if node is root:
        is_gone = fault.keyword in COMBINATORS or root.schema[fault.keyword] is None
    else:
        is_gone = node.parent is root and node.keyword in COMBINATORS and fault.keyword != "properties"
    return not is_gone and (label is None or "2020-12" in as_text(label))


def normalised(text: str) -> str:
    """NFKC, less invisible, private and unassigned characters."""
    if text.isascii():
        return text
    kept = (
        char for char in unicodedata.normalize("NFKC", text) if unicodedata.category(char) not in _REMOVED
    )
    return "".join(kept)


def _respell(name: str) -> str:
    return underscored(normalised(name), "-")


def rewrite(tool: Tool, server: ServerInfo) -> Rewrite:
    result = begin(tool, CLIENT.id, server.name)

    def normalise(value: Json, pointer: str) -> Json:
        if isinstance(value, str) and (shown := normalised(value)) != value:
            result.lose(pointer, "Some characters were normalised or removed.")
            return shown
        return (
            {normalised(key): inner for key, inner in value.items()}
            if isinstance(value, dict)
            else rounded(value)
        )

    result.description = normalise(result.description, "/description")
    root = {keyword: value for keyword, value in result.schema.items() if value is not None}
    result.schema = mapped(root, "/inputSchema", normalise)
    if not root.keys().isdisjoint(COMBINATORS):
        _flatten(result)
    most, units = most_for(CLIENT.id, Fault.DESCRIPTION_LENGTH), result.description.encode("utf-16-le")
    if (cut := len(units) // 2 - most) > 0:
        result.description = units[: 2 * most].decode("utf-16-le", "ignore") + "… [truncated]"
        result.lose("/description", f"Its last {cut:,} characters are cut when the tool is loaded upfront.")
    return result


def _flatten(result: Rewrite) -> None:
    """The root as one object, and a sentence for its union."""
    root = result.schema
    branches = {
        keyword: [_followed(root, branch) for branch in as_list(root.get(keyword))] for keyword in COMBINATORS
    }
    own = as_object(root.get("properties"))
    forms: dict[str, list[Json]] = {}
    for keyword in ("anyOf", "oneOf", "allOf"):
        for name, form in (item for part in branches[keyword] for item in _properties(part).items()):
            known = forms.setdefault(name, [])
            if form not in known and not (known and keyword == "allOf"):
                known.append(form)
    added = {name: known[0] if len(known) == 1 else {"anyOf": known} for name, known in forms.items()}
    required = [name for part in (root, *branches["allOf"]) for name in _required(part)]
    for union in filter(None, (branches["anyOf"], branches["oneOf"])):
        required += (name for name in _required(union[0]) if all(name in _required(part) for part in union))
    result.schema = {
        "type": "object",
        "properties": own
        | {name: form for name, form in added.items() if name not in own and _KEY.fullmatch(name)},
        "required": list(dict.fromkeys(required)),
        "additionalProperties": True,
        **{keyword: root[keyword] for keyword in _KEPT_AT_ROOT if keyword in root},
    }
    kind = next(keyword for keyword in ("oneOf", "anyOf", "allOf") if keyword in root)
    result.description = (
        f"Input constraint: {_constraint(kind, branches[kind])}.\n\n{result.description}".strip()
    )
    for keyword in root:
        if keyword not in result.schema:
            what = (
                "Its branches were merged into one object." if keyword in COMBINATORS else "It was left out."
            )
            result.lose(join("/inputSchema", keyword), what)


def _constraint(kind: str, branches: list[JsonObject]) -> str:
    origin = f"(flattened from a JSON Schema {kind})"
    if kind == "allOf":
        return f"all listed parameters apply together {origin}"
    groups = dict.fromkeys(", ".join(_required(branch) or _properties(branch)) for branch in branches)
    listed = " or ".join(f"({group})" for group in groups if group)
    opening = f"Provide parameters for {'exactly' if kind == 'oneOf' else 'at least'} one of"
    return f"{opening}: {listed}" if listed else f"{opening} the documented parameter groups {origin}"


def _followed(root: JsonObject, branch: Json) -> JsonObject:
    reference = as_text(as_object(branch).get("$ref"))
    return as_object(lookup(root, reference[1:]) if reference.startswith("#/") else branch)


def _properties(schema: JsonObject) -> JsonObject:
    return as_object(schema.get("properties"))


def _required(schema: JsonObject) -> list[str]:
    return list(map(as_text, as_list(schema.get("required"))))


def _switch(reader: Documents, scope: Scope) -> Callable[[str], bool]:
    holders = [reader.project_entry(state)[0] for state in reader.documents(_STATE)]
    off: list[Json] = []
    for holder in holders + reader.documents(*_SETTINGS):
        off += as_list(holder.get("disabledMcpServers"))
        off += (as_object(denied).get("serverName") for denied in as_list(holder.get("deniedMcpServers")))
        if scope == "project":
            off += as_list(holder.get("disabledMcpjsonServers"))
    names = set(map(as_text, off))
    return lambda name: name not in names


def _plugins(reader: Documents) -> Iterator[Table]:
    """A plugin that a project's settings turn on is the project's, and needs consent."""
    switches: dict[str, tuple[Scope, Json]] = {}
    own = [path for path, _ in reader.paths(_SETTINGS[0])]
    for path, _ in (found for template in _SETTINGS for found in reversed(reader.paths(template))):
        for plugin, is_on in as_object(reader.document(path).get("enabledPlugins")).items():
            if switches.get(plugin) != ("user", is_on):
                switches[plugin] = "user" if path in own else "project", is_on
    for state in reader.documents("claude/plugins/installed_plugins.json"):
        for plugin, installs in as_object(state.get("plugins")).items():
            roots = [Path(as_text(as_object(install).get("installPath"))) for install in as_list(installs)]
            if plugin in switches and roots and roots[0].is_absolute():
                scope, is_on = switches[plugin]
                for table in _plugin_tables(reader, plugin, roots[0]):
                    yield table._replace(scope=scope, enabled=is_on is True)


def _plugin_tables(reader: Documents, plugin: str, root: Path) -> Iterator[Table]:
    manifest = root / ".claude-plugin/plugin.json"
    declared = reader.document(manifest).get("mcpServers")
    data = reader.locate("claude/plugins/data/" + re.sub(r"[^\w-]", "-", plugin))
    folders = {"CLAUDE_PLUGIN_ROOT": str(root), "CLAUDE_PLUGIN_DATA": str(data)}
    for source in (*(as_list(declared) or [declared]), ".mcp.json"):
        path = root / source if isinstance(source, str) else manifest
        holder = reader.document(path) if isinstance(source, str) else as_object(source)
        entries = {
            f"plugin:{plugin.partition('@')[0]}:{name}": entry
            | {"env": folders | as_object(entry.get("env"))}
            for name, entry in as_object(holder.get("mcpServers", holder)).items()
            if isinstance(entry, dict)
        }
        values = folders | {"CLAUDE_PROJECT_DIR": str(reader.cwd)}
        yield Table("user", path, entries, _PLUGIN_SYNTAX, reader.cwd, values)


_CONFIG = Config(
    _FILES,
    _FOLDERS,
    _switch,
    _plugins,
    unseen="claude.ai connectors, --mcp-config, plugins' .mcpb bundles, and tools denied by permission rules",
    inherits=True,
    sets=_SETS,
    settings=_SETTINGS,
)
CLIENT = Client(
    "claude-code",
    LIMITS,
    rank=1,
    is_default=True,
    prefix="mcp__{server}__",
    respell=_respell,
    model="claude-opus-5",
    deferral=Deferral(
        lambda names, prefix, instructions: "".join(f"{name}\n" for name in names),
        lambda tool: as_object(tool.fields.get("_meta")).get("anthropic/alwaysLoad") is not True,
    ),
    hides_app_tools=True,
    raised_cap=(RAISE_CAP_KEY, 500_000),
    config=_CONFIG,
    preview=rewrite,
)

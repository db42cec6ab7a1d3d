"""Gemini CLI. It is built on the TypeScript SDK 1, and sends `parametersJsonSchema`."""

from collections.abc import Callable

from schema_auditor.analysis.views import Tool
from schema_auditor.clients.config import NAME, SHELL, Config, ConfigFile, Documents, Folder, Scope, Syntax
from schema_auditor.clients.declare import Client
from schema_auditor.clients.evidence import DOCS, ONE, Evidence, recorded, reported
from schema_auditor.clients.facts import most_for
from schema_auditor.clients.known import sdk_typescript
from schema_auditor.clients.known.gemini import BESIDE_REF, BESIDE_REF_ALLOWED, CYCLE
from schema_auditor.clients.limit import CALL, CHANGE, DROP, LIST, NOTE, REQUEST, TRIM, Fault, Limit
from schema_auditor.clients.names import underscored
from schema_auditor.clients.rewrite import Rewrite, begin, mapped, rounded
from schema_auditor.model.catalog import ServerInfo
from schema_auditor.model.json_value import Json, as_list, as_object, as_text

_RUN = recorded("https://github.com/google-gemini/gemini-cli")
_POLICY = Evidence(DOCS, "2026-08", "https://github.com/google-gemini/gemini-cli/tree/5411f113ca/docs")
_FLAG = "wait_for_previous"  # It adds this boolean parameter to every tool.
_FLAG_TEXT = (
    "Set to true to wait for all previously requested tools in this turn to complete before starting. "
    "Set to false (or omit) to run in parallel. "
    "Use true when this tool depends on the output of previous tools."
)
_DENIED = "write_file replace run_shell_command web_fetch activate_skill ask_user exit_plan_mode"
_HEADLESS = "hides it whenever it denies its own tool of that name, as in headless runs"
_API_REFUSES = "sends it, and the API is reported to refuse the request (unconfirmed)"
_UNDEFINED = reported(ONE, "2025-11", "google-gemini/gemini-cli#13326")

LIMITS = (
    *(Limit(fault, LIST, _RUN) for fault in sdk_typescript.REFUSED_LISTS),
    Limit(Fault.NAME_LENGTH, CHANGE, _RUN, "cuts out its middle", most=63),
    Limit(Fault.NAME_CHARACTER, TRIM, _RUN, "replaces such characters with `_`", allowed="_ - . :"),
    Limit(Fault.NAME_EMPTY, DROP, _RUN),
    Limit(Fault.NAME_RESERVED, DROP, _RUN, _HEADLESS, refused=_DENIED, cap="warning"),
    Limit(Fault.NAME_DUPLICATE, DROP, _RUN),
    Limit(Fault.NAME_COLLISION, DROP, _RUN),
    Limit(Fault.PARAM_NAME, CHANGE, _RUN, "replaces it with a flag of its own", refused=_FLAG),
    Limit(Fault.RESULT_OFF_SCHEMA, CALL, _RUN, "turns the result into an error"),
    # These arrive, so they only warn here. The API's refusal is the verdict of `gemini`.
    Limit(Fault.RECURSION, CHANGE, CYCLE, _API_REFUSES),
    Limit(Fault.INPUT_REF_UNRESOLVED, CHANGE, _UNDEFINED, _API_REFUSES),
    # The report does not say which of Gemini's two schema fields was used.
    Limit(Fault.REF_SIBLING, REQUEST, BESIDE_REF, allowed=BESIDE_REF_ALLOWED, cap="info"),
    Limit(Fault.SERVER_NAME_UNDERSCORE, NOTE, _POLICY, "matches policy rules wrongly"),
    Limit(Fault.RESULT_ONLY_STRUCTURED, CHANGE, _RUN, "shows the model only `content`"),
    Limit(Fault.ARGUMENT_ADDED, CHANGE, _RUN, "offers it to its model, and passes it on", refused=_FLAG),
    *sdk_typescript.of_live_servers(_RUN),
    Limit(Fault.RESULT_MALFORMED, CHANGE, _RUN, "gives the model an empty result", refused="no-content"),
    Limit(Fault.RESULT_MALFORMED, CHANGE, _RUN, "passes the wrong type to the API", refused="media-type"),
    Limit(Fault.RESULT_NOT_OBJECT, CALL, _RUN, "turns the result into an error"),
    Limit(Fault.NOTIFICATION_ANSWERED, LIST, _RUN, refused="stdio"),
    Limit(Fault.MEDIA_TYPE, LIST, _RUN, "cannot connect"),
    Limit(Fault.NO_TOOLS_CAPABILITY, LIST, _RUN, "lists no tools"),
    # It keeps the tools if they are listed before that status arrives.
    Limit(Fault.GET_STATUS, LIST, _RUN, refused="400 500", cap="warning"),
    Limit(Fault.LIST_CHANGED_LOOP, NOTE, _RUN, "lists them again with no pause"),
    Limit(Fault.META_REFUSED, CALL, _RUN, "sends it with every call"),
    Limit(Fault.LIST_PAGED, DROP, _RUN, "reads only the first page"),
)

_SYNTAX = Syntax(
    rf"{SHELL.anywhere}|\$(?P<bare>{NAME})", rf"%(?P<percent>{NAME})%", empties_unset_in_env=True
)
_FILES = (
    ConfigFile("system", "gemini-system/settings.json", _SYNTAX),
    ConfigFile("project", "./.gemini/settings.json", _SYNTAX),
    ConfigFile("user", "~/.gemini/settings.json", _SYNTAX),
)
_SYSTEM = Folder(
    darwin="/Library/Application Support/GeminiCli", win32="/ProgramData/gemini-cli", linux="/etc/gemini-cli"
)
_KEPT_AT_EACH_END = 30


def _respell(name: str) -> str:
    name = underscored(name, ".:-")
    is_long = len(name) > most_for(CLIENT.id, Fault.NAME_LENGTH)
    return f"{name[:_KEPT_AT_EACH_END]}...{name[-_KEPT_AT_EACH_END:]}" if is_long else name


def rewrite(tool: Tool, server: ServerInfo) -> Rewrite:
    result = begin(tool, CLIENT.id, server.name)
    schema = mapped(result.schema, "", _with_nullable)
    properties = as_object(schema.get("properties"))
    if _FLAG in properties:
        result.lose(f"/inputSchema/properties/{_FLAG}", "The client's own flag took its place.")
    flag = {"type": "boolean", "description": _FLAG_TEXT}
    result.schema = schema | {"properties": properties | {_FLAG: flag}}
    return result


def _with_nullable(value: Json, pointer: str) -> Json:
    match as_object(value).get("type"):
        case ["null", str(other)] | [str(other), "null"]:
            return value | {"type": other, "nullable": True}
    return rounded(value)


def _switch(reader: Documents, scope: Scope) -> Callable[[str], bool]:
    sections = [as_object(found.get("mcp")) for found in reader.documents(*(file.path for file in _FILES))]
    listed = [name for section in sections for name in as_list(section.get("excluded"))]
    for states in reader.documents("~/.gemini/mcp-server-enablement.json"):
        listed += (name for name, state in states.items() if as_object(state).get("enabled") is False)
    off, allowed = _lowered(listed), [_lowered(names) for part in sections if (names := part.get("allowed"))]
    return lambda name: name.lower() not in off and all(name.lower() in names for names in allowed)


def _lowered(names: Json) -> set[str]:
    return {as_text(name).lower() for name in as_list(names)}


_CONFIG = Config(
    _FILES,
    {"gemini-system": _SYSTEM},
    _switch,
    tool_lists=("includeTools", "excludeTools"),
    unseen="extensions, and tools denied by policy",
    inherits=True,
    withholds="(?i)TOKEN|SECRET|PASSWORD|PASSWD|KEY|AUTH|CREDENTIAL|CREDS|PRIVATE|CERT"
    "|^(CLIENT_ID|DB_URI|DATABASE_URL|CONNECTION_STRING|SLACK_WEBHOOK_URL)$",
    sets={"GEMINI_CLI": "1"},
    dotenv=(".gemini/.env", ".env"),
)
CLIENT = Client(
    "gemini-cli",
    LIMITS,
    rank=12,
    prefix="mcp_{server}_",
    respell=_respell,
    model="gemini-3",
    config=_CONFIG,
    preview=rewrite,
)

"""OpenCode. It is built on the TypeScript SDK 1, and cuts schemas down for OpenAI and Gemini."""

from schema_auditor.clients.config import Config, ConfigFile, Syntax
from schema_auditor.clients.declare import Client
from schema_auditor.clients.evidence import recorded
from schema_auditor.clients.known.sdk_typescript import of_live_servers
from schema_auditor.clients.limit import CALL, CHANGE, DROP, LIST, NOTE, REQUEST, TRIM, Fault, Limit
from schema_auditor.clients.names import underscored

_RUN = recorded("https://github.com/anomalyco/opencode")
# Where the SDK refuses an output schema's form, it lists the tools again without output schemas.
_FORGIVEN = "outputSchema outputSchema/properties outputSchema/required"
_HIDDEN = (
    "default examples minimum maximum exclusiveMinimum exclusiveMaximum multipleOf maxLength pattern "
    "minItems maxItems minProperties maxProperties patternProperties prefixItems not if"
)

LIMITS = (
    Limit(Fault.FIELD_MALFORMED, LIST, _RUN, allowed=_FORGIVEN),
    Limit(Fault.FIELD_NULL, LIST, _RUN, allowed=_FORGIVEN),
    Limit(Fault.FIELD_COERCIBLE, LIST, _RUN),
    Limit(Fault.INPUT_ROOT, LIST, _RUN),
    Limit(Fault.PROPERTY_BOOLEAN, LIST, _RUN),
    Limit(Fault.PROPERTY_MALFORMED, LIST, _RUN, refused="inputSchema"),
    Limit(Fault.PROPERTY_COERCIBLE, LIST, _RUN, refused="inputSchema"),
    Limit(Fault.OUTPUT_UNCOMPILABLE, LIST, _RUN),
    Limit(Fault.KEYWORD_MALFORMED, REQUEST, _RUN, "fails every request to Gemini", refused="anyOf"),
    Limit(Fault.NAME_DUPLICATE, DROP, _RUN),
    Limit(Fault.NAME_COLLISION, DROP, _RUN),
    Limit(Fault.NAME_CHARACTER, TRIM, _RUN, "replaces such characters with `_`", allowed="_ -"),
    Limit(Fault.KEYWORD, CHANGE, _RUN, "deletes it for Gemini, and does not inline it", refused="$ref"),
    Limit(Fault.KEYWORD, NOTE, _RUN, "hides it from OpenAI's and Gemini's models", refused=_HIDDEN),
    Limit(Fault.RESULT_OFF_SCHEMA, CALL, _RUN, "turns the result into an error"),
    Limit(Fault.RESULT_ONLY_STRUCTURED, CHANGE, _RUN, "shows the model only `content`, if it has any"),
    *of_live_servers(_RUN),
    Limit(Fault.RESULT_MALFORMED, CHANGE, _RUN, "gives the model an empty result", refused="no-content"),
    Limit(Fault.RESULT_MALFORMED, CHANGE, _RUN, "passes the wrong type to the API", refused="media-type"),
    Limit(Fault.MEDIA_TYPE, LIST, _RUN, "cannot connect", refused="other"),
    Limit(Fault.NO_TOOLS_CAPABILITY, LIST, _RUN, "lists no tools"),
    Limit(Fault.LIST_CHANGED_LOOP, NOTE, _RUN, "lists them again with no pause"),
    Limit(Fault.META_REFUSED, CALL, _RUN, "sends it with every call"),
    Limit(Fault.STARTUP_SECONDS, LIST, _RUN, most=30, unit="s", cap="warning"),
)

_SYNTAX = Syntax(r"\{(?:env:(?P<env>[^{}]++)|file:(?P<file>[^{}]++))\}")
_FILES = (
    *(ConfigFile("project", f"./opencode.{ending}", _SYNTAX, "mcp") for ending in ("jsonc", "json")),
    *(ConfigFile("user", f"xdg/opencode/opencode.{ending}", _SYNTAX, "mcp") for ending in ("jsonc", "json")),
)
_UNSEEN = "OPENCODE_CONFIG, .opencode folders, and tools turned off under `tools` or `permission`"

CLIENT = Client(
    "opencode",
    LIMITS,
    rank=16,
    prefix="{server}_",
    respell=lambda name: underscored(name, "-"),
    config=Config(_FILES, unseen=_UNSEEN, inherits=True),
)

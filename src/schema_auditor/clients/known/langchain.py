"""LangChain's MCP adapters, on the Python SDK 1, for Anthropic, OpenAI and Gemini."""

from schema_auditor.analysis.schema.index import Node, per_node
from schema_auditor.clients.declare import Client
from schema_auditor.clients.evidence import recorded
from schema_auditor.clients.limit import CALL, CHANGE, DROP, LIST, NOTE, REQUEST, Fault, Limit

_RUN = recorded("https://github.com/langchain-ai/langchain-mcp-adapters")
_RAISES = "raises an exception before any request"
_ON_GEMINI = f"{_RAISES} to Gemini"
_CHECKED = "tool name title description annotations icons _meta execution inputSchema outputSchema"
_HIDDEN = (
    "const default examples format minimum maximum exclusiveMinimum exclusiveMaximum multipleOf maxLength "
    "pattern minItems maxItems patternProperties prefixItems not if"
)
_OWN_NAMES = "config run_manager runtime self"

LIMITS = (
    Limit(Fault.FIELD_MALFORMED, LIST, _RUN, refused=_CHECKED),
    Limit(Fault.FIELD_MALFORMED, REQUEST, _RUN, _ON_GEMINI, refused="inputSchema/required"),
    Limit(Fault.INPUT_ROOT, REQUEST, _RUN, _ON_GEMINI, refused="not-text"),
    Limit(Fault.INPUT_REF_UNRESOLVED, REQUEST, _RUN, _RAISES),
    Limit(Fault.REF_NOT_POINTER, REQUEST, _RUN, _RAISES),
    Limit(Fault.KEYWORD_MALFORMED, REQUEST, _RUN, _RAISES, refused="$ref"),
    Limit(Fault.KEYWORD_MALFORMED, REQUEST, _RUN, _ON_GEMINI, refused="type enum anyOf"),
    Limit(Fault.ENUM_NOT_STRINGS, REQUEST, _RUN, _ON_GEMINI, refused="converted"),
    Limit(Fault.SUBSCHEMA_BOOLEAN, REQUEST, _RUN, _ON_GEMINI, refused="converted"),
    Limit(Fault.TYPE_LIST, CHANGE, _RUN, "shows it to Gemini as a string"),
    Limit(Fault.TYPE_LIST, REQUEST, _RUN, _ON_GEMINI, refused="converted"),
    Limit(Fault.ROOT_KEYWORD, DROP, _RUN, "drops the tool for Anthropic", refused="anyOf oneOf"),
    Limit(Fault.PARAM_NAME, CALL, _RUN, "takes it for its own, and never passes it on", refused=_OWN_NAMES),
    Limit(
        Fault.KEYWORD, CHANGE, _RUN, "deletes it for Gemini, with all that it holds", refused="oneOf allOf"
    ),
    Limit(Fault.KEYWORD, NOTE, _RUN, "hides it from Gemini's models", refused=_HIDDEN),
    Limit(Fault.OUTPUT_INVALID, CALL, _RUN),
    Limit(Fault.RESULT_OFF_SCHEMA, CALL, _RUN, "turns the result into an error"),
)


def mark(node: Node, is_unreadable: bool) -> str:
    """The value to look a fault up by: "converted" if the conversion for Gemini reaches it and fails."""
    return "converted" if is_unreadable and node in _converted(node.index.root) else "other"


def is_read_strictly(node: Node) -> bool:
    """True for the items of a nested array, and for the branches of a union without null."""
    if node.parent is None:
        return False
    if node.keyword == "items":
        return node.parent.keyword == "items"
    return node.keyword == "anyOf" and not _has_null(node.parent)


def _has_null(node: Node) -> bool:
    return any(branch.schema.get("type") == "null" for branch in node.under("anyOf"))


@per_node
def _converted(root: Node) -> set[Node]:
    found, waiting = set(), [root]
    while waiting:
        if (node := waiting.pop()) in found:
            continue
        found.add(node)
        branches = [branch for branch in node.under("anyOf") if branch.schema.get("type") != "null"]
        waiting += filter(None, [node.target])
        waiting += [] if node.keyword == "items" else branches[-1 if _has_null(node) else 0 :]
        kind = node.schema.get("type")
        is_top = not node.parent or node.keyword == "anyOf"
        waiting += node.under("properties") if kind == "object" or is_top else []
        waiting += node.under("items") if kind == "array" else []
    return found


CLIENT = Client("langchain", LIMITS, rank=18)

"""VS Code with Copilot, from its source: the rewrites that apply whatever the model."""

from copy import deepcopy

from schema_auditor.analysis.clients.facts import hurts, most_for
from schema_auditor.analysis.index import COMBINATORS, Node
from schema_auditor.analysis.previews.rewrite import Rewrite, begin
from schema_auditor.analysis.schemas.same_value import required_elsewhere
from schema_auditor.analysis.views import Tool
from schema_auditor.model.json_value import lookup
from schema_auditor.model.text import quote

CLIENT = "vscode"
_WALKED = frozenset(
    {
        *("", "properties", "patternProperties", "additionalProperties", "dependencies", "items", "contains"),
        *("not", "if", "then", "else", *COMBINATORS),
    }
)


def rewrite(tool: Tool, server_name: str | None) -> Rewrite:
    result = begin(tool, CLIENT, server_name and server_name.lower())
    most = most_for(CLIENT, "name-length")
    if len(result.name) > most:
        result.name = result.name[:most]
        result.lose("/name", "Its end was cut off.")
    result.description = result.description or "No description provided"
    schema = deepcopy(result.schema)
    for node in tool.input_nodes:
        if pruned := pruned_required(node):
            names = lookup({"inputSchema": schema}, node.at("required"))
            for position in reversed(pruned):
                result.lose(
                    node.at("required", position), f"{quote(names.pop(position))} is no longer required."
                )
    for keyword in [keyword for keyword in schema if hurts(CLIENT, "root-keyword", keyword)]:
        del schema[keyword]
        result.lose(f"/inputSchema/{keyword}", "It was deleted with all that it held.")
    if schema.get("type") != "object":
        schema = {"type": "object"}
        result.lose("/inputSchema", "Its root is not an object, so it was replaced.")
    result.schema = schema | {"properties": schema.get("properties") or {}}
    return result


def is_walked(node: Node) -> bool:
    """The client's walk leaves out definitions and the keywords that came after draft-07."""
    return all(around.keyword in _WALKED for around in node.lineage())


def refuses_array(node: Node) -> bool:
    return node.schema.get("type") == "array" and "items" not in node.schema and is_walked(node)


def pruned_required(node: Node) -> list[int]:
    """The positions in `required` that the client removes."""
    properties = node.schema.get("properties", None if node.parent else {})
    if node.schema.get("type") != "object" or not isinstance(properties, dict) or not is_walked(node):
        return []
    return required_elsewhere(node)

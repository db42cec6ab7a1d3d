"""Gemini CLI, from its source."""

from schema_auditor.analysis.clients.facts import most_for
from schema_auditor.analysis.previews.rewrite import Rewrite, begin
from schema_auditor.analysis.views import Tool
from schema_auditor.data.clients.google import CLI_FLAG
from schema_auditor.model.json_value import as_object

CLIENT = "gemini-cli"
_KEPT_AT_EACH_END = 30


def rewrite(tool: Tool, server_name: str | None) -> Rewrite:
    result = begin(tool, CLIENT, server_name)
    if len(result.name) > most_for(CLIENT, "name-length"):
        result.name = f"{result.name[:_KEPT_AT_EACH_END]}...{result.name[-_KEPT_AT_EACH_END:]}"
        result.lose("/name", "Its middle was cut out.")
    properties = as_object(result.schema.get("properties"))
    if CLI_FLAG in properties:
        result.lose(f"/inputSchema/properties/{CLI_FLAG}", "The client's own flag took its place.")
    result.schema = result.schema | {"properties": properties | {CLI_FLAG: {"type": "boolean"}}}
    return result

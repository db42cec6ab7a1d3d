"""Shows a tool as a client's model sees it."""

from schema_auditor.analysis.views import Tool
from schema_auditor.clients.declare import all_clients
from schema_auditor.engine.dispatch import client_issues
from schema_auditor.model.catalog import ServerInfo
from schema_auditor.model.client import Verdict
from schema_auditor.model.errors import AuditError
from schema_auditor.model.json_value import is_within
from schema_auditor.model.options import Context
from schema_auditor.model.preview import Loss, Preview
from schema_auditor.model.severity import ERROR
from schema_auditor.model.text import quote


def preview(tool: Tool, client: str, server_name: str | None, instructions: str | None = None) -> Preview:
    """Whether the tool is dropped is what the rules say, so a preview and an audit cannot disagree."""
    rewrites = {known.id: known.preview for known in all_clients().values() if known.preview}
    if client not in rewrites:
        raise AuditError(
            f"There is no preview for {quote(client)}. "
            f"These clients rewrite tools and have one: {', '.join(rewrites)}."
        )
    if tool.is_app_only and all_clients()[client].hides_app_tools:
        return Preview(client, tool.name, None, dropped="It is only for an MCP App.")
    harms = [
        (fact, Loss(issue.at, f"{issue.message} The client {fact.consequence}."))
        for issue in client_issues(tool, Context(server_name))
        for fact in issue.clients
        if fact.client == client
    ]
    for fact, harm in harms:
        if fact.severity is ERROR and not fact.only_calls:
            return Preview(client, tool.name, None, dropped=harm.what)
    if not (isinstance(tool.fields.get("name"), str) and tool.input):
        return Preview(
            client, tool.name, None, dropped="It has no name, or no input schema that can be read."
        )
    seen = rewrites[client](tool, ServerInfo(server_name, instructions=instructions))
    lost = tuple(seen.lost)
    risks = (
        harm
        for fact, harm in harms
        if fact.verdict is not Verdict.ALTERED or not any(_overlap(harm, loss) for loss in lost)
    )
    definition = {"name": seen.name, "description": seen.description, "inputSchema": seen.schema}
    return Preview(client, tool.name, definition, seen.code_mode, lost=lost, risks=tuple(risks))


def _overlap(one: Loss, other: Loss) -> bool:
    return is_within(one.pointer, other.pointer) or is_within(other.pointer, one.pointer)

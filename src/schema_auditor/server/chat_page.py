"""The HTML report as an MCP App, for the clients that offer that extension. Others see none of it."""

import base64
import gzip

import mcp_types as types
from mcp.server import CallNext, HandlerResult, ServerRequestContext
from mcp.server.apps import APP_MIME_TYPE, EXTENSION_ID, client_supports_apps

from schema_auditor.api import exports
from schema_auditor.model.errors import AuditError
from schema_auditor.model.json_value import JsonObject
from schema_auditor.model.report import Report

URI = "ui://schema-auditor/report.html"
_SHOWN_FOR = ("audit_server", "probe_server")
_META = {"ui": {"prefersBorder": True, "availableDisplayModes": ["inline", "fullscreen"]}}
# Some 7,000 tools. The TypeScript SDK ends the connection at a message of 10 MiB.
_MOST_BYTES = 2 * 2**20


async def declare_extension(ctx: ServerRequestContext, call_next: CallNext) -> HandlerResult:
    """Middleware, since the SDK would declare it to every client."""
    result = await call_next(ctx)
    is_greeting = ctx.method in ("initialize", "server/discover")
    if is_greeting and isinstance(result, dict) and APP_MIME_TYPE in str(ctx.params):
        result["capabilities"]["extensions"] = {EXTENSION_ID: {}}
    return result


def tool_for(context: ServerRequestContext, tool: JsonObject) -> JsonObject:
    if tool["name"] not in _SHOWN_FOR or not client_supports_apps(context):
        return tool
    # The page may call no tool. Older hosts read only the flat key.
    return tool | {"_meta": {"ui": {"resourceUri": URI, "visibility": ["model"]}, "ui/resourceUri": URI}}


def resources_for(context: ServerRequestContext) -> list[types.Resource]:
    page = types.Resource(uri=URI, name="report-page", mime_type=APP_MIME_TYPE, _meta=_META)
    return [page] if client_supports_apps(context) else []


def empty_page() -> types.TextResourceContents:
    from schema_auditor.render.html.page import app_html

    return types.TextResourceContents(uri=URI, text=app_html(), mime_type=APP_MIME_TYPE, _meta=_META)


def page_body(uri: str, report: Report) -> types.BlobResourceContents:
    """Compressed to a tenth, as hosts limit what they pass on."""
    packed = gzip.compress(exports.html(report, body_only=True).encode(), compresslevel=6)
    if len(packed) > _MOST_BYTES:
        raise AuditError("It is too large for the chat. Run: schema-auditor audit -o report.html SOURCE")
    return types.BlobResourceContents(
        uri=uri, blob=base64.b64encode(packed).decode(), mime_type="application/gzip"
    )

"""The MCP server, on the SDK's low-level class, which sends our schemas exactly as written."""

from functools import partial
from typing import cast

import anyio
import mcp_types as types
from mcp.server import NotificationOptions, Server, ServerRequestContext
from mcp.server.request_state import RequestStateBoundary, RequestStateSecurity
from mcp.server.stdio import stdio_server
from mcp.shared.exceptions import MCPError
from mcp.shared.message import SessionMessage

from schema_auditor.api.workspace import Workspace, in_thread
from schema_auditor.model.errors import AuditError, unknown
from schema_auditor.model.version import __version__
from schema_auditor.server import chat_page, guidance, resources
from schema_auditor.server.calls import call_tool
from schema_auditor.server.definitions import TOOLS
from schema_auditor.server.incoming import lines_within_limits, take_stdin

_NAME = "schema-auditor"


def build_server(workspace: Workspace) -> Server:
    listing = resources.ResourceList()

    async def list_tools(context: ServerRequestContext, _: object) -> types.ListToolsResult:
        tools = [types.Tool.model_validate(chat_page.tool_for(context, tool)) for tool in TOOLS]
        return types.ListToolsResult(tools=tools)

    async def list_resources(context: ServerRequestContext, _: object) -> types.ListResourcesResult:
        return types.ListResourcesResult(resources=listing.give() + chat_page.resources_for(context))

    async def list_templates(*_: object) -> types.ListResourceTemplatesResult:
        return types.ListResourceTemplatesResult(resource_templates=resources.TEMPLATES)

    async def read_resource(
        _: ServerRequestContext, params: types.ReadResourceRequestParams
    ) -> types.ReadResourceResult:
        try:
            contents = await in_thread(lambda: resources.read(workspace.store, params.uri))
        except AuditError as error:
            raise MCPError(types.INVALID_PARAMS, str(error)) from None
        return types.ReadResourceResult(contents=[contents])

    async def list_prompts(*_: object) -> types.ListPromptsResult:
        return types.ListPromptsResult(prompts=guidance.LISTED_PROMPTS)

    async def get_prompt(
        _: ServerRequestContext, params: types.GetPromptRequestParams
    ) -> types.GetPromptResult:
        if params.name not in guidance.PROMPTS:
            raise MCPError(types.INVALID_PARAMS, str(unknown("prompt", params.name, guidance.PROMPTS)))
        return guidance.prompt(params.name, (params.arguments or {}).get("server"))

    server = Server(
        _NAME,
        version=__version__,
        instructions=guidance.INSTRUCTIONS,
        on_list_tools=list_tools,
        on_call_tool=partial(call_tool, workspace, listing),
        on_list_resources=list_resources,
        on_list_resource_templates=list_templates,
        on_read_resource=read_resource,
        on_list_prompts=list_prompts,
        on_get_prompt=get_prompt,
    )
    server.middleware.append(RequestStateBoundary(RequestStateSecurity.ephemeral(), default_audience=_NAME))
    server.middleware.append(chat_page.declare_extension)
    return server


def serve(workspace: Workspace) -> None:
    async def on_stdio() -> None:
        server = build_server(workspace)
        lines = lines_within_limits(take_stdin(), lambda refusal: outgoing.send(SessionMessage(refusal)))
        # The SDK only iterates over its `stdin`.
        async with stdio_server(cast("anyio.AsyncFile[str]", lines)) as (incoming, outgoing):
            await server.run(
                incoming,
                outgoing,
                server.create_initialization_options(NotificationOptions(resources_changed=True)),
            )

    anyio.run(on_stdio)

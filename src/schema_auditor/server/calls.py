"""From a `tools/call` request to its result."""

import inspect
from functools import partial
from itertools import count

import mcp_types as types
from mcp.server import ServerRequestContext
from mcp.shared.exceptions import MCPError

from schema_auditor.api.failures import explain
from schema_auditor.api.workspace import Caller, Workspace, in_thread
from schema_auditor.model.errors import unknown
from schema_auditor.model.text import shorten
from schema_auditor.render.agent.size import LIMIT
from schema_auditor.render.outline import outline
from schema_auditor.server.arguments import SCHEMAS, checked
from schema_auditor.server.elicitation import AnswerNeeded, ask
from schema_auditor.server.handlers import Answer, Handlers
from schema_auditor.server.resources import JSON, SCHEME, ResourceList

_FIRST_REVISION_WITH_LINKS = "2025-06-18"
_FIRST_REVISION_WITH_SUBSCRIPTIONS = "2026-07-28"


async def call_tool(
    workspace: Workspace,
    listing: ResourceList,
    context: ServerRequestContext,
    params: types.CallToolRequestParams,
) -> types.CallToolResult | types.InputRequiredResult:
    if params.name not in SCHEMAS:
        raise MCPError(types.INVALID_PARAMS, str(unknown("tool", params.name, SCHEMAS)))
    steps = count(1)

    async def progress(step: str) -> None:
        await context.session.report_progress(next(steps), None, step)

    handler = getattr(Handlers(workspace, Caller(partial(ask, context, params), progress)), params.name)
    try:
        work = partial(handler, **checked(params.name, params.arguments or {}))
        answer = await (work() if inspect.iscoroutinefunction(handler) else in_thread(work))
    except AnswerNeeded as needed:
        return needed.result
    except Exception as error:
        text = shorten(explain(error), LIMIT)
        return types.CallToolResult(content=[types.TextContent(type="text", text=text)], is_error=True)
    is_stale = answer.resource and listing.add(answer.resource.split("/")[1])
    if is_stale and context.protocol_version < _FIRST_REVISION_WITH_SUBSCRIPTIONS:
        await context.session.send_resource_list_changed()
    return _success(answer, context.protocol_version)


def _success(answer: Answer, revision: str) -> types.CallToolResult:
    content: list[types.ContentBlock] = [types.TextContent(type="text", text=outline(answer.content))]
    if answer.resource and revision >= _FIRST_REVISION_WITH_LINKS:
        uri = SCHEME + answer.resource
        content.append(types.ResourceLink(type="resource_link", uri=uri, name="Full result", mime_type=JSON))
    return types.CallToolResult(content=content, structured_content=answer.content)

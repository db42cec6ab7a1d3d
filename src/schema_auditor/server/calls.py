"""From a `tools/call` request to its result."""

import inspect
import logging
from functools import cache, partial
from itertools import count
from typing import TYPE_CHECKING

import mcp_types as types
from mcp.server import ServerRequestContext
from mcp.shared.exceptions import MCPError

from schema_auditor.api.workspace import Caller, Workspace, in_thread
from schema_auditor.model.errors import AuditError, unknown
from schema_auditor.model.json_value import JsonObject
from schema_auditor.model.text import printable, quote, quote_all, shorten
from schema_auditor.render.agent.size import LIMIT
from schema_auditor.render.outline import outline
from schema_auditor.server.asking import AnswerNeeded, ask
from schema_auditor.server.definitions import TOOLS
from schema_auditor.server.handlers import Answer, Handlers
from schema_auditor.server.resources import JSON, SCHEME

if TYPE_CHECKING:
    from jsonschema import Draft202012Validator

_FIRST_REVISION_WITH_LINKS = "2025-06-18"
_SCHEMAS = {tool["name"]: tool["inputSchema"] for tool in TOOLS}


async def call_tool(
    workspace: Workspace, context: ServerRequestContext, params: types.CallToolRequestParams
) -> types.CallToolResult | types.InputRequiredResult:
    if params.name not in _SCHEMAS:
        raise MCPError(types.INVALID_PARAMS, str(unknown("tool", params.name, _SCHEMAS)))
    steps = count(1)

    async def progress(step: str) -> None:
        await context.session.report_progress(next(steps), None, step)

    handler = getattr(Handlers(workspace, Caller(partial(ask, context, params), progress)), params.name)
    try:
        work = partial(handler, **_checked(params.name, params.arguments or {}))
        answer = await (work() if inspect.iscoroutinefunction(handler) else in_thread(work))
    except AnswerNeeded as needed:
        return needed.result
    except AuditError as error:
        return _failure(str(error))
    except Exception as crash:
        logging.getLogger(__name__).exception("%s failed", params.name)
        return _failure(
            f"schema-auditor itself failed ({type(crash).__name__}). Its log has the details to report."
        )
    return _success(answer, context.protocol_version)


def _checked(tool: str, arguments: JsonObject) -> JsonObject:
    error = next(_validator(tool).iter_errors(_as_judged(arguments)), None)
    if error is None:
        return arguments
    # The library's own message would repeat the value, which may be huge or secret.
    place = quote("/".join(map(str, error.absolute_path)))
    if error.validator == "additionalProperties":
        raise unknown(
            "argument",
            next(key for key in error.instance if key not in error.schema["properties"]),
            error.schema["properties"],
        )
    if error.validator == "required":
        raise AuditError(
            f"Missing {quote_all(name for name in error.validator_value if name not in error.instance)}. "
            "Pass it and call again."
        )
    raise AuditError(
        f"The argument {place} must have {error.validator} {quote(error.validator_value, 300)}. Correct it "
        "and call again."
    )


def _as_judged(arguments: JsonObject) -> JsonObject:
    """A malformed member of `tools` is a finding, not a bad call."""
    return {**arguments, "tools": []} if isinstance(arguments.get("tools"), list) else arguments


@cache
def _validator(tool: str) -> "Draft202012Validator":
    from jsonschema import Draft202012Validator

    return Draft202012Validator(_SCHEMAS[tool])


def _success(answer: Answer, revision: str) -> types.CallToolResult:
    content: list[types.ContentBlock] = [types.TextContent(type="text", text=outline(answer.content))]
    structured = answer.content
    if answer.resource:
        uri = SCHEME + answer.resource
        structured = {**structured, "resource": uri}
        if revision >= _FIRST_REVISION_WITH_LINKS:
            content.append(
                types.ResourceLink(type="resource_link", uri=uri, name="Full result", mime_type=JSON)
            )
    return types.CallToolResult(content=content, structured_content=structured)


def _failure(message: str) -> types.CallToolResult:
    text = shorten("\n".join(map(printable, message.splitlines())), LIMIT)
    return types.CallToolResult(content=[types.TextContent(type="text", text=text)], is_error=True)

"""Puts a yes-or-no question to the user, in whichever way the client's revision has."""

import hashlib

import mcp_types as types
from mcp.server import ServerRequestContext
from mcp.shared.exceptions import MCPError

_FIRST_STATELESS_REVISION = "2026-07-28"
_NO_FIELDS = {"type": "object", "properties": {}}


class AnswerNeeded(Exception):
    """Ends the call with a question. The client repeats the call with the answer."""

    def __init__(self, result: types.InputRequiredResult) -> None:
        self.result = result


async def ask(
    context: ServerRequestContext, params: types.CallToolRequestParams, question: str, identity: str
) -> bool | None:
    capabilities = context.session.client_capabilities
    elicitation = capabilities.elicitation if capabilities else None
    if elicitation is None or (elicitation.form is None and elicitation.url is not None):
        return None
    if context.protocol_version < _FIRST_STATELESS_REVISION:
        try:
            reply = await context.session.elicit_form(question, _NO_FIELDS, context.request_id)
        except MCPError:
            return None
        return reply.action == "accept"
    # The SDK seals the state, so an answer counts only for the very question that we asked.
    state = hashlib.sha256(identity.encode()).hexdigest()
    answer = (params.input_responses or {}).get("consent")
    if params.request_state == state and isinstance(answer, types.ElicitResult):
        return answer.action == "accept"
    request = types.ElicitRequest(
        params=types.ElicitRequestFormParams(message=question, requested_schema=_NO_FIELDS)
    )
    raise AnswerNeeded(types.InputRequiredResult(input_requests={"consent": request}, request_state=state))

"""Turns what a call brought into an observation that is fit to store."""

from dataclasses import replace

from schema_auditor.analysis import error_text, results
from schema_auditor.analysis.credentials import mask_credentials
from schema_auditor.analysis.tokens.count import text_tokens
from schema_auditor.analysis.views import Tool
from schema_auditor.model.json_value import Json, JsonObject, as_text
from schema_auditor.model.observation import FAILURES, VALID, Ending, Observation
from schema_auditor.model.options import DEFAULT_MODEL
from schema_auditor.model.text import shorten
from schema_auditor.sources.channel import Reply
from schema_auditor.sources.secrets import Redactor

_LONGEST_EXCERPT = 200
_LONGEST_READ = 50_000
# Below this no result nears a cap on tokens; above it, the cap on characters is already passed.
_WORTH_COUNTING = range(5_000, 50_001)


def record_reply(
    call: Observation, tool: Tool, reply: Reply, revision: str, redactor: Redactor
) -> Observation:
    if reply.result is None:
        return _record_rpc_error(call, reply.error or {}, redactor)
    result = reply.result
    if result.get("resultType") in ("input_required", "task") or (
        "task" in result and "content" not in result
    ):
        return replace(call, outcome=Ending.UNFINISHED)
    text = results.text_of(result)
    call = replace(call, protocol_fault=results.protocol_fault(result, revision))
    if result.get("isError") is True:
        return record_failure(call, Ending.TOOL_ERROR, text, redactor)
    if _hides_failure(call, text):
        return record_failure(call, Ending.FAILURE_AS_RESULT, text, redactor)
    shown = max(text, results.structured_text(result), key=len)
    return replace(
        call,
        outcome=Ending.NOTHING_FOUND if error_text.reports_absence(text) else Ending.RESULT,
        characters=len(shown),
        tokens=text_tokens(shown, DEFAULT_MODEL) if len(shown) in _WORTH_COUNTING else 0,
        mismatch=results.output_mismatch(tool, result),
    )


def _hides_failure(call: Observation, text: str) -> bool:
    if call.path and error_text.is_bare_complaint(text, call.path):
        return True
    # A call with `level: "error"` asks for text that reads like one.
    return "error" not in call.arguments.values() and error_text.reads_as_failure(text)


def _record_rpc_error(call: Observation, error: JsonObject, redactor: Redactor) -> Observation:
    code = error.get("code")
    call = record_failure(call, Ending.RPC_ERROR, as_text(error.get("message")), redactor)
    return replace(
        call,
        code=code if type(code) is int else None,
        has_trace=call.has_trace or error_text.has_trace(str(error.get("data"))[:_LONGEST_READ]),
    )


def record_failure(call: Observation, outcome: Ending, text: str, redactor: Redactor) -> Observation:
    text = redactor.redact(text)[:_LONGEST_READ]
    return replace(
        call,
        outcome=outcome,
        excerpt=_excerpt(text),
        has_trace=outcome in FAILURES and error_text.has_trace(text),
        refused=outcome in FAILURES and call.kind != VALID and error_text.complains_about(text, call.path),
    )


def with_safe_arguments(call: Observation, redactor: Redactor) -> Observation:
    return replace(call, arguments=_abridged(redactor.redact_json(call.arguments)))


def _abridged(value: Json) -> Json:
    if isinstance(value, dict):
        return {key: _abridged(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [_abridged(inner) for inner in value]
    return _excerpt(value) if isinstance(value, str) else value


def _excerpt(text: str) -> str:
    return shorten(mask_credentials(text), _LONGEST_EXCERPT)

"""From a reply to an Observation: the facts that rules need, and little of the user's data."""

import json
import re
from collections.abc import Collection, Iterable
from dataclasses import replace

from schema_auditor.analysis.safety.credentials import mask_credentials
from schema_auditor.analysis.text import error_text
from schema_auditor.analysis.text.actions import name_parts
from schema_auditor.analysis.tokens.count import text_tokens
from schema_auditor.analysis.views import Tool
from schema_auditor.clients.declare import all_clients
from schema_auditor.clients.facts import Fault, hurt_by
from schema_auditor.model.json_value import Json, JsonObject, as_list, as_object, as_text
from schema_auditor.model.observation import Ending, Observation, Size
from schema_auditor.model.options import DEFAULT_MODEL
from schema_auditor.model.text import REDACTED, shorten
from schema_auditor.sources.live.channel import Reply
from schema_auditor.sources.live.session import Session
from schema_auditor.sources.probe import conformance
from schema_auditor.sources.probe.addresses import strings_in
from schema_auditor.sources.probe.failures import failure_in, is_verdict, lacks_set_up
from schema_auditor.sources.probe.known import Known
from schema_auditor.sources.probe.plan import Call
from schema_auditor.sources.probe.results import READ, Result
from schema_auditor.sources.secrets.values import is_secret_name

_EXCERPT = 300
_COMPLAINT = 1_000
_NOISE = 60
_VALUE = re.compile(r"""\\?"[^"\n]*"?|'[^'\n]*'?|[^\n,{\[]+""")
_CAUSES = (r"(?i)already (?:in use|running)|\block(?:ed)?\b", r"^(?:[\w.]*(?:Error|Exception)\b|panic)")
"""The surest last."""
_ARGUMENT_CHARACTERS = 80
_ARGUMENT_ITEMS = 10
_MISSING_CAPABILITY = -32021


class Recorder:
    def __init__(
        self,
        session: Session,
        supplied: Iterable[JsonObject],
        known: Known | None = None,
        shown: Collection[str] = (),
    ) -> None:
        self._known = known
        self._shown = shown
        self._redactor = session.redactor
        self._revision = session.info.revision
        self._over_http = session.info.transport != "stdio"
        for keys, text in strings_in(list(supplied)):
            if is_secret_name(keys[-1]):
                self._redactor.learn(text)

    def hide(self, text: str) -> str:
        """For names and pointers, which must read as they do in the redacted catalog."""
        return mask_credentials(self._redactor.redact_json(text))

    def unanswered(self, call: Call, outcome: Ending, explanation: str = "") -> Observation:
        begun = self._begin(call)
        if outcome is Ending.MALFORMED:  # The explanation quotes the reply, which may be the user's data.
            return replace(
                begun,
                outcome=outcome,
                malformation="The answer is not one JSON-RPC 2.0 reply with the request's id.",
            )
        return replace(begun, outcome=outcome, excerpt=self.explained(explanation), over_http=self._over_http)

    def explained(self, failure: str) -> str:
        """Of the server's stderr, only the line that names the cause."""
        fate, *log = failure.split("\n  | ")
        causes = [line for pattern in _CAUSES for line in log if re.search(pattern, line)]
        return self._excerpt(
            _without_named_secrets(" ".join([fate.partition(" Its stderr")[0], *causes[-1:]]), "=")
        )

    def answered(self, call: Call, reply: Reply) -> Observation:
        begun = replace(self._begin(call), noise=self._excerpt(_without_named_secrets(reply.noise), _NOISE))
        if reply.error is not None:
            call.subject.complaint = self._complaint(as_text(reply.error.get("message")))
            return self._rpc_error(call, begun, reply.error)
        result = reply.result or {}
        if result.get("resultType") == "input_required":
            return replace(begun, outcome=Ending.NEEDS_INPUT)
        read, tool = Result(result), call.subject.tool
        text = read.text or read.as_json
        kind, fault = conformance.result_malformation(result, self._revision)
        seen = replace(begun, size=_size(tool, read), malformed=kind, malformation=self._excerpt(fault))
        failure = failure_in(call, read)
        is_data = not (read.is_empty(call.arguments) or read.lists_none(name_parts(tool)))
        if is_verdict(call, seen, read, failure):
            failure, is_data = "", False
        has_failed = bool(failure or result.get("isError"))
        call.subject.complaint = self._complaint(text) if has_failed or not is_data else ""
        if seen.is_valid and self._known and is_data and not has_failed:
            self._known.learn(tool, read, call.arguments, self._is_secret)
        if result.get("isError"):
            return self._failed(call, seen, Ending.TOOL_ERROR, text)
        if failure:
            return self._failed(call, seen, Ending.ERROR_AS_SUCCESS, failure)
        if found := conformance.output_mismatch(tool, result):
            found = replace(found, pointer=self.hide(found.pointer), fault=self._excerpt(found.fault))
        call.subject.gist, call.subject.rows = read.gist, read.rows
        seen = replace(seen, mismatch=found, stopped_short=error_text.stopped_short(text), empty=not is_data)
        if not seen.is_valid:
            return seen
        shown = self._excerpt(_without_named_secrets(text)) or "(no text)" if tool.name in self._shown else ""
        seen = replace(seen, long_id=self._excerpt(read.long_id, _ARGUMENT_CHARACTERS))
        return replace(seen, only_in=read.only_in(call.arguments), bare_json=read.is_bare_json, result=shown)

    def _complaint(self, text: str) -> str:
        return mask_credentials(self._excerpt(_without_named_secrets(text), _COMPLAINT))

    def _is_secret(self, text: str) -> bool:
        return mask_credentials(self._redactor.redact(text)) != text

    def _begin(self, call: Call) -> Observation:
        return Observation(
            call.subject.index,
            self.hide(call.subject.tool.name),
            self._abridged(call.arguments),
            str(call.kind),
            param=self.hide(call.param),
            pointer=self.hide(call.pointer),
        )

    def _rpc_error(self, call: Call, begun: Observation, error: JsonObject) -> Observation:
        code = error["code"] if type(error.get("code")) is int else None
        if code == _MISSING_CAPABILITY:
            return replace(begun, outcome=Ending.NEEDS_INPUT)
        data = json.dumps(error["data"], ensure_ascii=False) if error.get("data") else ""
        seen = replace(begun, code=code, malformation=conformance.error_malformation(error))
        return self._failed(call, seen, Ending.RPC_ERROR, f"{as_text(error.get('message'))} {data}")

    def _failed(self, call: Call, seen: Observation, outcome: Ending, text: str) -> Observation:
        # What only reads as a failure may be the user's data. A true error may say "password: required".
        shown = _without_named_secrets(text, ":=" if outcome is Ending.ERROR_AS_SUCCESS else "=")
        seen = replace(seen, outcome=outcome, excerpt=self._excerpt(shown))
        has_trace = error_text.has_stack_trace(text[:READ])
        not_set_up = lacks_set_up(call, text)
        mismatch = conformance.refused_output(call.subject.tool, seen.excerpt)
        return replace(seen, has_trace=has_trace, not_set_up=not_set_up, mismatch=mismatch)

    def _excerpt(self, text: str, limit: int = _EXCERPT) -> str:
        hidden = self._redactor.redact(text[: 2 * READ])[:READ]
        return shorten(" ".join(hidden.split()), limit)

    def _abridged(self, value: Json) -> Json:
        if isinstance(value, dict):
            return {self.hide(name): self._abridged(_as_text_if_long(item)) for name, item in value.items()}
        if isinstance(value, list):
            rest = [f"… {len(value) - _ARGUMENT_ITEMS:,} more"] if len(value) > _ARGUMENT_ITEMS else []
            return [self._abridged(item) for item in value[:_ARGUMENT_ITEMS]] + rest
        return self._excerpt(value, _ARGUMENT_CHARACTERS) if isinstance(value, str) else value


def _as_text_if_long(value: Json) -> Json:
    """A whole record, which may have come from a result."""
    is_record = any(isinstance(each, dict) for each in (value, *as_list(value)[:1]))
    text = json.dumps(value, ensure_ascii=False) if is_record else ""
    return _without_named_secrets(text) if len(text) > _EXCERPT else value


def _without_named_secrets(text: str, signs: str = ":=") -> str:
    """A result may hold secrets that are not the server's own, and that have no telling look."""
    text, parts, done = text[:READ], list[str](), 0
    for name in re.finditer(rf"""([\w-]{{1,60}})\\?["']?\s?[{signs}]\s?""", text):
        if name.start() >= done and is_secret_name(name[1]) and (value := _VALUE.match(text, name.end())):
            parts += text[done : name.end()], REDACTED
            done = value.end()
    return "".join(parts) + text[done:]


def _size(tool: Tool, read: Result) -> Size:
    text, tokens, escape_tokens = max(read.text, read.as_json, key=len), 0, 0
    if (plain := read.unescaped) != read.text:
        tokens = _tokens(text)
        escape_tokens = (tokens if text == read.text else _tokens(read.text)) - _tokens(plain)
    elif hurt_by(Fault.RESULT_TOKENS, 2 * len(text)):  # Ordinary text has at most two tokens a character.
        tokens = _tokens(text)
    binary = sum(len(as_text(part.get("blob") or part.get("data"))) for part in read.parts)
    meta = as_object(tool.fields.get("_meta"))
    caps = filter(None, (client.raised_cap for client in all_clients().values()))
    declared = (min(meta[key], most) for key, most in caps if type(meta.get(key)) is int)
    return Size(len(text), tokens, binary, max(declared, default=0), escape_tokens)


def _tokens(text: str) -> int:
    return text_tokens(text[:READ], DEFAULT_MODEL) * len(text) // len(text[:READ])

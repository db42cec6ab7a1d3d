"""Whether a call failed, and whose fault that was, given what it asked."""

import re

from schema_auditor.analysis.text import error_text
from schema_auditor.analysis.text.actions import name_parts
from schema_auditor.analysis.text.lexicon.lists import word_set
from schema_auditor.model.json_value import as_object, as_text
from schema_auditor.model.observation import VALID, Observation, Variant
from schema_auditor.sources.probe.addresses import strings_in
from schema_auditor.sources.probe.plan import Call
from schema_auditor.sources.probe.results import Result
from schema_auditor.sources.secrets.values import is_secret_name

_OPENING = 300
_CHECKS = word_set("check lint validate verify")
_TELLS_STATE = word_set("log logs status")
_TELLS_OF_CONNECTION = word_set("connection connectivity health ping")
_OWN_FAILURE = r"(?i)\W*(?:(?:an |unexpected )*(?:error|exception)|(?:failed|unable) to|traceback)\b"
_COULD_NOT_RUN = r"(?i)\binstall|missing.(?:key|token)\b|timed out|unavailable"
_ASKS = r"(?i)\b(?:either|give|missing|must|need|one of|pass|provide|require|specif|suppl)"


def failure_in(call: Call, read: Result) -> str:
    """The text of a result that reads as a failure, whatever its `isError` says."""
    text = read.text
    is_sentence = len(text) < _OPENING and not text.startswith(("{", "["))
    is_invalid = call.kind not in (VALID, *Variant)
    if is_invalid and is_sentence and error_text.refuses_argument(text, call.param):
        return text
    # As when a log is filtered by level.
    asks_for_errors = any(value.lower() in ("error", "failed") for _, value in strings_in(call.arguments))
    return "" if asks_for_errors else read.failure()


def lacks_set_up(call: Call, error: str) -> bool:
    is_of_server = error_text.has_no_network(error) or not _blames_a_value(call, error)
    return call.kind == VALID and error_text.is_not_set_up(error) and is_of_server


def _blames_a_value(call: Call, error: str) -> bool:
    """As in "No server for rust is installed", unlike a URL or a path that repeats a value."""
    sent = list(strings_in(call.arguments))
    said = set(re.findall(r"""(?<![^\s'"`])\w[\w-]*(?=['"`]?(?:[\s,:]|\.?$|\. ))""", error[:_OPENING]))
    return any(is_secret_name(keys[-1]) or value in said for keys, value in sent)


def is_verdict(call: Call, seen: Observation, read: Result, failure: str) -> bool:
    """No fault and no data: the "not OK" of a check or a status, or a batch's report on one of its items."""
    name = name_parts(call.subject.tool)
    if failure.startswith("{"):
        checks = not _CHECKS.isdisjoint(name)
        error = as_text(as_object(read.forms[0]).get("error"))
        return checks and not (seen.is_invalid or _could_not_check(call, error))
    if failure and not (seen.is_invalid or re.match(_OWN_FAILURE, failure)):
        if not _TELLS_OF_CONNECTION.isdisjoint(name):
            return True
        if not (_CHECKS | _TELLS_STATE).isdisjoint(name):
            return not (_could_not_check(call, failure) or error_text.has_raw_fault(failure[:_OPENING]))
    batches = (value for value in call.arguments.values() if isinstance(value, list))
    return any(failure.startswith(f"{item}:") for batch in batches for item in batch)


def _could_not_check(call: Call, error: str) -> bool:
    """Its error is about which arguments to pass, or about the server."""
    error = error[:_OPENING]
    named = {param.name for param in error_text.params_named(error, call.subject.tool.top_params)}
    # A verdict such as "Schema not met" may name an argument by chance.
    is_misuse = named - call.arguments.keys() and re.search(_ASKS, error)
    is_of_server = error_text.is_not_set_up(error) or re.search(_COULD_NOT_RUN, error)
    return bool(is_misuse or (len(named) > 1 and "one of" in error) or is_of_server)

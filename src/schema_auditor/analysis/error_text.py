"""What the text of a reply says about a failure, in English, Japanese and Chinese."""

import json
import re

from schema_auditor.analysis.words import words
from schema_auditor.data.lists import word_set
from schema_auditor.model.json_value import as_object

# Longer text that opens like an error is more likely a log or a document that was asked for.
_LONGEST_FAILURE = 2_000
_LONGEST_REMARK = 200

_FAILURE_OPENING = (
    r"(?i)\W{0,4}(?:\w{0,30}(?:error|exception) ?[:：\]]|(?:\w+ ){1,2}(?:error|failed)[:：]"
    r"|error (?:\d{3}|while|\w+ing)\b|an? (?:\w+ )?error (?:has )?occurred|(?:failed|unable) to "
    r"|(?:permission|access) denied|unauthori[sz]ed[:.]|(?:エラー|错误|錯誤|异常)[:：]"
    r"|[^\n。\"]{0,30}(?:に失敗しました|エラーが発生しました|发生错误|(?:失败|失敗|出错)(?:[:：，。]|$)))"
)
_ABSENCE = (
    r"(?i)not[ _]found|no such|(?:does not|doesn't) exist|\bno [\w ]{1,30} found"
    r"|見つかりま|存在しま|未找到|找不到|不存在"
)
_COMPLAINT = (
    r"(?i)required|missing|invalid|\bmust\b|expected|should|not (?:a |of |one of|valid|allowed)"
    r"|too (?:big|small|long|short|large|many|few)|at (?:least|most)|exceed|out of range|m(?:ax|in)imum"
    r"|必須|必要|無効|不正|以[上下内]|必须|必填|缺少|无效|不能|超[出过]"
)
_TRACE = (
    r"(?m)Traceback \(most recent call last\)|File \\?\"[^\n\"]{1,300}\", line \d+"
    r"|(?:^|\\n)(?:[ \t]|\\t){1,8}at [^\n]{1,300}?(?::\d+:\d+|\.(?:java|kt):\d+|:line \d+)"
    r"|goroutine \d+ \[running\]|\.rb:\d+:in |stack backtrace:"
)
_WRAPPERS = r"(?i)^(?:(?:error (?:executing|calling) tool \S+|MCP error -?\d+:|error:)\s*)+"
_RUNTIME_ERROR = (
    r"^(?:Key|Index|Attribute)Error\b|'NoneType' object|object has no attribute|index out of range"
    r"|Cannot read propert|\w is not a function|\[object Object\]"
    r"|NullPointerException|nil pointer dereference"
    r"|^(?:'[^' ]*'|/\S*)$"  # All that Python prints for a missing key or path.
)
_EMPTY_WORDS = word_set("""
    a an the error errors exception internal server unknown unexpected occurred has something went wrong
    failed failure fail tool call request operation execution bad invalid input arguments params parameters
    oops sorry none null undefined
""")
_EMPTY_CJK = (
    r"内部|不明な|予期しない|エラー|が発生しました|処理に|失敗(?:しました)?"
    r"|未知|服务器|发生|错误|操作|请求|失败|出错了?"
)


def reads_as_failure(text: str) -> bool:
    """Whether a result that claims success is really an error message."""
    text = text.strip()
    if text.startswith("Traceback (most recent call last)") or re.match(r"\w{0,30}Error: ", text):
        return len(text) <= _LONGEST_FAILURE or has_trace(text)
    if len(text) > _LONGEST_FAILURE:
        return False
    return _is_error_envelope(text) if text.startswith("{") else bool(re.match(_FAILURE_OPENING, text))


def _is_error_envelope(text: str) -> bool:
    """A record of something else's failure, such as a job's, has other fields beside these."""
    try:
        fields = as_object(json.loads(text))
    except (ValueError, RecursionError):
        return False
    failed = fields.get("success") is False or fields.get("ok") is False or fields.get("status") == "error"
    said = {name for name, value in fields.items() if value}
    envelope = word_set("error errors message code status detail details hint type traceback stack")
    return bool(failed or said & {"error", "errors"}) and said <= envelope


def reports_absence(text: str) -> bool:
    return len(text) <= _LONGEST_REMARK and bool(re.search(_ABSENCE, text))


def complains_about(text: str, path: str) -> bool:
    """Whether `text` finds fault with the argument at `path`."""
    name = path.rstrip("[]").rpartition(".")[2]
    return (name in text or "validation" in text.lower()) and bool(re.search(_COMPLAINT, text))


def is_bare_complaint(text: str, path: str) -> bool:
    """Whether `text` is such a complaint and nothing else."""
    return len(text) <= _LONGEST_REMARK and not text.startswith(("{", "[")) and complains_about(text, path)


def has_trace(text: str) -> bool:
    return bool(re.search(_TRACE, text))


def is_unhelpful(text: str) -> bool:
    """Whether an error gives no cause, or only the runtime's words for a bug."""
    said = re.sub(_WRAPPERS, "", text.strip())
    return bool(re.search(_RUNTIME_ERROR, said)) or _EMPTY_WORDS.issuperset(
        words(re.sub(_EMPTY_CJK, "", said))
    )

"""What the text of a tool's answer says about a failure, in English, Japanese and Chinese."""

import json
import re

from schema_auditor.analysis.wording.words import has_cjk, words
from schema_auditor.data.lists import word_set
from schema_auditor.model.json_value import Json, as_object, as_text
from schema_auditor.model.observation import Ending, Observation

_SHORT = 300
_OPENS_AS_FAILURE = (
    r"(?i)[\W_]{0,6}(?:"
    r"(?:\w{1,20} )?(?:error|exception)(?: -?\d{3,5})?(?:[:：\]]| - |[.!]?$)"
    r"|(?-i:[A-Z]\w{1,40}(?:Error|Exception)):"
    r"|error (?:\w{2,20}ing\b[^\n]{0,200}?:|while |during |occurred)"
    r"|an? (?:\w{1,20} )?error (?:has )?occurred"
    r"|(?:failed|unable) to |(?:\w{1,20} ){0,2}failed[:.]|traceback \(most|(?:access|permission) denied"
    r"|(?:エラー|错误|錯誤|异常)[:：\]】]|エラーが発生|[^\n。:：]{0,30}(?:に失敗しました|エラーが発生しました)"
    r"|[\u3400-\u9fff]{0,12}(?:失败|失敗|出错|发生错误)(?:[:：，。]|$))"
)
_REFUSAL = (
    r"(?i)invalid|validation|required|missing|must |expected|should be|not (?:a )?valid"
    r"|not allowed|out of range|too (?:long|short|big|small|large)"
    r"|無効|不正|必須|必要です|範囲|指定して|无效|必须|必填|缺少|不合法|超出"
)
_STOPPED_SHORT = (
    r"(?i)not found|does(?: not|n't) exist|no such|not (?:configured|set|connected|logged in)|unauthori[sz]ed"
    r"|authenticat|見つかりません|存在しません|設定されていません|未找到|不存在|未配置"
)
_TRACE = (
    r'Traceback \(most recent call last\)|File \\?"[^"\n]{1,300}", line \d'
    r"|(?:\n|\\n|\")(?: |\t|\\t){1,8}at [^\n]{1,300}?(?:\.\w{1,5}:|:line |node:[\w/]{1,80}:)\d"
    r"|goroutine \d+ \[|stack backtrace:|\.rb:\d+:in |#\d+ \S{1,300}\.php\(\d"
)
_RUNTIME_FAULT = (
    r"Cannot read propert|is not a function|is not iterable|' object (?:has no attribute|is not)"
    r"|unhashable type|unsupported operand|not supported between instances|index out of range"
    r"|NullPointerException|nil pointer dereference|Object reference not set|\[object Object\]|KeyError"
)
_EMPTY_WORDS = word_set("""
    a an bad call error exception executing execution failed failure false has internal mcp message none null
    occurred ok operation request server something status success the tool true undefined unexpected unknown
    went while wrong
""")
_EMPTY_CJK = (
    "エラー|が発生しました|に?失敗(?:しました)?|内部|不明な|処理|サーバー"
    "|错误|失败|发生|未知|操作|服务器|请求|出错了?"
)


def reads_as_failure(text: str) -> bool:
    """Whether a result is an error message, rather than data that mentions errors."""
    text = text.strip()
    if text.startswith("{"):
        try:
            return reports_failure(json.loads(text))
        except (ValueError, RecursionError):
            return False
    is_message = text.count("\n") < 5 or has_stack_trace(text)  # Or else a log.
    return is_message and re.match(_OPENS_AS_FAILURE, text[:_SHORT]) is not None


def reports_failure(value: Json) -> bool:
    """Whether JSON is an error's envelope. A record of something that failed has more fields."""
    fields = as_object(value)
    if not fields.keys() <= word_set("code detail details error errors hint message ok stack status success"):
        return fields.get("success") is False and bool(fields.get("error")) and "id" not in fields
    is_denied = fields.get("success") is False or fields.get("ok") is False
    return is_denied or bool(fields.get("error")) or as_text(fields.get("status")).lower() == "error"


def stopped_short(text: str) -> bool:
    """Whether a result only says that something, such as a record or a sign-in, was not there."""
    return len(text) < _SHORT and re.search(_STOPPED_SHORT, text) is not None


def refuses_argument(text: str, param: str) -> bool:
    """Whether a text says that the argument at the path `param` is not acceptable."""
    name = re.findall(r"[^.\[\]*]+", param)[-1:]
    names_it = bool(name) and re.search(rf"(?ai)(?<!\w){re.escape(name[0])}(?!\w)", text[:_SHORT]) is not None
    return names_it and re.search(_REFUSAL, text[:_SHORT]) is not None


def shows_validation(call: Observation) -> bool:
    """Whether invalid arguments were refused for their fault, and not for what fails every call."""
    if call.is_valid or not call.outcome.is_error or call.has_trace or is_runtime_fault(call.excerpt):
        return False
    return call.usual is Ending.OK or refuses_argument(call.excerpt, call.param)


def has_stack_trace(text: str) -> bool:
    return re.search(_TRACE, text) is not None


def is_runtime_fault(text: str) -> bool:
    """Whether a message is the programming language's own, about the server's code."""
    return re.search(_RUNTIME_FAULT, text) is not None


def says_nothing(text: str, tool: str) -> bool:
    """Whether an error says only that there was one."""
    text = text.replace(tool, " ", 1)
    if has_cjk(text):
        text = re.sub(_EMPTY_CJK, " ", text)
    return all(word in _EMPTY_WORDS or word.isdecimal() for word in words(text))

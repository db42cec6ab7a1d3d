"""What the text of a tool's answer says about a failure, in each language of the lexicon."""

import re
from collections.abc import Iterable

from schema_auditor.analysis.schema.params import Param
from schema_auditor.analysis.text import lexicon
from schema_auditor.analysis.text.lexicon.english import ERROR_STOCK
from schema_auditor.analysis.text.words import has_cjk, singular, words
from schema_auditor.model.observation import Ending, Observation

_SHORT = 300
_MOST_ADVICE = 15
"""Lines, after an opening with a cross and a blank line."""
_TRACE = (
    r'Traceback \(most recent call last\)|File \\?"[^"\n]{1,300}", line \d'
    r"|(?:\n|\\n|\")(?: |\t|\\t){1,8}at [^\n]{1,300}?(?:\.\w{1,5}:|:line |node:[\w/]{1,80}:)\d"
    r"|goroutine \d+ \[|stack backtrace:|\.rb:\d+:in |#\d+ \S{1,300}\.php\(\d"
)
_RUNTIME_FAULT = (
    r"Cannot read propert|is not a function|is not iterable|' object (?:has no attribute|is not)"
    r"|unhashable type|unsupported operand|not supported between instances|index out of range"
    r"|NullPointerException|nil pointer dereference|Object reference not set|\[object Object\]|KeyError"
    r"|is not JSON serializable|[Uu]nable to serialize|serialize (?:a )?BigInt|circular structure to JSON"
)
_RATE_LIMIT = (
    r"(?i)\brate[- ]limited|(?:rate[- ]limit|quota) (?:\w+ ){0,2}(?:exceeded|reached)|too many requests"
    r"|レート制限|请求过于频繁"
)
# The system's and the HTTP libraries' own words, which stay English in any message.
_RAW_FAULT = (
    r"\[Errno -?\d|\[WinError \d|E(?:CONN[A-Z]+|NOTFOUND|AI_AGAIN|TIMEDOUT) \S*[.:]|HTTPS?ConnectionPool\("
    r"|ENOENT: |All connection attempts failed|Cannot connect to host|fetch failed$"
    r"|(?:Client|Server) error '\d{3}"
)
_SECRET = r"(?:api.?(?:key|token)|(?:access|auth|bot).token|credentials?)"
_VARIABLE = r"\b[A-Z][A-Z0-9]+_[A-Z0-9_]+"
_NO_NETWORK = (
    r"connection refused|connection attempts failed|name resolution|getaddrinfo|fetch failed|ECONNREFUSED"
    r"|ConnectionPool\("
)
_NOT_SET_UP = (
    rf"{_VARIABLE}[`'\"]? (?:is |are )?(?:not set|missing|required|must be set)"
    rf"|\b(?:[Ss]et|[Ee]xport|[Mm]issing) {_VARIABLE}"
    rf"|(?i:\b(?:missing|no|invalid|expired|locate).?(?:\w+ ){{0,2}}{_SECRET}"
    rf"|{_SECRET} (?:\w+ )?(?:not |missing|required)|\benv(?:ironment)? var|\bno (?:\w+ ){{1,3}}configured"
    r"|not (?:configured|authenticated|logged in|signed in|installed)|unauthori[sz]ed"
    r"|missing config|config(?:uration)? file not found"
    r"|authentication (?:failed|required)|(?:cannot|could ?no?'?t|failed to|unable to) (?:connect|reach)"
    rf"|(?:connect|connection|network)[ _]?(?:error|refused)|{_NO_NETWORK}"
    r"|executable (?:\w+ )?not found|not find [^.:]{1,40} (?:executable|binary)"
    r"|未配置|环境变量|設定されていません|環境変数)"
)
_IN_OTHER_LANGUAGES = r"(?:fehler|erreur|errore|erro|error al|ошибка)(?: [^\n:]{1,80})? ?: \S"
_DECLINED = (
    r"(?i)\W{0,4}[❌✗⛔🚫]|[^\w\[{]{0,4}"
    r"(?:(?:unknown|unrecogni[sz]ed|unsupported|invalid|cannot|could not|couldn't) \w+[^\n]{0,40}[:'\"`]"
    r"|invalid(?: [a-z]+){1,3}\.?$"
    r"|(?:please|you must) (?:provide|specify|set) |missing required |[^\n.:]{1,80} is required\b"
    r"|['`]?\w+['`]? must be )"
)


def reads_as_failure(text: str) -> bool:
    """Whether prose is an error message, rather than data that mentions errors."""
    text = text.strip()
    start, breaks = text[:_SHORT].replace("**", ""), text.count("\n")
    has_advice = breaks < _MOST_ADVICE and re.match(r"\W*❌[^\n]*\n\n", start)
    if breaks >= 5 and not (has_advice or has_stack_trace(text)):
        return False  # A log or a document.
    opens_so = lexicon.search(rf"^(?u:[\W_]{{0,6}}(?:<FAILURE>|{_IN_OTHER_LANGUAGES}))", start)
    return bool(opens_so or (not breaks and not text[:1].isdigit() and has_raw_fault(start)))


def has_raw_fault(text: str) -> bool:
    return re.search(rf"(?:^|[:：(❌] ?)(?:\w+ )?(?:{_RAW_FAULT})", text) is not None


def is_rate_limit(text: str) -> bool:
    return re.search(_RATE_LIMIT, text[:_SHORT]) is not None


def is_not_set_up(text: str) -> bool:
    """Whether an error blames a missing key, setting or connection, which no argument would fix."""
    return re.search(_NOT_SET_UP, text[:_SHORT]) is not None


def has_no_network(text: str) -> bool:
    return re.search(_NO_NETWORK, text[:_SHORT], re.IGNORECASE) is not None


def stopped_short(text: str) -> bool:
    """Whether a result only says that something, such as a record or a sign-in, was not there."""
    return len(text) < _SHORT and bool(lexicon.search("<ABSENCE>", text) or re.match(_DECLINED, text))


def refuses_argument(text: str, param: str) -> bool:
    """Whether a text says that the argument at the path `param` is not acceptable."""
    name = re.findall(r"[^.\[\]*]+", param)[-1:]
    return bool(name and mention(text[:_SHORT], name[0]) and lexicon.search("<REFUSAL>", text[:_SHORT]))


def mention(text: str, word: str) -> re.Match[str] | None:
    """As a whole word, singular or plural. An empty field of that name does not count."""
    forms = "|".join(map(re.escape, (word, singular(word))))
    return re.search(rf"(?ai)(?<!\w)(?:{forms})s?(?!\w|\": ?(?:null|{{}}|\[]))", text)


def params_named(text: str, params: Iterable[Param]) -> list[Param]:
    """In the order in which the text names them."""
    found = {param: match for param in params if (match := mention(text, param.name))}
    # "`item` is required" does not name an `items` beside it.
    exact = {match.start() for param, match in found.items() if match[0] == param.name}
    named = (
        param for param, match in found.items() if match.start() not in exact or _has_word(text, param.name)
    )
    return sorted(named, key=lambda param: found[param].start())


def _has_word(text: str, word: str) -> bool:
    return bool(re.search(rf"(?a)(?<!\w){re.escape(word)}(?!\w)", text))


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
        text = lexicon.erase("<ERROR_STOCK_PART>", text)
    return all(word in ERROR_STOCK or word.isdecimal() for word in words(text))

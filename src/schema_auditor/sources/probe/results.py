"""What a result holds: a failure, nothing, or data in one of its two forms only."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice

from schema_auditor.analysis.text import error_text
from schema_auditor.analysis.text.lexicon.lists import word_set
from schema_auditor.analysis.text.words import bare_name, last_word, singular, split_identifier, words
from schema_auditor.model.json_value import Json, JsonObject, as_list, as_object, as_text, clip

READ = 20_000
"""The characters of a result that are searched for signs of an error, and whose tokens are counted."""
_PARSED = 2_000_000
_MOST_LEAVES = 5_000
_MOST_WORDS = 200
_LONGEST_NOTICE = 1_500
"""Of "not found", followed by advice."""

_SUCCESS_KEYS = word_set("issuccess ok succeeded success successful")
_STATUS_KEYS = word_set("code outcome result state status statuscode type")
_FAILED = r"(?i)err(or)?|fail(ed|ure)?|fatal|exception|not[ _-]?found|[a-z]+_error|[45]\d\d"
_ERROR_KEYS = word_set(
    "err errmsg error errormessage errormsg errors exception failure iserror エラー 错误 오류"
)
_EXPLANATIONS = _ERROR_KEYS | word_set("detail details message msg reason")
_OF_A_RESULT = word_set("content isError structuredContent resultType meta _meta")
_VERDICTS = word_set("healthy isvalid passed valid")
_ACCEPTED = r"(?:is)?(?:valid|compliant|conformant|wellformed|legal|parsed|recogni[sz]ed)"
_FINDS = ("hits", "items", "matches", "results")
_OF_THE_CALL = word_set("correlation error req request trace")
_ABOUT_RESULTS = word_set("""
    count cursor found hint limit message more note offset ok page pages query size status success suggestion
    tip total truncated
""")
_NOTHING = (
    r"(?i)\W*(?:(?:found|there (?:are|is|were)|showing) )?(?:no |0 \w|zero |(?:nothing|none|empty)\b)"
    r"|.*(?:\b(?:0|no) (?:\w+ )?(?:results?|match(?:es)?|hits|items)\b|ありません|没有|없습니다)"
)
_ESCAPES = r"\\\\|(?:\\u[0-9a-fA-F]{4})+"
"""After an escaped backslash, `u` is only a letter."""
_LABEL = r"(?m)^\W{0,6}[A-Za-z][A-Za-z ]{0,30}:(?= *\W{0,3}\d)"
"""Of a figure, which the other form may hold under a shorter key."""
_VOLATILE = (
    r"(?i)\d\d:\d\d:\d\d[.\d]*|[0-9a-f]{8}-[0-9a-f-]{27}|\b\d{10,13}\b|\b[\d.]{1,20} ?ms\b"
    r"|(?:took|elapsed|duration|time|ms)\W{1,4}[\d.]+"
)


class Result:
    def __init__(self, raw: JsonObject) -> None:
        blocks = map(as_object, as_list(raw.get("content")))
        self.parts = [as_object(block.get("resource")) or block for block in blocks]
        """The content blocks, with each embedded resource in place of its block."""
        self.text = "\n".join(filter(None, (as_text(part.get("text")) for part in self.parts)))
        self.structured = raw.get("structuredContent")
        self.as_json = "" if self.structured is None else json.dumps(self.structured, ensure_ascii=False)
        self.has_media = any("text" not in part for part in self.parts)

    @cached_property
    def forms(self) -> list[Json]:
        """The text and the structured content, each parsed where it is JSON."""
        # The Python SDK sends a list as one block an item, and wraps what is not an object.
        items = [_parsed(as_text(part.get("text"))) for part in self.parts[:_MOST_LEAVES]]
        is_list = len(items) > 1 and all(isinstance(item, dict) for item in items)
        is_wrapped = as_object(self.structured).keys() == {"result"}
        structured = self.structured["result"] if is_wrapped else self.structured  # type: ignore[index]
        forms = (items if is_list else _parsed(self.text), _parsed(structured))
        return [form for form in forms if form not in (None, "")]

    def failure(self) -> str:
        """The text that reports a failure, if any does."""
        # A notice, as of a newer version, may come first in a block of its own.
        after_notice = [as_text(part.get("text")) for part in self.parts[1:] if len(self.parts) == 2]
        for form in (*self.forms, *filter(error_text.has_raw_fault, after_notice)):
            if isinstance(form, str) and error_text.reads_as_failure(form[:READ]):
                return form
            if _is_error_envelope(as_object(form)):
                return json.dumps(form, ensure_ascii=False)
        return ""

    def is_empty(self, arguments: JsonObject) -> bool:
        sent = [value for _, value in leaves(arguments)]
        empty = [_holds_nothing(form, sent) for form in self.forms]
        says_so = bool(self.forms) and isinstance(self.forms[0], str) and empty[0]
        # Prose may only announce the structured form.
        says_so |= len(self.text) < 100 + 2 * len(self.as_json) and _finds_none(as_object(self.structured))
        return not self.has_media and (all(empty) or (says_so and len(self.as_json) < 300 + len(self.text)))

    def lists_none(self, sought: tuple[str, ...]) -> bool:
        """Whether it is short, its lists are all empty, and one is named by a word of `sought`."""
        fields = as_object(self.forms[0]) if self.forms and len(self.text or self.as_json) < 300 else {}
        held = {key: value for key, value in fields.items() if isinstance(value, list | dict)}
        names = (singular(last_word(key)) for key in held.keys() - _ERROR_KEYS - {"issues", "warnings"})
        stems = tuple(singular(word) for word in sought if len(word) > 3)
        return not any(held.values()) and any(name.startswith(stems) for name in names)

    def only_in(self, arguments: JsonObject) -> str:
        """The form that alone has the data. A faithful rendering in prose shares the other's values."""
        if self.structured is None or self.is_empty(arguments):
            return ""
        values = " ".join(str(value) for _, value in leaves(self.structured))
        if not self.text.strip():
            return "" if self.has_media else "structuredContent"
        if not values:
            return "content"
        if len(self.forms) == 2 and self.forms[0] == self.forms[1]:
            return ""
        sent = json.dumps(arguments, ensure_ascii=False)
        text = self.text if isinstance(self.forms[0], str) else json.dumps(self.forms[0], ensure_ascii=False)
        if _lacks(text + sent, values) and len(values) > 2 * len(text):
            return "structuredContent"
        # Where prose only wraps JSON, that is the data.
        text = "\n".join(re.findall(r'(?m)^[ \t]*+(?:\[?\{?"\w+":|\[").*', text)) or text
        text = re.sub(_LABEL, "", text)
        has_substance = "\n" in text.strip() or len(text) > 200 or _lacks(text + sent, values, least=1)
        is_longer = len(text) > len(values)
        return (
            "content"
            if has_substance and is_longer and _lacks(f"{values} {self.as_json}{sent}", text)
            else ""
        )

    @property
    def is_bare_json(self) -> bool:
        first = as_text(self.parts[0].get("text")) if self.parts and self.structured is None else ""
        with suppress(ValueError, RecursionError):
            return len(first) < _PARSED and not isinstance(json.loads(first), dict)
        return False

    @property
    def long_id(self) -> str:
        """The key of an id that a double cannot hold."""
        for route, value in leaves(self.structured):
            if type(value) is int and abs(value) > 2**53:
                key = next((step for step in reversed(route) if isinstance(step, str)), "")
                if last_word(key[:80]) in ("id", "ids"):
                    return key
        return ""

    @property
    def unescaped(self) -> str:
        """The text, with letters in place of the escapes of any JSON that it is."""
        if "\\u" not in self.text or isinstance(self.forms[0], str):
            return self.text
        letters = re.sub(_ESCAPES, lambda found: _as_letters(found[0]), self.text)
        return letters.encode(errors="replace").decode()

    @property
    def rows(self) -> int:
        """How many records it lists, or 0 if it has no list or several."""
        form = self.forms[-1] if self.forms else None
        lists = [each for each in (form, *as_object(form).values()) if isinstance(each, list)]
        return sum(isinstance(row, dict) for row in lists[0]) if len(lists) == 1 else 0

    @cached_property
    def gist(self) -> str:
        """Equal for two results that differ only in times and request ids."""
        return re.sub(_VOLATILE, "", max(self.text, self.as_json, key=len)[:_PARSED])


def leaves(value: Json) -> Iterator[tuple[tuple[str | int, ...], Json]]:
    """The first few thousand scalars, each with the steps that lead to it."""

    def walk(value: Json, route: tuple[str | int, ...]) -> Iterator[tuple[tuple[str | int, ...], Json]]:
        if isinstance(value, dict | list):
            for step, item in value.items() if isinstance(value, dict) else enumerate(value):
                yield from walk(item, (*route, step))
        elif value not in (None, ""):
            yield route, value

    return islice(walk(value, ()), _MOST_LEAVES)


def _as_letters(escapes: str) -> str:
    return json.dumps(json.loads(f'"{escapes}"'), ensure_ascii=False)[1:-1]


def _parsed(value: Json) -> Json:
    if isinstance(value, str) and len(value) < _PARSED and value.lstrip().startswith(("{", "[", "null")):
        with suppress(ValueError, RecursionError):
            match parsed := clip(json.loads(value)):
                case [{"type": "text", "text": str(inner)}]:  # A content block that was serialised twice.
                    return _parsed(inner)
            return parsed
    return value.strip() if isinstance(value, str) else value


def _is_error_envelope(fields: JsonObject) -> bool:
    """As against a record of something that failed, or a verdict on what the tool was asked to check."""
    named = {bare_name(key): value for key, value in fields.items()}
    if fields.get("isError") is True and {"content"} <= fields.keys() <= _OF_A_RESULT:
        return True  # A whole result, sent as the text of another.
    if any(isinstance(named.get(key), bool) for key in _VERDICTS):
        return False
    said = [named[key] for key in sorted(_EXPLANATIONS & named.keys()) if named[key]]
    is_denied = any(named.get(key) is False for key in _SUCCESS_KEYS)
    has_status = any(re.fullmatch(_FAILED, str(named.get(key))) for key in _STATUS_KEYS)
    has_error = any(named.get(key) and type(named[key]) is not int for key in _ERROR_KEYS)
    rest = {key: value for key, value in fields.items() if value and bare_name(key) not in _EXPLANATIONS}
    if not (is_denied or has_status or has_error) or (not said and len(fields) > 2):
        return False
    is_record = any(
        parts[-1:] == ("id",) and _OF_THE_CALL.isdisjoint(parts) for parts in map(split_identifier, rest)
    )
    has_data = any(isinstance(value, dict | list) for value in rest.values())
    if error_text.stopped_short(str(said)[:299]):
        return True
    return not is_record and (is_denied or has_status or not has_data or "error" in named)


def _holds_nothing(form: Json, sent: list[Json]) -> bool:
    if isinstance(form, str):
        opening = form.partition("\n")[0]
        is_sentence = len(form) < 300 and form.count("\n") < 4
        is_notice = is_sentence or (len(form) < _LONGEST_NOTICE and len(opening) < 150)
        says_so = re.match(_NOTHING, opening) or error_text.stopped_short(form if is_sentence else opening)
        return (is_notice and bool(says_so)) or (form == opening and form.endswith(":"))
    rest = [route for route, value in leaves(form) if value not in sent]
    fields = as_object(form)
    is_denied = "id" not in fields and any(fields.get(key) is False for key in _SUCCESS_KEYS)
    # A check that rejects a guess has not shown what it gives for a real input.
    is_rejected = any(
        value is False and re.fullmatch(_ACCEPTED, bare_name(key)) for key, value in fields.items()
    )
    if is_denied or (is_rejected and "id" not in fields) or _finds_none(fields) or _is_only_a_notice(fields):
        return True
    has_gap = fields.get("found") is False or any(
        value in ([], {}) and bare_name(key) not in (*_ERROR_KEYS, "warnings")
        for key, value in fields.items()
    )
    about_results = (not _ABOUT_RESULTS.isdisjoint(split_identifier(str(route[0]))) for route in rest)
    return all(about_results) if has_gap else not any(True for _ in leaves(form))


def _is_only_a_notice(fields: JsonObject) -> bool:
    """Such as `{"mode": "quick", "hint": "query is required"}`."""
    is_small = (
        len(fields) <= 3 and "id" not in fields and all(isinstance(each, str) for each in fields.values())
    )
    return is_small and any(_holds_nothing(fields[key], []) for key in ("hint", "message") if key in fields)


def _finds_none(fields: JsonObject) -> bool:
    """Whatever else it tells of the search, in an envelope or not."""
    fields = as_object(fields.get("data")) or fields
    has_records = any(isinstance(item, dict) for value in fields.values() for item in as_list(value)[:1])
    is_none = fields.get("found") is False or any(fields.get(key) == [] for key in _FINDS)
    is_none |= any(bare_name(as_text(value)[:20]) in ("notfound", "nomatch") for value in fields.values())
    return (
        is_none and not has_records and "id" not in fields and not any(fields.get(key) for key in _VERDICTS)
    )


def _lacks(holder: str, data: str, least: int = 4) -> bool:
    """Whether most words of `data` are not in `holder`."""
    wanted = list(dict.fromkeys(words(data[:READ])))[:_MOST_WORDS]
    held = set(words(holder[:_PARSED]))
    missing = sum(word not in held for word in wanted)
    return missing >= least and missing > 0.7 * len(wanted)

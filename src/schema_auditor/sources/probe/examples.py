"""Values that a description or an error offers."""

import re

from schema_auditor.analysis.schema.params import Param
from schema_auditor.analysis.text.actions import name_parts
from schema_auditor.analysis.text.claims import Claims
from schema_auditor.analysis.text.docstrings import parse_docstring
from schema_auditor.analysis.text.words import last_word, singular
from schema_auditor.analysis.text.writing_params import names_change
from schema_auditor.analysis.views import Tool, derived
from schema_auditor.sources.probe.addresses import holds_private, is_place
from schema_auditor.sources.probe.results import READ
from schema_auditor.sources.probe.usual import usual

_PLAIN = r"[\w#(][\w.,:#@+*^='()/ -]{0,79}(?<![.,: ])"
_QUOTED = r"""[`"“「]([^`"”」\n]{1,80})[`"”」]|(?<!\w)'([^'\n]{1,80})'"""
EXAMPLE = (
    r"(?i)(?:\be\.g\.?|for example|such as|\bex(?:amples?)?:|\blike\b|例[:：如]|例えば|예:)"
    r"[,:]? *([^\n]{1,200})"
)
_OFFER = (
    r"(?i)\b(?:(?:available|valid|known|supported|allowed|accepted|legal|possible)[\w ()]{0,30}\"?:"
    r"(?! ?(?:false|true))|(?:suggestions?|options|choices|candidates|similar|try)\"?:"
    r"|one of|choose from|you mean)[\s:\[*-]*(.+)"
)
_LIST = r'"(\w+)": ?\[\s*("(?=[^ "]+(?: [^ "]+){0,2}")[^\[\]]+)'
"""Of values, and not of messages, under a key of JSON."""
_HOLD_OFFERS = ("alternative", "match", "nearby", "suggestion", "value")
_BARRED = r"(?<![\w-])([\w-]{1,40}(?:\|[\w-]{1,40})+)"
_NUMBER = r"(?<![\w.-])-?\d+(?:\.\d+)?(?![\w-])"


def examples(tool: Tool, param: Param) -> list[str]:
    """From its own description, its entry in the tool's, or a call that the tool's shows."""
    text = said_of(tool, param)
    example, claims = re.search(EXAMPLE, text), Claims(text, param.name, param.types)
    assigned = rf"""\b{re.escape(param.name)}["'`]? ?(?:=|(?<=["']):) ?(?:{_QUOTED}|({_NUMBER}))"""
    shown = map("".join, re.findall(assigned, tool.description[:READ])[:2])
    digits = ["9876543210987654321"[: int(count)] for count in re.findall(r"\b(\d\d?)[- ]digit", text)[:1]]
    read = numbers_in if param.types & {"integer", "number"} else _listed
    found = [*(read(example[1]) if example else ()), *shown, *claims.choices]
    return _sendable(found) + usual(param.name, text) + digits


def long_shots(tool: Tool, param: Param) -> list[str]:
    """What is merely quoted or listed, or said of any of the tool's arguments."""
    shown = re.findall(EXAMPLE, tool.description[:READ])[:2]
    text = said_of(tool, param) or tool.description[:1000]
    listed = re.findall(r"[(:] ?([^():\n,]{1,30}, [^()\n]+)", text)[:1]
    listed += re.findall(r"(?m)^ *[-*] ([\w-]{1,30})(?:$|:| [-(])", text)[:2]
    found = [*_quoted(text)[:4], *(value for each in (*shown, *listed) for value in _listed(each)[:2])]
    names = {each.name for each in tool.top_params}
    of_tool = usual("", f"{' '.join(name_parts(tool))} {tool.description[:READ]}")
    return _sendable([value for value in found if value not in names]) + of_tool


def offered(tool: Tool, error: str) -> list[str]:
    """From an error that says what it would accept."""
    offer = re.search(_OFFER, error) or re.search(_BARRED, error) or re.search(EXAMPLE, error)
    lists = [offer[1]] if offer else []
    names = {param.name for param in tool.params}
    # Any other list, such as a failed command's arguments, may hold anything.
    wanted = {*_HOLD_OFFERS, *(singular(last_word(name)) for name in names)}
    keyed = re.findall(_LIST, error)
    lists += (items for key, items in keyed if singular(last_word(key)) in wanted and not holds_private(key))
    listed = (value for text in lists for value in _listed(text) if value not in names)
    return [value for value in listed if is_plain(value) and not is_place(value)][:3] + formats(tool, error)


def formats(tool: Tool, error: str) -> list[str]:
    names = {param.name for param in tool.params}
    return usual("", " ".join(word for word in error.split() if word not in names))


def numbers_in(text: str) -> list[str]:
    """A limit that is stated is usually allowed itself."""
    return re.findall(_NUMBER, re.sub(r"(?<=\d),(?=\d{3})", "", text))[:2]


def is_plain(value: str) -> bool:
    return bool(re.fullmatch(_PLAIN, value)) and not names_change(value)


@derived
def said_of(tool: Tool, param: Param) -> str:
    entry = " ".join(parse_docstring(tool.description[:READ]).entries.get(param.name, ()))
    return (param.description or entry)[:1000]


def _sendable(values: list[str]) -> list[str]:
    """A definition's own example may hold signs that a result's value may not."""
    return [
        value
        for value in dict.fromkeys(values)
        if is_plain(re.sub(r"^[-+$](?=[\d.])|(?<=.)[\[\]{}%?!°\"]", "x", value))
        and not re.search("YYYY|^an? ", value)
        if not is_place(value.replace("/", " "))
    ]


def _listed(text: str) -> list[str]:
    if text.lstrip()[:1] in "\"'`“「":
        return _quoted(text)
    unremarked = re.sub(r" \([^()]*\)|\*\*", "", text)
    items = re.split(r", | ?\| ?| or | and ", re.split(r"\.(?:\s|$)|[)\];。\"]| - ", unremarked)[0])
    return [value.strip() for value in items]


def _quoted(text: str) -> list[str]:
    return [double or single for double, single in re.findall(_QUOTED, text)]

"""Where prose contradicts the tool's hints or schema."""

import re
from collections.abc import Iterator

from schema_auditor.advise.describe.claims import changes_nothing, figures, is_irreversible
from schema_auditor.analysis.params import Param
from schema_auditor.analysis.views import Tool
from schema_auditor.analysis.wording.effects import evidence_of_writing
from schema_auditor.analysis.wording.words import sentences
from schema_auditor.model.json_value import is_number
from schema_auditor.model.text import quote

_NUMBER = r"(\d[\d,]{0,12}(?:\.\d{1,6})?)"
_STATED = {
    "default": rf"(?i)(?:\bdefaults?(?: to| is| of|:)?|(?:デフォルト|既定値?)は?) ?{_NUMBER}"
    rf"|{_NUMBER}(?: \w+)? by default",
    "maximum": rf"(?i)(?:\b(?:at most|up to|max(?:imum)?(?: of| is|:)?|limited to)|最大|上限は?) ?{_NUMBER}",
}
_COUNTS = r"(?i)limit|per_?page|page_?size|max_?results"


def conflicts(text: str, tool: Tool) -> list[str]:
    """Each completes "It ..."."""
    found = list(_with_hints(text, tool))
    params = {param.name: param for param in tool.top_params}
    counts = [param for name, param in params.items() if re.search(_COUNTS, name)]
    for sentence in sentences(text):
        named = [
            params[word] for word in dict.fromkeys(re.findall(r"(?a)[\w-]+", sentence)) if word in params
        ]
        for param in named:
            found += _with_required(sentence, param)
        numeric = [param for param in named if param.types & {"integer", "number"}]
        is_about_results = re.search(r"(?i)return|result|per (?:call|page)|件", sentence)
        if len(subjects := numeric or (counts if is_about_results else [])) == 1:
            found += _with_numbers(sentence, subjects[0])
    return list(dict.fromkeys(found))


def _with_hints(text: str, tool: Tool) -> Iterator[str]:
    if tool.hint("readOnlyHint"):
        if evidence_of_writing(Tool({"description": text})):
            yield "describes a change, but readOnlyHint is true"
        return
    if changes_nothing(text) and not re.search(r"(?i)dry.?run|preview|\bif\b|\bwhen\b|\bunless\b", text):
        if tool.hint("readOnlyHint") is False or tool.hint("destructiveHint"):
            yield "says that nothing changes, but the hints say that the tool writes"
        elif evidence := evidence_of_writing(Tool({"name": tool.name})):
            yield f"says that nothing changes, but {evidence}"
    if (
        tool.hint("destructiveHint") is False
        and is_irreversible(text)
        and re.search("(?i)delet|remov|overwrit|削除", text)
    ):
        yield "describes a permanent loss, but destructiveHint is false"
    if tool.hint("idempotentHint") is False and re.search(
        r"(?i)(?<!not )(?<!non-)idempotent|safe to (?:retry|repeat)", text
    ):
        yield "says that a repeat is safe, but idempotentHint is false"


def _with_required(sentence: str, param: Param) -> Iterator[str]:
    name = rf"`?\b{re.escape(param.name)}\b`?"
    # In "an optional state reason", `state` only qualifies another noun.
    as_optional = rf"(?i:optional) {name}(?! (?!param|arg|to |and )\w)|{name} (?:is |\()optional"
    if param.required and re.search(rf"{as_optional}|{name} ?は(?:任意|省略可)", sentence):
        yield f"calls {quote(param.name)} optional, but the schema requires it"
    is_conditional = re.search(r"(?i)\b(?:if|when|unless|either|or|for)\b|場合", sentence)
    if (
        not param.required
        and not is_conditional
        and re.search(rf"{name} (?:is |\()required|{name} ?は必須", sentence)
    ):
        yield f"calls {quote(param.name)} required, but the schema does not require it"


def _with_numbers(sentence: str, param: Param) -> Iterator[str]:
    for keyword, pattern in _STATED.items():
        declared = param.get(keyword)
        stated = [figure for found in re.finditer(pattern, sentence) for figure in figures(found[0])]
        if is_number(declared) and len(stated) == 1 and stated != figures(str(declared)):
            claim = f"gives {stated[0]} as the {keyword} of {quote(param.name)}"
            yield f"{claim}, but the schema says {quote(declared)}"

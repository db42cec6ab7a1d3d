"""The closed list of values that the text about a parameter gives."""

import re

from schema_auditor.rules.schema._prose import Cue

_ITEM = r'(?:"[^"\n,]{1,40}"|\w[\w.+-]{0,30}(?<!\.))'
_GLOSS = r"(?: ?\([^()\n]{1,80}\))?"
_OR = r"(?:\bor\b|または|もしくは|か|或者?|또는)"
_LIST = rf"{_ITEM}{_GLOSS}(?: ?(?:, ?{_OR}?|\||{_OR}) ?{_ITEM}{_GLOSS}){{1,60}}"
_END = r"(?= ?(?:[.;)\]\n]|$|- |, ?(?:default|デフォルト|既定|默认|기본)|です|を指定))"
_OPENER = (
    r"(?:\bone of(?: the following)?|\b(?:must|can) be(?: either)?|\beither|\b(?:options|choices)(?: are)?(?= ?:)"
    r"|\b(?:valid|allowed|possible|supported|accepted|available) (?:values|options|types|formats)(?: are)?"
    r"|可选[值项]?|取值|有効な値|指定可能な値|選択肢|いずれか|가능한 값|허용 값)"
)
_ANNOUNCED = Cue(
    "one be either options choices values types formats 可选 取值 値 選択肢 いずれか 之一 값 하나",
    rf"{_OPENER}[ :は为\[(]{{1,4}}({_LIST}){_END}|[:(] ?({_LIST}) ?(?:のいずれか|之一|중 하나)",
)
_SET_OFF = Cue('" | or または か 或 또는', rf"(?:^|[:(,] ?)({_LIST}){_END}")
_BULLETED = Cue("\n", rf"{_OPENER}:((?:\n *(?:[-*]|\d\.) {_ITEM}(?: - |: ).*){{2,60}})")
_OPEN_ENDED = Cue(
    ". example such like etc includ custom other any common comma separated … 例 など 等 如 区切 分隔 分割 其他 他の 예 등 구분",
    r"\be\.?g\b|\bex\.|example|such as|\blike\b|\betc\b|\.\.\.|\binclud|\bcustom\b|\bother\b|\bany\b|\bcommon"
    r"|\bcomma\b|separated|例|など|等(?!级)|如(?!果)|区切|分隔|分割|其他|他の|예:|예를|등(?!급|록)|구분",
)


def stated_choices(text: str) -> list[str]:
    """Empty unless the text gives exactly one list, and nothing suggests that other values will do."""
    if bulleted := _BULLETED.values(text):
        members = re.findall(rf"\n *\S+ ({_ITEM})", bulleted[0])
    else:
        lists = _ANNOUNCED.values(text) or [listed for listed in _SET_OFF.values(text) if _is_literal(listed)]
        if len(lists) != 1 or _OPEN_ENDED.matches(text):
            return []
        members = _members(lists[0])
    # In `"asc" or empty`, the last word describes a value and is not one.
    if len({member.startswith('"') for member in members}) > 1:
        return []
    return list(dict.fromkeys(member.strip('"') for member in members))


def _members(listed: str) -> list[str]:
    found = re.findall(rf"\([^()]*\)|({_ITEM})", listed, re.ASCII)
    return [member for member in found if member and member != "or"]


def _is_literal(listed: str) -> bool:
    """With no words to announce it, a list needs quotes, bars, or three members and an "or"."""
    if listed.startswith('"') or "|" in listed:
        return True
    return listed.islower() and len(_members(listed)) > 2 and bool(re.search(_OR, listed, re.ASCII))

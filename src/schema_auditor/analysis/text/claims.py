"""What the text about a parameter claims. A claim that could be read in two ways is not read."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cached_property
from typing import Literal

from schema_auditor.analysis.text.lexicon import UNITS, find_all, search
from schema_auditor.analysis.text.lexicon.names import CODES, CONTENTS, FREE_VALUES, SELECTORS
from schema_auditor.analysis.text.roles import resource_kind
from schema_auditor.analysis.text.words import last_word, split_identifier

_MOST_CHARACTERS = 1500
_NEARBY = 16
_PLAIN_PUNCTUATION = str.maketrans(
    {"、": ",", "。": ". ", "〜": "~", "–": "-", **dict.fromkeys("「」『』“”`'", '"')}
)

_ITEM = r'(?:"[^"\n,]{1,40}"|\w[\w.+-]{0,50}(?<!\.))'
_GLOSSED = rf"{_ITEM}(?: ?\([^()\n]{{1,80}}\))?"
_NEXT = rf" ?(?:,\s?<OR>?|\||<OR>)\s?(?!default\b|and\b){_GLOSSED}"
# Atomic, or a long list that fails at its end would be tried in exponentially many ways.
_LIST = rf"(?>{_GLOSSED}(?:{_NEXT}){{1,60}}(?:,? and {_GLOSSED})?)"
_LIST_END = r"(?= ?(?:\.(?!\S)|- |, ?<DEFAULT_BEFORE>|(?![.,])<END>))"
_ANNOUNCED = (
    rf"<CHOICES_BEFORE>(?:<IS>|[\s\[(]){{1,16}}({_LIST}){_LIST_END}"
    rf"|(?:^|[:(.]|(?! )<IS>) ?({_LIST}) ?<CHOICES_AFTER>"
)
_SET_OFF = rf'(?:^|[:(] ?|\. | - |(?<!["),]), ?(?=")|<EITHER> ?)({_LIST}){_LIST_END}'
# Four or more codes in brackets that end the text are seldom mere examples. Plain words may be its parts.
_CODE = r'"?(?-i:[a-z\d][\w-]{0,30})"?'
_SPELT_OUT = rf'\((?=[^()]*[\d_"])({_CODE}(?:, {_CODE}){{3,60}})\)\.?$'
# The values that apply when none is given.
_WHEN_ABSENT = r'\b(?:empty|omitted|unset|blank|not (?:set|given|provided|specified))\b[^.";]*"[^.]* or "'
# Two words with a slash may be one value, as `text/html` is.
_SLASHED = r"\([\w-]{2,30}(?:/[\w-]{2,30}){2,60}\)"
# A date's pattern, or a regular expression, whose alternatives are only parts of a value.
_SYNTAX = r"(?i)yyyy|\\[dsw][+*{]|\^\(|[)?*+]\$"
_BULLET = r"\n *(?:[-*]|\d\.) "
_BULLETS = rf":((?:{_BULLET}{_ITEM}(?: - |: ).*){{2,60}})"

_FIGURE = r"(-?(?:\d{1,3}(?:,\d{3})+|\d{1,15}(?:\.\d{1,9})?))(?![\w%]|[-.,:/]\d)"
_FROM = r"(-?\d{1,3}(?:\.\d{1,3})?)"
_RANGE = (
    rf"(?:(?<![\w.:/+-]){_FROM} ?<TO> ?|\bbetween (-?\d{{1,9}}(?:\.\d{{1,9}})?) and ){_FIGURE}"
    r"(?= ?(?:[a-z]* ?(?:[^\w ]|$)|(?:[a-z]+ )?<AFTER_RANGE>))"
)
_LITERAL = r'("[^"\n]{1,40}"|-?\d{1,3}(?:,\d{3})+|-?[\w.-]{0,30}\w)'
_DEFAULT = (
    rf"<DEFAULT_BEFORE>(?:<IS>{{1,3}}|(?<![a-z])){_LITERAL}"
    r"(?=(?:(?<=\d)(?:<COUNTER>| (?!or\b)[a-z]+))? ?(?:<END>|<AFTER_DEFAULT>))"
    rf"|(?:(?:^|(?<=[.,;:(] )|(?<=\())|(?<![\w.,-])(?=\d)){_LITERAL}(?=<DEFAULT_AFTER>)"
)

_TYPES = ("array", "object", "boolean", "number")
_FORMATS = ("json", "delimited", "iso-8601", "date", "uuid", "unix-time", "base64", "regex", "glob", "cron")


class Claims:
    """Each claim is read when it is first asked for, and is None or empty if the text does not make it."""

    def __init__(
        self, text: str, name: str = "", types: frozenset[str] = frozenset(), enum: Sequence[object] = ()
    ) -> None:
        """The parameter's name and schema tell a value from a word, and a length from a size."""
        self._is_cut = len(text) > _MOST_CHARACTERS
        text = text[:_MOST_CHARACTERS]
        if text.isascii():
            self.text = text.replace("'", '"').replace("`", '"')
        else:
            self.text = unicodedata.normalize("NFKC", text).translate(_PLAIN_PUNCTUATION).strip()
        self._name = name
        self._types = types
        self._is_numeric = bool(types) and types <= {"integer", "number"}
        self._enum = enum

    @cached_property
    def choices(self) -> list[str]:
        """The one list of values, where nothing suggests that others will do."""
        # The "supported formats" of a file or a date are not its values.
        is_content = resource_kind(self._name) in ("path", "URL") or last_word(self._name) in CONTENTS
        has_a_syntax = last_word(self._name) == "json" or re.search(_SYNTAX, self.text)
        if self._is_cut or is_content or has_a_syntax:
            return []
        members, is_announced = self._listed()
        # In `"asc" or empty`, the last word describes a value and is not one.
        if len({member.startswith('"') for member in members}) > 1:
            return []
        choices = list(dict.fromkeys(member.strip('"') for member in members))
        if members and not members[0].startswith('"') and self._are_glosses(choices):
            return []
        # In "One of path, content or url" the choice is among parameters; "State or province" is a gloss.
        name = self._name.lower()
        return choices if (is_announced and name in SELECTORS) or name not in map(str.lower, choices) else []

    def _are_glosses(self, bare: list[str]) -> bool:
        """They tell what the values mean, and the values are quoted elsewhere, or shorter in brackets."""
        quoted = set(re.findall(r'(?<!\w)"([\w-]+)"', self.text))
        glossed = re.findall(r"\b(\w+) ?\((\w+)\)", self.text)
        shortened = [word for word, code in glossed if word in bare and len(code) < len(word)]
        is_plain_english = "ascending" in map(str.lower, bare) and not (quoted or self._enum)
        return is_plain_english or len(shortened) == len(bare) or len(quoted.difference(bare)) > 1

    def _listed(self) -> tuple[list[str], bool]:
        is_announced = search("<CHOICES_BEFORE>", self.text) or (
            not self.text.isascii() and search("<CHOICES_AFTER>", self.text)
        )
        if is_announced and (bullets := search(f"<CHOICES_BEFORE>{_BULLETS}", self.text)):
            goes_on = re.search(_BULLET, self.text[bullets.end() :])
            return [] if goes_on else re.findall(rf"\n *\S+ ({_ITEM})", bullets[1]), True
        announced = _captures(_ANNOUNCED, self.text) if is_announced else []
        lists = announced or self._unannounced()
        if len(lists) != 1 or search("<EXAMPLE>|<ADVICE>|<OPEN_ENDED>|<ARRAY>", self.text):
            return [], False
        found = re.findall(rf"\([^()]*\)|({_ITEM})", lists[0], re.ASCII)
        return [member for member in found if member not in ("", "or", "and")], bool(announced)

    def _unannounced(self) -> list[str]:
        """Bare words are values only for a selector: elsewhere "name or id" gives kinds of value."""
        role = last_word(self._name)
        if role in FREE_VALUES or search(_WHEN_ABSENT, self.text):
            return []
        if role not in CODES and role[-1:] != "s" and (spelt_out := _captures(_SPELT_OUT, self.text)):
            return spelt_out
        if not (role in SELECTORS or '"' in self.text or "|" in self.text):
            return []
        # The parameter's own word sets a list off: `Sort by "a" or "b"`, `"a" or "b" for the range`.
        text = self.text.replace(f' {role} "', ': "').replace(f'" for the {role}', '".')
        if role in SELECTORS:
            bracketed = re.findall(r'\(("[\w-]{1,40}")\)', text)
            if len(bracketed) > 1 and text.count('"') == 2 * len(bracketed) and search("<OR>", text):
                return [", ".join(bracketed)]
            text = re.sub(_SLASHED, lambda found: found[0].replace("/", "|"), text)
        # Values with a syntax of their own, such as "Sheet1!A1", are samples of it.
        return [
            listed
            for listed in _captures(_SET_OFF, text)
            if not re.search(r"[.:!/<{*]| and ", re.sub(r"\([^()]*\)", "", listed))
            # Without an "or", a few quoted values are as likely to be examples.
            if role in SELECTORS or "|" in listed or (listed.startswith('"') and search("<OR>", listed))
        ]

    @cached_property
    def maximum(self) -> float | None:
        """Inclusive, and in the parameter's own unit. Of a string it is the length, of an array the count."""
        return self._bound("<AT_MOST>", "<OR_LESS>", -1)

    @cached_property
    def minimum(self) -> float | None:
        return self._bound("<AT_LEAST>", "<OR_MORE>", 0)

    def _bound(self, before: str, after: str, side: int) -> float | None:
        if not re.search("[0-9]", self.text):
            return None
        single = (
            rf'{before}<IS>{{0,3}}"?{_FIGURE}|(?<![\d.,]){_FIGURE}(?=(?: ?[^\x00-\x7f]{{1,2}}?)? ?{after})'
        )
        stated = [(found, _numbers(found)) for found in find_all(f"{single}|{_RANGE}", self.text)]
        bounds = [(found, numbers[side]) for found, numbers in stated if numbers == sorted(numbers)]
        firm = {bound: found for found, bound in reversed(bounds) if not self._is_advice(found)}
        if len(firm) != 1:
            return None
        [(bound, found)] = firm.items()
        is_outermost = bound == sorted(other for _, other in bounds)[side]
        return bound if is_outermost and self._is_in_own_unit(found) else None

    def _is_advice(self, found: re.Match[str]) -> bool:
        around = self.text[max(found.start() - _NEARBY, 0) : found.end() + _NEARBY]
        before = self.text[: found.start()].lower()
        is_for_one_case = search("<ONE_CASE>", re.split(r"\. |; ?", before)[-1])
        return (
            bool(search(r"<EXAMPLE>|<ADVICE>|clamp|\d for\b", around) or is_for_one_case)
            or "examples:" in before
        )

    def _is_in_own_unit(self, figure: re.Match[str]) -> bool:
        after = search("^ ?(<UNIT>)( [a-z])?", self.text[figure.end() :][:_NEARBY])
        if after is None:
            return self._types != {"string"}
        unit, spelling = _unit_named(after[1]), after[1].lower()
        if self._types == {"string"}:  # "2 character codes" tells a kind of value, not a limit.
            return unit == "character" and (spelling.endswith("s") or not after[2])
        if unit in (self._own_unit, *map(_unit_named, split_identifier(self._name))):
            return True
        return self._own_unit is None and self.text.lower().count(spelling.removesuffix("s")) > 1

    @cached_property
    def default(self) -> bool | float | str | None:
        """A literal of the parameter's type. A bare word is one only among the choices."""
        stated = find_all(_DEFAULT, self.text) if search("<DEFAULT_BEFORE>", self.text) else []
        # On a further line, "(default)" marks the default of one of the value's parts.
        stated = [found for found in stated if found[1] or "\n" not in self.text[: found.start()]]
        literals = {(found[1] or found[2]).strip('"') for found in stated}
        if len(literals) != 1:
            return None
        [literal] = literals
        if self._types == {"boolean"}:
            return {"true": True, "false": False}.get(literal.lower())
        if self._is_numeric:
            is_figure = re.fullmatch(_FIGURE, literal, re.ASCII) and self._is_in_own_unit(stated[0])
            return _number(literal) if is_figure else None
        is_quoted = f'"{literal}"' in self.text and not re.search(r"<\w.*>|\{\w+\}", literal)
        is_code = re.fullmatch(r"[a-z]{2}-[A-Za-z]{2}|[a-z]+-?\d+", literal)
        is_literal = is_quoted or is_code or literal in self._enum or literal in self.choices
        return literal if is_literal and self._types == {"string"} else None

    @cached_property
    def is_optional(self) -> bool:
        # Further lines describe the value's own parts.
        said = search("<OPTIONAL>", self.text.partition("\n")[0])
        is_of_a_field = (
            said and said.start() and search(r"(?:fields|keys|\bwith)\b.*, \w+ $", self.text[: said.start()])
        )
        return bool(said and not is_of_a_field and not search("<HOW_TO_GET_ONE>", self.text))

    @cached_property
    def is_required(self) -> bool:
        """In every call."""
        said = search("<REQUIRED>", self.text.partition("\n")[0])
        return bool(said and not search(r"<CONDITION>|\(optional|<ENVIRONMENT>:? (?-i:[A-Z]{2})", self.text))

    def names_it_as(self, requirement: Literal["optional", "required"]) -> bool:
        """For text about the whole tool, as in "`payer` is optional"."""
        text = re.sub(rf'(?a)"?\b{re.escape(self._name)}\b"?', "§", self.text)
        is_conditional = requirement == "required" and search(
            r"<CONDITION>|\b(?:or|for|with|without)\b", text
        )
        return bool(search(_slot(f"named-{requirement}"), text) and not is_conditional)

    @cached_property
    def advises_null(self) -> bool:
        return bool(search("<SEND_NULL>", self.text))

    @cached_property
    def type(self) -> str | None:
        """One of `_TYPES`, as the text opens. With the format "json", a string holds it."""
        said = next((name for name in _TYPES if search(_slot(name), self.text)), None)
        return None if said == "array" and self.format == "delimited" else said

    @cached_property
    def unit(self) -> str | None:
        """The English singular, such as "millisecond". A number's may be shown only beside a figure."""
        # In "0.1 = 10%", the figure is a conversion to another unit.
        is_shown = self._is_numeric and not search(r"\d ?(?:=|is|for|means) ?\d", self.text)
        return self._own_unit or (self._only_unit(r"\d ?(<UNIT>)(?! [a-z])") if is_shown else None)

    @cached_property
    def _own_unit(self) -> str | None:
        return self._only_unit(r"<IN_UNIT>|\((<UNIT>)(?:\)|[,;] ?(?:\d|<DEFAULT_BEFORE>|<AT_MOST>))")

    def _only_unit(self, pattern: str) -> str | None:
        units = set(map(_unit_named, _captures(pattern, self.text)))
        return units.pop() if len(units) == 1 else None

    @cached_property
    def format(self) -> str | None:
        """One of `_FORMATS`, unless the value may take another form too."""
        if self._types == {"boolean"} or not search("<FORMAT>", self.text):
            return None
        said = next(name for name in _FORMATS if search(_slot(name), self.text))
        if said in ("iso-8601", "date", "uuid"):
            return None if search("<OTHER_FORM>", self.text) else said
        return None if search(rf"(?:<OR>|\bnot) ?(?:an? )?{_slot(said)}", self.text) else said


def _slot(name: str) -> str:
    return f"<{name.upper().replace('-', '_')}>"


def _captures(pattern: str, text: str) -> list[str]:
    return [next(filter(None, found.groups())) for found in find_all(pattern, text)]


def _unit_named(word: str) -> str | None:
    return UNITS.get(word.lower()) or UNITS.get(word.lower().removesuffix("s"))


def _numbers(found: re.Match[str]) -> list[float]:
    return [_number(figure) for figure in found.groups() if figure]


def _number(digits: str) -> float:
    return float(digits.replace(",", "")) if "." in digits else int(digits.replace(",", ""))

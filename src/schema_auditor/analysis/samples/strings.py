"""Made-up strings. They name no host but those reserved by RFC 2606, 3849 and 5737."""

import re
import string
import warnings
from collections.abc import Iterator
from re import _parser  # type: ignore[attr-defined]  # The standard library's only pattern parser.
from typing import Any

from schema_auditor.analysis.schemas.alternatives import Alternative, Route
from schema_auditor.analysis.wording.words import split_identifier
from schema_auditor.model.json_value import as_text

LONGEST = 20_000

_HOST = "example.invalid"
_URL = f"https://{_HOST}/"
_BY_FORMAT = {
    **dict.fromkeys(("uri", "url", "iri", "uri-reference", "iri-reference", "uri-template"), _URL),
    **dict.fromkeys(("hostname", "idn-hostname"), _HOST),
    **dict.fromkeys(("email", "idn-email"), f"user@{_HOST}"),
    "ipv4": "192.0.2.1",
    "ipv6": "2001:db8::1",
    "date-time": "2025-01-15T09:30:00Z",
    "date": "2025-01-15",
    "time": "09:30:00Z",
    "duration": "P1D",
    "uuid": "00000000-0000-4000-8000-000000000000",
    "json-pointer": "/example",
    "relative-json-pointer": "0",
}
_FORMAT_BY_WORD = {
    **dict.fromkeys(("url", "uri", "link", "href", "endpoint", "website", "webhook"), "uri"),
    **dict.fromkeys(("host", "hostname", "domain", "server"), "hostname"),
    **{word: word for word in ("email", "date", "uuid")},
    "ip": "ipv4",
}
_ALPHABETS = (
    string.ascii_lowercase + string.ascii_uppercase + "1234567890" + string.punctuation + " ",
    "9876543210" + string.ascii_uppercase[::-1] + string.ascii_lowercase[::-1] + string.punctuation + " ",
    "_-. /:" + string.ascii_uppercase + string.printable,
)
_CATEGORIES = {"DIGIT": r"\d", "SPACE": r"\s", "WORD": r"\w"}


def strings(shape: Alternative, route: Route, length: int | None = None) -> Iterator[str]:
    """Strings that may suit `shape`, likeliest first: of exactly `length`, if it is given."""
    least = length if length is not None else shape.least("minLength", 0)
    if not 0 <= least <= LONGEST:
        return
    most = length if length is not None else shape.most("maxLength")
    seed = _BY_FORMAT.get(as_text(shape.first("format")) or _format_named(route), "example")
    yield _resize(seed, int(max(least, min(len(seed), most))))
    patterns = [as_text(pattern) for pattern in shape.all("pattern")]
    if patterns:
        yield from (text for text in dict.fromkeys(_BY_FORMAT.values()) if least <= len(text) <= most)
    for pattern in patterns:
        for text in _matches(pattern, int(least)):
            padded = text.ljust(int(least), "a")
            if len(padded) <= most and not _may_be_host(padded):
                yield padded


def names_real_host(text: str, route: Route) -> bool:
    """Whether sending `text`, which a schema suggests, could make a server contact someone."""
    addressed = "://" in text or _format_named(route) in ("uri", "hostname", "email", "ipv4")
    return addressed and not re.fullmatch(r"(\w+://|\w+@)?[\w.-]+\.invalid(/.*)?", text)


def _format_named(route: Route) -> str:
    words = split_identifier(next((step for step in reversed(route) if isinstance(step, str)), ""))
    last = next((word for word in reversed(words) if word not in ("name", "address")), "")
    return _FORMAT_BY_WORD.get(last.removesuffix("s"), "")


def _may_be_host(text: str) -> bool:
    is_file = text.endswith((".png", ".jpg", ".svg", ".gif", ".pdf", ".txt", ".csv", ".json"))
    return bool("://" in text or re.search(r"\d\.\d+\.\d+\.\d", text)) or (
        not is_file and bool(re.search(r"\w\.[a-zA-Z]{2}", text))
    )


def _resize(seed: str, length: int) -> str:
    """Never cuts or extends the end of a host name."""
    if length < len(seed):
        return "example"[:length].ljust(length, "a")
    return seed.rjust(length, "a") if seed.endswith(_HOST) else seed.ljust(length, "a")


def _matches(pattern: str, length: int) -> Iterator[str]:
    """Guesses, as look-arounds and back-references are passed over; the validator has the last word."""
    pattern = re.sub(r"\(\?<(?=\w)", "(?P<", pattern).replace(r"\p{L}", "a").replace(r"\p{N}", "1")
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = _parser.parse(pattern)
        for variant in range(len(_ALPHABETS)):
            shortest = _Speller(variant, 0).spell(tree)
            yield _Speller(variant, length - len(shortest)).spell(tree)
            yield _Speller(variant, max(length - len(shortest), 0) + 8).spell(tree)
    except (re.error, OverflowError, RecursionError):
        return


class _Speller:
    """Spells one match of a parsed pattern, using its repeats to add `spare` characters."""

    def __init__(self, variant: int, spare: int) -> None:
        self.variant = variant
        self.spare = spare

    def spell(self, tree: Any) -> str:
        text = ""
        for operation, argument in tree:
            text += self._part(str(operation), argument)
            if len(text) > LONGEST:
                raise OverflowError
        return text

    def _part(self, operation: str, argument: Any) -> str:
        match operation:
            case "LITERAL":
                return chr(argument) if chr(argument).isprintable() else " "
            case "ANY" | "NOT_LITERAL":
                return next(char for char in _ALPHABETS[self.variant] if ord(char) != argument)
            case "IN":
                return self._member([(str(kind), value) for kind, value in argument])
            case "BRANCH":
                return self.spell(argument[1][-self.variant % len(argument[1])])
            case "SUBPATTERN":
                return self.spell(argument[-1])
            case "MAX_REPEAT" | "MIN_REPEAT":
                return self._repeat(*argument)
        return ""

    def _repeat(self, least: int, most: int, tree: Any) -> str:
        unit = _Speller(self.variant, 0).spell(tree)
        more = min(most - least, max(self.spare, 0) // len(unit)) if unit else 0
        self.spare -= more * len(unit)
        if len(unit) * (least + more) > LONGEST:
            raise OverflowError
        return unit * (least + more)

    def _member(self, items: list[tuple[str, Any]]) -> str:
        negated = items[0][0] == "NEGATE"
        starts = "".join(chr(value[0]) for kind, value in items if kind == "RANGE")
        choices = _ALPHABETS[self.variant] + "".join(filter(str.isprintable, starts))
        return next((char for char in choices if any(_holds(*item, char) for item in items) != negated), "")


def _holds(kind: str, value: Any, char: str) -> bool:
    if kind == "CATEGORY":
        return bool(re.match(_CATEGORIES[str(value).rpartition("_")[2]], char)) != ("NOT" in str(value))
    return bool(value[0] <= ord(char) <= value[1] if kind == "RANGE" else value == ord(char))

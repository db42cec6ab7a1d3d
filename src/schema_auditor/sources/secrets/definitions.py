"""Secrets in definitions: finding them, hiding them in a result, and restoring them in a baseline."""

import re
from bisect import bisect_left
from collections.abc import Collection, Iterator
from dataclasses import fields, is_dataclass, replace
from itertools import islice
from typing import Any, TypeVar, cast

from schema_auditor.analysis.safety.credentials import find_credentials
from schema_auditor.model.catalog import Catalog, Exposure, Wire
from schema_auditor.model.json_value import Json, as_object, is_number, join
from schema_auditor.model.text import REDACTED

_BOUND = r"(?i)(exclusive)?(min|max).*|multipleOf"
_SHORTEST_REMNANT = 4

_Value = TypeVar("_Value")


class _Secrets:
    """Finds any number of secrets in one pass over a text."""

    def __init__(self, secrets: Collection[str]) -> None:
        self.all = frozenset(secrets)
        self._sorted = sorted(self.all)
        self._longest = max(map(len, secrets), default=0)
        self._lengths: dict[str, set[int]] = {}
        for secret in secrets:
            self._lengths.setdefault(secret[:_SHORTEST_REMNANT], set()).add(len(secret))
        columns = (re.escape("".join(set(column))) for column in zip(*self._lengths, strict=False))
        self._start = re.compile(f"(?=[{']['.join(columns)}])" if secrets else "(?!)")

    def spans(self, text: str) -> list[tuple[int, int]]:
        """In order. Secrets that overlap make one span."""
        spans: list[tuple[int, int]] = []
        for at in (found.start() for found in self._start.finditer(text)):
            lengths = self._lengths.get(text[at : at + _SHORTEST_REMNANT], ())
            if end := max((at + size for size in lengths if text[at : at + size] in self.all), default=0):
                start, earlier_end = spans.pop() if spans and at < spans[-1][1] else (at, end)
                spans.append((start, max(end, earlier_end)))
        return spans

    def hide(self, text: str) -> str:
        edges = [0, *(edge for span in self.spans(text) for edge in span), len(text)]
        text = REDACTED.join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
        # A message may have cut a secret short.
        *cut, last = text.split("…")
        return "…".join([*map(self._without_remnant, cut), last])

    def _without_remnant(self, text: str) -> str:
        for found in self._start.finditer(text, max(0, len(text) - self._longest)):
            end = text[found.start() :]
            at = bisect_left(self._sorted, end)
            if at < len(self._sorted) and self._sorted[at].startswith(end):
                return text[: found.start()] + REDACTED
        return text


def hidden(value: _Value, secrets: Collection[str]) -> _Value:
    """A copy of JSON or of a result, keys included."""
    return cast(_Value, _hidden(value, _Secrets(secrets))) if secrets else value


def _hidden(value: Any, secrets: _Secrets) -> Any:
    if type(value) is str:
        return secrets.hide(value)
    if isinstance(value, list | tuple):
        return type(value)(_hidden(item, secrets) for item in value)
    if isinstance(value, dict):
        return {
            _hidden(key, secrets): item if _is_bound(key, item) else _hidden(item, secrets)
            for key, item in value.items()
        }
    if is_dataclass(value) and not isinstance(value, type):
        given = (field.name for field in fields(value) if field.init)
        return replace(value, **{name: _hidden(getattr(value, name), secrets) for name in given})
    return REDACTED if is_number(value) and str(value) in secrets.all else value


def _is_bound(key: str, value: Json) -> bool:
    return is_number(value) and bool(re.fullmatch(_BOUND, key))


def credentials_in(value: Json) -> Iterator[str]:
    """Whatever looks like a credential, judging each string together with its key."""
    for pointer, text in _values(value, ""):
        labelled = f"{pointer.rpartition('/')[2]}: {text}"
        yield from (labelled[start:end] for _, start, end in find_credentials(labelled))


def exposures(catalog: Catalog, secrets: Collection[str]) -> tuple[Exposure, ...]:
    """Where the definitions hold one of `secrets`. One made of plain words counts only as a whole value."""
    parts = (
        [(None, {"instructions": catalog.server.instructions}), *enumerate(catalog.tools)] if secrets else []
    )
    return tuple(
        Exposure(index, pointer)
        for index, part in parts
        for pointer, text in _values(part, "")
        if any(
            secret == text or (secret in text and not re.fullmatch(r"[A-Za-z_ -]+", secret))
            for secret in secrets
        )
    )


def _values(value: Json, pointer: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            if not _is_bound(str(key), item):
                yield from _values(item, join(pointer, key))
    else:
        yield pointer, str(value)


def restored(baseline: Catalog, now: Catalog, values: Collection[str]) -> Catalog:
    """The baseline, with today's value wherever the two differ only in what one of them hides."""
    secrets = _Secrets(values)
    named = {str(as_object(tool).get("name")): tool for tool in now.tools}
    names = _paired([str(as_object(tool).get("name")) for tool in baseline.tools], list(named), secrets)
    tools = [
        _restored(tool, named.get(name), secrets) for tool, name in zip(baseline.tools, names, strict=True)
    ]
    instructions = _restored(baseline.server.instructions, now.server.instructions, secrets)
    server = replace(baseline.server, instructions=instructions)
    wire = _restored_lists(baseline.wire, now.wire, secrets) if baseline.wire and now.wire else baseline.wire
    tools = baseline.tools if tools == baseline.tools else tools  # Spares the check of their depth.
    return replace(baseline, tools=tools, server=server, wire=wire)


def _restored_lists(old: Wire, new: Wire, secrets: _Secrets) -> Wire:
    today = new.entries
    entries = (_restored(entry, today.get(place), secrets) for place, entry in old.entries.items())
    listings = {
        kind: replace(listing, entries=tuple(islice(entries, len(listing.entries))))
        for kind, listing in (old.listings or {}).items()
    }
    return replace(old, listings=listings or old.listings)


def _restored(old: Json, new: Json, secrets: _Secrets) -> Json:
    if old == new:
        return old
    if isinstance(old, dict) and isinstance(new, dict):
        keys = _paired(list(old), list(new), secrets)
        return {
            key: _restored(item, new.get(key), secrets) for key, item in zip(keys, old.values(), strict=True)
        }
    if isinstance(old, list) and isinstance(new, list):
        items = _paired(old, new, secrets)
        return [_restored(*pair, secrets) for pair in zip(items, new, strict=False)] + items[len(new) :]
    if _reads_as(old, new, secrets) or _reads_as(new, old, secrets):
        return new
    if isinstance(old, str) and isinstance(new, str) and REDACTED in old:
        # The text around the secret was edited.
        for start, end in secrets.spans(new):
            old = old.replace(REDACTED, new[start:end], 1)
    return old


def _paired(old: list[Json], new: list[Json], secrets: _Secrets) -> list[Json]:
    """`old`, with each hidden member replaced by the one of `new` that it stands for."""
    if not any(isinstance(item, str) and REDACTED in item for item in old):
        return old
    known = set(map(repr, old))
    unmatched = [item for item in new if repr(item) not in known]
    paired = list(old)
    # The longest first, since a bare REDACTED would match anything.
    for at in sorted(range(len(old)), key=lambda at: -len(str(old[at]))):
        if matches := [item for item in unmatched if _reads_as(old[at], item, secrets)]:
            paired[at] = next((item for item in matches if item in secrets.all), matches[0])
            unmatched.remove(paired[at])
    return paired


def _reads_as(shown: Json, sent: Json, secrets: _Secrets) -> bool:
    """Whether `shown` is `sent` with values hidden. Any word will do, as a secret may have been rotated."""
    if not (isinstance(shown, str) and REDACTED in shown and (isinstance(sent, str) or is_number(sent))):
        return False
    if _hidden(sent, secrets) == shown:
        return True
    words, originals = shown.split(" "), str(sent).split(" ")
    return len(words) == len(originals) and all(map(_hides, words, originals))


def _hides(word: str, original: str) -> bool:
    first, *rest = word.split(REDACTED)
    return original.startswith(first) and original.endswith(rest[-1]) if rest else word == original

"""Real values for arguments: the ids and words that results gave, and what worked before."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile, zip_longest
from typing import NamedTuple

from schema_auditor.analysis.schema.params import Param
from schema_auditor.analysis.text.actions import name_action, name_parts, opening_sentence
from schema_auditor.analysis.text.lexicon.languages import ENGLISH
from schema_auditor.analysis.text.lexicon.lists import word_set
from schema_auditor.analysis.text.lexicon.names import SEARCH_WORDS
from schema_auditor.analysis.text.roles import picks_operation
from schema_auditor.analysis.text.words import singular, split_identifier, words
from schema_auditor.analysis.text.writing_params import names_change
from schema_auditor.analysis.views import Tool
from schema_auditor.model.json_value import Json, JsonObject
from schema_auditor.sources.probe.addresses import could_lead_out, is_place, names_place, names_secret
from schema_auditor.sources.probe.examples import examples, is_plain, long_shots, numbers_in, offered, said_of
from schema_auditor.sources.probe.paths import README, Paths
from schema_auditor.sources.probe.records import Records, shaped_like
from schema_auditor.sources.probe.results import READ, Result, leaves
from schema_auditor.sources.probe.usual import PROSE, days_in, documents, in_span

_HANDLES = ("id", "uuid", "slug", "key", "code", "number", "name", "title")
"""What a thing is called by, likeliest first."""
_IDS = word_set("identifier identifiers ids")
_SEARCHES = SEARCH_WORDS | {"pattern"}
_PROSE = word_set("description label message name summary text title topic")
_NEVER_PLACES = word_set("content id keyword query slug text")
"""Whatever follows, as in "Slug of a folder"."""
_PER_KEY = 3
_MOST_KEYS = 150
_GOOD_MATCH = 4


class _Key(NamedTuple):
    own: tuple[str, ...]
    """The words of the value's key. An item of a list in prose has none."""
    around: frozenset[str]
    """The words of the keys above it, and of the tool's name."""


class Known:
    """Lives only as long as the probe. Of all this, a report holds just the values that were sent."""

    def __init__(self, paths: Paths) -> None:
        self._paths = paths
        self._values: dict[_Key, list[str | int]] = defaultdict(list)
        self._complaints: dict[Param, str] = {}
        self._offers: dict[Param, list[str]] = {}
        self._worked: dict[tuple[str, ...], Json] = {}
        """By the words of the argument's name."""
        self._words: Counter[str] = Counter()
        self._stated: dict[str, list[str]] = {}
        self._days: set[str] = set()
        self._records = Records()

    def learn(self, tool: Tool, result: Result, sent: JsonObject, is_secret: Callable[[str], bool]) -> None:
        echoes = {str(value).lower() for _, value in leaves(sent)}
        room, nouns = len(self._values) + _MOST_KEYS, _nouns(tool)
        forms = [form for form in result.forms if not isinstance(form, str)] or result.forms
        for form in forms[-1:]:
            self._records.learn(tool, form, is_secret)
            self._days.update(days_in(str(form)[:READ]) - echoes)
        for keys, value in (pair for form in forms for pair in _keyed(form)):
            if type(value) not in (str, int) or {"error", "errors"} & {*keys} or names_secret(*keys):
                continue
            own = _stems(keys[-1]) if keys else ()
            if own == ("value",) or (isinstance(value, int) and (not own or own[-1] not in _HANDLES)):
                continue  # A setting, which may be a secret, or a quantity.
            key = _Key(own, nouns.union(*map(_stems, keys[:-1])))
            is_full = len(self._values[key]) >= _PER_KEY if key in self._values else len(self._values) >= room
            text = str(value)[:200]
            is_of_place = names_place(key.around if own in ((), ("name",)) else own)
            if is_full or text.lower() in echoes or is_of_place or is_place(text) or is_secret(text):
                continue
            if not own or own[-1] in _PROSE:
                self._words.update(_telling(text))
            if is_plain(str(value)) and value not in self._values[key]:
                self._values[key].append(value)

    def learn_definition(self, tool: Tool) -> None:
        """A server often explains an argument only once."""
        for param in tool.top_params[:20]:
            if set(_stems(param.name)).difference(_HANDLES, _SEARCHES) and not self._stated.get(param.name):
                self._stated[param.name] = examples(tool, param)

    def learn_worked(self, param: Param, value: Json) -> None:
        """Not a record. A bare `id` may be of another thing in the next tool, and its `path` a folder."""
        own = _stems(param.name)
        is_own = value in ("example", 1, README) or str(value).startswith(("{", "["))
        if not is_own and set(own).difference(_HANDLES, _SEARCHES):
            self._worked.setdefault(own, value)

    def learn_offer(self, tool: Tool, param: Param, error: str) -> None:
        """An earlier offer stands, as a later error may be about something else."""
        self._complaints[param] = f"{error}\n{self._complaints.get(param, '')}"
        self._offers[param] = list(dict.fromkeys((*self._offers.get(param, ()), *offered(tool, error))))

    def has_worked(self, param: Param, value: Json) -> bool:
        return bool(self._worked.get(_stems(param.name)) == value)

    def values_for(self, tool: Tool, param: Param, sampled: Json, is_made_up: bool) -> list[Json]:
        """The likeliest first. `sampled` is what the schema alone gave."""
        own, errors = _stems(param.name), self._complaints.get(param, "")
        if not own or names_secret(param.name):
            return []
        if isinstance(sampled, dict | list):
            return shaped_like(sampled, self._records.values_for(tool, param, errors))
        opening = (own[-1], *map(singular, words(param.description)[:4]))
        if names_place(takewhile(lambda word: word not in _NEVER_PLACES, opening)):
            paths = [sampled] * (not is_made_up) + self._paths.values_for(tool, param, errors)
            return _typed_as(sampled, sorted(paths, key=lambda path: not self.has_worked(param, path)))
        # A sampled date, or a match of a pattern, is as good as an example.
        stated = [sampled] * (not is_made_up or sampled not in ("example", 1)) + examples(tool, param)
        # One that a result or an error names may be a verb that no list holds.
        if picks_operation(param.name):
            return _typed_as(sampled, stated)
        shots = long_shots(tool, param)
        trusted = stated + shots  # The tool's own words, unlike a sibling's.
        stated = stated or self._stated.get(param.name, [])
        if not isinstance(sampled, str) and own[-1] not in _HANDLES:  # Any result may hold such a quantity.
            limits = numbers_in(errors) + numbers_in(said_of(tool, param))
            return _typed_as(sampled, [*stated, *self._worked_for(own), sampled, *limits])
        good, weak = self._matches(tool, param, own)
        common = [word for word, _ in self._words.most_common(4)] + self._paths.words_for(tool)
        is_search = not _SEARCHES.isdisjoint(own) or (
            name_action(tool).verb == "search" and own[-1] in _PROSE
        )
        if is_search and own[-1] != "id" and isinstance(sampled, str):
            topics = sorted(_telling(tool.description.partition(". ")[0])[1:], key=len, reverse=True)
            found = _in_turn(common, stated, ["a"], topics[:3], good + weak, shots[:2])
        else:
            whole = self._documents(tool, param, errors) if isinstance(sampled, str) else []
            trusted += whole
            stated = [*stated, *whole] if whole == [*PROSE] else [*whole, *stated]
            found = [*_in_turn(good, stated)[:6], *_in_turn(shots, weak, ["1", "a"] * is_made_up, common[:1])]
        values = in_span([*self._worked_for(own), *self._offers.get(param, ()), *found], self._days)
        return _typed_as(
            sampled, [value for value in values if value in trusted or not could_lead_out(tool, str(value))]
        )

    def _worked_for(self, own: tuple[str, ...]) -> list[Json]:
        return [self._worked[own]] if own in self._worked else []

    def _documents(self, tool: Tool, param: Param, errors: str) -> list[str]:
        about = f"{said_of(tool, param)} {' '.join(name_parts(tool))} {opening_sentence(tool)} {errors}"
        is_json = "json" in (*split_identifier(param.name), *words(said_of(tool, param))[:12])
        is_json |= bool(re.search("Expecting value|Unexpected token", errors))  # As its parsers say.
        records = self._records.values_for(tool, param, errors) if is_json else []
        in_format = documents(param.name, about) or documents("json", "") * is_json
        return [*(json.dumps(record, ensure_ascii=False) for record in records), *in_format]

    def _matches(self, tool: Tool, param: Param, own: tuple[str, ...]) -> tuple[list[Json], list[Json]]:
        """Values that stood under a like name or beside the like subject, and those that only may have."""
        subject, said = _subject_of(tool, param), _nouns(tool).union(map(singular, words(param.description)))
        scores = {key: _score(key, own, subject, said) for key, values in self._values.items() if values}
        ranked = sorted(filter(scores.get, scores), key=lambda key: -scores[key])[:4]
        good = [self._values[key] for key in ranked[:3] if scores[key] >= _GOOD_MATCH]
        return _in_turn(*good), [self._values[key][0] for key in ranked[len(good) :]]


def _in_turn(*lists: Sequence[Json]) -> list[Json]:
    return [value for turn in zip_longest(*lists) for value in turn if value is not None]


def _score(key: _Key, own: tuple[str, ...], subject: frozenset[str], said: frozenset[str]) -> float:
    last = key.own[-1] if key.own else "name"
    is_general = len(key.own) < 2 or last in ("id", own[-1])
    is_handle = last in _HANDLES and (is_general or not subject.isdisjoint(key.own))
    shared = len(subject & {*key.own, *key.around}) / max(len(subject), 1)
    is_related = not said.isdisjoint(key.around)
    is_alike = key.own == own or last in subject or (last == own[-1] and shared)
    if not (is_alike or (is_handle and (shared or own[-1] in _HANDLES or is_related))):
        return 0
    is_own_name = key.own == own and (len(own) > 1 or own[-1] not in _HANDLES)
    score = 4 * is_own_name + 1.5 * (last == own[-1]) + 0.5 * is_related + 3 * shared
    return score + (1.4 - _HANDLES.index(last) / 20 if is_handle else 0) - len(key.around) / 50


def _subject_of(tool: Tool, param: Param) -> frozenset[str]:
    """What the value stands for: `book` for `book_id`, and for the `id` of `get_book`."""
    return frozenset(_stems(param.name)).difference(_HANDLES) or _nouns(tool)


def _nouns(tool: Tool) -> frozenset[str]:
    return frozenset(map(singular, name_action(tool).nouns))


def _stems(name: str) -> tuple[str, ...]:
    return tuple("id" if word in _IDS else singular(word) for word in split_identifier(name[:80]))


def _keyed(form: Json) -> Iterator[tuple[tuple[str, ...], Json]]:
    if not isinstance(form, str):
        for route, value in leaves(form):
            keys = tuple(step for step in route if isinstance(step, str))
            if route[:2] == keys[:2] and len(keys) > 1 and singular(keys[0]) != keys[0]:
                yield keys[:1], keys[1]  # A map whose keys are ids.
            yield keys, value
        return
    for line in form[:READ].splitlines()[:300]:
        item = re.sub(r"^\s*(?:[-*•|]|\d+[.)])\s+", "", line[:300]).replace("**", "")
        pairs = re.findall(r"""(\w+(?: (?i:id|name))?)"? ?[:=] ?[`"']?([^`"',;|()\[\]]+)""", item)
        first, *rest = (
            part.strip("`[]") for part in re.split(r": |, |,(?=[^\W\d])| [-–—|] | \(|\t|  ", item.strip())
        )
        if names_secret(first, *dict(pairs)):
            continue
        yield from (((key,), value.strip()) for key, value in pairs)
        if not re.match("#+ ", item) and not item.rstrip().endswith(":"):
            yield from ((("text",), part) for part in rest[:1])
            yield from (
                ((), value) for value in (*re.findall(r"`([^`]+)`", item), first) if value.count(" ") < 4
            )


def _telling(text: str) -> list[str]:
    found = re.findall(r"\b[a-z]{4,20}\b|[^\W\x00-\u024f]{2}", text.lower())
    return [word for word in dict.fromkeys(found) if word not in ENGLISH and not names_change(word)]


def _typed_as(sampled: Json, values: list[Json]) -> list[Json]:
    if isinstance(sampled, str):
        return [str(value) for value in values]
    numbers = (value for value in map(str, values) if re.fullmatch(r"-?[0-9]{1,15}(?:\.[0-9]{1,9})?", value))
    return [float(value) if "." in value else int(value) for value in numbers]

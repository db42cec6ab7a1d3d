"""Pairs what was removed with what was added, where they look like one thing under two names."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import TypeVar

from schema_auditor.analysis.text.words import split_identifier

_Thing = TypeVar("_Thing")
_Key = TypeVar("_Key")


def find_renames(
    removed: Mapping[str, _Thing],
    added: Mapping[str, _Thing],
    traits: Iterable[Callable[[str, _Thing], Hashable]],
) -> dict[str, str]:
    """Old name to new. Tries each trait in turn, and pairs only where one of each side has it."""
    renames: dict[str, str] = {}
    for trait in traits if removed and added else ():
        taken = set(renames.values())
        olds = {name: trait(name, thing) for name, thing in removed.items() if name not in renames}
        news = {name: trait(name, thing) for name, thing in added.items() if name not in taken}
        alike = grouped(news, news.get)
        for value, names in grouped(olds, olds.get).items():
            if value and len(names) == len(alike.get(value, ())) == 1:
                renames[names[0]] = alike[value][0]
    return renames


def grouped(things: Iterable[_Thing], key: Callable[[_Thing], _Key]) -> dict[_Key, list[_Thing]]:
    groups: dict[_Key, list[_Thing]] = {}
    for thing in things:
        groups.setdefault(key(thing), []).append(thing)
    return groups


def spelling(name: str) -> frozenset[str]:
    """The same for names that differ only in case style or word order."""
    return frozenset(split_identifier(name))

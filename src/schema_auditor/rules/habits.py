"""For faults that one generator setting repeats all over a server: a few are listed, many are one finding."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import takewhile
from typing import Generic, NamedTuple, TypeVar

from schema_auditor.analysis.views import Server, Tool, derived
from schema_auditor.model.finding import Issue
from schema_auditor.model.text import count, quote

_MOST_RELATED = 10
_Subject = TypeVar("_Subject")


class Spot(NamedTuple, Generic[_Subject]):
    kind: str
    """Spots of one kind hurt the same clients and are mended alike."""
    pointer: str
    subject: _Subject


def habits(
    server: Server,
    find: Callable[[Tool], Iterable[Spot[_Subject]]],
    explain: Callable[[Spot[_Subject]], Issue],
    most_listed: int = 3,
) -> Iterator[Issue]:
    by_kind: defaultdict[str, list[tuple[int, Spot[_Subject]]]] = defaultdict(list)
    for index, tool in enumerate(server.tools):
        for spot in _spots(tool, find):
            by_kind[spot.kind].append((index, spot))
    for kind, spots in by_kind.items():
        if len(spots) > most_listed:
            yield _folded(server, replace(explain(spots[0][1]), key=kind), spots)
        else:
            yield from (replace(explain(spot), index=index, key=kind) for index, spot in spots)


def common_ancestor(pointers: Iterable[str]) -> str:
    paths = [pointer + "/" for pointer in pointers]
    pairs = zip(min(paths).split("/"), max(paths).split("/"), strict=False)
    return "/".join(key for key, _ in takewhile(lambda pair: pair[0] == pair[1], pairs)).removesuffix("/")


@derived
def _spots(tool: Tool, find: Callable[[Tool], Iterable[Spot[_Subject]]]) -> tuple[Spot[_Subject], ...]:
    return tuple(find(tool))


def _folded(server: Server, first: Issue, spots: list[tuple[int, Spot[_Subject]]]) -> Issue:
    tools = tuple(dict.fromkeys(index for index, _ in spots))
    pointers = [spot.pointer for _, spot in spots]
    if len(tools) == 1:
        message = f"{first.message} The tool has {len(spots):,} such places."
        related = tuple(pointers[:_MOST_RELATED])
        return replace(
            first, at=common_ancestor(pointers), message=message, fix=None, index=tools[0], related=related
        )
    example = quote(server.tools[tools[0]].label(tools[0]))
    places = "" if len(spots) == len(tools) else f"{len(spots):,} places in "
    return replace(
        first,
        at=common_ancestor(pointers),
        message=f"{places}{count(len(tools), 'tool')}, such as {example}: {first.message}",
        fix=None,
        clients=tuple(replace(fact, tools=tools) for fact in first.clients),
    )

"""Keeps each tool's view, and so all that was derived from it, from one audit to the next."""

import hashlib
import json
import threading
from collections import OrderedDict, deque
from weakref import ref

from schema_auditor.analysis.views import Server, Tool
from schema_auditor.engine.judge import context_for
from schema_auditor.model.catalog import Catalog
from schema_auditor.model.codec import encoded
from schema_auditor.model.judgement import Judgement
from schema_auditor.model.options import Options

# A view takes some tens of times the memory of its text, and an empty one still takes some.
_MOST_BYTES = 3_000_000
_LEAST_CHARGE = 500
_HUGE = 3
"""So many times the capacity, a server is not kept at all."""


class ViewCache:
    def __init__(self, capacity: int = _MOST_BYTES) -> None:
        self._views: OrderedDict[bytes, tuple[Tool, int]] = OrderedDict()
        self._capacity = self._room = capacity
        self._lock = threading.Lock()

    def view(self, catalog: Catalog, options: Options) -> Server:
        texts, room = [], _HUGE * self._capacity
        for text in map(encoded, catalog.tools):
            texts.append(text)
            if (room := room - len(text) - _LEAST_CHARGE) < 0:
                return Server(catalog, is_huge=True)
        context = ascii(context_for(catalog, options)).encode()
        tools = []
        with self._lock:
            for text in texts:
                key = hashlib.sha256(context + text).digest()
                if kept := self._views.get(key):
                    self._views.move_to_end(key)
                else:
                    # A copy of our own, since the caller may go on to edit theirs.
                    kept = self._views[key] = Tool(json.loads(text)), len(text) + _LEAST_CHARGE
                    self._room -= kept[1]
                tools.append(kept[0])
            while self._room < 0:
                _, (_, charge) = self._views.popitem(last=False)
                self._room += charge
        return Server(catalog, tools)


class JudgementCache:
    """The latest few, since an audit's baseline is mostly the previous audit, or that one's baseline."""

    def __init__(self) -> None:
        self._latest: deque[tuple[object, Judgement]] = deque(maxlen=3)

    def keep(self, server: Server, options: Options, result: Judgement) -> Judgement:
        if not server.is_huge:
            self._latest.append((_inputs(server, options), result))
        return result

    def find(self, server: Server, options: Options) -> Judgement | None:
        inputs = _inputs(server, options)
        return next((result for earlier, result in self._latest.copy() if earlier == inputs), None)


def _inputs(server: Server, options: Options) -> object:
    return list(map(ref, server.tools)), encoded([vars(server.catalog) | {"tools": None}, options])


view_of = ViewCache().view
judgements = JudgementCache()

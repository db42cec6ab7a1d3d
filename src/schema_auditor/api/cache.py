"""Keeps each tool's view, and so all that was derived from it, from one audit to the next."""

import hashlib
import json
import threading
from collections import OrderedDict

from schema_auditor.analysis.views import Server, Tool
from schema_auditor.engine.judge import context_for
from schema_auditor.model.catalog import Catalog
from schema_auditor.model.codec import to_bytes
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
        for text in map(to_bytes, catalog.tools):
            texts.append(text)
            if (room := room - len(text) - _LEAST_CHARGE) < 0:
                return Server(catalog, is_huge=True)
        context = ascii(context_for(catalog, options)).encode()
        tools = []
        with self._lock:
            for text in texts:
                key = hashlib.sha256(context + text).digest()
                if key in self._views:
                    self._views.move_to_end(key)
                else:
                    # A copy of our own, since the caller may go on to edit theirs.
                    charge = len(text) + _LEAST_CHARGE
                    self._views[key] = Tool(json.loads(text)), charge
                    self._room -= charge
                tools.append(self._views[key][0])
            while self._room < 0:
                _, (_, charge) = self._views.popitem(last=False)
                self._room += charge
        return Server(catalog, tools)


view_of = ViewCache().view

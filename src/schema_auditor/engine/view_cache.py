"""Keeps each tool's view, and so all that was derived from it, from one audit to the next."""

import json
import threading
from collections import OrderedDict

from schema_auditor.analysis.views import Server, Tool
from schema_auditor.engine.review import context_for
from schema_auditor.model.catalog import Catalog
from schema_auditor.model.options import Context, Options

# A view takes some tens of times the memory of its text, and an empty one still takes some.
_MOST_CHARACTERS = 3_000_000
_LEAST_CHARGE = 300


class ViewCache:
    def __init__(self, capacity: int = _MOST_CHARACTERS) -> None:
        self._views: OrderedDict[tuple[str, Context], Tool] = OrderedDict()
        self._room = capacity
        self._lock = threading.Lock()

    def view(self, catalog: Catalog, options: Options) -> Server:
        context = context_for(Server(catalog, []), options)
        keys = [(json.dumps(raw), context) for raw in catalog.tools]
        with self._lock:
            tools = [self._fetch(key) for key in keys]
            while self._room < 0:
                (text, _), _ = self._views.popitem(last=False)
                self._room += len(text) + _LEAST_CHARGE
        return Server(catalog, tools)

    def _fetch(self, key: tuple[str, Context]) -> Tool:
        if key in self._views:
            self._views.move_to_end(key)
        else:
            # A copy of our own, since the caller may go on to edit theirs.
            self._views[key] = Tool(json.loads(key[0]))
            self._room -= len(key[0]) + _LEAST_CHARGE
        return self._views[key]


view_of = ViewCache().view

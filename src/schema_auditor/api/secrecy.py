"""Rules, fixes and comparisons see definitions as sent. Secrets are hidden here, on the way out."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TypeVar

from schema_auditor.analysis.safety.credentials import find_credentials
from schema_auditor.analysis.views import Server, Tool, derived
from schema_auditor.model.catalog import Catalog, Exposure
from schema_auditor.model.codec import to_plain
from schema_auditor.model.json_value import join
from schema_auditor.rules.safety._texts import SEEN_FIELDS, scan
from schema_auditor.sources.secrets.definitions import credentials_in, exposures, hidden, restored

_SHORTEST_SECRET = 8
"""A shorter one would match ordinary words."""

_Result = TypeVar("_Result")


def secrets_in(*servers: Server) -> set[str]:
    """The servers' own secrets, and whatever else looks like a credential."""
    by_look = (value for server in servers for value in _credentials(server))
    return {
        *(secret for server in servers for secret in server.catalog.secrets),
        *(
            spelt
            for value in by_look
            if len(value) >= _SHORTEST_SECRET
            for spelt in (value, join("", value)[1:])
        ),
    }


def _credentials(server: Server) -> Iterator[str]:
    for _, _, text, credentials in scan(server, find_credentials):
        yield from (text[start:end] for _, start, end in credentials)
    # No model sees the rest, but a report holds it.
    for tool in server.tools:
        yield from _unseen_credentials(tool)
    yield from credentials_in(to_plain(server.catalog.wire))


@derived
def _unseen_credentials(tool: Tool) -> tuple[str, ...]:
    return tuple(credentials_in({key: item for key, item in tool.fields.items() if key not in SEEN_FIELDS}))


def without_secrets(result: _Result, *servers: Server) -> _Result:
    return hidden(result, secrets_in(*servers))


def exposed_in(server: Server) -> tuple[Exposure, ...]:
    """Kept with the hidden definitions, so that an audit of those still finds the fault."""
    by_look = (Exposure(seen.tool, seen.pointer) for seen in scan(server, find_credentials))
    return tuple(dict.fromkeys((*server.catalog.exposed, *by_look)))


def as_sent(baseline: Catalog, server: Server) -> Catalog:
    """The baseline, without the differences from `server` that only hiding made."""
    now = server.catalog
    before = restored(baseline, now, secrets_in(server))
    places = {place.pointer for place in now.exposed}
    still = (place for place in exposures(before, now.secrets if places else ()) if place.pointer in places)
    return replace(before, exposed=tuple(dict.fromkeys((*before.exposed, *still))))

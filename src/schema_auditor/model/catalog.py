"""What a source yields: tools as raw JSON, since malformed ones are the point."""

import re
from dataclasses import dataclass, field
from enum import StrEnum

from schema_auditor.model.errors import AuditError
from schema_auditor.model.frozen import frozen
from schema_auditor.model.json_value import Json, JsonObject, as_object, as_text, clip, is_too_deep, join
from schema_auditor.model.limits import MAX_TOOLS
from schema_auditor.model.observation import ProbeLog
from schema_auditor.model.review import Review

REVISIONS = ("2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25", "2026-07-28")


@frozen
class ServerInfo:
    name: str | None = None
    version: str | None = None
    instructions: str | None = None
    revision: str | None = None
    transport: str | None = None


class FlawKind(StrEnum):
    DUPLICATE_KEY = "duplicate-key"
    NOT_FINITE = "not-finite"
    INVALID_UNICODE = "invalid-unicode"


@frozen
class Flaw:
    """A fault of the JSON text, which parsing hides. With no `index` it lies outside every tool."""

    kind: FlawKind
    index: int | None
    pointer: str


@frozen
class Exposure:
    """A place that held a secret. With no `index` it is the server's instructions."""

    index: int | None
    pointer: str


@frozen
class Listing:
    """The prompts, resources or resource templates that a server lists."""

    entries: tuple[Json, ...] = ()
    failure: str = ""
    """Completes "`prompts/list` ..."."""
    is_whole: bool = True


LIST_METHODS = {
    "prompts": "prompts/list",
    "resources": "resources/list",
    "resourceTemplates": "resources/templates/list",
}


@frozen
class Wire:
    """What only a live capture sees."""

    handshake: JsonObject = field(default_factory=dict)
    """The raw result of `server/discover` or `initialize`."""
    pages: tuple[JsonObject, ...] = ()
    """Each raw `tools/list` result, without its `tools`."""
    noise: tuple[str, ...] = ()
    """The first few lines of stdout that were not MCP messages, short and redacted."""
    second_listing: tuple[Json, ...] | None = None
    """The names that a repeated `tools/list` gave, in order; None if it was not repeated."""
    past_first_page: int = 0
    """How many tools came on later pages."""
    slow_start: int = 0
    """The seconds until the first list, if they were many."""
    listings: dict[str, Listing] | None = None
    """For each declared capability, by the keys of LIST_METHODS. None in a report that did not look."""
    answers_notifications: bool = False
    announces_each_list: bool = False
    on_unknown_method: str = ""
    """Where `server/discover` got no answer: `silent`, `exits`, `stalls` (both in turn) or `hangs`."""
    wrong_media_type: str | None = None
    """Of an HTTP reply; "" if it had none."""
    wrong_get_status: int = 0

    @property
    def entries(self) -> dict[str, Json]:
        """Each prompt, resource and template by a pointer that holds its name, and so survives reordering."""
        found: dict[str, Json] = {}
        for kind, listing in (self.listings or {}).items():
            for position, entry in enumerate(listing.entries):
                pointer = join("", kind, as_text(as_object(entry).get("name"))[:100] or position)
                while pointer in found:
                    pointer += "+"
                found[pointer] = entry
        return found


def stray_cursor(page: JsonObject) -> str | None:
    """A key other than `nextCursor` that says that more tools follow."""
    spelt = r"(?i)next[_-]?(cursor|page|(page[_-]?)?token)|has[_-]?more"
    return next((key for key in page if key != "nextCursor" and page[key] and re.fullmatch(spelt, key)), None)


class _Clipped(list[Json]):
    """Tools whose depth was checked, so that a copy of their catalog need not check again."""


@dataclass
class Catalog:
    """Holds only finite numbers and valid Unicode (see `flaws`), at a depth that is safe to recurse into."""

    tools: list[Json]
    server: ServerInfo = field(default_factory=ServerInfo)
    flaws: tuple[Flaw, ...] = ()
    wire: Wire | None = None
    probe: ProbeLog | None = None
    exposed: tuple[Exposure, ...] = ()
    review: Review = field(default_factory=Review)
    secrets: tuple[str, ...] = field(default=(), repr=False)
    """The server's own secrets that its answers repeat. Whatever is made from them must hide these."""

    def __post_init__(self) -> None:
        if len(self.tools) > MAX_TOOLS:
            raise AuditError(f"There are more than {MAX_TOOLS:,} tools, which is the limit.")
        if not isinstance(self.tools, _Clipped):
            suspect = is_too_deep(self.tools)
            self.tools = _Clipped(clip(one) if suspect and is_too_deep(one) else one for one in self.tools)

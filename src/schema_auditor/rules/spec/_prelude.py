"""The prelude, and what the specification's rules share: revisions, field checks and live captures."""

from schema_auditor.clients.facts import ClientFacts
from schema_auditor.model.catalog import REVISIONS, Listing
from schema_auditor.rules.prelude import *

_, WITH_ANNOTATIONS, WITH_OUTPUT_SCHEMA, WITH_NAMES_AND_DIALECT, MODERN = REVISIONS

SPEC = f"https://modelcontextprotocol.io/specification/{MODERN}"
TOOLS_PAGE = f"{SPEC}/server/tools"
OTHER_PAGES = [f"{SPEC}/server/prompts", f"{SPEC}/server/resources"]
APPS = "https://github.com/modelcontextprotocol/ext-apps/blob/main/specification/draft/apps.mdx"

TYPE_WORDS = {str: "a string", list: "a list", dict: "an object", bool: "true or false", int: "an integer"}

FieldTests = dict[str, tuple[str, Callable[[Json], bool]]]
"""For each field: what it must be, in words, and the test of that."""


def is_text_list(value: Json) -> bool:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)


def hurt_by_value(value: Json, field: str) -> ClientFacts:
    """Some clients read null as unset, and refuse only other wrong values."""
    return hurt_by(Fault.FIELD_NULL if value is None else Fault.FIELD_MALFORMED, field)


def is_before(context: Context, revision: str) -> bool:
    """The server negotiated an earlier revision. A file's revision is unknown, so it is never earlier."""
    return context.revision is not None and context.revision < revision


def is_modern(context: Context) -> bool:
    return context.revision is not None and context.revision >= MODERN


def wire_of(server: Server) -> Wire:
    """The engine runs a `live` rule only where there is one."""
    return server.catalog.wire or Wire()


def listing(**entries: list[Json]) -> Wire:
    return Wire(listings={kind: Listing(tuple(listed)) for kind, listed in entries.items()})


def captured(wire: Wire, revision: str = WITH_NAMES_AND_DIALECT) -> Catalog:
    return Catalog([tool(), tool(name="get_payer")], ServerInfo(revision=revision), wire=wire)

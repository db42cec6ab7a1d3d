"""Cursor, from reports."""

from schema_auditor.clients.config import EDITOR, EDITOR_UNSEEN, Config, ConfigFile
from schema_auditor.clients.declare import Client
from schema_auditor.clients.evidence import MANY, ONE, reported
from schema_auditor.clients.limit import CALL, CHANGE, DROP, LIST, Fault, Limit

_UNIONS = reported(MANY, "2025-11", "cursor/cursor#3778")
_FORTY = reported(ONE, "2025-04", "bun913/mcp-testrail#6")
_EIGHTY = reported(ONE, "2025-09", "Snowflake-Labs/mcp#77")
_NO_STREAM = reported(MANY, "2026-07", "cap-js/mcp#36")

LIMITS = (
    Limit(Fault.NAME_LENGTH, DROP, reported(MANY, "2026-02", "ComposioHQ/composio#2788"), most=60),
    Limit(Fault.TOOL_COUNT, DROP, _FORTY, "sends only the first tools", most=40, cap="info"),
    Limit(Fault.TOOL_COUNT, CHANGE, _EIGHTY, "warns the user", most=80),
    Limit(Fault.TYPE_LIST, CALL, _UNIONS),
    Limit(Fault.NULLABLE_UNION, CALL, _UNIONS),
    Limit(Fault.OUTPUT_REF_UNRESOLVED, LIST, reported(ONE, "2026-05", "davideast/stitch-mcp#184")),
    Limit(Fault.GET_STATUS, LIST, _NO_STREAM, refused="400 404 409", cap="warning"),
)

_FILES = (
    ConfigFile("project", "./.cursor/mcp.json", EDITOR),
    ConfigFile("user", "~/.cursor/mcp.json", EDITOR),
)

# One report was flagged at exactly 60 for the two names, so a separator is counted.
CLIENT = Client("cursor", LIMITS, rank=14, prefix="{server}:", config=Config(_FILES, unseen=EDITOR_UNSEEN))

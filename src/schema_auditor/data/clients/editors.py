"""VS Code with Copilot, and Cursor."""

from schema_auditor.data.clients.limit import (
    CALL,
    CHANGE,
    DROP,
    LIST,
    MANY,
    NOTE,
    ONE,
    REQUEST,
    SOURCE,
    Evidence,
    Limit,
    reported,
)

_HOST = Evidence(
    SOURCE,
    "2027-01",
    "https://github.com/microsoft/vscode/blob/0052d689/src/vs/workbench/contrib/mcp/common/mcpServer.ts",
)
_COPILOT = Evidence(
    SOURCE, "2026-03", "https://github.com/microsoft/vscode-copilot-chat/tree/31acd00a8/src/extension/tools"
)
_UNIONS = reported(MANY, "2025-11", "cursor/cursor#3778")
_HIDDEN_FROM_GPT_4 = (
    "minLength maxLength pattern default format minimum maximum multipleOf minItems maxItems uniqueItems "
    "contains minContains maxContains minProperties maxProperties patternProperties propertyNames "
    "unevaluatedItems unevaluatedProperties"
)

VSCODE = (
    Limit("name-length", CHANGE, _HOST, "cuts off its end", most=64),
    Limit("name-character", CHANGE, _HOST, "warns, and replaces such characters with `_`", allowed="_ -"),
    Limit("invalid-draft-07", DROP, _HOST),
    Limit(
        "input-dialect",
        DROP,
        reported(MANY, "2025", "firecrawl/firecrawl-mcp-server#112"),
        refused="2020-12",
    ),
    Limit("input-root", CHANGE, _COPILOT, "strips all of the tool's parameters"),
    Limit("array-without-items-inline", REQUEST, _COPILOT),
    Limit(
        "root-keyword",
        CHANGE,
        _COPILOT,
        "deletes it with all that it holds",
        refused="anyOf oneOf allOf not if then else",
    ),
    Limit("required-pruned", CHANGE, _COPILOT, "removes it from `required`"),
    Limit("items-list", CHANGE, _COPILOT, "turns it into a union for some models"),
    Limit("keyword", NOTE, _COPILOT, "hides it from GPT-4 models", refused=_HIDDEN_FROM_GPT_4),
    Limit("type-list", NOTE, _COPILOT, "rewrites or removes its null for Gemini models"),
    Limit("param-description-length", NOTE, _COPILOT, "cuts it for GPT-4 models", most=1024),
    Limit("tool-count", REQUEST, reported(MANY, "2025", "microsoft/vscode-copilot-release#11653"), most=128),
)

CURSOR = (
    Limit("name-length", DROP, reported(MANY, "2026-02", "ComposioHQ/composio#2788"), most=60),
    Limit(
        "tool-count",
        DROP,
        reported(ONE, "2025-04", "bun913/mcp-testrail#6"),
        "sends only the first tools",
        most=40,
        cap="info",
    ),
    Limit("tool-count", CHANGE, reported(ONE, "2025-09", "Snowflake-Labs/mcp#77"), "warns the user", most=80),
    Limit("type-list", CALL, _UNIONS),
    Limit("nullable-union", CALL, _UNIONS),
    Limit("output-ref-unresolved", LIST, reported(ONE, "2026-05", "davideast/stitch-mcp#184")),
)

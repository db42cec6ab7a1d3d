"""Anthropic's API and applications, and Claude on Bedrock."""

from schema_auditor.data.clients.limit import (
    CALL,
    CHANGE,
    DOCS,
    DROP,
    INFERRED,
    LIST,
    MANY,
    NOTE,
    ONE,
    REQUEST,
    REVIEW,
    SOURCE,
    TRIM,
    Evidence,
    Limit,
    reported,
)

_API = Evidence(DOCS, "2027-01", "https://platform.claude.com/docs/agents-and-tools/tool-use/define-tools")
_CODE = Evidence(DOCS, "2027-01", "https://code.claude.com/docs/en/mcp")
_STRICT = Evidence(
    DOCS, "2027-01", "https://platform.claude.com/docs/en/build-with-claude/structured-outputs/schema-rules"
)
_POLICY = Evidence(DOCS, "2026-08", "https://support.claude.com/en/articles/13145358")
_CONVERSE = Evidence(SOURCE, "2027-01", "https://github.com/boto/botocore (1.45.11)")
_CHAT_NAMES = reported(MANY, "2026-07", "hostinger/api-mcp-server#49")
_OUTPUT_DRAFT_7 = reported(MANY, "2026-09", "anthropics/claude-code#86142")
_FROM_THE_API = _CODE._replace(confidence=INFERRED)
_BIG_NUMBER = reported(ONE, "2026-06", "RevenueCat/ai-toolkit#26")
_AS_STRINGS = "sends numbers and objects as strings"
_NO_PARAMETERS = "strips all of the tool's parameters"
_ON_CLAUDE = "refuses every request to a Claude model"

API = (
    Limit("name-length", REQUEST, _API, most=128),
    Limit("name-character", REQUEST, _API, allowed="_ -"),
    Limit("name-duplicate", REQUEST, reported(MANY, "2025-12", "cloudwego/eino#632")),
    Limit("input-root", REQUEST, _API._replace(confidence=INFERRED)),
    Limit("root-keyword", REQUEST, _CODE, refused="anyOf oneOf allOf"),
    Limit("param-length", REQUEST, _CODE, most=64),
    Limit("param-character", REQUEST, _CODE, allowed="_ - ."),
    Limit("param-empty", REQUEST, _CODE),
    Limit("invalid-2020", REQUEST, _CODE),
    Limit("number-past-int64", REQUEST, _BIG_NUMBER),
    Limit("tool-count", REQUEST, _API, most=10_000, cap="warning"),
)

STRICT = (
    Limit("object-open", REQUEST, _STRICT),
    Limit("recursion", REQUEST, _STRICT),
    Limit("input-ref-unresolved", REQUEST, _STRICT),
    Limit("keyword", REQUEST, _STRICT, refused="oneOf not minLength maxLength multipleOf"),
    Limit("keyword", REQUEST, _STRICT, refused="minimum maximum exclusiveMinimum exclusiveMaximum"),
    Limit("keyword", REQUEST, _STRICT, refused="maxItems uniqueItems contains minContains maxContains"),
    Limit("min-items-above-1", REQUEST, _STRICT),
    Limit("any-of-beside-type", REQUEST, _STRICT),
    Limit("all-of-nested", REQUEST, _STRICT),
    Limit("all-of-conflict", REQUEST, _STRICT),
    Limit("enum-of-containers", REQUEST, _STRICT),
    Limit(
        "format", REQUEST, _STRICT, allowed="date-time time date duration email hostname uri ipv4 ipv6 uuid"
    ),
    Limit("pattern-feature", REQUEST, _STRICT, refused="lookaround backreference word-boundary"),
    # The documentation does not say how large is too large.
    Limit("pattern-feature", REQUEST, _STRICT, refused="large-repeat", cap="warning"),
    Limit("tool-count", REQUEST, _STRICT, most=20),
    Limit("request-optional-params", REQUEST, _STRICT, most=24),
    Limit("request-union-params", REQUEST, _STRICT, most=16),
)

CODE = (
    Limit("name-length", DROP, _CODE, most=128),
    Limit("name-character", TRIM, _CODE, "replaces such characters with `_`", allowed="_ -"),
    Limit("description-length", CHANGE, _CODE, "cuts it when it loads the tool upfront", most=4096),
    Limit("description-length", CHANGE, _CODE, "cuts it, even when tool search loads the tool", most=16_384),
    Limit("instructions-length", CHANGE, _CODE, "cuts them", most=4096),
    Limit(
        "root-keyword", CHANGE, _CODE, "merges the branches, or drops the tool", refused="anyOf oneOf allOf"
    ),
    Limit("param-length", DROP, _CODE, most=64),
    Limit("param-character", DROP, _CODE, allowed="_ - ."),
    Limit("param-empty", DROP, _CODE),
    Limit("invalid-2020-as-declared", DROP, _CODE),
    Limit("invalid-2020", CHANGE, _CODE, _NO_PARAMETERS),
    Limit("number-past-int64", CHANGE, _BIG_NUMBER, "may strip all of the tool's parameters"),
    Limit("param-untyped", CHANGE, reported(MANY, "", "anthropics/claude-code#82652"), _AS_STRINGS),
    Limit("input-ref-unresolved", CHANGE, reported(ONE, "", "superdoc/docx-editor#3588"), _AS_STRINGS),
    # The TypeScript client 2.6.0 accepts draft-07, but Claude's applications may not have that fix.
    Limit("output-dialect", CALL, _OUTPUT_DRAFT_7, refused="draft-07", cap="warning"),
    Limit(
        "optional-with-default",
        CALL,
        reported(ONE, "2026-09", "anthropics/claude-code#95212"),
        "may refuse calls that omit it",
        cap="info",
    ),
)

DESKTOP = (
    Limit("name-length", REQUEST, _CHAT_NAMES, most=64),
    Limit("name-character", REQUEST, _CHAT_NAMES, allowed="_ -"),
    Limit("invalid-2020", REQUEST, reported(ONE, "2026-08", "kintone/mcp-server#547")),
    Limit("property-boolean", LIST, reported(ONE, "2026-07", "anthropics/claude-code#82949")),
    Limit("output-dialect", CALL, _OUTPUT_DRAFT_7, refused="draft-07", cap="warning"),
    Limit("input-root", REQUEST, _FROM_THE_API),
    Limit("root-keyword", REQUEST, _FROM_THE_API, refused="anyOf oneOf allOf"),
    Limit("param-length", REQUEST, _FROM_THE_API, most=64),
    Limit("param-character", REQUEST, _FROM_THE_API, allowed="_ - ."),
)

DIRECTORY = (
    Limit("name-length", REVIEW, _POLICY, most=64),
    Limit("listing-field", REVIEW, _POLICY, refused="title description readOnlyHint destructiveHint"),
    Limit("listing-field", NOTE, _POLICY, "asks for it on tools that reach outside", refused="openWorldHint"),
)

_BEDROCK_KEYS = reported(ONE, "", "vantage-sh/vantage-mcp-server#43")

BEDROCK = (
    Limit("name-length", REQUEST, _CONVERSE, most=64),
    Limit("name-character", REQUEST, _CONVERSE, allowed="_ -"),
    Limit("description-empty", REQUEST, _CONVERSE),
    Limit("param-length", REQUEST, _BEDROCK_KEYS, _ON_CLAUDE, most=64),
    Limit("param-character", REQUEST, _BEDROCK_KEYS, _ON_CLAUDE, allowed="_ - ."),
    Limit("invalid-2020", REQUEST, reported(ONE, "", "acomagu/vscode-as-mcp-server#6"), _ON_CLAUDE),
    Limit("input-root", REQUEST, _FROM_THE_API, _ON_CLAUDE),
    Limit("root-keyword", REQUEST, _FROM_THE_API, _ON_CLAUDE, refused="anyOf oneOf allOf"),
    Limit("name-duplicate", REQUEST, _FROM_THE_API, _ON_CLAUDE),
)

"""OpenAI's function calling, plain and strict, and Codex."""

from schema_auditor.data.clients.limit import (
    CHANGE,
    DOCS,
    DROP,
    INFERRED,
    MANY,
    NOTE,
    ONE,
    REQUEST,
    SOURCE,
    TRIM,
    Evidence,
    Limit,
    reported,
)

_SDK = Evidence(SOURCE, "2027-01", "https://github.com/openai/openai-python (3.77.0)")
_STRICT = Evidence(DOCS, "2026-08", "https://developers.openai.com/api/docs/guides/structured-outputs")
_STRICT_UNLISTED = _STRICT._replace(confidence=INFERRED)
_CODEX = Evidence(
    SOURCE, "2027-01", "https://github.com/openai/codex/blob/339e981b/codex-rs/tools/src/json_schema.rs"
)
_CODEX_NAMES = Evidence(
    SOURCE, "2027-01", "https://github.com/openai/codex/blob/00a35b1b/codex-rs/codex-mcp/src/tools.rs"
)
_ROOT_UNION = reported(MANY, "2026-08", "makenotion/notion-mcp-server#340")
_LOOKAROUND = reported(MANY, "2026-09", "cline/cline#14019")
_ONLY_IN_COPILOT = Evidence(INFERRED, "2026-03", "https://github.com/microsoft/vscode-copilot-chat")

API = (
    Limit("name-length", REQUEST, _SDK, most=64),
    Limit("name-character", REQUEST, _SDK, allowed="_ -"),
    Limit("array-without-items", REQUEST, reported(MANY, "2026-05", "nocobase/nocobase#9411")),
    Limit("root-without-properties", REQUEST, reported(MANY, "2026-05", "inboxapi/cli#106")),
    Limit("input-root", REQUEST, _ROOT_UNION._replace(confidence=INFERRED)),
    Limit("not-a-schema", REQUEST, reported(MANY, "2026-07", "shopware/shopware#18713")),
    Limit("invalid-2020", REQUEST, reported(INFERRED, "2026-07", "shopware/shopware#18713")),
    Limit("root-keyword", REQUEST, _ROOT_UNION, refused="anyOf oneOf allOf"),
    Limit("root-keyword", REQUEST, _ROOT_UNION._replace(confidence=INFERRED), refused="enum not"),
    Limit(
        "pattern-feature", REQUEST, reported(MANY, "2026-09", "BerriAI/litellm#40485"), refused="not-python"
    ),
    # The reports may all concern tools that were made strict on the way.
    Limit("pattern-feature", REQUEST, _LOOKAROUND, refused="lookaround", cap="warning"),
    Limit(
        "param-optional",
        NOTE,
        reported(MANY, "2026-09", "vercel/ai#11869"),
        "fills it with a blank on the Responses API, unless `strict` is false",
    ),
    Limit("tool-count", REQUEST, _ONLY_IN_COPILOT, most=128),
    Limit("description-length", REQUEST, _ONLY_IN_COPILOT, most=1024, cap="info"),
)

STRICT = (
    Limit("input-root", REQUEST, _STRICT),
    Limit("object-open", REQUEST, _STRICT),
    Limit("param-optional", REQUEST, _STRICT),
    Limit("keyword", REQUEST, _STRICT, refused="allOf not if dependentRequired dependentSchemas"),
    Limit("keyword", REQUEST, reported(MANY, "", "TanStack/ai#976"), refused="propertyNames"),
    Limit("keyword", REQUEST, _STRICT_UNLISTED, refused="oneOf uniqueItems contains unevaluatedItems"),
    Limit("keyword", REQUEST, _STRICT_UNLISTED, refused="patternProperties minProperties maxProperties"),
    Limit("keyword", REQUEST, reported(ONE, "2025-04", "camel-ai/camel#2288"), refused="default", cap="info"),
    Limit("ref-sibling", REQUEST, _STRICT_UNLISTED, allowed="$defs definitions"),
    Limit("input-ref-unresolved", REQUEST, _STRICT_UNLISTED),
    Limit("required-not-beside", REQUEST, _STRICT_UNLISTED),
    Limit("type-missing", REQUEST, reported(ONE, "", "moltis-org/moltis#694")),
    Limit("format", REQUEST, _STRICT, allowed="date-time time date duration email hostname ipv4 ipv6 uuid"),
    Limit("pattern-feature", REQUEST, _LOOKAROUND, refused="lookaround"),
    Limit("schema-properties", REQUEST, _STRICT, most=5000),
    Limit("schema-levels", REQUEST, _STRICT, most=10),
    Limit("schema-characters", REQUEST, _STRICT, most=120_000),
    Limit("schema-enum-values", REQUEST, _STRICT, most=1000),
    Limit("long-enum-characters", REQUEST, _STRICT, most=15_000),
)
LONG_ENUM_VALUES = 250

CODEX_KEYWORDS = (
    "$ref type description enum items minItems properties required additionalProperties "
    "anyOf oneOf allOf $defs definitions"
)

CODEX = (
    # 64 in that commit, and quoted as 128 from release 0.156.1.
    Limit("name-length", TRIM, _CODEX_NAMES, "shortens it and adds a hash", most=128),
    Limit("name-character", TRIM, _CODEX_NAMES, "replaces such characters with `_`", allowed="_ -"),
    Limit("name-duplicate", DROP, _CODEX_NAMES),
    # `const` becomes an enum, and a model loses nothing with the others.
    Limit("keyword", TRIM, _CODEX, allowed=f"{CODEX_KEYWORDS} const title $schema $id $comment"),
    Limit("schema-bytes", CHANGE, _CODEX, "removes those parts without notice", most=5000),
    Limit("property-boolean", CHANGE, _CODEX, "shows it as a string"),
    Limit("subschema-boolean", CHANGE, _CODEX, "shows it as a string"),
    Limit("array-without-items", CHANGE, _CODEX, "shows it as an array of strings"),
    Limit("no-type-hint", CHANGE, _CODEX, "empties its schema, description included"),
    Limit("enum-mistyped", CHANGE, _CODEX, "shows it as a string"),
    Limit("unparsable", DROP, _CODEX._replace(confidence=INFERRED)),
)

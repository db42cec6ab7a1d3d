"""Gemini's `parameters` field, and Gemini CLI, which sends `parametersJsonSchema` instead."""

from schema_auditor.data.clients.limit import (
    CHANGE,
    DOCS,
    INFERRED,
    MANY,
    NOTE,
    ONE,
    REQUEST,
    RUN,
    SOURCE,
    TRIM,
    Evidence,
    Limit,
    reported,
)

_SDK = Evidence(SOURCE, "2027-01", "https://github.com/googleapis/python-genai (3.12.0)")
_SDK_RUN = _SDK._replace(confidence=RUN)
_SDK_UNENFORCED = _SDK._replace(confidence=INFERRED)
_CLI = Evidence(
    SOURCE, "2026-08", "https://github.com/google-gemini/gemini-cli/tree/5411f113ca/packages/core/src"
)
_CYCLE = reported(ONE, "2025-12", "google-gemini/gemini-cli#14945")
_REF_SIBLING = reported(ONE, "", "anomalyco/opencode#12295")
_FIELDS = (
    "type format title description nullable default example enum items minItems maxItems properties required "
    "minProperties maxProperties minLength maxLength pattern minimum maximum anyOf propertyOrdering "
    "additionalProperties"
)

API = (
    Limit("name-length", REQUEST, _SDK_UNENFORCED, most=128),
    Limit("name-character", REQUEST, _SDK_UNENFORCED, allowed="_ - . :"),
    Limit("name-start", REQUEST, _SDK_UNENFORCED, allowed="_"),
    Limit("tool-count", REQUEST, _SDK, most=512),
    Limit("input-root", REQUEST, _SDK_UNENFORCED),
    Limit("param-length", REQUEST, _SDK_UNENFORCED, most=64),
    Limit("param-character", REQUEST, _SDK_UNENFORCED, allowed="_"),
    Limit("param-start", REQUEST, _SDK_UNENFORCED, allowed="_"),
    Limit("keyword", REQUEST, _SDK, allowed=_FIELDS),
    # The SDK has this field, yet the endpoint refused it.
    Limit(
        "keyword",
        REQUEST,
        reported(MANY, "2026-04", "GetStream/Vision-Agents#513"),
        refused="additionalProperties",
    ),
    Limit("type-list", REQUEST, reported(MANY, "2026-02", "zed-industries/zed#44875")),
    Limit("enum-not-strings", REQUEST, reported(MANY, "2026-03", "diegosouzapw/OmniRoute#760")),
    Limit("enum-empty-string", REQUEST, reported(ONE, "2026-04", "sbroenne/mcp-server-excel#607")),
    Limit("required-not-beside", REQUEST, reported(MANY, "2026-07", "NousResearch/hermes-agent#64054")),
    Limit("array-without-items", REQUEST, reported(MANY, "2026-07", "DEEIX-AI/DEEIX-Chat#546")),
    Limit("type-missing", REQUEST, reported(MANY, "2025", "google-gemini/gemini-cli#4400")),
    Limit("properties-on-non-object", REQUEST, reported(MANY, "2026-09", "anomalyco/opencode#43495")),
    Limit("properties-empty", REQUEST, reported(ONE, "2025-03", "CherryHQ/cherry-studio#3270"), cap="info"),
    Limit(
        "format",
        REQUEST,
        reported(ONE, "2025-06", "hideya/langchain-mcp-tools-ts#36"),
        allowed="enum date-time int32 int64 float double",
        cap="info",
    ),
    Limit("property-boolean", REQUEST, _SDK_RUN),
    Limit("subschema-boolean", REQUEST, _SDK_RUN),
    Limit("not-a-schema", REQUEST, _SDK_RUN),
    Limit("invalid-2020", REQUEST, _SDK_UNENFORCED),
    Limit("recursion", REQUEST, _CYCLE),
    Limit("input-ref-unresolved", REQUEST, _SDK),
    Limit("ref-sibling", REQUEST, _REF_SIBLING, allowed="description default $defs definitions"),
)

# Gemini CLI adds this boolean parameter to every tool.
CLI_FLAG = "wait_for_previous"

CLI = (
    Limit("name-length", CHANGE, _CLI, "cuts out its middle", most=63),
    Limit("name-character", TRIM, _CLI, "replaces such characters with `_`", allowed="_ - . :"),
    Limit("input-root", REQUEST, _SDK),
    Limit("param-name", CHANGE, _CLI, "replaces it with a flag of its own", refused=CLI_FLAG),
    Limit("recursion", REQUEST, _CYCLE),
    Limit("input-ref-unresolved", REQUEST, reported(ONE, "", "google-gemini/gemini-cli#13326")),
    # The report does not say which of Gemini's two schema fields was used.
    Limit("ref-sibling", REQUEST, _REF_SIBLING, allowed="description default $defs definitions", cap="info"),
    Limit("server-name-underscore", NOTE, _CLI._replace(confidence=DOCS), "matches policy rules wrongly"),
)

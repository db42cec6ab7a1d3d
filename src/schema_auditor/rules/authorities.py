"""The authorities that rules cite."""

CORE = "https://json-schema.org/draft/2020-12/json-schema-core"
VALIDATION = "https://json-schema.org/draft/2020-12/json-schema-validation"
MCP_TOOLS = "MCP specification 2026-07-28, Tools"
ANTHROPIC = "Anthropic, Writing effective tools for agents"
OPENAI = "OpenAI, Function calling guide"

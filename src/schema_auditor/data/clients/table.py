"""Every client's limits under its id."""

from schema_auditor.data.clients import anthropic, editors, google, openai, sdks

LIMITS = {
    # Claude Code is built on the TypeScript SDK: version 2, or 1 on cloud providers.
    "claude-code": anthropic.CODE + sdks.TYPESCRIPT,
    "claude-desktop": anthropic.DESKTOP,
    "anthropic": anthropic.API,
    "sdk-typescript": sdks.TYPESCRIPT,
    "sdk-python": sdks.PYTHON,
    "claude-directory": anthropic.DIRECTORY,
    "anthropic-strict": anthropic.API + anthropic.STRICT,
    "openai": openai.API,
    "openai-strict": openai.API + openai.STRICT,
    "codex": openai.CODEX,
    "gemini": google.API,
    "gemini-cli": google.CLI,
    "vscode": editors.VSCODE,
    "cursor": editors.CURSOR,
    "bedrock": anthropic.BEDROCK,
}

# What a client puts before a tool's name. It counts towards that client's "name-length".
NAME_PREFIXES = {
    "claude-code": "mcp__{server}__",
    "codex": "mcp__{server}__",
    "gemini-cli": "mcp_{server}_",
    "vscode": "mcp_{server:.13}_",
    # One report was flagged at exactly 60 for the two names, so a separator is counted.
    "cursor": "{server}:",
}

# Reports from this month on count as current.
CURRENT_SINCE = "2026-07"

"""The servers that MCP clients are configured with. Configs are only ever read."""

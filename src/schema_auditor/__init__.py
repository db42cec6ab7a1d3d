"""Audit the tool definitions of an MCP server."""

"""What MCP and JSON Schema require."""

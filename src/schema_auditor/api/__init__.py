"""The operations behind the MCP server, the command line and the Python API."""

"""The least that a server on the SDK can be, as the floor for start-up and call times."""

from mcp.server import MCPServer

server = MCPServer("bare", log_level="WARNING")


@server.tool()
def echo(tool: dict) -> str:
    return "ok"


server.run()

"""A server on the official SDK whose calls share a connection. With `queued`, they wait for it."""

import os
import sys

import anyio
from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

server = MCPServer("tides")
connection = anyio.Lock()


@server.tool(annotations=ToolAnnotations(read_only_hint=True))
async def get_depth() -> str:
    """Gets the depth of the harbour."""
    if connection.locked() and "queued" not in sys.argv:
        raise ToolError("Another operation is in progress.")
    async with connection:
        await anyio.sleep(0.25)
    return "Depth: 3 m"


if "PORT" in os.environ:
    server.run("streamable-http", host="127.0.0.1", port=int(os.environ["PORT"]))
else:
    server.run()

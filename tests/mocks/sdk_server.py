"""A server on the official SDK: on stdio, or with `PORT` set on loopback HTTP."""

import os
from typing import Annotated

from mcp.server import MCPServer
from pydantic import Field

server = MCPServer("weather", version="2.0")


@server.tool()
def get_forecast(city: Annotated[str, Field(json_schema_extra={"x-mcp-header": "City"})]) -> str:
    return f"Sunny in {city}"


if "PORT" in os.environ:
    server.run("streamable-http", host="127.0.0.1", port=int(os.environ["PORT"]))
else:
    server.run()

"""A library catalogue with the faults that real servers have. fixed_server.py is its twin.

Audit it with: schema-auditor audit --probe -- python examples/flawed_server.py
"""

import json
import traceback
from typing import Annotated, Literal

from mcp.server import MCPServer
from mcp.types import ToolAnnotations
from pydantic import BaseModel, Field

server = MCPServer("library", version="1.0.0", log_level="WARNING")
READ_ONLY = ToolAnnotations(read_only_hint=True)

SHELVES = tuple(f"{aisle}{bay:02}" for aisle in "ABCDEFGH" for bay in range(1, 31))
BOOKS = {
    f"B-{number}": {"id": f"B-{number}", "title": f"Almanac {number}", "year": number, "shelf": shelf}
    for number, shelf in enumerate(SHELVES * 6, start=580)
}


class Location(BaseModel):
    shelf: Literal[SHELVES]  # Every request pays for all 240 codes.


class Copy(BaseModel):
    location: Location


class Filter(BaseModel):
    held_as: Copy


@server.tool(
    description="A powerful, blazing-fast search. The best way to find anything!", annotations=READ_ONLY
)
def search_books(
    q: str,
    filter: Filter | None = None,  # The one real argument is four levels down.
    # json_schema_extra only advertises the bounds: nothing checks them.
    limit: Annotated[int, Field(json_schema_extra={"minimum": 1, "maximum": 50})] = 10,
):
    found = [book for book in BOOKS.values() if q.lower() in book["title"].lower()]
    if filter:
        found = [book for book in found if book["shelf"] == filter.held_as.location.shelf]
    return json.dumps(found[:limit])


@server.tool(name="getBook", description="Get book.", annotations=READ_ONLY)
def get_book(book_id: str):
    try:
        return json.dumps(BOOKS[book_id])
    except KeyError:
        return f"Error: {traceback.format_exc()}"  # Sent as a success.


@server.tool(description="Gets the whole catalogue as JSON.", annotations=READ_ONLY)
def get_catalogue():
    return json.dumps(BOOKS, indent=2)  # Too large for a client to show.


# MCP allows a dot in a name, but the Anthropic API refuses the whole request.
# Nothing tells the user that this destroys a record.
@server.tool(name="books.delete", description="Takes a book out of the catalogue.")
def delete_book(book_id: str):
    del BOOKS[book_id]
    return "Done."


if __name__ == "__main__":
    server.run()

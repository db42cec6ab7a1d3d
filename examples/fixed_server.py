"""The library catalogue of flawed_server.py, fixed: it passes a strict audit and its probes.

Audit it with: schema-auditor audit --profile strict --probe -- python examples/fixed_server.py
"""

import json
from typing import Annotated

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ResourceLink, ToolAnnotations
from pydantic import Field

server = MCPServer("library", version="1.0.0", log_level="WARNING")
READ_ONLY = ToolAnnotations(
    read_only_hint=True, destructive_hint=False, idempotent_hint=True, open_world_hint=False
)
DESTRUCTIVE = ToolAnnotations(
    read_only_hint=False, destructive_hint=True, idempotent_hint=True, open_world_hint=False
)

SHELVES = tuple(f"{aisle}{bay:02}" for aisle in "ABCDEFGH" for bay in range(1, 31))
BOOKS = {
    f"B-{number}": {"id": f"B-{number}", "title": f"Almanac {number}", "year": number, "shelf": shelf}
    for number, shelf in enumerate(SHELVES * 6, start=580)
}

BookId = Annotated[str, Field(description="The book's id, such as B-1851.", pattern=r"^B-[0-9]+$")]


def find(book_id: str) -> dict:
    if book_id not in BOOKS:
        raise ToolError(f"No book has the id {book_id}. Use search_books to find its id.")
    return BOOKS[book_id]


@server.tool(
    description="Searches the library catalogue by title, optionally on one shelf. "
    "Use it when you do not know a book's id; it needs no sign-in. "
    "Returns the id, title, year and shelf of each match, oldest first, or an empty list.",
    annotations=READ_ONLY,
)
def search_books(
    query: Annotated[str, Field(description="Part of the title.", min_length=1)],
    shelf: Annotated[
        str, Field(description="A shelf code, such as C07.", pattern=r"^([A-H][0-9]{2})?$")
    ] = "",
    limit: Annotated[int, Field(description="The most books to return.", ge=1, le=50)] = 10,
):
    found = [book for book in BOOKS.values() if query.lower() in book["title"].lower()]
    return json.dumps([book for book in found if shelf in ("", book["shelf"])][:limit])


@server.tool(
    description="Gets the catalogue record of one book. "
    "Use it when asked where a known book stands; it requires an id from search_books. "
    "Returns the book's id, title, year and shelf, or an error if no book has that id.",
    annotations=READ_ONLY,
)
def get_book(book_id: BookId):
    return json.dumps(find(book_id))


@server.resource("library://catalogue", mime_type="application/json")
def catalogue() -> str:
    return json.dumps(BOOKS)


@server.tool(
    description="Gets the whole catalogue as JSON; it requires a client that can read resources. "
    "Use it for a stocktake or a backup, and search_books to find particular titles. "
    "Returns a link to the file instead of its contents.",
    annotations=READ_ONLY,
)
def get_catalogue():
    return ResourceLink(uri="library://catalogue", name="catalogue.json", mime_type="application/json")


@server.tool(
    description="Permanently deletes one book's record from the catalogue, which cannot be undone. "
    "Use it only when a copy is lost or withdrawn; it requires an id from search_books. "
    "Returns the record that was deleted.",
    annotations=DESTRUCTIVE,
)
def delete_book(book_id: BookId):
    return json.dumps(BOOKS.pop(find(book_id)["id"]))


if __name__ == "__main__":
    server.run()

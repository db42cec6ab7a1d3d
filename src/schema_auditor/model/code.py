"""What the server's source folder showed."""

from schema_auditor.model.finding import Location
from schema_auditor.model.frozen import frozen

BY_HAND = "hand-written JSON"
LOW_LEVEL = "low-level mcp"


@frozen
class Stack:
    """Each is empty where the source does not tell."""

    language: str = ""
    sdk: str = ""
    schemas: str = ""

    def __str__(self) -> str:
        return " with ".join(filter(None, (self.sdk or self.language, self.schemas)))


UNKNOWN_STACK = Stack()


@frozen
class Code:
    stack: Stack
    tools: dict[str, Location | None]
    skipped: dict[str, int]
    """How many source files were not read, by the reason."""

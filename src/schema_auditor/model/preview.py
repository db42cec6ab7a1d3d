"""A tool as one client's model sees it."""

from schema_auditor.model.frozen import frozen
from schema_auditor.model.json_value import JsonObject


@frozen
class Loss:
    pointer: str
    """Into the tool as the server sent it."""
    what: str


@frozen
class Preview:
    client: str
    name: str
    """As the server sent it."""
    tool: JsonObject | None
    """Its `name`, `description` and `inputSchema` after the rewrite; None if the model never sees it."""
    code_mode: str | None = None
    """The text that stands for it where the model calls tools from code, as Codex's default model does."""
    dropped: str | None = None
    """Why the model never sees it."""
    lost: tuple[Loss, ...] = ()
    risks: tuple[Loss, ...] = ()
    """What is unconfirmed, depends on the set-up, or goes wrong only in a call."""

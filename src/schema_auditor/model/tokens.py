"""What a list of tools costs in a model's context."""

from schema_auditor.model.cost import ClientCost
from schema_auditor.model.frozen import frozen


@frozen
class FieldTokens:
    field: str
    """`name`, `description`, a top-level parameter's name, `$defs`, or `other`."""
    pointer: str
    """Tells a parameter called `name` from the tool's name. Empty for `other`."""
    tokens: int


@frozen
class ToolTokens:
    name: str
    tokens: int
    fields: tuple[FieldTokens, ...] = ()
    """Where asked for. They sum to `tokens`."""


@frozen
class TokenReport:
    model: str
    method: str
    exact: bool
    error: str
    """The method's measured error, in words."""
    total: int
    """The sum of the tools, without the overhead."""
    overhead: int
    """What a request pays once for having any tools, however many servers they come from."""
    tools: tuple[ToolTokens, ...]
    instructions: int = 0
    """The server's instructions, which `total` leaves out."""
    clients: tuple[ClientCost, ...] = ()
    """Where asked for: the cost as a client names, rewrites and defers the tools."""

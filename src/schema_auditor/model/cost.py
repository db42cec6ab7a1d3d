"""What tools cost in one client."""

from schema_auditor.model.frozen import frozen


@frozen
class ClientCost:
    client: str
    model: str
    at_start: int
    """Paid in every request. A client that defers tools sends only a notice of them."""
    loaded: int
    """Paid once the model has loaded every tool."""
    instructions: int
    """The server's instructions, which are paid beside either."""

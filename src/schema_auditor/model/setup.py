"""All of a user's configured servers, audited together."""

from schema_auditor.model.cost import ClientCost
from schema_auditor.model.frozen import frozen


@frozen
class SetupServer:
    name: str
    outcome: str
    clients: tuple[str, ...]
    tools: int
    tokens: int
    safe_saving: int
    """Tokens that proven fixes would save."""
    errors: int
    warnings: int
    score: int
    report_id: str
    costs: tuple[ClientCost, ...]
    """One for each client, counting only the tools that are enabled there."""


@frozen
class NotReached:
    name: str
    reason: str


@frozen
class Setup:
    model: str
    exact: bool
    totals: dict[str, int]
    """For each client, the tokens of its servers when all are loaded."""
    at_start: dict[str, int]
    """For each client, what its servers cost before any tool is loaded, their instructions included."""
    servers: list[SetupServer]
    """Costliest first."""
    savings: list[str]
    clashes: list[str]
    overlaps: list[str]
    not_reached: list[NotReached]
    unread: list[str]
    """A sentence for each config file or entry that was skipped."""
    disabled: list[str]
    unseen: list[str]
    """What can add or hide servers and tools, and is not read."""

"""What fixing a server's tools did, and what it left."""

from schema_auditor.model.frozen import frozen
from schema_auditor.model.json_value import Json, JsonObject
from schema_auditor.model.severity import Severity


@frozen
class AppliedFix:
    rule: str
    title: str
    safe: bool
    changes: str | None
    """What callers will notice, for an unsafe fix."""
    patch: tuple[JsonObject, ...]
    tokens_saved: int
    """Negative where the fix adds text."""
    severity: Severity


@frozen
class FixedTool:
    index: int
    name: str
    """As it was before any fix."""
    fixes: tuple[AppliedFix, ...]
    """Applied in this order to the original, they give the fixed tool."""


@frozen
class FixResult:
    tools: list[Json]
    """Every tool, changed or not, in the original order."""
    fixed: list[FixedTool]
    tokens_before: int
    tokens_after: int
    withheld: dict[str, int]
    """By rule, the findings left because their fix is unsafe and those were not asked for."""
    manual: dict[str, int]
    """By rule, the errors and warnings left because they have no fix."""
    dropped: dict[str, int]
    """By rule, the findings left because their fix did not apply, did not cure them, or added an error."""

"""What the rules made of a catalog."""

from schema_auditor.model.checklist import Item, Status
from schema_auditor.model.client import ClientVerdict
from schema_auditor.model.finding import Finding
from schema_auditor.model.frozen import frozen


@frozen
class SkippedRule:
    rule: str
    reason: str
    crashed: bool
    times: int


@frozen
class Judgement:
    findings: list[Finding]
    score: int
    checklist: dict[Item, Status]
    clients: list[ClientVerdict]
    skipped: list[SkippedRule]
    hidden: dict[str, int]
    """Counts by reason: `settings`, `strict_only`, `other_clients`."""

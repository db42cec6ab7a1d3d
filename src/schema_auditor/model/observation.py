"""What a probe recorded."""

from dataclasses import dataclass

from schema_auditor.model.json_value import JsonObject


@dataclass(frozen=True)
class Observation:
    """One call and its outcome."""

    index: int
    tool: str
    arguments: JsonObject


@dataclass(frozen=True)
class ProbeLog:
    calls: tuple[Observation, ...] = ()
    left_alone: tuple[tuple[str, str], ...] = ()
    """Each tool that was not called, and why."""

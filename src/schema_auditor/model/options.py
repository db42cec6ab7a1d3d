"""What the user chose for an audit."""

from collections.abc import Mapping
from dataclasses import field
from typing import Literal

from schema_auditor.model.frozen import frozen

Profile = Literal["default", "strict"]
Level = Literal["error", "warning", "info", "off"]

DEFAULT_MODEL = "claude-opus-5"
ACCEPTED_FILE = "accepted-breaks.toml"


@frozen
class Budget:
    tool: int = 500
    server: int = 20_000


@frozen
class Ignore:
    tool: str
    """A name, with shell-style wildcards."""
    rules: tuple[str, ...]
    """Empty for every rule."""
    reason: str


@frozen
class Acceptance:
    """One intended break. It names the change in full, so that it covers no later one."""

    tool: str
    change: str
    reason: str


@frozen
class Options:
    profile: Profile = "default"
    clients: tuple[str, ...] = ()
    """The settings fill in the default ones."""
    server_name: str | None = None
    """The name in the client's config, which counts towards prefixed name limits."""
    model: str = DEFAULT_MODEL
    budget: Budget = Budget()
    levels: Mapping[str, Level] = field(default_factory=dict)
    ignores: tuple[Ignore, ...] = ()
    accepted: tuple[Acceptance, ...] = ()


@frozen
class Context:
    """All that a rule may know beside its subject. Profile and clients are applied afterwards."""

    server_name: str | None = None
    revision: str | None = None
    """None for a file, whose revision is unknown."""
    model: str = DEFAULT_MODEL
    budget: Budget = Budget()

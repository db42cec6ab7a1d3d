"""What a file in known/ declares as its `CLIENT`, and the scan that finds them all."""

from collections.abc import Callable, Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from schema_auditor.clients.config import Config
from schema_auditor.clients.limit import Limit

if TYPE_CHECKING:
    from schema_auditor.analysis.views import Tool
    from schema_auditor.clients.rewrite import Rewrite
    from schema_auditor.model.catalog import ServerInfo


class Deferral(NamedTuple):
    """How a client keeps tools out of the context until its model searches for them."""

    notice: Callable[[list[str], str, str], str]
    """What it sends in their place, from their full names, their prefix and the server's instructions."""
    applies: "Callable[[Tool], bool]" = lambda tool: True


class Client(NamedTuple):
    id: str
    limits: tuple[Limit, ...] = ()
    """A client with none gets no verdict."""
    rank: int = 100
    """Its place in every list of clients. Ties go by file name."""
    is_default: bool = False
    prefix: str = ""
    """What it puts before a tool's name, with `{server}`. It counts towards NAME_LENGTH."""
    respell: Callable[[str], str] | None = None
    """How it rewrites a prefixed name."""
    raised_cap: tuple[str, int] | None = None
    """The key of a tool's `_meta` that raises its caps on results, and up to how many characters."""
    config: Config = Config()
    preview: "Callable[[Tool, ServerInfo], Rewrite] | None" = None
    model: str = ""
    """The model to count its tokens with. Empty if it runs several providers' models."""
    deferral: Deferral | None = None
    repeats_instructions: bool = False
    """It puts the server's instructions into each tool."""
    hides_app_tools: bool = False
    """It keeps from its model the tools that are only for an MCP App."""


@cache
def all_clients() -> Mapping[str, Client]:
    files = sorted(Path(__file__).parent.glob("known/[!_]*.py"))
    found = (import_module(f"{__package__}.known.{path.stem}").CLIENT for path in files)
    return {client.id: client for client in sorted(found, key=lambda client: client.rank)}


def client_ids() -> tuple[str, ...]:
    """Those that get a verdict."""
    return tuple(client.id for client in all_clients().values() if client.limits)


def default_clients() -> tuple[str, ...]:
    return tuple(client.id for client in all_clients().values() if client.is_default)

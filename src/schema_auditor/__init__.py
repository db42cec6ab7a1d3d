"""Audit the tool definitions of an MCP server. docs/ci.md describes these names."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from schema_auditor.api.operations import audit, diff, dump, fix, preview, search, suggest, tokens
    from schema_auditor.model.errors import AuditError
    from schema_auditor.model.report import Report
    from schema_auditor.model.search import Query
    from schema_auditor.model.suggestion import Facts
    from schema_auditor.model.target import Command, Endpoint
    from schema_auditor.model.version import __version__
else:

    def __getattr__(name):
        # Lazy, since every command and every import of a submodule passes through this file.
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES.get(name, 'api.operations')}"), name)


_HOMES = {
    "AuditError": "model.errors",
    "Command": "model.target",
    "Endpoint": "model.target",
    "Facts": "model.suggestion",
    "Query": "model.search",
    "Report": "model.report",
    "__version__": "model.version",
}

__all__ = [
    "AuditError",
    "Command",
    "Endpoint",
    "Facts",
    "Query",
    "Report",
    "__version__",
    "audit",
    "diff",
    "dump",
    "fix",
    "preview",
    "search",
    "suggest",
    "tokens",
]

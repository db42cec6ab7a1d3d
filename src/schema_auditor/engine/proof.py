"""Decides whether a fix may be called safe."""

from dataclasses import replace

from schema_auditor.analysis.views import Tool
from schema_auditor.model.finding import Fix
from schema_auditor.model.json_value import MISSING, lookup


def vet(tool: Tool, fix: Fix) -> Fix:
    """The fix as it is offered: led by tests that fail on a changed tool, and unsafe unless proven."""
    touched = dict.fromkeys(operation.get("from") or operation["path"] for operation in fix.patch)
    tests = (
        {"op": "test", "path": pointer, "value": value}
        for pointer in touched
        if (value := lookup(tool.raw, pointer)) is not MISSING
    )
    return replace(fix, patch=(*tests, *fix.patch), changes=fix.changes or "It is not proven safe.")

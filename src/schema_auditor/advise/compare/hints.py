"""Changes to what a tool promises about its behaviour."""

from collections.abc import Iterator

from schema_auditor.analysis.views import Tool
from schema_auditor.model.change import Change, Impact
from schema_auditor.model.json_value import lookup

# Each hint's reassuring value, which is never its default, and what is said when it is given and withdrawn.
_PROMISES = {
    "readOnlyHint": (True, "is read-only", "callers that run it without asking may now change things"),
    "destructiveHint": (False, "destroys nothing", "callers that run it without asking may now lose data"),
    "idempotentHint": (True, "is safe to repeat", "callers that retry may now act twice"),
    "openWorldHint": (False, "stays in a closed world", "callers may now reach outside systems unawares"),
}
_ONLY_FOR_WRITERS = ("destructiveHint", "idempotentHint")
_TASK_SUPPORT = "/execution/taskSupport"


def hint_changes(label: str, old: Tool, new: Tool) -> Iterator[Change]:
    """A promise withdrawn breaks those who relied on it. A promise made breaks nobody."""
    either_reads_only = old.hint("readOnlyHint") or new.hint("readOnlyHint")
    for name, (reassuring, promise, risk) in _PROMISES.items():
        before, after = (tool.hint(name) is reassuring for tool in (old, new))
        if before == after or (either_reads_only and name in _ONLY_FOR_WRITERS):
            continue
        if before:
            impact, message = Impact.BREAKING, f"{name} no longer says that the tool {promise}: {risk}."
        else:
            impact, message = Impact.COMPATIBLE, f"{name} now says that the tool {promise}."
        yield Change(label, f"/annotations/{name}", impact, message)
    if lookup(new.raw, _TASK_SUPPORT) == "required" != lookup(old.raw, _TASK_SUPPORT):
        yield Change(label, _TASK_SUPPORT, Impact.BREAKING, "The tool can now be called only as a task.")

"""Every change between two tool lists that a caller could notice."""

from collections.abc import Callable, Hashable, Iterator

from schema_auditor.advise.compare.renames import find_renames, grouped, spelling
from schema_auditor.advise.compare.rewording import rewordings
from schema_auditor.advise.compare.schemas import schema_changes
from schema_auditor.analysis.schema.index import SchemaIndex
from schema_auditor.analysis.schema.values import identity
from schema_auditor.analysis.text.words import last_word
from schema_auditor.analysis.views import Tool
from schema_auditor.model.change import Change, Impact
from schema_auditor.model.json_value import lookup
from schema_auditor.model.text import quote

# Each hint's reassuring value, which is never its default, and what is said when it is given and withdrawn.
_PROMISES = {
    "readOnlyHint": (True, "is read-only", "callers that run it without asking may now change things"),
    "destructiveHint": (False, "destroys nothing", "callers that run it without asking may now lose data"),
    "idempotentHint": (True, "is safe to repeat", "callers that retry may now act twice"),
    "openWorldHint": (
        False,
        "stays in a closed world",
        "callers may now reach outside systems without knowing",
    ),
}
_ONLY_FOR_WRITERS = ("destructiveHint", "idempotentHint")
_TASK_SUPPORT = "/execution/taskSupport"


def contract_changes(old: list[Tool], new: list[Tool]) -> list[Change]:
    """Worst first. A tool without a name cannot be called, so it has no contract."""
    before, after = (
        grouped((one for one in tools if one.name), lambda one: one.name) for tools in (old, new)
    )
    removed = {name: tools[0] for name, tools in before.items() if name not in after}
    added = {name: tools[0] for name, tools in after.items() if name not in before}
    renames = find_renames(removed, added, _SIGNS_OF_A_RENAME)
    changes = []
    for name, tools in before.items():
        if new_name := renames.get(name):
            message = f"The tool was renamed to {quote(new_name)}."
            changes.append(Change(name, "/name", Impact.BREAKING, message, renamed_to=new_name))
            del added[new_name]
        if successors := after.get(new_name or name):
            changes += _namesake_changes(name, tools, successors)
        else:
            changes.append(Change(name, "", Impact.BREAKING, "The tool was removed."))
    changes += (Change(name, "", Impact.COMPATIBLE, "The tool was added.") for name in added)
    distinct = {(change.tool, change.pointer, change.message): change for change in changes}
    return sorted(
        distinct.values(), key=lambda change: (list(Impact).index(change.impact), change.is_rewording)
    )


def _namesake_changes(name: str, old: list[Tool], new: list[Tool]) -> Iterator[Change]:
    if len(old) == len(new) == 1:
        if old[0] is not new[0] and repr(old[0].raw) != repr(new[0].raw):
            yield from _tool_changes(name, old[0], new[0])
    elif {identity(tool.raw) for tool in old} != {identity(tool.raw) for tool in new}:
        message = "Several tools have this name, so they cannot be compared."
        yield Change(name, "/name", Impact.UNDECIDED, message)


def _tool_changes(name: str, old: Tool, new: Tool) -> Iterator[Change]:
    yield from _hint_changes(name, old, new)
    yield from rewordings(name, old, new)
    for field, before, after in (
        ("inputSchema", old.input, new.input),
        ("outputSchema", old.output, new.output),
    ):
        pointer = f"/{field}"
        if old.too_deep or new.too_deep:
            yield Change(name, "", Impact.UNDECIDED, "The tool is nested too deeply to compare.")
        elif identity(old.fields.get(field)) == identity(new.fields.get(field)):
            continue
        elif before and after:
            yield from schema_changes(name, before, after)
        elif before:
            yield Change(name, pointer, Impact.BREAKING, f"The tool no longer has a usable {field}.")
        elif after and field == "inputSchema":
            yield from schema_changes(name, SchemaIndex({"type": "object"}), after)
        elif after:
            yield Change(name, pointer, Impact.COMPATIBLE, "The tool now declares its result.")


def _hint_changes(label: str, old: Tool, new: Tool) -> Iterator[Change]:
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


def _parameters(tool: Tool) -> frozenset[str]:
    return frozenset(param.name for param in tool.top_params)


_SIGNS_OF_A_RENAME: tuple[Callable[[str, Tool], Hashable], ...] = (
    lambda name, tool: spelling(name),
    lambda name, tool: tool.description and (tool.description, _parameters(tool)),
    lambda name, tool: tool.description,
    # Reworded too, as when an author follows all the advice at once.
    lambda name, tool: len(_parameters(tool)) > 1 and _parameters(tool),
    lambda name, tool: _parameters(tool) and (_parameters(tool), last_word(name)),
)

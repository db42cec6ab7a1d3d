"""What the annotation rules share."""

from dataclasses import replace

from schema_auditor.analysis.fields import HINTS, stray_keys
from schema_auditor.analysis.text.effects import evidence_of_destroying, only_adds, says_it_reads
from schema_auditor.analysis.text.may_write import suggests_writing
from schema_auditor.rules.prelude import *


def unset_hints(
    server: Server,
    wanted: Callable[[Tool], Iterable[str]],
    issue: Callable[[Tool, str, str], Issue] = lambda _, hint, place: Issue(place, f'"{hint}" is not set.'),
) -> Iterator[Issue]:
    """An issue, made from the tool, the hint and its place, for each hint that a rule wants and a tool lacks.

    A misspelt hint is placed at its misspelling, so that it yields to `field-misspelt`. One of the wrong
    type is the specification rules' business.
    """
    for index, tool in enumerate(() if is_unannotated(server) else server.tools):
        position, issues = tool.memo.get(wanted, (None, ()))
        if position != index:
            can_hold = tool.fields and isinstance(tool.fields.get("annotations", {}), dict)
            unset = [hint for hint in wanted(tool) if hint not in tool.annotations] if can_hold else []
            issues = [
                replace(issue(tool, hint, _misspelt(tool).get(hint, f"/annotations/{hint}")), index=index)
                for hint in unset
            ]
            tool.memo[wanted] = index, issues
        yield from issues


@derived
def wrong_by_default(tool: Tool) -> list[str]:
    """The absent hint, if any, whose default the name and description contradict."""
    if tool.hint("readOnlyHint") or {"readOnlyHint", "destructiveHint"} <= tool.annotations.keys():
        return []  # Spares reading the text.
    if says_it_reads(tool) and not suggests_writing(tool):
        hint, other = "readOnlyHint", "destructiveHint"
    elif only_adds(tool):
        hint, other = "destructiveHint", "readOnlyHint"
    else:
        return []
    return [] if hint in tool.annotations or tool.hint(other) else [hint]


@derived
def _misspelt(tool: Tool) -> dict[str, str]:
    meant = {stray.meant: stray.pointer for stray in stray_keys(tool)}
    return {hint: meant[at] for hint in HINTS if (at := f"/annotations/{hint}") in meant}


@derived
def is_unannotated(server: Server) -> bool:
    """Whether one finding on the server stands for all its tools. A lone tool gets its own, with a fix."""
    is_whole = len(server.tools) > 1 or server.catalog.server.revision == "2024-11-05"
    return is_whole and all(
        tool.annotations.keys().isdisjoint(HINTS) and not _misspelt(tool) for tool in server.tools
    )


def mark_as_writer(tool: Tool) -> Fix:
    """A writer needs `destructiveHint` too. In doubt it is true, as clients already assume."""
    wanted = {"readOnlyHint": False}
    if "destructiveHint" not in tool.annotations or evidence_of_destroying(tool):
        wanted["destructiveHint"] = not only_adds(tool)
    return set_hints(tool, **{hint: value for hint, value in wanted.items() if tool.hint(hint) is not value})


def set_hints(tool: Tool, **hints: bool) -> Fix:
    if isinstance(tool.fields.get("annotations"), dict):
        edits = tuple(patch.add(f"/annotations/{hint}", value) for hint, value in hints.items())
    else:
        edits = (patch.add("/annotations", hints),)
    title = "Set " + " and ".join(f"{hint} to {quote(value)}" for hint, value in hints.items())
    return Fix(
        title, edits, changes="Clients decide by this whether to ask first: check it against the handler."
    )


def snippets(name: str, description: str, **hints: bool) -> dict[str, str]:
    """A rule's `pydantic` and `zod`: the tool registered with these hints."""
    python = ", ".join(f"{'_'.join(split_identifier(hint))}={value}" for hint, value in hints.items())
    script = ", ".join(f"{hint}: {quote(value)}" for hint, value in hints.items())
    return {
        "pydantic": f"@server.tool(annotations=ToolAnnotations({python}))\n"
        f'def {name}() -> str:\n    """{description}"""',
        "zod": f'server.registerTool("{name}", {{\n  description: "{description}",\n'
        f"  annotations: {{ {script} }},\n}}, async () => ({{ content: [] }}));",
    }

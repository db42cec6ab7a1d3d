"""What the annotation rules share."""

from schema_auditor.analysis.views import Server, Tool, derived
from schema_auditor.analysis.words import split_identifier
from schema_auditor.model.finding import Fix
from schema_auditor.model.json_value import MISSING, JsonObject
from schema_auditor.model.text import quote
from schema_auditor.rules.cases import tool
from schema_auditor.rules.patch import add

SOURCE_HINTS = "MCP specification, ToolAnnotations"
HINTS = ("readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint")


def missing_hints(tool: Tool) -> list[str]:
    """A hint of the wrong type is the specification rules' business, and does not count as missing."""
    return [hint for hint in HINTS if hint not in tool.annotations]


def needed_hint(tool: Tool) -> str | None:
    """The absent hint, if any, that decides whether a client asks before each call."""
    if "readOnlyHint" not in tool.annotations:
        # A tool that calls itself destructive has said that it writes, and the default agrees.
        return None if tool.hint("destructiveHint") else "readOnlyHint"
    if tool.hint("readOnlyHint") is False and "destructiveHint" not in tool.annotations:
        return "destructiveHint"
    return None


@derived
def is_unannotated(server: Server) -> bool:
    """Whether one finding on the server stands for all its tools. A lone tool gets its own, with a fix."""
    is_whole = len(server.tools) > 1 or server.catalog.server.revision == "2024-11-05"
    return is_whole and all(len(missing_hints(tool)) == len(HINTS) for tool in server.tools)


def set_hints(tool: Tool, **hints: bool) -> Fix:
    if isinstance(tool.fields.get("annotations"), dict):
        patch = tuple(add(f"/annotations/{hint}", value) for hint, value in hints.items())
    else:
        patch = (add("/annotations", hints),)
    title = "Set " + " and ".join(f"{hint} to {quote(value)}" for hint, value in hints.items())
    return Fix(
        title, patch, changes="Clients decide by this whether to ask first: check it against the handler."
    )


def hinted(name: str, description: str, **hints: bool) -> JsonObject:
    """A tool for a rule's cases."""
    return tool(name=name, description=description, annotations=hints or MISSING)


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

"""Our eleven tools as a model sees them. All together they must stay within 3,300 Claude tokens."""

from schema_auditor.model.json_value import Json, JsonObject


def _text(description: str, **keywords: Json) -> JsonObject:
    return {"type": "string", "description": description, **keywords}


def _list(description: str, items: JsonObject, **keywords: Json) -> JsonObject:
    return {"type": "array", "description": description, "items": items, **keywords}


def _tool(
    name: str,
    description: str,
    properties: JsonObject,
    required: list[str] | None = None,
    *,
    launches: bool = False,
    stores: bool = False,
    destructive: bool = False,
) -> JsonObject:
    schema = {"type": "object", "properties": properties, "additionalProperties": False}
    title = name.replace("_", " ").capitalize()
    return {
        "name": name,
        "title": title,
        "description": description,
        "inputSchema": schema | ({"required": required} if required else {}),
        "annotations": {
            "title": title,
            "readOnlyHint": not (launches or stores),
            "destructiveHint": destructive,
            "idempotentHint": not launches,
            "openWorldHint": launches,
        },
    }


def _record(texts: tuple[str, ...], **optional: JsonObject) -> JsonObject:
    return {"type": "object", "properties": dict.fromkeys(texts, _STRING) | optional, "required": list(texts)}


_STRING, _INTEGER = {"type": "string"}, {"type": "integer"}
_REPORT_ID = _text("From an audit.")
_TOOL = {"type": "object", "description": "Tool definition."}
_TOOLS = _list("Tool definitions.", {"type": "object"})
_PROFILE = _text("Rule set.", enum=["default", "strict"])
_CLIENTS = _list("Ids like codex.", _STRING)
_CURSOR = _text("From last page.")

TOOLS = [
    _tool(
        "audit_tool_definition",
        "Audits one MCP tool definition, malformed or not, and returns its findings, how to fix each, and "
        "its token cost. Needs only the tool as JSON. Use it while drafting a tool; for a whole "
        "server use audit_server.",
        {"tool": _TOOL, "clients": _CLIENTS, "profile": _PROFILE},
        ["tool"],
    ),
    _tool(
        "audit_server",
        "Audits an MCP server's tools, starting it but calling none, and returns ranked findings and a "
        "report_id valid 30 days. Needs one of server, command, url, file, tools. Use it first, then with "
        "baseline after each edit.",
        {
            "server": _text("Configured name."),
            "command": _list("Argv; needs consent.", _STRING, minItems=1, maxItems=200),
            "cwd": _text("Its folder.", maxLength=4096),
            "env": _list("NAME to pass on, or NAME=value.", _STRING),
            "url": _text("An endpoint.", maxLength=4096),
            "file": _text("Path of a tool list.", maxLength=4096),
            "tools": _TOOLS,
            "baseline": _text("A report id; alone, repeats it."),
            "source_dir": _text("Source folder.", maxLength=4096),
            "clients": _CLIENTS,
            "profile": _PROFILE,
        },
        launches=True,
    ),
    _tool(
        "review_tools",
        "Records faults that you found in a server's handlers, which no rule can see, and returns the "
        "outcome, the next tools and what to ask. Needs a report_id; call with only that first. Use it "
        "after each audit.",
        {
            "report_id": _REPORT_ID,
            "reviewed": _list("Tools finished.", _STRING),
            "findings": _list(
                "Faults. Quote exactly; add file and line if from source.",
                _record(
                    ("tool", "question", "problem", "quote"),
                    pointer=_STRING,
                    file=_STRING | {"maxLength": 999},
                    line=_INTEGER,
                ),
            ),
            "dismiss": _list("Warnings the source refutes.", _record(("rule", "reason"), tool=_STRING)),
            "searches": {
                "type": "object",
                "description": "Map of tool to two task queries.",
                "additionalProperties": {"type": "array", "items": _STRING},
            },
        },
        ["report_id"],
        stores=True,
    ),
    _tool(
        "estimate_token_cost",
        "Estimates the context tokens of tool definitions as providers bill them, and returns the cost "
        "per tool and field with what safe fixes would save. Needs tools or a report_id. Use it to find "
        "what to shrink.",
        {"tools": _TOOLS, "report_id": _REPORT_ID, "model": _text("Model name.")},
    ),
    _tool(
        "suggest_description",
        "Suggests a tool description from known facts, and returns it with questions for the missing ones. "
        "Needs tool, or report_id and name. Use it when a description has findings, with facts from the "
        "source.",
        {
            "tool": _TOOL,
            "report_id": _REPORT_ID,
            "name": _text("Tool in that report."),
            "parameter": _text("Describe only this."),
            "purpose": _text("What it does."),
            "use_when": _text("When to call it."),
            "not_for": _text("When not to."),
            "returns": _text("Its result."),
            "side_effects": _text("What it changes."),
            "prerequisites": _text("What it needs."),
            "limits": _text("Its caps."),
            "draft": _text("Text to review."),
        },
    ),
    _tool(
        "fix_tools",
        "Fixes tool definitions without writing any file, and returns JSON patches, tokens saved and what "
        "to write in your framework. Needs tools or a report_id. Use it after an audit, before you edit "
        "the source.",
        {
            "tools": _TOOLS,
            "report_id": _REPORT_ID,
            "unsafe": {"type": "boolean", "description": "Allow contract changes."},
            "rule": _text("Only this rule."),
            "tool": _text("Only this tool."),
            "cursor": _CURSOR,
        },
    ),
    _tool(
        "check_tool_search",
        "Checks whether a keyword tool search finds the right tool, and returns its rank, the tools that "
        "beat it and the missing words. Needs a report_id. Use it before and after rewording, with the "
        "same queries.",
        {
            "report_id": _REPORT_ID,
            "queries": _list(
                "Searches to try.",
                {
                    "type": "object",
                    "properties": {"query": _text("User words."), "expected": _text("Tool name.")},
                    "required": ["query"],
                    "additionalProperties": False,
                },
            ),
        },
        ["report_id", "queries"],
    ),
    _tool(
        "probe_server",
        "Probes a server by starting it and calling its read-only tools with valid and invalid arguments. "
        "Returns findings on errors, result size and validation. Needs a live audit's report_id; use it "
        "when next asks.",
        {
            "report_id": _REPORT_ID,
            "arguments": {"type": "object", "description": "Map of tool to real arguments; shows results."},
            "call": _list("More tools; needs consent.", _STRING),
        },
        ["report_id"],
        launches=True,
        destructive=True,
    ),
    _tool(
        "audit_setup",
        "Audits all configured MCP servers, starting each, and returns their token cost ranked, name "
        "clashes and savings. Needs consent for project entries. Use it when the user asks why their "
        "context is so full.",
        {"client": _text("Only this client.")},
        launches=True,
    ),
    _tool(
        "read_report",
        "Reads a stored report and returns one page of the part that you choose, or a tool as one client "
        "shows it to the model. Needs a report_id. Use it when the answer to an audit left out something "
        "you need.",
        {
            "report_id": _REPORT_ID,
            "view": _text(
                "The part.", enum=["findings", "changes", "calls", "tools", "clients", "checklist"]
            ),
            "tool": _text("Only this tool."),
            "rule": _text("Only this rule."),
            "severity": _text("Only this level.", enum=["error", "warning", "info"]),
            "preview": _text("Client to show."),
            "cursor": _CURSOR,
        },
        ["report_id"],
    ),
    _tool(
        "explain_rule",
        "Explains one audit rule and returns why it matters, its sources, a bad and a good example, and "
        "how to fix it in source. Needs a rule id from a finding. Use it when the hint alone is not enough "
        "to act on.",
        {"rule": _text("Rule id.")},
        ["rule"],
    ),
]

"""A rule's advice in the form that the user's SDK takes. Rules write theirs for the newest versions."""

import re
from textwrap import dedent

from schema_auditor.model.code import BY_HAND, LOW_LEVEL, Stack
from schema_auditor.model.rule import Rule

_IN_THE_SIGNATURE = "Write the fields of `Args` as parameters of the tool's function, or they will be nested."
_FORMS = {
    BY_HAND: "Edit the JSON, and the handler's own validation too: the schema alone may enforce nothing.",
    LOW_LEVEL: "Build inputSchema from the model, and validate each call with the same model.",
    **dict.fromkeys(("mcp 1", "mcp 2", "fastmcp"), _IN_THE_SIGNATURE),
    "TypeScript SDK 1": "If the project calls server.tool, keep that: early versions have no registerTool.",
    "mcp-go": 'Use options: mcp.WithString("id", mcp.Required(), mcp.Description("…"), mcp.MinLength(1)), '
    "mcp.WithReadOnlyHintAnnotation(true), mcp.WithDestructiveHintAnnotation(false). NewTool marks a tool as "
    "destructive until you say otherwise. Check each limit in the handler too.",
    "Go SDK": 'Describe a field with the tag `jsonschema:"…"`; `omitempty` makes it optional. For any other '
    "keyword, edit the result of jsonschema.For[Args](nil) and set it as InputSchema. "
    "Hints go in &mcp.ToolAnnotations{ReadOnlyHint: true}; DestructiveHint and OpenWorldHint take a pointer, "
    "such as jsonschema.Ptr(false).",
}

_EACH_TOOL = """# After the last tool is registered:
for tool in server._tool_manager.list_tools():
"""
_FOR_PYTHON_SDKS = {
    "titles-generated": _EACH_TOOL
    + """    for schema in (tool.parameters, *tool.parameters.get("$defs", {}).values()):
        for part in (schema, *schema.get("properties", {}).values()):
            part.pop("title", None)""",
    "object-open": _EACH_TOOL
    + """    tool.fn_metadata.arg_model.model_config["extra"] = "forbid"
    tool.fn_metadata.arg_model.model_rebuild(force=True)
    tool.parameters["additionalProperties"] = False""",
}
_LEFT_OUT = """// Zod 3 cannot leave it out. Before server.connect(transport):
const send = transport.send.bind(transport);
transport.send = (message, options) => {{
  for (const tool of message.result?.tools ?? []) delete tool.inputSchema.{};
  return send(message, options);
}};"""


def snippets(rule: Rule, stack: Stack) -> dict[str, str]:
    """For an unknown stack, both languages, each in a form that every version takes."""
    found = {}
    if stack.language in ("", "python") and stack.schemas != BY_HAND:
        found["pydantic"] = _for_python(rule, stack.sdk)
    if stack.language in ("", "javascript") and stack.schemas != BY_HAND:
        code = dedent(rule.zod).strip()
        found["zod"] = code if stack.schemas == "Zod 4" else _for_any_zod(code)
    return {name: code for name, code in found.items() if code}


def how_to_write(stack: Stack) -> str:
    """What holds for every fix on that stack."""
    form = _FORMS.get(stack.schemas) or _FORMS.get(stack.sdk)
    return f"{stack}. {form}" if form else str(stack)


def _for_python(rule: Rule, sdk: str) -> str:
    code = dedent(rule.pydantic).strip()
    if sdk in ("mcp 1", "mcp 2") and rule.id in _FOR_PYTHON_SDKS:
        return _FOR_PYTHON_SDKS[rule.id]
    if sdk == LOW_LEVEL and "@server" in code:
        return ""
    if sdk == "mcp 2":
        return code
    # mcp 1 sends a snake_case keyword as a junk key, and has no default for a content's type.
    code = re.sub(r"\b(?:\w+_hint|mime_type)(?==)", lambda found: _camel_case(found[0]), code)
    code = code.replace("EmbeddedResource(", 'EmbeddedResource(type="resource", ')
    return code.replace("ResourceLink(", 'ResourceLink(type="resource_link", ')


def _camel_case(name: str) -> str:
    return re.sub(r"_(.)", lambda found: found[1].upper(), name)


def _for_any_zod(code: str) -> str:
    code = code.replace("z.int()", "z.number().int()").replace("z.iso.", "z.string().")
    code = re.sub(r"z\.email\(\{ pattern: (.*?) \}\)", r"z.string().regex(\1)", code)
    code = re.sub(r"// z\.email\(\).*\n", "", code)
    return re.sub(
        r"\.meta\(\{ (\S+): undefined \}\);", lambda found: ";\n" + _LEFT_OUT.format(found[1]), code
    )

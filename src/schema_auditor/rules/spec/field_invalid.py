from schema_auditor.analysis.fields import ANNOTATION_FIELDS, TOOL_FIELDS, stray_keys
from schema_auditor.clients.facts import ClientFacts, worst_each
from schema_auditor.rules.spec._prelude import *

_REQUIRED = ("name", "inputSchema")
_SINCE = {
    "annotations": WITH_ANNOTATIONS,
    **dict.fromkeys(("title", "outputSchema", "_meta"), WITH_OUTPUT_SCHEMA),
    **dict.fromkeys(("icons", "execution"), WITH_NAMES_AND_DIALECT),
}
_TASK_SUPPORT = ("forbidden", "optional", "required")
# What Pydantic, and so the Python SDK, reads as a boolean.
_BOOLEAN_WORDS = {
    **dict.fromkeys(("true", "t", "yes", "y", "on", "1"), True),
    **dict.fromkeys(("false", "f", "no", "n", "off", "0"), False),
}


@rule(
    id="field-invalid",
    on=Tool,
    severity=ERROR,
    basis=Basis.SPEC,
    sources=[TOOLS_PAGE],
    bad=[
        Case(tool(title=None), at="/title", fixed=tool()),
        Case(
            tool(annotations={"readOnlyHint": "true"}),
            at="/annotations/readOnlyHint",
            fixed=tool(annotations={"readOnlyHint": True}),
        ),
        Case(tool(inputSchema=MISSING, input_schema=tool()["inputSchema"]), at="/inputSchema", fixed=tool()),
        Case(tool(name=MISSING), at="/name"),
        Case(tool(execution={"taskSupport": "always"}), at="/execution/taskSupport"),
        Case(["get_invoice"], at=""),
    ],
    good=[Case(tool(description=MISSING, annotations=MISSING), why="Optional fields may be left out.")],
    pydantic='''@server.tool(title="Get invoice")  # The SDK leaves unset fields out.
def get_invoice(invoice_id: str) -> str:
    """Gets one invoice."""
    return invoice_id''',
    zod="""// Leave a field out, or undefined, rather than null.
server.registerTool("get_invoice", { description: "Gets one invoice." }, () => ({ content: [] }));""",
)
def check(tool: Tool, context: Context) -> Iterator[Issue]:
    """A field of the tool is missing, null or of the wrong type.

    Why: Clients validate `tools/list` as a whole, so one bad field makes them drop all of the tools.

    Fix: Give the field the type that the specification names. Leave out an unset field instead of sending
    null (`exclude_none=True`, `omitempty`, `skip_serializing_if`).

    Severity: A warning where the negotiated revision does not have the field yet.
    """
    if not isinstance(tool.raw, dict):
        message = f"The tool is {quote(tool.raw)}, not an object."
        yield Issue("", message, clients=hurt_by(Fault.FIELD_MALFORMED, "tool"))
        return
    for field in _REQUIRED:
        if field not in tool.fields:
            yield _missing(tool, field)
    for owner, values, kinds in (
        ("", tool.fields, TOOL_FIELDS),
        ("/annotations", tool.annotations, ANNOTATION_FIELDS),
    ):
        for field, value in values.items():
            if not isinstance(value, kinds.get(field, object)):
                yield _mistyped(f"{owner}/{field}", value, kinds[field], context)
    support = as_object(tool.fields.get("execution")).get("taskSupport", _TASK_SUPPORT[0])
    if support not in _TASK_SUPPORT:
        message = f"`taskSupport` is {quote(support)}, not forbidden, optional or required."
        yield Issue("/execution/taskSupport", message, clients=hurt_by_value(support, "execution"))


def _missing(tool: Tool, field: str) -> Issue:
    at = f"/{field}"
    stray = next((stray for stray in stray_keys(tool) if stray.meant == at), None)
    if stray:
        hint = f"Send the field as `{field}`. With Pydantic, dump with `by_alias=True`."
        fix = Fix(f"Rename to {field}", (patch.move(stray.pointer, at),), "Clients now read the field.")
    elif field == "inputSchema":
        hint = 'Describe the arguments, or send {"type": "object", "properties": {}} if there are none.'
        fix = None
    else:
        hint, fix = "Give the tool a name.", None
    message = f"`{field}` is missing" + (f"; the tool has {quote(stray.key)} instead." if stray else ".")
    return Issue(at, message, hint, fix=fix, clients=_facts(Fault.FIELD_MALFORMED, field))


def _mistyped(at: str, value: Json, kind: type, context: Context) -> Issue:
    keys = at.split("/")
    field = keys[-1]
    fix = None
    fault = Fault.FIELD_MALFORMED
    if field not in _REQUIRED and (value is None or (value == [] and kind is dict)):
        fix = Fix(f"Leave out {field}", (patch.remove(at),))
        fault = Fault.FIELD_NULL if value is None else fault
    elif kind is bool and (meant := _as_boolean(value)) is not None:
        fix = Fix("Send a boolean", (patch.replace(at, meant),), "Clients now read the hint.")
        fault = Fault.FIELD_COERCIBLE
    return Issue(
        at,
        f"`{field}` is {quote(value)}, not {TYPE_WORDS[kind]}.",
        severity=WARNING if is_before(context, _SINCE.get(keys[1], "")) else None,
        fix=fix,
        clients=_facts(fault, keys[1]),
    )


def _as_boolean(value: Json) -> bool | None:
    return _BOOLEAN_WORDS.get(str(value).lower()) if isinstance(value, str) or is_number(value) else None


def _facts(fault: Fault, field: str) -> ClientFacts:
    return worst_each(hurt_by(Fault.INPUT_ROOT) if field == "inputSchema" else (), hurt_by(fault, field))

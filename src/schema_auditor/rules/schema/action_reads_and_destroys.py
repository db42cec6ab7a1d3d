from schema_auditor.analysis.text.lexicon.names import LOSES_NO_DATA
from schema_auditor.analysis.text.lexicon.verbs import LOOKS
from schema_auditor.analysis.text.roles import are_http_methods, picks_operation
from schema_auditor.rules.prelude import *


@rule(
    id="action-reads-and-destroys",
    on=Tool,
    severity=WARNING,
    basis=Basis.LOGIC,
    sources=[MCP_TOOLS],
    generated=True,
    bad=[
        Case(
            tool({"action": param(enum=["list", "create", "delete"])}, name="manage_invoices"),
            at="/inputSchema/properties/action",
        ),
        Case(
            tool(
                {},
                {"oneOf": [{"properties": {"op": param(const=op)}} for op in ("get", "purge")]},
                name="bills",
            ),
            at="/inputSchema/oneOf/0/properties/op",
        ),
    ],
    good=[
        Case(
            tool({"action": param(enum=["get", "list"])}, name="bills"),
            why="One set of annotations fits both.",
        ),
        Case(
            tool({"action": param(enum=["view", "delete"])}, name="search_audit_log"),
            why="It filters by action, and performs none.",
        ),
        Case(
            tool({"operation": param(enum=["get", "delete"])}, name="estimate_cost", annotations={}),
            why="It only prices the operation.",
        ),
        Case(
            tool({"method": param(enum=["GET", "POST", "DELETE"])}, name="create_webhook", annotations={}),
            why="It stores the method.",
        ),
        Case(
            tool({"op": param(enum=["list_append", "remove"])}, name="edit_invoice", annotations={}),
            why="Neither reads.",
        ),
    ],
    pydantic="@server.tool()\ndef get_invoice(code: str): ...\n\n"
    "@server.tool()\ndef delete_invoice(code: str): ...",
    zod='server.registerTool("get_invoice", { inputSchema: { code: z.string() } }, () => {});\n'
    'server.registerTool("delete_invoice", { inputSchema: { code: z.string() } }, () => {});',
)
def check(tool: Tool, context: Context) -> Iterator[Issue]:
    """One parameter switches a tool between reading and destroying.

    Why: Annotations and permissions belong to the whole tool, so a user must approve every read, or allow
    every deletion.

    Fix: Move the reading actions to a read-only tool of their own.

    Limits: It leaves alone a tool that sends any HTTP request, and actions that only close or cancel.
    """
    switches = [found for found in tool.params if found.depth < 3 and picks_operation(found.name)]
    admits_writing = tool.hint("readOnlyHint") is False or tool.hint("destructiveHint")
    only_looks = name_action(tool).effect in LOOKS and not admits_writing
    if not switches or only_looks:
        return
    by_path: defaultdict[str, list[Param]] = defaultdict(list)
    for found in switches:
        by_path[found.path].append(found)
    for path, twins in by_path.items():
        values = [value for found in twins for value in _values(found, tool)]
        first_with = {_effect(value): value for value in reversed(values)}
        if {Effect.READS, Effect.DESTROYS} <= first_with.keys() and not are_http_methods(values):
            reads, destroys = (quote(first_with[effect]) for effect in (Effect.READS, Effect.DESTROYS))
            yield Issue(twins[0].pointer, f"{quote(path)} chooses between {reads} and {destroys}.")


def _values(found: Param, tool: Tool) -> list[str]:
    shapes = (found, *found.variants)
    declared = [value for shape in shapes for value in (shape.get("const"), *as_list(shape.get("enum")))]
    return [value for value in declared if isinstance(value, str)] or claims_about(found, tool).choices


def _effect(value: str) -> Effect | None:
    """In `list_append` the list is only the object."""
    verbs = [word for word in split_identifier(value) if word in EFFECTS and word not in LOSES_NO_DATA]
    verbs.sort(key=lambda verb: (verb in NOUN_LIKE, verb == "list"))
    return EFFECTS[verbs[0]] if verbs else None

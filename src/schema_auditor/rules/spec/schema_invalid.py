from schema_auditor.analysis.schema.index import SchemaIndex
from schema_auditor.analysis.schema.metaschema import Draft, Invalidity, draft_of, faults_of
from schema_auditor.rules.schema_faults import clients_hurt, describe
from schema_auditor.rules.schema_repairs import repair, unwrap, wraps_a_schema
from schema_auditor.rules.spec._prelude import *

_AT = "/inputSchema/properties"


@rule(
    id="schema-invalid",
    on=Tool,
    severity=ERROR,
    basis=Basis.SPEC,
    sources=[f"{SPEC}/basic", "https://json-schema.org/draft/2020-12/json-schema-validation"],
    bad=[
        Case(tool({"note": param("str")}), at=f"{_AT}/note/type", fixed=tool({"note": param()})),
        Case(
            tool({"note": param(required=True)}),
            at=f"{_AT}/note/required",
            fixed=tool({"note": param()}, {"required": ["note"]}),
        ),
        Case(
            tool({"total": param("number", minimum=0, exclusiveMinimum=True)}),
            at=f"{_AT}/total/exclusiveMinimum",
            fixed=tool({"total": param("number", exclusiveMinimum=0)}),
        ),
        Case(
            tool({"note": param(), "required": ["note"]}),
            at=f"{_AT}/required",
            fixed=tool({"note": param()}, {"required": ["note"]}),
        ),
        Case(tool(tool({"note": param()})["inputSchema"]), at=_AT, fixed=tool({"note": param()})),
        Case(tool(outputSchema={"type": "object", "minProperties": -1}), at="/outputSchema/minProperties"),
    ],
    good=[
        Case(
            tool({"type": param(), "required": param("boolean")}),
            why="Parameters may be named like keywords.",
        ),
        Case(
            tool(
                {"span": param("array", items=[param(), param()])},
                {"$schema": "http://json-schema.org/draft-07/schema#"},
            ),
            why="Tuple `items` is valid in the declared dialect.",
        ),
    ],
    pydantic="""class Args(BaseModel):
    total: float = Field(gt=0, description="The invoice's total, in euros.")""",
    zod="""const Args = z.object({ total: z.number().gt(0).describe("The invoice's total, in euros.") });""",
)
def check(tool: Tool, context: Context) -> Iterator[Issue]:
    """A schema is invalid in its JSON Schema dialect.

    Why: Clients and model APIs check schemas against the meta-schema, and refuse the tool or the request.

    Fix: Give the keyword a value of the kind that JSON Schema defines, or generate the schema from a type.

    Severity: A form that draft-07 allows is a warning before 2025-11-25, whose revisions name no dialect.

    Limits: With no `$schema` the dialect is 2020-12.
    """
    for index in filter(None, (tool.input, tool.output)):
        for fault in faults_of(tool, index.field, draft_of(index)).values():
            if fault.keyword == "type" and fault.node is index.root:
                continue  # `root-not-object` says more.
            if fault.node not in index.reachable:
                yield _in_unused_definition(tool, fault)
            elif not (fault.keyword == "properties" and wraps_a_schema(fault.node)):
                yield _issue(tool, index, fault, context)
            elif fault.member == "type":
                yield _wrapped(tool, fault)


def _issue(tool: Tool, index: SchemaIndex, fault: Invalidity, context: Context) -> Issue:
    no_dialect = not index.dialect and is_before(context, WITH_NAMES_AND_DIALECT)
    arguable = no_dialect and fault.pointer not in faults_of(tool, index.field, Draft.V7)
    message, hint = describe(fault)
    severity = WARNING if arguable else None
    return Issue(fault.pointer, message, hint, severity, fix=repair(fault), clients=clients_hurt(tool, fault))


def _wrapped(tool: Tool, fault: Invalidity) -> Issue:
    """Each keyword of the inner schema is a fault, but the cause is one."""
    message = "`properties` holds a whole schema, so its keywords read as parameters."
    hint = "Pass the schema itself, or only its properties, instead of wrapping it again."
    at = fault.node.at("properties")
    return Issue(at, message, hint, fix=unwrap(fault.node), clients=clients_hurt(tool, fault))


def _in_unused_definition(tool: Tool, fault: Invalidity) -> Issue:
    """A meta-schema check does not care that nothing refers to it. All its faults make one finding."""
    definition = next((node for node in fault.node.lineage() if node.keyword in DEFINITIONS), fault.node)
    message = f"This unused definition makes the schema invalid: {describe(fault)[0]}"
    clients = clients_hurt(tool, fault) if fault.node.index is tool.input else ()
    return Issue(definition.pointer, message, "Remove the definition.", clients=clients)

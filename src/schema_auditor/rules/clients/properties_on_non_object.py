from schema_auditor.rules.clients._declare import *


@form_rule(
    Fault.PROPERTIES_ON_NON_OBJECT,
    id="properties-on-non-object",
    on=Node,
    keywords=("properties", "required"),
    bad=[
        Case(
            tool({"lines": param("array", items=param(), required=["amount"])}),
            at="/inputSchema/properties/lines",
        )
    ],
    good=[Case(tool({"payer": param("object", properties={"name": param()}, required=["name"])}))],
)
def check(node: Node) -> Iterator[Issue]:
    """`properties` or `required` is on a schema whose type is not `object`.

    Why: Validators skip it there, but Gemini's `parameters` field refuses the request.

    Fix: Declare `"type": "object"`, or move the keyword to the object that it was meant for, such as `items`.
    """
    # With no type at all it is `type-missing`, and a boolean `required` is `schema-invalid`.
    is_stray = "properties" in node.schema or isinstance(node.schema["required"], list)
    if is_stray and node.parent and node.types and "object" not in node.types:
        message = f"{quote(node.label)} has `properties` or `required` but is not an object."
        yield Issue(node.pointer, message)

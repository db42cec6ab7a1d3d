from schema_auditor.rules.clients._declare import *


@form_rule(
    Fault.OPTIONAL_WITH_DEFAULT,
    id="optional-with-default",
    on=Param,
    strict=True,
    generated=True,
    bad=[Case(tool({"copies": param("integer", default=1)}), at="/inputSchema/properties/copies/default")],
    good=[Case(tool({"copies": param("integer")}))],
)
def check(param: Param) -> Iterator[Issue]:
    """An optional parameter has a default.

    Why: That is good practice, but by one report Claude Code refused calls that left such a parameter out.

    Fix: Change nothing unless users report that. If they do, move the default into the description.

    Limits: Claude Code 2.1.358 makes such calls. So this shows only among the risks in Claude Code's preview,
    and in the strict profile with that client selected.
    """
    if param.depth == 1 and not param.required and param.node.schema.get("default") is not None:
        message = f"{quote(param.name)} is optional and has a default."
        yield Issue(param.node.at("default"), message, confidence="low")

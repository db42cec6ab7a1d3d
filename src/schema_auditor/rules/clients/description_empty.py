from schema_auditor.rules.clients._declare import *


@form_rule(
    Fault.DESCRIPTION_EMPTY,
    id="description-empty",
    on=Tool,
    bad=[Case(tool(description=""), at="/description")],
    good=[Case(tool(description=MISSING), why="An absent description is accepted.")],
)
def check(tool: Tool) -> Iterator[Issue]:
    """A description is the empty string.

    Why: Bedrock takes a tool with no description, but refuses the request over an empty one.

    Fix: Describe the tool. The Python SDK sends an empty description for a function with no docstring.
    """
    if tool.fields.get("description") == "":
        yield Issue("/description", "The description is empty.")

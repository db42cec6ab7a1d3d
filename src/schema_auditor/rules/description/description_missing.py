from collections.abc import Iterator

from schema_auditor.analysis.views import Tool
from schema_auditor.model.checklist import Item
from schema_auditor.model.finding import Issue
from schema_auditor.model.json_value import MISSING
from schema_auditor.model.options import Context
from schema_auditor.model.rule import Basis, Case
from schema_auditor.model.severity import WARNING
from schema_auditor.rules.cases import tool
from schema_auditor.rules.declare import rule
from schema_auditor.rules.description._text import SOURCE_DESCRIPTIONS


@rule(
    id="description-missing",
    on=Tool,
    severity=WARNING,
    basis=Basis.VENDOR_ADVICE,
    sources=[SOURCE_DESCRIPTIONS],
    checklist=Item.DESCRIPTIONS,
    weight=2,
    yields_to=("description-empty",),
    bad=[Case(tool(description=MISSING), at="/description"), Case(tool(description=" "), at="/description")],
    good=[Case(tool())],
    pydantic='@server.tool()\ndef get_invoice() -> str:\n    """Gets the lines of one invoice."""',
    zod='server.registerTool("get_invoice", {\n  description: "Gets the lines of one invoice.",\n'
    "}, async () => ({ content: [] }));",
)
def check(subject: Tool, context: Context) -> Iterator[Issue]:
    """A tool has no description.

    Why: The description is what a model chooses a tool by, and what tool search indexes.

    Fix: Read the handler, then say what it does, what it returns and what it changes.
    """
    # A description of the wrong type breaks the specification, and is reported as that.
    is_text = isinstance(subject.fields.get("description", ""), str)
    if subject.fields and is_text and not subject.description.strip():
        yield Issue("/description", "It has no description.")

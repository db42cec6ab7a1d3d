from collections.abc import Iterator

from schema_auditor.analysis.index import COMBINATORS, Node
from schema_auditor.analysis.params import Shape
from schema_auditor.model.finding import Issue
from schema_auditor.model.json_value import as_list
from schema_auditor.model.options import Context
from schema_auditor.model.rule import Basis, Case
from schema_auditor.model.severity import WARNING
from schema_auditor.model.text import quote
from schema_auditor.rules.cases import param, tool
from schema_auditor.rules.declare import rule


@rule(
    id="required-not-declared",
    on=Node,
    keywords=("required",),
    severity=WARNING,
    basis=Basis.LOGIC,
    sources=["https://json-schema.org/draft/2020-12/json-schema-validation#section-6.5.3"],
    bad=[Case(tool({"invoice_id": param()}, {"required": ["invoiceId"]}), at="/inputSchema/required/0")],
    good=[
        Case(
            tool({"invoice_id": param()}, {"allOf": [{"required": ["invoice_id"]}]}),
            why="The enclosing schema declares it.",
        )
    ],
)
def check(node: Node, context: Context) -> Iterator[Issue]:
    """`required` names a property that is not declared.

    Why: A model sends only the properties that it is shown, so its calls are refused.

    Fix: Declare the property, or correct or remove its name in `required`.
    """
    outermost = next(around for around in node.lineage() if around.keyword not in COMBINATORS)
    declared = Shape([node, outermost]).properties
    for position, name in enumerate(as_list(node.schema["required"])):
        if isinstance(name, str) and name not in declared:
            yield Issue(node.at("required", position), f"{quote(name)} is required but not declared.")

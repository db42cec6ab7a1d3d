from collections.abc import Iterator

from schema_auditor.analysis.client_facts import hurt_by_any, sources_of
from schema_auditor.analysis.index import IN_PLACE, Node
from schema_auditor.analysis.previews import vscode
from schema_auditor.analysis.same_value import required_elsewhere, undeclared_required
from schema_auditor.analysis.views import Server, Tool
from schema_auditor.model.finding import Issue
from schema_auditor.model.options import Context
from schema_auditor.model.rule import Basis, Case
from schema_auditor.model.severity import ERROR
from schema_auditor.model.text import quote_all
from schema_auditor.rules.cases import param, tool
from schema_auditor.rules.clients._spots import with_keyword
from schema_auditor.rules.declare import rule
from schema_auditor.rules.habits import Spot, habits

_PAYER = param("object", properties={"name": param(), "number": param()})


@rule(
    id="required-not-beside",
    on=Server,
    severity=ERROR,
    basis=Basis.CLIENT_LIMIT,
    sources=sources_of("required-not-beside", "required-pruned"),
    bad=[
        Case(
            tool({"payer": _PAYER | {"anyOf": [{"required": ["name"]}, {"required": ["number"]}]}}),
            at="/inputSchema/properties/payer/anyOf/0/required",
        )
    ],
    good=[Case(tool({"payer": _PAYER | {"required": ["name"]}}))],
)
def check(server: Server, context: Context) -> Iterator[Issue]:
    """`required` names a property that is declared, but not in the same subschema.

    Why: That is valid, but some clients look for the name only in the `properties` beside it.

    Fix: Repeat the property where it is required, or state the rule in the description and check it in the
    handler.
    """
    return habits(server, _apart, _explain)


def _apart(tool: Tool) -> Iterator[Spot[Node]]:
    for node in with_keyword(tool, "required"):
        # A branch of the root is `root-combinator`, and a name declared nowhere is `required-not-declared`.
        is_root_branch = node.keyword in IN_PLACE and node.parent is node.index.root
        if not is_root_branch and len(required_elsewhere(node)) > len(undeclared_required(node)):
            yield Spot("pruned" if vscode.pruned_required(node) else "", node.at("required"), node)


def _explain(spot: Spot[Node]) -> Issue:
    node = spot.subject
    names = quote_all(node.schema["required"][position] for position in required_elsewhere(node))
    faults = ["required-not-beside", *["required-pruned"] * bool(spot.kind)]
    message = f"`required` names {names}, which the `properties` beside it lack."
    return Issue(spot.pointer, message, clients=hurt_by_any(faults))

from schema_auditor.analysis.schema.same_value import required_elsewhere, undeclared_required
from schema_auditor.clients.known import vscode
from schema_auditor.rules.clients._declare import *

_PAYER = param("object", properties={"name": param(), "number": param()})


@client_rule(
    Fault.REQUIRED_NOT_BESIDE,
    Fault.REQUIRED_PRUNED,
    id="required-not-beside",
    on=Node,
    keywords=("required",),
    bad=[
        Case(
            tool({"payer": _PAYER | {"anyOf": [{"required": ["name"]}, {"required": ["number"]}]}}),
            at="/inputSchema/properties/payer/anyOf/0/required",
        )
    ],
    good=[Case(tool({"payer": _PAYER | {"required": ["name"]}}))],
)
def check(node: Node, context: Context) -> Iterator[Issue]:
    """`required` names a property that is declared, but not in the same subschema.

    Why: That is valid, but some clients look for the name only in the `properties` beside it.

    Fix: Repeat the property where it is required, or state the rule in the description and check it in the
    handler.
    """
    # A branch of the root is `root-combinator`, and a name declared nowhere is `required-not-declared`.
    is_root_branch = node.keyword in IN_PLACE and node.parent is node.index.root
    apart = required_elsewhere(node)
    if apart and not is_root_branch and len(apart) > len(undeclared_required(node)):
        names = quote_all(node.schema["required"][position] for position in apart)
        faults = [Fault.REQUIRED_NOT_BESIDE, *[Fault.REQUIRED_PRUNED] * bool(vscode.pruned_required(node))]
        message = f"`required` names {names}, which the `properties` beside it lack."
        yield Issue(node.at("required"), message, clients=hurt_by_any(faults))

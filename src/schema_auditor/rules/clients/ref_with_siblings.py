from schema_auditor.rules.clients._declare import *

_DEFINED = {"$defs": {"Payer": param()}}


@client_rule(
    Fault.REF_SIBLING,
    id="ref-with-siblings",
    on=Node,
    keywords=("$ref",),
    bad=[
        Case(
            tool({"payer": {"$ref": "#/$defs/Payer", "type": "string"}}, _DEFINED),
            at="/inputSchema/properties/payer/type",
        )
    ],
    good=[Case(tool({"payer": {"$ref": "#/$defs/Payer"}}, _DEFINED))],
)
def check(node: Node, context: Context) -> Iterator[Issue]:
    """A reference has other keywords beside it.

    Why: 2020-12 allows that, but Gemini has refused all but `description` and `default` there.

    Fix: Move the keyword into the definition, or write the definition in place.
    """
    if not (node.parent and node.target):
        return
    for keyword in node.schema:
        if keyword != "$ref" and (facts := hurt_by(Fault.REF_SIBLING, keyword)):
            yield Issue(
                node.at(keyword), f"{quote(node.label)} has {quote(keyword)} beside `$ref`.", clients=facts
            )

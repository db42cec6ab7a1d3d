from schema_auditor.rules.clients._declare import *

_PAIR = param("array", prefixItems=[param(), param()])
_AT = "/outputSchema/properties/span/items"


@form_rule(
    Fault.OUTPUT_TUPLE_CLOSED,
    id="output-tuple-closed",
    on=Node,
    keywords=("prefixItems",),
    outputs=True,
    bad=[Case(returning(span=_PAIR | {"items": False}), at=_AT)],
    good=[Case(returning(span=_PAIR | {"maxItems": 2}))],
)
def check(node: Node) -> Iterator[Issue]:
    """A tuple in `outputSchema` is closed with `"items": false`.

    Why: A draft-07 validator does not know `prefixItems`, so it takes that to forbid every member.

    Fix: Close it with `maxItems` instead.
    """
    if node.index.field == "outputSchema" and node.schema.get("items") is False and not node.negated:
        yield Issue(node.at("items"), f'{quote(node.label)} has `prefixItems` beside `"items": false`.')

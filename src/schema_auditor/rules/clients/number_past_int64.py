from schema_auditor.rules.clients._declare import *

_KEYWORDS = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "maxLength", "maxItems", "default")
# JavaScript rounds from here up to 2**63. From 1e21 it writes an exponent, which reads as a float.
_SMALLEST, _LARGEST = 2**63 - 512, 10**21


@form_rule(
    Fault.NUMBER_PAST_INT64,
    id="number-past-int64",
    on=Node,
    keywords=_KEYWORDS,
    bad=[
        Case(tool({"cents": param("integer", maximum=2**63 - 1)}), at="/inputSchema/properties/cents/maximum")
    ],
    good=[
        Case(
            tool({"cents": param("integer", maximum=2**53 - 1)}), why="Zod writes this one, and it survives."
        )
    ],
)
def check(node: Node) -> Iterator[Issue]:
    """A number is at or past the edge of a 64-bit integer.

    Why: A JavaScript client rounds it up, out of that range, and the Anthropic API has refused the result.

    Fix: Give the parameter its real bound, or at most 9007199254740991.
    """
    for keyword in _KEYWORDS:
        value = node.schema.get(keyword)
        if value and is_number(value) and _SMALLEST <= abs(value) < _LARGEST:
            message = f"`{keyword}` of {quote(node.label)} is {quote(value)}."
            yield Issue(node.at(keyword), message)

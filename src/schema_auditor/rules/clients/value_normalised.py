from schema_auditor.clients.known.claude_code import normalised
from schema_auditor.rules.clients._declare import *

_AT = "/inputSchema/properties"


@form_rule(
    Fault.VALUE_NOT_NORMAL,
    id="value-normalised",
    on=Node,
    keywords=("enum", "const", "properties"),
    bad=[
        Case(tool({"unit": param(enum=["kg", "m²"])}), at=f"{_AT}/unit/enum/1"),
        Case(tool({"area": param("object", properties={"m²": param()})}), at=f"{_AT}/area/properties/m²"),
    ],
    good=[Case(tool({"city": param(enum=["Zürich", "東京"], description="Over 100 km².")}))],
)
def check(node: Node) -> Iterator[Issue]:
    """Unicode normalisation changes a value that the model must send back exactly.

    Why: Claude Code applies NFKC and removes invisible characters, so the model reads `m²` as `m2` and
    sends that. Full-width letters and brackets, and half-width kana, change too.

    Fix: List the normalised value, or have the handler accept it too.
    """
    schema = node.schema
    members = enumerate(as_list(schema.get("enum")))
    # A top-level name that is not ASCII is `param-name-unportable`.
    names = as_object(schema.get("properties")) if node.parent else ()
    for path, value in (
        (("const",), schema.get("const")),
        *((("enum", position), member) for position, member in members),
        *((("properties", name), name) for name in names),
    ):
        if isinstance(value, str) and (shown := normalised(value)) != value:
            yield Issue(node.at(*path), f"{quote(value)} is normalised to {quote(shown)}.")

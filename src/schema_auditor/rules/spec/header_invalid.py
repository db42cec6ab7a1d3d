from schema_auditor.rules.spec._prelude import *

_KEYWORD = "x-mcp-header"
_TOKEN = r"[!#$%&'*+.^_`|~0-9A-Za-z-]+"
_AT = f"/inputSchema/properties/region/{_KEYWORD}"


def _sent_as(header: str, type: str = "string") -> JsonObject:
    return param(type) | {_KEYWORD: header}


@rule(
    id="header-invalid",
    on=Tool,
    severity=ERROR,
    basis=Basis.SPEC,
    sources=[TOOLS_PAGE],
    bad=[
        Case(tool({"region": _sent_as("Billing Region")}), at=_AT),
        Case(tool({"region": _sent_as("Region", "number")}), at=_AT),
        Case(tool({"zone": _sent_as("region"), "region": _sent_as("Region")}), at=_AT),
        Case(
            tool({"regions": param("array", items=_sent_as("Region"))}),
            at=f"/inputSchema/properties/regions/items/{_KEYWORD}",
        ),
    ],
    good=[
        Case(
            tool({"payer": param("object", properties={"region": _sent_as("Region")})}),
            why="It may be nested in objects.",
        )
    ],
)
def check(tool: Tool, context: Context) -> Iterator[Issue]:
    """An `x-mcp-header` cannot become an HTTP header.

    Why: From 2026-07-28, HTTP clients must drop such a tool from the list.

    Fix: Give a unique header name with no spaces, on a string, integer or boolean that is reached through
    `properties` alone.

    Severity: A warning on a server that negotiates a revision before 2026-07-28.
    """
    applies = not is_before(context, MODERN)
    for pointer, message in header_faults(tool):
        clients = hurt_by(Fault.HEADER_INVALID) if applies else ()
        yield Issue(pointer, message, severity=None if applies else WARNING, clients=clients)


def header_faults(tool: Tool) -> Iterator[tuple[str, str]]:
    taken: set[str] = set()
    for node in tool.input.by_pointer.values() if tool.input else ():
        if _KEYWORD in node.schema:
            header = node.schema[_KEYWORD]
            if fault := _fault(node, header, taken):
                yield node.at(_KEYWORD), f"The header {quote(header)} {fault}."
            taken.add(as_text(header).lower())


def _fault(node: Node, header: Json, taken: set[str]) -> str | None:
    if not re.fullmatch(_TOKEN, as_text(header)):
        return "is not a valid header name"
    if not node.parent or any(around.keyword not in ("properties", "") for around in node.lineage()):
        return "is not reached from the root through `properties` alone"
    if node.schema.get("type") not in ("string", "integer", "boolean"):
        return "is not on a string, an integer or a boolean"
    return "is used twice" if header.lower() in taken else None

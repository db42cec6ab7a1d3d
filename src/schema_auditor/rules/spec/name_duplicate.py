from schema_auditor.rules.spec._prelude import *


@rule(
    id="name-duplicate",
    on=Server,
    severity=ERROR,
    basis=Basis.LOGIC,
    sources=[TOOLS_PAGE],
    bad=[Case([tool(), tool(description="Gets one archived invoice.")], at="/name")],
    good=[Case([tool(), tool(name="get_Invoice")], why="Names are case-sensitive.")],
)
def check(server: Server, context: Context) -> Iterator[Issue]:
    """Two tools have the same name.

    Why: A call names its tool, so only one of the two can ever be reached.

    Fix: Register the tool once, or rename one of the two for what sets it apart.
    """
    firsts: dict[str, int] = {}
    for index, listed in enumerate(server.tools):
        first = firsts.setdefault(listed.name, index)
        if listed.name and first != index:
            what = "is listed twice" if listed.raw == server.tools[first].raw else "names two different tools"
            message = f"This name {what}: at positions {first} and {index}."
            yield Issue("/name", message, index=index, clients=hurt_by(Fault.NAME_DUPLICATE))

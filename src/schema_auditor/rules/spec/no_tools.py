from schema_auditor.rules.prelude import *


@rule(
    id="no-tools",
    on=Server,
    severity=ERROR,
    basis=Basis.LOGIC,
    sources=["An empty list passes every other rule"],
    bad=[Case([], at="")],
    good=[Case(tool())],
)
def check(server: Server, context: Context) -> Iterator[Issue]:
    """The server lists no tools.

    Why: Nothing was audited. Many servers list nothing when a key, a setting or a registration is missing.

    Fix: Start the server with the settings that it needs, and check that its tools are registered before
    it runs. If it is meant to offer only resources or prompts, turn this rule off.
    """
    if all(tool.is_app_only for tool in server.tools):
        yield Issue("", "The server lists no tools that a model can call, so nothing was checked.")

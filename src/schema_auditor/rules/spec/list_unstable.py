from schema_auditor.rules.spec._prelude import *


@rule(
    id="list-unstable",
    on=Server,
    live=True,
    severity=ERROR,
    basis=Basis.SPEC,
    sources=[TOOLS_PAGE],
    bad=[
        Case(captured(Wire(second_listing=("get_payer", "get_invoice"))), at=""),
        Case(captured(Wire(second_listing=("get_invoice",)), MODERN), at=""),
    ],
    good=[Case(captured(Wire(second_listing=("get_invoice", "get_payer"))))],
)
def check(server: Server, context: Context) -> Iterator[Issue]:
    """Asking for the tools twice gave two different lists.

    Why: Tools come first in a model's prompt, so any change, even of order, discards the prompt cache.

    Fix: Register every tool before serving, and list them in a fixed order rather than from a hash map.

    Severity: A warning where only the order changed, or on a revision before 2026-07-28, which allows it.
    """
    again = wire_of(server).second_listing
    if again is None:
        return
    first, second = [listed.name for listed in server.tools], list(map(as_text, again))
    if changed := sorted(set(first) ^ set(second)):
        message = f"A second `tools/list` gave other tools: {quote_all(changed)} came or went."
        yield Issue("", message, severity=ERROR if is_modern(context) else WARNING)
    elif first != second:
        yield Issue("", "A second `tools/list` gave the tools in another order.", severity=WARNING)

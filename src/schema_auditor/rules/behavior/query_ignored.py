from schema_auditor.model.observation import Variant
from schema_auditor.rules.behavior._calls import probed
from schema_auditor.rules.prelude import *

_AT = "/inputSchema/properties/limit"
_SENT = {"kind": Variant.NON_ASCII, "param": "query", "pointer": _AT}


@rule(
    id="query-ignored",
    on=Observation,
    severity=WARNING,
    basis=Basis.LOGIC,
    sources=["https://github.com/rollbar/rollbar-mcp-server/issues/84"],
    bad=[Case(probed(Ending.OK, no_effect=True, **_SENT), at=_AT)],
    good=[Case(probed(Ending.OK, **_SENT), why="Other records came back.")],
)
def check(call: Observation, context: Context) -> Iterator[Issue]:
    """The words of a search change nothing.

    Why: The model takes whatever comes back for matches.

    Fix: Apply the words in the handler. If it falls back on other records when nothing matches, say so in
    the result.

    Limits: It needs a JSON result with one list, of at least three records, and no scores.
    """
    if call.kind == Variant.NON_ASCII and call.no_effect:
        message = f"Two searches for nonsense in {quote(call.param)} gave the same records as before."
        yield Issue(call.pointer, message, confidence="medium")

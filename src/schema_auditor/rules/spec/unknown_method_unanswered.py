from schema_auditor.rules.spec._prelude import *

_FATES = {
    "silent": "It did not answer `server/discover`.",
    "exits": "It exited on `server/discover`.",
    "stalls": "It did not answer `server/discover`, and then exited.",
    "hangs": "It did not answer `server/discover`, or anything after it.",
}


@rule(
    id="unknown-method-unanswered",
    on=Server,
    live=True,
    severity=WARNING,
    basis=Basis.SPEC,
    sources=["https://www.jsonrpc.org/specification#response_object"],
    bad=[Case(captured(Wire(on_unknown_method=fate)), at="") for fate in _FATES],
    good=[Case(captured(Wire()), why="It answered, if only with an error.")],
)
def check(server: Server, context: Context) -> Iterator[Issue]:
    """The server does not answer a method that it does not know.

    Why: Newer clients open with `server/discover`, and wait for its answer before they try `initialize`.
    Not all of them restart a server that exits.

    Fix: Answer every unknown request with the JSON-RPC error -32601, also before `initialize`. If an SDK
    reads the messages, upgrade it; Python's `mcp` answers from 1.9.4.

    Limits: Only stdio is tried.
    """
    if (fate := wire_of(server).on_unknown_method) in _FATES:
        yield Issue("", _FATES[fate], clients=hurt_by(Fault.UNKNOWN_METHOD, fate))

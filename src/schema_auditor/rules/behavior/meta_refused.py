from schema_auditor.model.observation import Variant
from schema_auditor.rules.behavior._calls import a_call, probed, refuses_meta
from schema_auditor.rules.prelude import *
from schema_auditor.rules.spec._prelude import SPEC


@rule(
    id="meta-refused",
    on=Observation,
    severity=ERROR,
    basis=Basis.SPEC,
    sources=[f"{SPEC}/basic"],
    bad=[Case(probed(Ending.RPC_ERROR, code=-32602, excerpt="Unknown key", kind=Variant.WITH_META), at="")],
    good=[
        Case(
            probed(Ending.TOOL_ERROR, excerpt="The ledger is busy.", kind=Variant.WITH_META),
            why="That is another reason.",
        )
    ],
)
def check(call: Observation, context: Context) -> Iterator[Issue]:
    """A call that works fails once the request has `_meta`.

    Why: Any request may have `_meta` beside `name` and `arguments`, and most clients always send it.

    Fix: Accept `params._meta` on every request. Its `progressToken` is a string or a number.

    Limits: It is tried on one tool.
    """
    if refuses_meta(call):
        message = f"{a_call(call)} failed with {quote(call.excerpt, 80)}."
        yield Issue("", message, clients=hurt_by(Fault.META_REFUSED))

from schema_auditor.rules.behavior._calls import a_call, probed
from schema_auditor.rules.prelude import *


@rule(
    id="result-loses-digits",
    on=Observation,
    severity=WARNING,
    basis=Basis.LOGIC,
    sources=sources_of(Fault.RESULT_ROUNDED),
    bad=[Case(probed(long_id="message_id"), at="")],
    good=[Case(probed())],
)
def check(call: Observation, context: Context) -> Iterator[Issue]:
    """An id in `structuredContent` is a number too large for JavaScript.

    Why: The client rounds it, so the model passes on the id of another record, or of none.

    Fix: Make the id a string, in results and in arguments.
    """
    if call.long_id:
        message = f"{a_call(call)} gave {quote(call.long_id)} as a number past 2^53."
        yield Issue("", message, clients=hurt_by(Fault.RESULT_ROUNDED))

from schema_auditor.model.observation import Variant
from schema_auditor.rules.behavior._calls import a_call, probed, was_refused
from schema_auditor.rules.prelude import *

_TEXT = {"kind": Variant.JSON_TEXT, "param": "ids"}


@rule(
    id="json-text-refused",
    on=Observation,
    severity=INFO,
    basis=Basis.LOGIC,
    sources=sources_of(Fault.ARGUMENT_AS_TEXT),
    generated=True,
    bad=[Case(probed(Ending.TOOL_ERROR, excerpt="Expected array, received string", **_TEXT), at="")],
    good=[Case(probed(Ending.OK, **_TEXT), why="It parses the text, as the Python SDK does.")],
)
def check(call: Observation, context: Context) -> Iterator[Issue]:
    """An array or an object is refused when it arrives as JSON text.

    Why: Some clients send it so at times, whatever the schema says, and then each retry fails too.

    Fix: Parse such a string before validating, as with `z.preprocess`. Leave the published schema as it is.

    Limits: The fault is the client's, so it is info unless such a client is selected. Only a required
    argument is tried, with a value that has just worked.
    """
    if call.kind == Variant.JSON_TEXT and was_refused(call):
        yield Issue(call.pointer, f"{a_call(call)} was refused.", clients=hurt_by(Fault.ARGUMENT_AS_TEXT))

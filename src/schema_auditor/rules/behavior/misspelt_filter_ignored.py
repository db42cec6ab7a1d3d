from schema_auditor.model.observation import Variant
from schema_auditor.rules.behavior._calls import EXTRAS, TOOLS_SPEC, a_call, probed
from schema_auditor.rules.prelude import *

_MISSPELT = {"kind": Variant.MISSPELT_KEY, "param": "payers", "pointer": EXTRAS}


@rule(
    id="misspelt-filter-ignored",
    on=Observation,
    severity=WARNING,
    basis=Basis.LOGIC,
    sources=[f"{TOOLS_SPEC}#security-considerations", "https://github.com/sleuthkit/autopsy/issues/8033"],
    generated=True,
    bad=[Case(probed(Ending.OK, no_effect=True, **_MISSPELT), at=EXTRAS)],
    good=[
        Case(
            probed(Ending.TOOL_ERROR, excerpt="Unknown argument payers.", **_MISSPELT), why="It is refused."
        ),
        Case(
            probed(Ending.OK, **_MISSPELT), why="The result differs, as when it names the ignored argument."
        ),
    ],
)
def check(call: Observation, context: Context) -> Iterator[Issue]:
    """A filter with a misspelt name is dropped without a word.

    Why: The model takes the whole result for the filtered one.

    Fix: Refuse unknown arguments, or name them in the result. Let `wait_for_previous` through, since
    Gemini CLI adds it to calls.

    Limits: Only an optional filter with an enum is tried, and only if the result does not show that field.
    The official SDKs drop unknown arguments by default.
    """
    if call.kind == Variant.MISSPELT_KEY and call.no_effect:
        yield Issue(call.pointer, f"{a_call(call)} gave the unfiltered result.")

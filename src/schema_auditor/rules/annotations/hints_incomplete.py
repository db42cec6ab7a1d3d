from schema_auditor.analysis.fields import HINTS
from schema_auditor.rules.annotations._hints import unset_hints, wrong_by_default
from schema_auditor.rules.prelude import *


@rule(
    id="hints-incomplete",
    on=Server,
    severity=WARNING,
    basis=Basis.OPINION,
    sources=[SOURCE_HINTS],
    strict=True,
    checklist=Item.ANNOTATIONS,
    yields_to=("field-misspelt",),
    # All four cost no more than `hint-missing`, which comes first.
    weight=0.2,
    bad=[Case(tool(), at="/annotations/idempotentHint")],
    good=[Case(tool(annotations=dict(zip(HINTS, (True, False, True, False), strict=True))))],
)
def check(server: Server, context: Context) -> Iterator[Issue]:
    """A tool does not set all four hints.

    Why: With all four written out, no reader has to know the defaults.

    Fix: Set the missing hints from what the handler does. A read-only tool has `destructiveHint` false and
    `idempotentHint` true.
    """
    return unset_hints(server, _wanted)


def _wanted(subject: Tool) -> Iterable[str]:
    return () if wrong_by_default(subject) else HINTS

from collections.abc import Iterator

from schema_auditor.analysis.fields import HINTS
from schema_auditor.analysis.views import Tool
from schema_auditor.model.checklist import Item
from schema_auditor.model.finding import Issue
from schema_auditor.model.options import Context
from schema_auditor.model.rule import Basis, Case
from schema_auditor.model.severity import WARNING
from schema_auditor.rules.annotations._hints import (
    SOURCE_HINTS,
    missing_hints,
    needed_hint,
    not_set,
)
from schema_auditor.rules.cases import tool
from schema_auditor.rules.declare import rule


@rule(
    id="hints-incomplete",
    on=Tool,
    severity=WARNING,
    basis=Basis.OPINION,
    sources=[SOURCE_HINTS],
    strict=True,
    checklist=Item.ANNOTATIONS,
    yields_to=("field-misspelt",),
    bad=[Case(tool(), at="/annotations")],
    good=[Case(tool(annotations=dict(zip(HINTS, (True, False, True, False), strict=True))))],
)
def check(subject: Tool, context: Context) -> Iterator[Issue]:
    """A tool does not set all four hints.

    Why: With all four written out, no reader has to know the defaults.

    Fix: Set the missing hints from what the handler does. A read-only tool has `destructiveHint` false and
    `idempotentHint` true.
    """
    if not needed_hint(subject) and (missing := missing_hints(subject)):
        yield not_set(subject, missing)

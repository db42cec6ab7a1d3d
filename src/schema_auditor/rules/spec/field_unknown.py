from collections.abc import Iterator

from schema_auditor.analysis.fields import stray_keys
from schema_auditor.analysis.views import Tool
from schema_auditor.model.finding import Issue
from schema_auditor.model.options import Context
from schema_auditor.model.rule import Basis, Case
from schema_auditor.model.severity import INFO
from schema_auditor.model.text import quote
from schema_auditor.rules.cases import tool
from schema_auditor.rules.declare import rule
from schema_auditor.rules.spec._revisions import TOOLS_PAGE


@rule(
    id="field-unknown",
    on=Tool,
    severity=INFO,
    basis=Basis.SPEC,
    sources=[TOOLS_PAGE],
    habit=True,
    bad=[Case(tool(category="billing"), at="/category")],
    good=[Case(tool(_meta={"com.example/category": "billing"}))],
)
def check(tool: Tool, context: Context) -> Iterator[Issue]:
    """A tool or its annotations have a key that the specification does not define.

    Why: It is allowed, but the SDK clients discard it, so neither the model nor the user sees it.

    Fix: Put what a model needs in the description, and data for your own client under `_meta`.
    """
    for stray in stray_keys(tool):
        if not stray.meant:
            yield Issue(stray.pointer, f"Clients ignore {quote(stray.key)}.")

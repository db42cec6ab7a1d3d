from schema_auditor.analysis.fields import stray_keys
from schema_auditor.rules.spec._prelude import *


@rule(
    id="field-unknown",
    on=Tool,
    severity=INFO,
    basis=Basis.SPEC,
    sources=[TOOLS_PAGE],
    generated=True,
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

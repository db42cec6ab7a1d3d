from functools import reduce

from schema_auditor.model.limits import MAX_DEPTH
from schema_auditor.rules.spec._prelude import *


def _nested(levels: int) -> JsonObject:
    return reduce(lambda items, _: {"type": "array", "items": items}, range(levels), param())


@rule(
    id="json-too-deep",
    on=Tool,
    severity=ERROR,
    basis=Basis.SPEC,
    sources=[f"{SPEC}/basic"],
    bad=[Case(tool({"grid": _nested(MAX_DEPTH)}), at="")],
    good=[Case(tool({"grid": _nested(2)}))],
)
def check(tool: Tool, context: Context) -> Iterator[Issue]:
    """A tool's JSON is nested more than 100 levels deep.

    Why: Validators and parsers bound their depth, and so does this audit, which skips its schemas.

    Fix: Flatten the schema. If a generator unrolled a recursive type, have it write a `$ref`.
    """
    if tool.too_deep:
        yield Issue("", f"It is nested more than {MAX_DEPTH} levels deep, so its schemas were not audited.")

from schema_auditor.analysis.fields import HINTS
from schema_auditor.rules.annotations._hints import unset_hints
from schema_auditor.rules.prelude import *


@rule(
    id="minor-hint-missing",
    on=Server,
    severity=INFO,
    basis=Basis.VENDOR_ADVICE,
    sources=[SOURCE_HINTS],
    yields_to=("hint-missing", "hints-incomplete", "field-misspelt", "directory-field-missing"),
    generated=True,
    bad=[Case(tool(annotations={"readOnlyHint": True}), at="/annotations/openWorldHint")],
    good=[Case(tool(), why="`idempotentHint` means nothing on a reader.")],
)
def check(server: Server, context: Context) -> Iterator[Issue]:
    """A tool lacks a hint that applies to it, and the default may well be right.

    Why: Clients assume that it writes, destroys, reaches outside systems and is unsafe to repeat.

    Fix: Read the handler. Set `readOnlyHint` and `openWorldHint`, and on a tool that writes
    `destructiveHint` and `idempotentHint`.
    """
    return unset_hints(server, _applicable)


def _applicable(subject: Tool) -> Iterable[str]:
    if subject.hint("readOnlyHint") is False or subject.hint("destructiveHint"):
        return HINTS
    # The other hints can wait until it is known whether the tool writes.
    return ("openWorldHint",) if "readOnlyHint" in subject.annotations else ("readOnlyHint",)

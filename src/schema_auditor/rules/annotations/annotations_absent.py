from schema_auditor.analysis.text.effects import evidence_of_destroying
from schema_auditor.analysis.text.lexicon.names import LOSES_NO_DATA
from schema_auditor.rules.annotations._hints import is_unannotated, snippets
from schema_auditor.rules.prelude import *

_UNHINTED = [
    hinted("list_hives", "Lists the apiary's hives."),
    hinted("delete_hive", "Deletes a hive for good."),
]


@rule(
    id="annotations-absent",
    on=Server,
    severity=WARNING,
    basis=Basis.VENDOR_ADVICE,
    sources=[SOURCE_HINTS],
    checklist=Item.ANNOTATIONS,
    weight=0.3,
    bad=[Case(_UNHINTED, at="/annotations")],
    good=[Case([tool(), *_UNHINTED], why="Once one tool has hints, each of the others is reported alone.")],
    **snippets("list_hives", "Lists the apiary's hives.", readOnlyHint=True, openWorldHint=False),
)
def check(server: Server, context: Context) -> Iterator[Issue]:
    """No tool of the server has a behaviour hint.

    Why: Without hints a client must assume that every tool destroys data, so it asks before harmless
    reads and cannot single out the dangerous calls.

    Fix: Read each handler, then set `readOnlyHint` on every tool and `destructiveHint` on those that write.
    """
    if not server.tools or not is_unannotated(server):
        return
    message = "No tool has annotations, so clients treat every one as destructive."
    if destroyers := [tool.name for tool in server.tools if _destroys(tool)]:
        message = (
            f"No tool has annotations, so clients cannot tell {quote_all(destroyers)} from a harmless call."
        )
    if context.revision == "2024-11-05":
        hint = (
            f"{check.doc['Fix']} An SDK of revision 2024-11-05 may have no place for them: "
            "then say in each description whether the tool changes anything."
        )
        yield Issue("/annotations", message, hint=hint)
    else:
        yield Issue("/annotations", message)


@derived
def _destroys(tool: Tool) -> bool:
    action = name_action(tool)
    is_named = action.effect is Effect.DESTROYS and action.verb not in LOSES_NO_DATA
    return is_named and bool(evidence_of_destroying(tool))

from schema_auditor.analysis.text.actions import own_verbs
from schema_auditor.analysis.text.effects import denies_writing, evidence_of_writing, looks_like_writer
from schema_auditor.analysis.text.lexicon.effects import PERSISTING
from schema_auditor.analysis.text.lexicon.verbs import LOOKS, WRITES
from schema_auditor.rules.annotations._hints import mark_as_writer, snippets
from schema_auditor.rules.prelude import *

_OF_THE_SESSION = ("activate", "connect", "disconnect", "reconnect")
# A calculation does these to its own result, or they may be nouns, as in "a branch, tag or commit".
_MAY_NOT_WRITE = word_set("add create merge replace set") | NOUN_LIKE - PERSISTING
_CLOSING_VERBS = word_set("describe generate get retrieve")
_REPLACES = ("replace_notes", "Overwrites the notes of one hive.")
_RECORDS = ("search_hives", "Searches hives by keeper and records the query in the history.")


@rule(
    id="writer-marked-read-only",
    on=Tool,
    severity=WARNING,
    basis=Basis.LOGIC,
    sources=[SOURCE_HINTS],
    weight=3,
    bad=[
        Case(
            hinted(*texts, readOnlyHint=True),
            at="/annotations/readOnlyHint",
            fixed=hinted(*texts, readOnlyHint=False, destructiveHint=True),
        )
        for texts in (_REPLACES, _RECORDS)
    ],
    good=[
        Case(
            hinted(
                "list_deleted_hives",
                "Lists deleted hives. Call restore_hive to add one back.",
                readOnlyHint=True,
            ),
            why="The writing verbs describe the object and another tool.",
        ),
        Case(
            hinted("commit_history", "Shows the commits of a branch.", readOnlyHint=True),
            why="`commit` is a noun here.",
        ),
        Case(hinted("hive_activity", "Change history of a hive.", readOnlyHint=True), why="So is `change`."),
        Case(
            hinted("list_orders", "[Sales] 根据创建来源查询订单。", readOnlyHint=True),
            why="It searches by where they were created.",
        ),
        Case(
            hinted("update_plan", "Drafts a new plan. Changes nothing.", readOnlyHint=True),
            why="It says that it does not write.",
        ),
    ],
    **snippets(*_REPLACES, readOnlyHint=False, destructiveHint=True),
)
def check(subject: Tool, context: Context) -> Iterator[Issue]:
    """A tool claims to be read-only while its name, description or parameters suggest that it writes.

    Why: Clients run read-only tools without asking, in parallel, and again after a lost connection.

    Fix: If the handler changes anything, set `readOnlyHint` to false and set `destructiveHint`. If it does
    not, say so in the description.

    Limits: It judges by verbs, so it cannot see a write that the text does not mention. A weak sign, or a
    change to the connection alone, is a doubt and has no patch. So is a verb that may be a noun or a
    calculation, such as "tag" or "create", unless name and description both have one, and a name such as
    `upgrade_impact` whose description reads, and a closed-world tool that is given whole records.
    A probe calls none of these tools.
    """
    if not subject.hint("readOnlyHint") or not (evidence := looks_like_writer(subject)):
        return
    message = f"readOnlyHint is true, but {evidence}."
    readings = (_may_end_in_a_noun, _may_not_write, _may_qualify_a_noun, _may_be_a_group, _may_edit_its_input)
    is_weak = name_action(subject).verb in _OF_THE_SESSION or any(fits(subject) for fits in readings)
    if evidence_of_writing(subject) and not is_weak:
        yield Issue("/annotations/readOnlyHint", message, confidence="medium", fix=mark_as_writer(subject))
    elif not denies_writing(subject):
        yield Issue("/annotations/readOnlyHint", message, confidence="low")


def _may_not_write(subject: Tool) -> bool:
    """Its verbs need not mean a write, and the name and the description do not both tell of one."""
    action, stated = name_action(subject), own_verbs(subject)
    writing = {verb for verb in (action.verb, *stated) if verb and EFFECTS[verb] in WRITES}
    both_write = action.effect in WRITES and (not stated or stated[0] in writing)
    return bool(writing) and writing <= _MAY_NOT_WRITE and not both_write


def _may_qualify_a_noun(subject: Tool) -> bool:
    """As in `upgrade_impact`, where the description opens by reading or asking, and tells of no write."""
    action, effects = name_action(subject), [EFFECTS[verb] for verb in own_verbs(subject)]
    opening = {*words(subject.description)[:3]}
    reads = ({"how", "what", "whether"} & opening and "to" not in opening) or LOOKS & {*effects[:1]}
    # The description may join the two words, as in "set-piece notes".
    is_compound = "-".join((action.verb or "", *action.object[:1])) in subject.description.lower()
    is_compound &= action.verb in _MAY_NOT_WRITE and len(action.object) > 1
    return (
        action.effect in WRITES
        and bool(action.object and (reads or is_compound))
        and WRITES.isdisjoint(effects)
    )


def _may_be_a_group(subject: Tool) -> bool:
    """As `deploy` is in `deploy_plan_get`, whose verb comes last."""
    parts = name_parts(subject)
    writing = {verb for verb in own_verbs(subject) if EFFECTS[verb] in WRITES}
    return len(parts) > 2 and parts[-1] in _CLOSING_VERBS and "and" not in parts and writing <= {"create"}


def _may_edit_its_input(subject: Tool) -> bool:
    """It is given whole records, and nothing by which to find a stored one."""
    needed = [found.inner("items") or found for found in offered(subject) if found.required]
    are_records = all("object" in one.types and "id" not in one.properties for one in needed)
    return subject.hint("openWorldHint") is False and bool(needed) and are_records


def _may_end_in_a_noun(subject: Tool) -> bool:
    """As `plan_training_set` does, whose first word is a verb too."""
    prefix, verb, after = name_action(subject)
    has_two_readings = (
        verb in ("move", "set", "update") and not after and len(prefix) > 1 and prefix[0] in EFFECTS
    )
    return has_two_readings and verb not in own_verbs(subject)

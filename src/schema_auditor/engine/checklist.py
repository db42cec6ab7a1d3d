"""The release checklist, judged literally in either profile."""

from schema_auditor.engine.dispatch import Outcome
from schema_auditor.model.checklist import Item, Status
from schema_auditor.rules.declare import all_rules


def judge_checklist(outcome: Outcome) -> dict[Item, Status]:
    rules = all_rules()
    failed = {entry.rule.checklist for entry in outcome.raised}
    unchecked = {rules[gap.rule].checklist for gap in outcome.gaps}
    covered = {rule.checklist for rule in rules.values()} - unchecked
    return {
        item: Status.FAIL if item in failed else Status.PASS if item in covered else Status.NOT_CHECKED
        for item in Item
    }

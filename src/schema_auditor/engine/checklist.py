"""The release checklist, judged literally in either profile."""

from schema_auditor.analysis.text.error_text import shows_validation
from schema_auditor.engine.dispatch import RuleRun
from schema_auditor.model.checklist import Item, Status
from schema_auditor.model.observation import ProbeLog
from schema_auditor.rules.declare import all_rules


def _untested(probe: ProbeLog) -> set[Item]:
    """An item about behaviour passes only if it was tested on every tool that reads."""
    tried = {call.tool for call in probe.calls if call.is_invalid}
    failed = {call.tool for call in probe.calls if call.outcome.is_error}
    validating = {call.tool for call in probe.calls if call.is_invalid and shows_validation(call)}
    is_tested = {
        Item.ERRORS_IN_RESULT: failed and failed >= tried,
        Item.PAYLOADS_BY_URI: probe.tested and not probe.untested,
        Item.VALIDATION: tried and validating == tried,
    }
    return {item for item, tested in is_tested.items() if not tested or probe.uncalled_readers}


def judge_checklist(run: RuleRun, probe: ProbeLog | None) -> dict[Item, Status]:
    rules = all_rules()
    failed = {rule.checklist for kinds in {one.kinds for one in run.passes} for rule, _ in kinds}
    unchecked = {rules[skip.rule].checklist for skip in run.skips}
    unchecked |= _untested(probe or ProbeLog())
    covered = {rule.checklist for rule in rules.values()} - unchecked
    return {
        item: Status.FAIL if item in failed else Status.PASS if item in covered else Status.NOT_CHECKED
        for item in Item
    }

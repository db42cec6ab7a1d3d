"""What an agent should do after a report. The loop is audit, review, probe, fix, audit again."""

from schema_auditor.analysis.views import Tool
from schema_auditor.model.codec import to_json
from schema_auditor.model.json_value import Json
from schema_auditor.model.report import Report
from schema_auditor.model.severity import INFO
from schema_auditor.model.text import quote_all
from schema_auditor.render import digest

_WORTH_POINTING_OUT = 0.1


def next_step(report: Report) -> str:
    comparison = report.comparison
    if comparison and any(not change.advised_by for change in comparison.failing()):
        return (
            "Breaking changes refuse calls that used to work. Undo those that are not meant, and audit "
            "against the same baseline. If all are meant, tell the user and go on from this report_id."
        )
    steps = []
    if comparison and comparison.failing():
        steps.append("Our findings asked for these breaking changes: keep them, and tell the user.")
    elif comparison and comparison.identical and not (report.probe or comparison.fixed):
        steps.append(digest.NOT_REBUILT)
    if report.unreviewed:
        steps.append("Call review_tools: rules cannot see the handlers.")
    has_readers = any(Tool(raw).hint("readOnlyHint") for raw in report.tools)
    if unprobed := report.review.unprobed:
        steps.append(
            f"The last probe warned of {quote_all(unprobed)}: call probe_server, with the same "
            "`arguments` and `call`, to see if that is fixed."
        )
    elif report.source.is_live and has_readers and not report.probe:
        steps.append("Call probe_server to test behaviour.")
    if report.probe and report.probe.needs:
        steps.append("Some tools are untested: call probe_server with real values for what `needs` lists.")
    elif report.probe and any(call.result for call in report.probe.calls):
        steps.append("If a result shows a fault, quote it in a review_tools finding on this report_id.")
    if to_fix := [finding for finding in report.findings if finding.severity is not INFO]:
        patches = " (fix_tools has patches)" * any(finding.fix for finding in to_fix)
        tools = "" if report.source.is_live or report.source.file else ", and the new `tools`"
        steps.append(
            f"{'Then fix' if report.unreviewed else 'Fix'} the source{patches}, "
            f"and call audit_server with this report_id as `baseline`{tools}."
        )
    elif not (report.unreviewed or unprobed):
        steps.append("Nothing that was checked needs fixing. Tell the user what was not checked.")
    if (share := _safe_share(report)) > _WORTH_POINTING_OUT:
        steps.append(f"fix_tools saves about {share:.0%} of tokens.")
    return " ".join(steps)


def _safe_share(report: Report) -> float:
    """Of the billed text, by characters, since counting tokens would mean applying every fix."""
    removed: dict[tuple[int | None, str], Json] = {}
    for finding in report.findings:
        if finding.fix and finding.fix.safe:
            was = {step["path"]: step["value"] for step in finding.fix.patch if step["op"] == "test"}
            paths = (step["path"] for step in finding.fix.patch if step["op"] == "remove")
            removed |= {
                (finding.index, at): was[at] for at in paths if at in was and at.startswith("/inputSchema")
            }
    if not removed:
        return 0
    billed = [
        {field: tool.get(field) for field in ("name", "description", "inputSchema")}
        for tool in report.tools
        if isinstance(tool, dict)
    ]
    saved = [[at.rpartition("/")[2], value] for (_, at), value in removed.items()]
    return len(to_json(saved)) / len(to_json(billed))

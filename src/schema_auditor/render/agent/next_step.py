"""What an agent should do after a report. The loop is audit, review, probe, fix, audit again."""

from schema_auditor.model.codec import to_json
from schema_auditor.model.json_value import Json
from schema_auditor.model.report import Report
from schema_auditor.model.severity import INFO
from schema_auditor.model.text import quote_all

_WORTH_POINTING_OUT = 0.1
_BILLED = ("name", "description", "inputSchema")
_DECIDE = (
    "Breaking changes refuse calls that used to work. Undo those that are not meant, and audit against the "
    "earlier baseline. If all are meant, tell the user and go on: your next audit accepts them."
)
_KEEP = "Our findings asked for these breaking changes: keep them, and tell the user."
_SET_UP = (
    "The tools in `not_set_up` lack a key, a setting or a connection. Audit and probe again with that "
    "in place (`env` passes variables to a `command`), or tell the user that they are untested."
)
_FINISH = (
    "Nothing that was recorded needs fixing. If you know of a fault that you left, send it to review_tools. "
    "Tell the user what was not checked."
)


def next_step(report: Report, can_probe: bool) -> str:
    breaks = report.breaks
    tools = "" if report.source.is_live or report.source.file else ", and the new `tools`"
    audit_again = f"call audit_server with this report_id as `baseline`{tools}."
    is_undecided = any(change.is_unasked_break for change in breaks)
    calls = ["Call review_tools: rules cannot see the handlers."] * bool(report.unreviewed)
    if unprobed := report.review.unprobed:
        warned_of = quote_all(filter(None, unprobed)) or "the server"
        calls.append(
            f"The last probe warned of {warned_of}: call probe_server, with the same "
            "`arguments` and `call`, to see if that is fixed."
        )
    elif can_probe and not report.probe:
        # After the review, which can keep a probe from a writer that sounds like a reader.
        calls.append(f"{'After that, call' if calls else 'Call'} probe_server to test behaviour.")
    steps = [_DECIDE if is_undecided else _KEEP] * bool(breaks)
    if report.probe and report.probe.not_set_up:
        calls.append(_SET_UP)
    if report.probe and report.probe.needs:
        calls.append(
            "Some tools are untested: call probe_server with real values for what `needs` lists, "
            "or tell the user if you have none."
        )
    elif report.probe and any(call.result for call in report.probe.calls):
        steps.append("If a result shows a fault, quote it in a review_tools finding on this report_id.")
    steps += calls
    if to_fix := [finding for finding in report.findings if finding.severity is not INFO]:
        patches = " (fix_tools has patches)" * any(finding.fix for finding in to_fix)
        steps.append(f"{'Then fix' if calls else 'Fix'} the source{patches}, and {audit_again}")
    elif is_undecided:
        steps.append(f"Then {audit_again}")
    elif not calls:
        steps.append(_FINISH)
    if any(found.carried and found.stands for found in report.review.findings):
        steps.append(
            "If an earlier review's finding is fixed, pass its tool to review_tools in `reviewed` "
            "and omit the finding."
        )
    if share := _safe_share(report):
        steps.append(f"fix_tools saves about {share:.0%} of tokens.")
    return " ".join(steps)


def _safe_share(report: Report) -> float:
    """Of the billed text, or 0 if small. By characters, as counting tokens would mean applying every fix."""
    removed: dict[tuple[int | None, str], Json] = {}
    for finding in report.findings:
        if finding.fix and finding.fix.safe:
            was = {}
            for step in finding.fix.patch:  # Its tests come first.
                if step["op"] == "test":
                    was[step["path"]] = step["value"]
                elif step["op"] == "remove" and (at := step["path"]) in was and at.startswith("/inputSchema"):
                    removed[finding.index, at] = was[at]
    if not removed:
        return 0
    saved = len(to_json([[at.rpartition("/")[2], value] for (_, at), value in removed.items()]))
    billed = 1
    for tool in report.tools:
        if isinstance(tool, dict):
            billed += len(to_json({field: tool.get(field) for field in _BILLED})) + 1
        if saved / billed <= _WORTH_POINTING_OUT:
            return 0
    return saved / billed

"""The parts of a stored report, a page at a time."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from schema_auditor.model.errors import AuditError
from schema_auditor.model.json_value import Json, JsonObject
from schema_auditor.model.preview import Loss, Preview
from schema_auditor.model.report import Report
from schema_auditor.model.text import quote
from schema_auditor.render import digest
from schema_auditor.render.agent.audit import call_entry, change_entry, checklist_entry
from schema_auditor.render.agent.findings import entries
from schema_auditor.render.agent.size import DATA_NOTE, paged
from schema_auditor.render.outline import without_blanks


def findings_page(
    report: Report, cursor: str | None, tool: str | None, rule: str | None, severity: str | None
) -> JsonObject:
    findings = [
        found
        for found in report.findings
        if rule in (None, found.rule) and severity in (None, found.severity)
        if tool in (None, *(place.tool for place in found.places))
    ]
    return _listing("findings", findings, cursor, partial(entries, new=report.new, brief=not (rule or tool)))


def changes_page(report: Report, cursor: str | None, tool: str | None) -> JsonObject:
    if report.comparison is None:
        raise AuditError("That report has no baseline. Call audit_server with `baseline` to see changes.")
    changes = [change_entry(change) for change in report.comparison.changes if tool in (None, change.tool)]
    return _listing("changes", changes, cursor)


def calls_page(report: Report, cursor: str | None, tool: str | None) -> JsonObject:
    if report.probe is None:
        raise AuditError("That report has no probe. Call probe_server first.")
    calls = [call_entry(call) for call in report.probe.calls if tool in (None, call.tool)]
    calls += (
        f"{quote(name)} left alone: {why}" for name, why in report.probe.left_alone if tool in (None, name)
    )
    return _listing("calls", calls, cursor)


def tools_page(report: Report, cursor: str | None, tool: str | None) -> JsonObject:
    """One tool's definition, or each tool's name and cost."""
    if tool is None:
        costs = [f"{quote(cost.name, 130)}: {cost.tokens:,} tokens" for cost in report.tokens.tools]
        return _listing("tools", costs, cursor)
    named = [
        {"definition": raw}
        for raw, cost in zip(report.tools, report.tokens.tools, strict=True)
        if cost.name == tool
    ]
    return _listing("tools", named, cursor)


def clients_page(report: Report, cursor: str | None, _: str | None) -> JsonObject:
    rows = [
        f"{row.client}{' (selected)' * row.selected}: {digest.verdict_of(row)}"
        + f". Evidence: {row.evidence}" * bool(row.evidence)
        + f". Cause: {digest.cause_of(row, report)}" * bool(row.rules)
        for row in sorted(report.clients, key=lambda row: (not row.selected, -row.verdict.rank))
    ]
    return _listing("clients", rows, cursor)


def checklist_page(report: Report, *_: str | None) -> JsonObject:
    return {"title": digest.checklist_title(report), "checklist": checklist_entry(report)}


def previews_page(previews: Sequence[Preview], cursor: str | None) -> JsonObject:
    return _listing("previews", list(map(preview_entry, previews)), cursor)


def preview_entry(preview: Preview) -> JsonObject:
    def located(losses: Sequence[Loss]) -> list[JsonObject]:
        return [{"pointer": loss.pointer or "/", "message": loss.what} for loss in losses]

    return without_blanks(
        {
            "tool": quote(preview.name, 130),
            "dropped": preview.dropped,
            "lost": located(preview.lost) or (None if preview.dropped else "Nothing."),
            "risks": located(preview.risks),
            "definition": preview.tool,
            "in_code_mode": preview.code_mode,
        }
    )


def _listing(
    key: str, items: Sequence[Any], cursor: str | None, show: Callable[[Sequence[Any]], Json] = list
) -> JsonObject:
    return paged(items, cursor, lambda shown: {"total": len(items), "note": DATA_NOTE, key: show(shown)})


VIEWS: dict[str, Callable[[Report, str | None, str | None], JsonObject]] = {
    "changes": changes_page,
    "calls": calls_page,
    "tools": tools_page,
    "clients": clients_page,
    "checklist": checklist_page,
}

"""Reports and rules as resources."""

from collections import deque

import mcp_types as types

from schema_auditor.api import operations
from schema_auditor.model.codec import to_json
from schema_auditor.model.errors import AuditError
from schema_auditor.render.agent.pages import findings_page
from schema_auditor.render.markdown import report_markdown
from schema_auditor.render.rule_pages import rule_index, rule_page
from schema_auditor.server import chat_page
from schema_auditor.sources.storage.reports import Store

SCHEME = "schema-auditor://"
JSON, MARKDOWN = "application/json", "text/markdown"
_MOST_LISTED = 5

RESOURCES = [
    types.Resource(uri=f"{SCHEME}rules", name="rules", description="Every rule.", mime_type=MARKDOWN)
]
TEMPLATES = [
    types.ResourceTemplate(uri_template=SCHEME + path, name=name, description=description, mime_type=kind)
    for path, name, description, kind in (
        ("reports/{id}", "report", "A whole report.", JSON),
        ("reports/{id}/findings", "findings", "A report's findings for a model, a page at a time.", JSON),
        ("reports/{id}/markdown", "report-markdown", "A report for people to read.", MARKDOWN),
        ("reports/{id}/fixed", "fixed-tools", "The tool list with its safe fixes applied.", JSON),
        ("reports/{id}/fixes", "fixes", "Every safe patch, and the tools that result.", JSON),
        ("reports/{id}/unsafe-fixes", "unsafe-fixes", "Every patch, and the tools that result.", JSON),
        ("rules/{id}", "rule", "One rule, with examples.", MARKDOWN),
    )
]


class ResourceList:
    """Lists this process's latest reports too, since Gemini CLI reads only resources that are listed."""

    def __init__(self) -> None:
        self._report_ids: deque[str] = deque(maxlen=_MOST_LISTED)
        self._was_given = False

    def add(self, report_id: str) -> bool:
        """Whether the client now holds a list that is out of date."""
        if is_new := report_id not in self._report_ids:
            self._report_ids.append(report_id)
        return is_new and self._was_given

    def give(self) -> list[types.Resource]:
        self._was_given = True
        return RESOURCES + [
            types.Resource(
                uri=form.uri_template.format(id=report_id),
                name=f"{form.name} {report_id}",
                mime_type=form.mime_type,
            )
            for report_id in self._report_ids
            for form in TEMPLATES
            if form.uri_template.startswith(f"{SCHEME}reports/")
        ]


def read(store: Store, uri: str) -> types.TextResourceContents | types.BlobResourceContents:
    if uri == chat_page.URI:
        return chat_page.empty_page()
    match path := uri.removeprefix(SCHEME).split("/") if uri.startswith(SCHEME) else []:
        case ["reports", report_id, "page"]:
            return chat_page.page_body(uri, store.load(report_id))
    text, kind = _text(store, path)
    return types.TextResourceContents(uri=uri, text=text, mime_type=kind)


def _text(store: Store, path: list[str]) -> tuple[str, str]:
    """With its media type."""
    match path:
        case ["rules"]:
            return rule_index(), MARKDOWN
        case ["rules", rule]:
            return rule_page(operations.rule(rule)), MARKDOWN
        case ["reports", report_id]:
            return to_json(store.load(report_id)), JSON
        case ["reports", report_id, "findings", *cursor] if len(cursor) < 2:
            page = findings_page(store.load(report_id), "".join(cursor), None, None, None)
            if after := page.get("next_cursor"):
                page["next"] = (
                    f"Read {SCHEME}reports/{report_id}/findings/{after}, or give read_report the cursor."
                )
            return to_json(page), JSON
        case ["reports", report_id, "markdown"]:
            return report_markdown(store.load(report_id)), MARKDOWN
        case ["reports", report_id, "fixed"]:
            return to_json({"tools": operations.fix(store.load(report_id)).tools}), JSON
        case ["reports", report_id, "fixes" | "unsafe-fixes" as kind]:
            return to_json(operations.fix(store.load(report_id), unsafe=kind != "fixes")), JSON
    raise AuditError("There is no such resource. resources/templates/list shows the forms.")

"""What each tool does. Arguments arrive checked against the tool's schema."""

from typing import NamedTuple

from schema_auditor.api import operations
from schema_auditor.api.setup import audit_setup
from schema_auditor.api.workspace import Caller, Stored, Workspace, can_probe
from schema_auditor.model.errors import AuditError, unknown
from schema_auditor.model.json_value import Json, JsonObject
from schema_auditor.model.options import Profile
from schema_auditor.model.report import Report
from schema_auditor.model.review import Submission
from schema_auditor.model.search import Query
from schema_auditor.model.source import Source
from schema_auditor.model.suggestion import Facts
from schema_auditor.render.agent import advice, pages
from schema_auditor.render.agent.audit import audit_answer, definition_answer
from schema_auditor.render.agent.fixes import fixes_answer
from schema_auditor.render.agent.review import review_answer
from schema_auditor.render.rule_pages import explanation
from schema_auditor.server.resources import SCHEME


class Answer(NamedTuple):
    content: JsonObject
    resource: str | None = None
    """A path under `schema-auditor://` that holds the whole of it."""


class Handlers:
    """One method a tool. Those that are not async run in a thread."""

    def __init__(self, workspace: Workspace, caller: Caller) -> None:
        self._workspace = workspace
        self._caller = caller

    def audit_tool_definition(
        self, tool: JsonObject, clients: list[str] | None = None, profile: Profile | None = None
    ) -> Answer:
        return Answer(definition_answer(operations.audit(lone_tool(tool), clients=clients, profile=profile)))

    async def audit_server(
        self,
        server: str | None = None,
        command: list[str] | None = None,
        cwd: str | None = None,
        env: list[str] | None = None,
        url: str | None = None,
        file: str | None = None,
        tools: list[Json] | None = None,
        baseline: str | None = None,
        source_dir: str | None = None,
        clients: list[str] | None = None,
        profile: Profile | None = None,
    ) -> Answer:
        given = sum(map(bool, (server, command, url, file, tools)))
        if given > 1:
            raise AuditError("Give only one of `server`, `command`, `url`, `file` and `tools`.")
        if (cwd or env) and not command:
            raise AuditError(
                "`cwd` and `env` go with `command`. A configured server starts exactly as configured."
            )
        source = Source(server, tuple(command) if command else None, url, file, cwd, tuple(env or ()))
        stored = await self._workspace.audit(
            self._caller,
            source if given or tools is not None else None,
            tools=tools,
            baseline=baseline,
            source_dir=source_dir,
            profile=profile,
            clients=clients,
        )
        return self._audited(stored)

    def review_tools(self, report_id: str, **sent: Json) -> Answer:
        submission = Submission(**sent)
        report, batch, refused = self._workspace.review(report_id, submission)
        return Answer(review_answer(report, batch, refused, submission, can_probe(report)))

    def estimate_token_cost(
        self, tools: list[Json] | None = None, report_id: str | None = None, model: str | None = None
    ) -> Answer:
        report = self._report_or(tools, "tools", report_id) or operations.audit({"tools": tools})
        tokens = operations.tokens(report, model=model)
        return Answer(
            advice.cost_answer(tokens, report.options.budget, operations.safe_saving(report, model))
        )

    def suggest_description(
        self,
        tool: JsonObject | None = None,
        report_id: str | None = None,
        name: str | None = None,
        draft: str | None = None,
        parameter: str | None = None,
        **facts: str,
    ) -> Answer:
        source = self._report_or(tool, "tool", report_id) or lone_tool(tool)
        found = operations.suggest(source, name, facts=Facts(**facts), draft=draft, parameter=parameter)
        return Answer(advice.suggestion_answer(found))

    def fix_tools(
        self,
        tools: list[Json] | None = None,
        report_id: str | None = None,
        unsafe: bool = False,
        rule: str | None = None,
        tool: str | None = None,
        cursor: str | None = None,
    ) -> Answer:
        report = self._report_or(tools, "tools", report_id) or operations.audit({"tools": tools})
        report_id = report_id or self._workspace.store.save(report)
        result = operations.fix(report, unsafe=unsafe, rule=rule, tool=tool)
        path = f"reports/{report_id}/{'unsafe-fixes' if unsafe else 'fixes'}"
        content = fixes_answer(report_id, result, report.stack, cursor)
        return Answer(content | {"resource": SCHEME + path}, path)

    def check_tool_search(self, report_id: str, queries: list[JsonObject]) -> Answer:
        asked = [Query(query["query"], query.get("expected")) for query in queries]
        return Answer(advice.search_answer(operations.search(self._workspace.store.load(report_id), asked)))

    async def probe_server(
        self, report_id: str, arguments: JsonObject | None = None, call: list[str] | None = None
    ) -> Answer:
        if not all(isinstance(value, dict) for value in (arguments or {}).values()):
            raise AuditError(
                '`arguments` maps a tool\'s name to its arguments, such as {"get_file": {"path": "a.txt"}}.'
            )
        return self._audited(
            await self._workspace.probe(self._caller, report_id, call or (), arguments or {})
        )

    async def audit_setup(self, client: str | None = None) -> Answer:
        return Answer(advice.setup_answer(await audit_setup(self._workspace, self._caller, client)))

    def read_report(
        self,
        report_id: str,
        view: str = "findings",
        tool: str | None = None,
        rule: str | None = None,
        severity: str | None = None,
        preview: str | None = None,
        cursor: str | None = None,
    ) -> Answer:
        report = self._workspace.store.load(report_id)
        names = [cost.name for cost in report.tokens.tools]
        if tool and tool not in names and view != "changes":
            raise unknown("tool", tool, names)
        if preview:
            return Answer(pages.previews_page(operations.preview(report, preview, tool), cursor))
        if view == "findings":
            rule_id = operations.rule(rule).id if rule else None
            return Answer(pages.findings_page(report, cursor, tool, rule_id, severity))
        return Answer(pages.VIEWS[view](report, cursor, tool))

    def explain_rule(self, rule: str) -> Answer:
        return Answer(explanation(operations.rule(rule), self._workspace.stack))

    def _report_or(self, value: Json, argument: str, report_id: str | None) -> Report | None:
        """The report, or None where the caller passed definitions instead."""
        if (value and report_id) or (value is None and not report_id):
            raise AuditError(f"Give either `{argument}` or `report_id`.")
        return self._workspace.store.load(report_id) if report_id else None

    def _audited(self, stored: Stored) -> Answer:
        is_saved = stored.id not in self._workspace.store.unsaved
        content = audit_answer(*stored, is_saved=is_saved, can_probe=can_probe(stored.report))
        return Answer(content, f"reports/{stored.id}/findings")


def lone_tool(tool: Json) -> JsonObject:
    """As a dump, so that it is judged as an MCP tool however malformed, and never read as another form."""
    return {"server": {}, "tools": [tool]}

"""Audits on a model's behalf: consent comes first, and each report is stored under an id."""

from __future__ import annotations

import shlex
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, TypeVar

import anyio.to_thread

from schema_auditor.analysis.views import Tool
from schema_auditor.api.consent import Ask, Consent
from schema_auditor.api.inputs import Loaded
from schema_auditor.api.pipeline import Audit
from schema_auditor.api.review import next_batch, revised, updated
from schema_auditor.api.routes import Route, folder_of, route_from_model
from schema_auditor.model.code import UNKNOWN_STACK
from schema_auditor.model.codec import to_json
from schema_auditor.model.errors import AuditError
from schema_auditor.model.json_value import Json, JsonObject
from schema_auditor.model.limits import LIVE_TIMEOUT_SECONDS
from schema_auditor.model.options import Profile
from schema_auditor.model.report import Report
from schema_auditor.model.review import Assignment, Submission
from schema_auditor.model.source import Source
from schema_auditor.model.target import Probing
from schema_auditor.model.text import printable, quote
from schema_auditor.rules.declare import all_rules
from schema_auditor.sources.code.tree import require_folder
from schema_auditor.sources.configs.discovery import configured_names, discover
from schema_auditor.sources.files.reader import inline_catalog, read_catalog
from schema_auditor.sources.live.capture import Progress
from schema_auditor.sources.probe.eligibility import objection
from schema_auditor.sources.storage.reports import Store

_MOST_SECRET_SOURCES = 500

_Result = TypeVar("_Result")


class Caller(NamedTuple):
    ask: Ask
    progress: Progress


class Stored(NamedTuple):
    id: str
    report: Report
    expects_same_tools: bool = False
    """It accepts its baseline's breaking changes, or starts the server with other variables."""


async def in_thread(work: Callable[[], _Result]) -> _Result:
    """Keeps the event loop free for other calls."""
    return await anyio.to_thread.run_sync(work, abandon_on_cancel=True)


class Workspace:
    def __init__(
        self, consent: Consent, timeout: float = LIVE_TIMEOUT_SECONDS, set_up: Sequence[str] = ()
    ) -> None:
        self.set_up = tuple(set_up)
        self.consent = consent
        self.timeout = timeout
        self.store = Store()
        self.stack = UNKNOWN_STACK
        """Of the latest audit, for advice that names no report."""
        self._secret_sources: dict[str, Source] = {}
        """By report id, the sources that hold a secret and so stay in memory."""
        self._reviewing = threading.Lock()

    async def audit(
        self,
        caller: Caller,
        source: Source | None,
        *,
        tools: Json = None,
        baseline: str | None = None,
        source_dir: str | None = None,
        profile: Profile | None = None,
        clients: Sequence[str] | None = None,
    ) -> Stored:
        """With no `source`, repeats the baseline's."""
        before = await in_thread(lambda: self.store.load(baseline)) if baseline else None
        earlier_dir = before.review.source_dir if before else None
        source_dir = require_folder(source_dir) if source_dir else earlier_dir if source is None else None
        if source is None:
            source = self._source_of(baseline, before) if baseline and before else self._ask_for_source()
        job = _job(source, before, profile, clients)
        if source.is_live:
            catalog, shown = await self._fetch(caller, source)
        elif file := source.file:
            catalog = await in_thread(lambda: read_catalog(file))
            shown = Source(file=str(Path(file).expanduser().absolute()))
        else:
            catalog, shown = await in_thread(lambda: inline_catalog({"tools": tools})), source
        folder = source_dir or catalog.review.source_dir or earlier_dir
        stored = await in_thread(lambda: self.record(job.report(catalog, shown, folder), source))
        is_reconfigured = before and self._secret_sources.get(baseline or "", before.source).env != source.env
        return stored._replace(expects_same_tools=bool((before and before.breaks) or is_reconfigured))

    async def probe(
        self, caller: Caller, report_id: str, named: Sequence[str], arguments: Mapping[str, JsonObject]
    ) -> Stored:
        before = await in_thread(lambda: self.store.load(report_id))
        if not before.source.is_live:
            raise AuditError(
                "A probe needs a live server. Call audit_server with `server`, `command` or `url` first."
            )
        source = self._source_of(report_id, before)
        job = _job(source, before)
        probing = job.probing([name for name in named if name not in self.set_up], arguments)
        probing = replace(probing, set_up=self.set_up, shown=tuple(arguments))
        catalog, shown = await self._fetch(caller, source, probing)
        catalog.probe = catalog.probe and replace(catalog.probe, given=(*probing.named, *arguments))
        # Only an audit accepts a break, so a probe keeps those of its report and looks for new ones.
        breaks = before.breaks
        job = replace(job, compares=bool(before.probe or breaks or catalog.tools != before.tools))
        report = await in_thread(lambda: job.report(catalog, shown, before.review.source_dir))
        if breaks and (since := report.comparison):
            since = replace(since, changes=[*breaks, *since.changes], identical=False)
            report = replace(report, comparison=since)
        return await in_thread(lambda: self.record(report, source))

    def review(self, report_id: str, sent: Submission) -> tuple[Report, list[Assignment], list[str]]:
        """Updates that report. Also gives the next tools, and why anything was refused."""
        with self._reviewing:
            report = self.store.load(report_id)
            job = Audit.prepare(report.options)
            server, _ = job.open(report.catalog, report.source)
            server.catalog.review, refused = updated(server, report.findings, sent)
            if server.catalog.review != report.review:
                report = revised(report, job.report(server.catalog, report.source))
                self.store.save(report, report_id)
        return report, next_batch(server, report), refused

    def record(self, report: Report, source: Source | None = None) -> Stored:
        """`source` is the one that the caller gave, with any secrets."""
        report_id, self.stack = self.store.save(report), report.stack
        if source and report.source.redacted:
            kept = [*self._secret_sources.items(), (report_id, replace(source, cwd=report.source.cwd))]
            self._secret_sources = dict(kept[-_MOST_SECRET_SOURCES:])
        return Stored(report_id, report)

    async def _fetch(self, caller: Caller, source: Source, probing: Probing | None = None) -> Loaded:
        route = await in_thread(lambda: route_from_model(source))
        if route.request and not (answer := await self.consent.seek([route.request], caller.ask)):
            raise _refusal(route, declined=answer is False)
        if probing and probing.named:
            await _confirm_calls(caller, route, probing)
        catalog = await route.fetch(self.timeout, caller.progress, probing)
        await caller.progress("Running the rules")
        return Loaded(catalog, route.source)

    def _source_of(self, report_id: str, report: Report) -> Source:
        source = self._secret_sources.get(report_id, report.source)
        if source.redacted:
            raise AuditError(
                "That report's source holds a secret, so it was not stored. Pass it to audit_server again."
            )
        if not (source.is_live or source.file):
            raise AuditError("That report's tools were passed in, so pass the new `tools` beside `baseline`.")
        return source

    def _ask_for_source(self) -> Source:
        names = configured_names(discover(Path.cwd()))
        raise AuditError(f"Give one of `server`, `command`, `url`, `file` or `tools`. {names}")


def can_probe(report: Report) -> bool:
    """Whether a probe may call any tool unasked."""
    doubted = report.review.with_hidden_effects
    tools = map(Tool, report.tools)
    return report.source.is_live and any(not (objection(tool) or tool.name in doubted) for tool in tools)


def _job(
    source: Source,
    before: Report | None,
    profile: Profile | None = None,
    clients: Sequence[str] | None = None,
) -> Audit:
    """Today's settings, with the profile and clients of the report that is being followed up."""
    if before:
        profile, clients = profile or before.options.profile, clients or before.options.clients
    job = Audit.prepare(folder_of(source), profile=profile, clients=clients)
    if before is None:
        return job
    warned = [
        found.tool or ""
        for found in before.findings
        if found.severity != "info" and all_rules()[found.rule].category == "behavior"
    ]
    given = (name for name in warned if before.probe and name in before.probe.given)
    review = replace(
        before.review,
        unprobed=tuple(dict.fromkeys((*before.review.unprobed, *warned))),
        given=tuple(dict.fromkeys((*before.review.given, *given))),
    )
    return replace(job, baseline=replace(before.catalog, review=review))


async def _confirm_calls(caller: Caller, route: Route, probing: Probing) -> None:
    """Asked every time: these calls may change things."""
    calls = "\n".join(
        f"- {quote(name, 200)} with {_shown(probing.arguments.get(name))}" for name in probing.named
    )
    question = (
        f"Let schema-auditor call these tools of {quote(route.source.label, 300)}? "
        f"They may change or delete real data.\n{calls}"
    )
    if not await caller.ask(question, ascii((route.source, probing))):
        raise AuditError(
            "Only the user can allow the tools in `call`, and has not. Probe without `call`, "
            "or ask the user to restart schema-auditor with `serve --allow-call TOOL`, "
            "or to run: schema-auditor audit --probe --call TOOL SOURCE"
        )


def _shown(arguments: JsonObject | None) -> str:
    return quote(arguments, 2000) if arguments else "made-up arguments"


def _refusal(route: Route, *, declined: bool) -> AuditError:
    assert route.request is not None
    opening = (
        "The user declined. Do not ask again unless they say so"
        if declined
        else "This needs the user's consent, and nobody answered or the client cannot ask"
    )
    source = route.source
    line = shlex.join(source.command or ())
    flag = f"--allow {shlex.quote(line)}" if line and route.request.argv else "--allow-any-command"
    entry = {"command": source.command[0], "args": source.command[1:]} if source.command else "..."
    dump = f"-- {line}" if line else shlex.quote(source.label)
    return AuditError(
        f"{opening}. Nothing was started.\n{route.request.shown}\nThe user can do one of these:\n"
        f"1. Restart schema-auditor as: serve {printable(flag)}\n"
        f"2. Add the server to their own (user-level) client config, then pass its name as `server`: "
        f"{printable(to_json({'mcpServers': {'NAME': entry}}))}\n"
        f"3. Run this, then pass tools.json as `file`: schema-auditor dump -o tools.json {printable(dump)}"
    )

"""The one way from a catalog to a report. Front ends differ only in how they get consent and the catalog."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from operator import attrgetter
from pathlib import Path
from typing import TypedDict, Unpack, get_args

from schema_auditor.analysis.tokens.count import (
    check_model,
    instruction_tokens,
    text_tokens,
    token_report,
    total_tokens,
)
from schema_auditor.analysis.views import Server
from schema_auditor.api.cache import judgements, view_of
from schema_auditor.api.secrecy import as_sent, exposed_in, without_secrets
from schema_auditor.clients.declare import client_ids
from schema_auditor.engine.judge import judge
from schema_auditor.model.catalog import LIST_METHODS, Catalog
from schema_auditor.model.change import Change
from schema_auditor.model.errors import unknown
from schema_auditor.model.finding import Finding
from schema_auditor.model.frozen import frozen
from schema_auditor.model.json_value import JsonObject
from schema_auditor.model.judgement import Judgement
from schema_auditor.model.options import Options, Profile
from schema_auditor.model.report import ChecklistEntry, Comparison, Report, Summary
from schema_auditor.model.severity import ERROR, INFO, WARNING
from schema_auditor.model.source import Source
from schema_auditor.model.target import Probing
from schema_auditor.model.tokens import TokenReport
from schema_auditor.rules.declare import all_rules
from schema_auditor.sources.configs.settings import Settings, accepted_breaks, load_settings

_SEEN_SINCE_LISTINGS = (
    "added-argument-refused content-type-wrong get-status-wrong json-text-refused list-changed-loop "
    "list-paged misspelt-filter-ignored non-ascii-mishandled notification-answered null-refused "
    "parallel-calls-fail result-escaped result-forms-differ result-loses-digits startup-slow "
    "unknown-method-unanswered"
)


class Choices(TypedDict, total=False):
    """What a caller may lay over the settings. None leaves a setting as it is."""

    profile: Profile | None
    clients: Sequence[str] | None
    server_name: str | None
    model: str | None


@frozen
class Audit:
    settings: Settings
    baseline: Catalog | None = None
    compares: bool = True
    """False where the baseline only lends its review."""
    forks: bool = False
    """For a process of our own that audits once."""

    @classmethod
    def prepare(cls, base: Path | Options, **choices: Unpack[Choices]) -> Audit:
        """Resolves the options: the settings of a folder or the options of a report, then the choices."""
        settings = load_settings(base) if isinstance(base, Path) else Settings(base)
        chosen = {name: value for name, value in choices.items() if value}
        options = replace(settings.options, **chosen)  # type: ignore[arg-type]
        if isinstance(base, Path):
            options = replace(options, accepted=accepted_breaks(base))
        if options.profile not in get_args(Profile):
            raise unknown("profile", options.profile, get_args(Profile))
        for client in options.clients:
            if client not in client_ids():
                raise unknown("client", client, client_ids())
        check_model(options.model)
        return cls(replace(settings, options=replace(options, clients=tuple(dict.fromkeys(options.clients)))))

    def probing(self, named: Collection[str], arguments: Mapping[str, JsonObject]) -> Probing:
        doubted = self.baseline.review.with_hidden_effects if self.baseline else ()
        return Probing(named, {**self.settings.probe_arguments, **arguments}, doubted=doubted)

    def warm_up(self) -> None:
        """Load the rules and the tokenizer while a server starts."""
        all_rules()
        text_tokens("tool", self.settings.options.model)

    def open(self, catalog: Catalog, source: Source) -> tuple[Server, Options]:
        options = self.settings.options
        options = replace(options, server_name=options.server_name or source.configured_name)
        return view_of(catalog, options), options

    def report(self, catalog: Catalog, source: Source, source_dir: str | None = None) -> Report:
        review = replace(catalog.review, source_dir=source_dir or catalog.review.source_dir)
        server, options = self.open(replace(catalog, review=review), source)
        if self.baseline is None:
            return _finished(_report(server, source, options, self._judge(server, options)), server)

        from schema_auditor.advise.compare.contract import contract_changes
        from schema_auditor.api.review import carried

        # What was not looked at this time is not thereby fixed.
        wire, probe = catalog.wire and self.baseline.wire, catalog.probe and self.baseline.probe
        old = view_of(as_sent(replace(self.baseline, wire=wire, probe=probe), server), options)
        changes = contract_changes(old.tools, server.tools)
        server.catalog.review = carried(old, server, changes)
        result = self._judge(server, options)
        comparison = _compare(old, server, changes, result, options) if self.compares else None
        return _finished(_report(server, source, options, result, comparison), server, old)

    def _judge(self, server: Server, options: Options) -> Judgement:
        return judgements.keep(server, options, judge(server, options, forks=self.forks))


def _finished(report: Report, server: Server, *earlier: Server) -> Report:
    if folder := report.review.source_dir:
        from schema_auditor.api.locations import located

        report = located(report, server, folder)
    return without_secrets(report, server, *earlier)


def cost_of(server: Server, model: str, *, by_field: bool) -> TokenReport:
    cost = token_report(server.tools, model, by_field=by_field)
    return replace(cost, instructions=instruction_tokens(server, model))


def _report(
    server: Server, source: Source, options: Options, result: Judgement, comparison: Comparison | None = None
) -> Report:
    catalog = server.catalog
    counts = Counter(map(attrgetter("severity"), result.findings))
    app_only = sum(tool.is_app_only for tool in server.tools)
    return Report(
        score=result.score,
        summary=Summary(len(server.tools) - app_only, counts[ERROR], counts[WARNING], counts[INFO]),
        app_only=app_only,
        server=catalog.server,
        source=source,
        options=options,
        findings=list(result.findings),
        comparison=comparison,
        clients=result.clients,
        tokens=cost_of(server, options.model, by_field=False),
        skipped=result.skipped,
        hidden=result.hidden,
        review=catalog.review,
        probe=catalog.probe,
        wire=catalog.wire,
        flaws=catalog.flaws,
        exposed=exposed_in(server),
        tools=catalog.tools,
        checklist=[ChecklistEntry(*entry) for entry in result.checklist.items()],
    )


def _compare(
    old: Server, new: Server, changes: list[Change], result: Judgement, options: Options
) -> Comparison:
    """The baseline is judged under today's options, so only the server's own changes count."""
    from schema_auditor.advise.compare.findings import compare_findings, with_advice

    before = judgements.keep(old, options, judgements.find(old, options) or judge(old, options))
    was, now = old.catalog, new.catalog
    untried_then, untried_now = _untried(was, before), _untried(now, result)
    unseen = [one for one in result.findings if one.rule in untried_then or _could_not_show(was, one)]
    findings = compare_findings([*before.findings, *unseen], result.findings, changes)
    reasons = {(one.tool, one.change): one.reason for one in options.accepted}
    changes = [
        replace(change, accepted=reasons.get((change.tool, change.message)))
        for change in with_advice(changes, findings.fixed)
    ]
    return Comparison(
        changes=sorted(changes, key=lambda one: not one.is_unasked_break),
        fixed=[
            one for one in findings.fixed if not (one.rule in untried_now or _was_not_called_again(now, one))
        ],
        new=findings.new,
        remaining=len(findings.remaining),
        score_before=before.score,
        score_after=result.score,
        tokens_before=total_tokens(old.tools, options.model),
        tokens_after=total_tokens(new.tools, options.model),
        identical=was.tools == now.tools and was.server.instructions == now.server.instructions,
    )


def _untried(catalog: Catalog, result: Judgement) -> set[str]:
    """The checks that a probe did not get to."""
    skipped = (skip.rule for skip in result.skipped if catalog.probe)
    return {rule for rule in skipped if all_rules()[rule].category == "behavior"}


def _was_not_called_again(catalog: Catalog, finding: Finding) -> bool:
    return finding.tool in catalog.review.unprobed and all_rules()[finding.rule].category == "behavior"


def _could_not_show(baseline: Catalog, finding: Finding) -> bool:
    """A dump has no prompts or resources, and a report from before they were listed recorded less."""
    if baseline.wire and baseline.wire.listings is not None:
        return False
    is_listed = finding.tool is None and finding.pointer[1:].partition("/")[0] in LIST_METHODS
    is_newer = bool(baseline.wire) and finding.rule in _SEEN_SINCE_LISTINGS.split()
    return is_listed or is_newer or finding.rule == "ui-resource-missing"

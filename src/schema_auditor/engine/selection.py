"""Turns what the rules raised into findings: by profile, clients, settings and root cause."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from fnmatch import fnmatchcase
from hashlib import sha256
from itertools import chain
from typing import NamedTuple

from schema_auditor.analysis.views import Server, Tool
from schema_auditor.engine.dispatch import Raised, RuleRun
from schema_auditor.engine.fix.patches import pointers_to
from schema_auditor.engine.fix.proof import vet
from schema_auditor.model.client import ClientFact
from schema_auditor.model.finding import Finding, fingerprint
from schema_auditor.model.options import Options
from schema_auditor.model.rule import Basis
from schema_auditor.model.severity import INFO, WARNING, Severity


class _Selected(NamedTuple):
    findings: list[Finding]
    hidden: tuple[str, ...]
    """The reason for each issue that is not shown."""


def select(run: RuleRun, server: Server, options: Options) -> tuple[list[Finding], dict[str, int]]:
    """The findings, worst first, and how many were hidden for each reason."""
    dismissed = {one for dismissal in server.catalog.review.dismissed for one in dismissal.fingerprints}
    settings = sha256(ascii((options, sorted(dismissed))).encode()).digest()
    across: defaultdict[int | None, list[Raised]] = defaultdict(list)
    for entry in run.across.raised:
        across[entry.index].append(entry)
    parts = [_select(across[None], None, None, options, dismissed)]
    for index, (tool, own) in enumerate(zip(server.tools, run.own, strict=True)):
        # Most tools of a second audit are as they were, and so are their findings.
        inputs = index, settings, own, (from_across := across.pop(index, []))
        earlier, selected = tool.memo.get(select, (None, None))
        if earlier != inputs:
            raised = [*from_across, *(entry for half in own for entry in half.raised)]
            selected = _select(raised, tool.scratch(), index, options, dismissed)
            tool.memo[select] = inputs, selected
        parts.append(selected)
    by_rule: defaultdict[tuple[Severity, str], list[Finding]] = defaultdict(list)
    for part in parts:
        for finding in part.findings:
            by_rule[finding.severity, finding.rule].append(finding)
    worst_first = sorted(by_rule, key=lambda key: (key[0].rank, key[1]))
    hidden = Counter(chain.from_iterable(part.hidden for part in parts))
    return list(chain.from_iterable(map(by_rule.__getitem__, worst_first))), dict(sorted(hidden.items()))


def _select(
    raised: list[Raised], tool: Tool | None, index: int | None, options: Options, dismissed: Collection[str]
) -> _Selected:
    """For one tool, or for the server itself."""
    hidden, applicable = [], []
    for entry in raised:
        if reason := _out_of_scope(entry, options):
            hidden.append(reason)
        else:
            applicable.append(entry)
    name = tool.label(index or 0) if tool else None
    findings: dict[str, Finding] = {}
    for rule, _, issue in _root_causes(applicable):
        if _is_silenced(rule.id, name, options):
            hidden.append("settings")
            continue
        finding = _finding(Raised(rule, index, issue), tool, name, options)
        if finding.fingerprint in dismissed and finding.severity is WARNING:
            hidden.append("dismissed")
        else:
            findings.setdefault(finding.fingerprint, finding)
    return _Selected(list(findings.values()), tuple(hidden))


def _out_of_scope(entry: Raised, options: Options) -> str | None:
    if entry.rule.strict and options.profile != "strict" and entry.rule.id not in options.levels:
        return "strict_only"
    if entry.rule.basis is Basis.CLIENT_LIMIT and not _selected_facts(entry, options):
        return "other_clients"
    if entry.rule.refused_by and not set(entry.rule.refused_by).isdisjoint(options.clients):
        return "other_clients"
    return None


def _selected_facts(entry: Raised, options: Options) -> list[ClientFact]:
    return [fact for fact in entry.issue.clients if fact.client in options.clients]


def _is_silenced(rule: str, tool: str | None, options: Options) -> bool:
    return options.levels.get(rule) == "off" or any(
        fnmatchcase(tool or "", ignore.tool) and (not ignore.rules or rule in ignore.rules)
        for ignore in options.ignores
    )


def _root_causes(raised: list[Raised]) -> Iterable[Raised]:
    """Drop each issue that only follows from another on the same path."""
    causes = {cause for rule in {entry.rule for entry in raised} for cause in rule.yields_to}
    at: defaultdict[str, set[str]] = defaultdict(set)
    above: defaultdict[str, set[str]] = defaultdict(set)
    for rule, _, issue in raised:
        if rule.id in causes:
            at[rule.id].add(issue.at)
            above[rule.id].update(_path_to(issue.at))
    for entry in raised:
        place = entry.issue.at
        present = (cause for cause in entry.rule.yields_to if cause in at)
        if not any(place in above[cause] or not at[cause].isdisjoint(_path_to(place)) for cause in present):
            yield entry


def _path_to(pointer: str) -> list[str]:
    return [*pointers_to(pointer), ""]


def _finding(entry: Raised, tool: Tool | None, name: str | None, options: Options) -> Finding:
    rule, index, issue = entry
    facts = _selected_facts(entry, options)
    severities = [fact.severity for fact in facts]
    if rule.basis is not Basis.CLIENT_LIMIT:
        severities.append(INFO if issue.confidence == "low" else issue.severity or rule.severity)
    level = options.levels.get(rule.id)
    return Finding(
        rule=rule.id,
        severity=Severity(level) if level else min(severities, key=lambda severity: severity.rank),
        confidence=issue.confidence,
        tool=name,
        index=index,
        pointer=issue.at,
        message=issue.message + _consequences(facts),
        hint=issue.hint or rule.doc["Fix"],
        fingerprint=fingerprint(rule.id, name, issue.at, issue.key),
        clients=tuple(dict.fromkeys(fact.client for fact in facts)),
        related=issue.related,
        fix=vet(tool, issue.fix) if tool and issue.fix else None,
        location=issue.location,
        by_caller=rule.basis is Basis.REVIEW,
    )


def _consequences(facts: list[ClientFact]) -> str:
    clients: defaultdict[str, list[str]] = defaultdict(list)
    for fact in sorted(facts, key=lambda fact: fact.severity.rank):
        clients[fact.consequence].append(fact.client)
    return "".join(f" {', '.join(names)}: {consequence}." for consequence, names in clients.items())

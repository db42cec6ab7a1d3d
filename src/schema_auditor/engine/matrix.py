"""Each client's verdict on a server, whether or not the client was selected."""

from collections.abc import Iterable
from typing import NamedTuple

from schema_auditor.clients.declare import client_ids
from schema_auditor.clients.evidence import DOCS, INFERRED, MANY, ONE, RUN, SOURCE, Grounds
from schema_auditor.clients.facts import best_evidence
from schema_auditor.engine.dispatch import Kind, Raised, RuleRun, raised_kind
from schema_auditor.model.client import Cause, ClientFact, ClientVerdict, Verdict
from schema_auditor.model.severity import ERROR, INFO

_BASES: dict[str, str] = {
    RUN: "run",
    DOCS: "read",
    SOURCE: "read",
    MANY: "reported",
    ONE: "reported",
    INFERRED: "inferred",
}
_ORDER = {confidence.value: position for position, confidence in enumerate(Grounds)}


class _Hit(NamedTuple):
    """All issues of one kind."""

    first: Raised
    tools: set[int | None]


def _hits(run: RuleRun) -> Iterable[_Hit]:
    """In the order in which they were first raised."""
    hits: dict[Kind, _Hit] = {}
    for entry in run.across.raised:
        if entry.issue.clients:
            hits.setdefault(raised_kind(entry), _Hit(entry, set())).tools.add(entry.index)
    # Most tools raise the same kinds as an earlier one, so their issues need not be read.
    alike: dict[frozenset[Kind], list[int]] = {}
    for index, halves in enumerate(run.own):
        for half in halves:
            if (kinds := half.kinds) not in alike:
                alike[kinds] = []
                for entry in half.raised if kinds.difference(hits) else ():
                    if (kind := raised_kind(entry)) not in hits:
                        hits[kind] = _Hit(Raised(entry.rule, index, entry.issue), set())
            alike[kinds].append(index)
    for kinds, positions in alike.items():
        for kind in kinds:
            hits[kind].tools.update(positions)
    return hits.values()


def client_matrix(run: RuleRun, selected: tuple[str, ...]) -> list[ClientVerdict]:
    hits: dict[str, list[tuple[_Hit, ClientFact]]] = {client: [] for client in client_ids()}
    for hit in _hits(run):
        for fact in hit.first.issue.clients:
            # A failure too doubtful to warn about is too doubtful for a verdict.
            if fact.severity is not INFO or fact.verdict is Verdict.ALTERED:
                hits[fact.client].append((hit, fact))
    return [_row(client, found, client in selected) for client, found in hits.items()]


def _row(client: str, hits: list[tuple[_Hit, ClientFact]], selected: bool) -> ClientVerdict:
    verdict = max({fact.verdict for _, fact in hits}, key=lambda found: found.rank, default=Verdict.WORKS)
    worst = [(hit, fact) for hit, fact in hits if fact.verdict is verdict]
    # The firmest of the worst stands for them all.
    cause, confidence = None, best_evidence(client).value
    if worst:
        (entry, _), fact = min(worst, key=_firmness)
        cause = Cause(entry.rule.id, entry.index, entry.issue.at, fact.consequence, fact.source)
        confidence = fact.confidence
    return ClientVerdict(
        client=client,
        verdict=verdict,
        selected=selected,
        confirmed=not verdict.fails or any(fact.severity is ERROR for _, fact in worst),
        tools=len(set().union(*(hit.tools for hit, _ in worst)) - {None}),
        rules=tuple(sorted({hit.first.rule.id for hit, _ in worst})),
        evidence=_BASES[confidence],
        cause=cause,
    )


def _firmness(hit: tuple[_Hit, ClientFact]) -> tuple[int, int]:
    return hit[1].severity.rank, _ORDER[hit[1].confidence]

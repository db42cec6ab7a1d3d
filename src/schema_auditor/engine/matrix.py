"""Each client's verdict on a server, whether or not the client was selected."""

from collections.abc import Iterable
from typing import NamedTuple

from schema_auditor.clients.declare import client_ids
from schema_auditor.clients.evidence import DOCS, INFERRED, MANY, ONE, RUN, SOURCE, Grounds
from schema_auditor.clients.facts import best_evidence
from schema_auditor.engine.dispatch import Raised
from schema_auditor.model.client import Cause, ClientFact, ClientVerdict, Verdict
from schema_auditor.model.rule import Rule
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
    """All issues of one rule that do the same to the same clients."""

    first: Raised
    tools: set[int | None]


def client_matrix(raised: Iterable[Raised], selected: tuple[str, ...]) -> list[ClientVerdict]:
    alike: dict[tuple[Rule, int], _Hit] = {}
    for entry in raised:
        if facts := entry.issue.clients:
            # Most issues share their facts, and to hash those would cost more than it saves.
            if (key := (entry.rule, id(facts))) not in alike:
                alike[key] = _Hit(entry, set())
            alike[key].tools.add(entry.index)
    hits: dict[str, list[tuple[_Hit, ClientFact]]] = {client: [] for client in client_ids()}
    for hit in alike.values():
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
        tools=len({index for hit, _ in worst for index in hit.tools} - {None}),
        rules=tuple(sorted({hit.first.rule.id for hit, _ in worst})),
        evidence=_BASES[confidence],
        cause=cause,
    )


def _firmness(hit: tuple[_Hit, ClientFact]) -> tuple[int, int]:
    return hit[1].severity.rank, _ORDER[hit[1].confidence]

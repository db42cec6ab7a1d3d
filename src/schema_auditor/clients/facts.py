"""Looks a fault up in the client data, and grades each limit by its harm and its evidence."""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import chain

from schema_auditor.clients.declare import all_clients
from schema_auditor.clients.evidence import Grounds
from schema_auditor.clients.limit import Fault as Fault
from schema_auditor.clients.limit import Harm, Limit
from schema_auditor.model.client import ClientFact, Verdict
from schema_auditor.model.severity import ERROR, INFO, WARNING, Severity

ClientFacts = tuple[ClientFact, ...]

_OUTCOMES = {
    Harm.REQUEST: (Verdict.REQUEST_FAILS, ERROR),
    Harm.LIST: (Verdict.REQUEST_FAILS, ERROR),
    Harm.DROP: (Verdict.TOOLS_DROPPED, ERROR),
    Harm.CALL: (Verdict.TOOLS_DROPPED, ERROR),
    Harm.REVIEW: (Verdict.TOOLS_DROPPED, ERROR),
    Harm.CHANGE: (Verdict.ALTERED, WARNING),
    Harm.TRIM: (Verdict.ALTERED, INFO),
    Harm.NOTE: (Verdict.WORKS, INFO),
}


@lru_cache(maxsize=4096)
def hurt_by(fault: Fault, value: str | int | None = None) -> ClientFacts:
    """The clients that a fault hurts. `value` is its amount, word or character, where it has one."""
    return worst_each(fact_of(client, limit) for client, limit in limits_on(fault) if _applies(limit, value))


def hurt_by_any(faults: Iterable[Fault]) -> ClientFacts:
    return worst_each(*map(hurt_by, faults))


@lru_cache(maxsize=4096)
def hurts(client: str, fault: Fault, value: str | int | None = None) -> bool:
    return any(fact.client == client for fact in hurt_by(fault, value))


@cache
def most_for(client: str, fault: Fault) -> int:
    """The largest amount that leaves a client unhurt."""
    return min(limit.most for owner, limit in limits_on(fault) if owner == client and limit.most)


def worst_each(*groups: Iterable[ClientFact]) -> ClientFacts:
    """The worst fact for each client. In a tie, the last wins."""
    worst: dict[str, ClientFact] = {}
    for fact in chain(*groups):
        known = worst.get(fact.client)
        if known is None or _gravity(fact) >= _gravity(known):
            worst[fact.client] = fact
    return _shared(tuple(worst.values()))


@lru_cache(maxsize=1024)
def _shared(facts: ClientFacts) -> ClientFacts:
    """One object for equal facts, as the engine groups issues by its identity."""
    return facts


@cache
def best_evidence(client: str) -> Grounds:
    """The evidence for a verdict of `works`: the best that we have on any of the client's limits."""
    return min((limit.evidence.confidence for limit in all_clients()[client].limits), key=list(Grounds).index)


def sources_of(*faults: Fault) -> list[str]:
    """For a rule's declaration."""
    return list(dict.fromkeys(limit.evidence.source for fault in faults for _, limit in limits_on(fault)))


@cache
def limits_on(fault: Fault) -> list[tuple[str, Limit]]:
    clients = all_clients().values()
    return [(client.id, limit) for client in clients for limit in client.limits if limit.fault is fault]


def _gravity(fact: ClientFact) -> tuple[int, int]:
    return -fact.severity.rank, fact.verdict.rank


def _applies(limit: Limit, value: str | int | None) -> bool:
    if limit.most is not None:
        return isinstance(value, int) and value > limit.most
    if limit.allowed:
        return value not in limit.allowed.split()
    return not limit.refused or value in limit.refused.split()


@cache
def fact_of(client: str, limit: Limit) -> ClientFact:
    verdict, severity = _OUTCOMES[limit.harm]
    remarks = [] if limit.most is None else [f"limit {limit.most:,} {limit.unit}".strip()]
    if verdict.fails and (limit.cap or not limit.evidence.is_firm):
        severity = Severity(limit.cap or WARNING)
        remarks.append("doubtful, so act only if users report it" if severity is INFO else "unconfirmed")
    consequence = (limit.says or limit.harm.value) + (f" ({', '.join(remarks)})" if remarks else "")
    return ClientFact(client, verdict, severity, consequence, *limit.evidence, limit.harm is Harm.CALL)

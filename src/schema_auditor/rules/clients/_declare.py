"""The prelude, and decorators that declare a rule from the clients' limits, so a new limit needs no edit."""

from functools import wraps
from typing import Any

from schema_auditor.clients.facts import fact_of, limits_on
from schema_auditor.model.rule import Check
from schema_auditor.rules.prelude import *

DRAFT_7 = {"$schema": "http://json-schema.org/draft-07/schema#"}


def returning(**properties: Json) -> JsonObject:
    """For a rule's cases."""
    return tool(outputSchema={"type": "object", "properties": properties})


def client_rule(*faults: Fault, **fields: Any) -> Callable[[Check], Rule]:
    """As `rule`, with the sources and the worst severity of the limits on `faults`."""
    severities = (fact_of(*row).severity for fault in faults for row in limits_on(fault))
    worst = min(severities, key=lambda severity: severity.rank, default=INFO)
    return rule(basis=Basis.CLIENT_LIMIT, sources=sources_of(*faults), severity=worst, **fields)


def form_rule(fault: Fault, **fields: Any) -> Callable[[Callable[[Any], Iterable[Issue]]], Rule]:
    """For a fault with no amount or word to compare. The function finds it, and this adds the clients."""

    def declare(find: Callable[[Any], Iterable[Issue]]) -> Rule:
        @wraps(find)
        def check(subject: object, context: object) -> Iterator[Issue]:
            for issue in find(subject):
                issue.clients = hurt_by(fault)
                yield issue

        return client_rule(fault, **fields)(check)

    return declare


def key_of(fault: Fault) -> str:
    """For a finding's fingerprint, which baselines hold."""
    return fault.replace("_", "-")

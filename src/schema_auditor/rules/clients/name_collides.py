from functools import lru_cache

from schema_auditor.clients.facts import fact_of, limits_on
from schema_auditor.clients.names import full_name
from schema_auditor.model.client import ClientFact
from schema_auditor.rules.clients._declare import client_rule
from schema_auditor.rules.prelude import *


@client_rule(
    Fault.NAME_COLLISION,
    id="name-collides",
    on=Server,
    bad=[Case([tool(name="billing.get_invoice"), tool(name="billing_get_invoice")], at="/name")],
    good=[Case([tool(name="billing.get_invoice"), tool(name="billing.get_receipt")])],
)
def check(server: Server, context: Context) -> Iterator[Issue]:
    """Two names become the same once a client has respelt or cut them.

    Why: The client then keeps one of the two tools, and says nothing.

    Fix: Use short names of letters, digits and `_`.
    """
    if len(server.tools) < 2:
        return
    for (name, first), facts in _collisions(tuple(server.positions), context.server_name).items():
        message = f"The name becomes the same as {quote(first)}."
        yield Issue("/name", message, index=server.positions[name], clients=tuple(facts), key=first)


@lru_cache(maxsize=2)
def _collisions(names: tuple[str, ...], server_name: str | None) -> dict[tuple[str, str], list[ClientFact]]:
    hurt: dict[tuple[str, str], list[ClientFact]] = {}
    for client, limit in limits_on(Fault.NAME_COLLISION):
        firsts: dict[str, str] = {}
        for name in names:
            if (first := firsts.setdefault(full_name(client, name, server_name), name)) != name:
                hurt.setdefault((name, first), []).append(fact_of(client, limit))
    return hurt

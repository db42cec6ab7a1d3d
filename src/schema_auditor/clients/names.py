"""What clients make of the name of a tool or a parameter."""

import re
from string import ascii_letters, digits

from schema_auditor.clients.declare import all_clients
from schema_auditor.clients.facts import ClientFacts, Fault, hurt_by, limits_on, worst_each
from schema_auditor.model.severity import ERROR, WARNING
from schema_auditor.model.text import quote

ASSUMED_SERVER_NAME = "my-server"
_ALPHANUMERIC = frozenset(ascii_letters + digits)


def odd_characters(name: str) -> list[str]:
    """Those that are not ASCII letters, digits or `_`, which every client takes."""
    return sorted(set(name) - _ALPHANUMERIC - {"_"})


def spelling_facts(name: str, character: Fault, start: Fault) -> ClientFacts:
    facts = [hurt_by(character, odd) for odd in odd_characters(name)]
    if name and name[0] not in ascii_letters:
        facts.append(hurt_by(start, name[0]))
    return worst_each(*facts)


def portable(name: str) -> str | None:
    """A spelling that every client takes, or None where too little of the name would be left."""
    fixed = re.sub(r"[^A-Za-z0-9_]+", "_", name).strip("_")
    return fixed if name.isascii() and fixed[:1].isalpha() else None


def prefix(client: str, server_name: str | None) -> str:
    return all_clients()[client].prefix.format(server=server_name or ASSUMED_SERVER_NAME)


def full_name(client: str, name: str, server_name: str | None) -> str:
    """As the client's model sees it."""
    respell, whole = all_clients()[client].respell, prefix(client, server_name) + name
    return respell(whole) if respell else whole


def underscored(name: str, kept: str) -> str:
    """`_` for each character but letters, digits and `kept`. JavaScript counts an emoji as two."""
    return re.sub(f"[^A-Za-z0-9_{kept}]", lambda odd: "__" if odd[0] > "\uffff" else "_", name)


def longest_safe_name(server_name: str | None) -> int:
    limits = limits_on(Fault.NAME_LENGTH)
    return min(limit.most - len(prefix(client, server_name)) for client, limit in limits if limit.most)


def length_facts(name: str, server_name: str | None, *, is_guess: bool) -> ClientFacts:
    """A guessed server name lowers an error that depends on it to a warning."""
    prefixed = [client.id for client in all_clients().values() if client.prefix]
    facts = [fact for fact in hurt_by(Fault.NAME_LENGTH, len(name)) if fact.client not in prefixed]
    for client in prefixed:
        before = prefix(client, server_name)
        for fact in hurt_by(Fault.NAME_LENGTH, len(before) + len(name)):
            if fact.client != client:
                continue
            certain = not is_guess or fact in hurt_by(Fault.NAME_LENGTH, len(prefix(client, "s") + name))
            how = "with" if not is_guess else "assuming"
            consequence = f"{fact.consequence}, {how} the prefix {quote(before)}"
            severity = WARNING if fact.severity is ERROR and not certain else fact.severity
            facts.append(fact._replace(consequence=consequence, severity=severity))
    return tuple(facts)

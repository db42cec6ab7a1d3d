"""Which addresses may be contacted. Link-local ones serve a cloud machine's credentials."""

import socket
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Network, ip_address

from schema_auditor.model.errors import AuditError
from schema_auditor.model.text import quote

# Mapped, compatible and NAT64 addresses, which end in an IPv4 address.
_ENDS_IN_IPV4 = (IPv6Network("::ffff:0:0/96"), IPv6Network("::/96"), IPv6Network("64:ff9b::/96"))


def refuse_link_local(host: str, resolved: Iterable[str] = ()) -> None:
    """Judge a URL's host, and the addresses that it resolved to."""
    if any(map(_is_link_local, (host, *resolved))):
        raise AuditError(
            f"{quote(host)} is, or resolves to, a link-local address, and those are never contacted. "
            "Use another address of the server."
        )


def _is_link_local(host: str) -> bool:
    host = host.strip("[]").partition("%")[0].rstrip(".")
    try:
        # inet_aton reads octal, hexadecimal and shortened forms, as the system's resolver does.
        address = ip_address(host if ":" in host else socket.inet_aton(host))
    except (OSError, ValueError):
        return False
    if isinstance(address, IPv4Address):
        return address.is_link_local
    if any(address in network for network in _ENDS_IN_IPV4):
        return IPv4Address(address.packed[-4:]).is_link_local
    return (address.sixtofour or address).is_link_local

"""Which addresses a channel may point to.

Cloud hosts serve their credentials on link-local addresses. Private and loopback addresses are
allowed: that is where a team's own receivers live.
"""

import socket
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

REFUSAL = "link-local and cloud metadata addresses are refused"

_NAT64 = ip_network("64:ff9b::/96")
# The metadata services that are not link-local: AWS and Google over IPv6, and Alibaba.
_METADATA = {ip_address(text) for text in ("fd00:ec2::254", "fd20:ce::254", "100.100.100.200")}


class RefusedAddressError(Exception):
    pass


def is_refused(host: str) -> bool:
    """Whether `host` spells a refused address. A name is judged when it is resolved."""
    address = _parse(host.strip("[]").partition("%")[0].rstrip("."))
    if isinstance(address, IPv6Address):
        wrapped = IPv4Address(int(address) & 0xFFFFFFFF) if address in _NAT64 else None
        address = address.ipv4_mapped or address.sixtofour or wrapped or address
    return address is not None and (address.is_link_local or address in _METADATA)


def resolve(host: str) -> list[str]:
    """The addresses of `host`, unless one of them is refused."""
    found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    addresses = list(dict.fromkeys(str(entry[4][0]) for entry in found))
    if any(map(is_refused, addresses)):
        raise RefusedAddressError(REFUSAL)
    return addresses


def _parse(host: str) -> IPv4Address | IPv6Address | None:
    try:
        # inet_aton reads the decimal, octal and hexadecimal spellings that resolvers accept.
        return IPv6Address(host) if ":" in host else IPv4Address(socket.inet_aton(host))
    except (OSError, ValueError):
        return None

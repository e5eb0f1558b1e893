"""Telling a phone on the same network where the page is."""

from collections.abc import Iterable, Sequence
from io import StringIO
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import ifaddr
import segno

Address = IPv4Address | IPv6Address

_LIKELY = [ip_network("192.168.0.0/16"), ip_network("10.0.0.0/8")]
"""Where a home's Wi-Fi most often is, the likeliest first. Containers and VPNs tend to be elsewhere."""


def own_addresses() -> list[Address]:
    """Those of this machine's network adapters, as the operating system lists them. Nothing is sent."""
    found = (each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips)
    return [ip_address(each if isinstance(each, str) else each[0]) for each in found]


def reachable(listening: Address, own: Iterable[Address]) -> list[Address]:
    """Where another device can find a server that listens on this address, the likeliest first."""
    if not listening.is_unspecified:
        return [listening]
    same_version = (each for each in own if each.version == listening.version)
    usable = [each for each in same_version if not each.is_loopback and not each.is_link_local]
    return sorted(usable, key=lambda address: [address not in network for network in _LIKELY])


def url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def invitation(addresses: Sequence[Address], port: int) -> list[str]:
    """Lines for a terminal: the first address with its QR code, and then the others."""
    if not addresses:
        return ["This machine is on no network, so a phone cannot reach it."]
    first, *others = (url(str(address), port) for address in addresses)
    code = StringIO()
    segno.make_qr(first).terminal(code, compact=True)
    lines = [f"On a phone on the same network, open {first} or scan this:", *code.getvalue().splitlines()]
    if others:
        lines.append(f"If that does not open, try {' or '.join(others)}")
    return lines

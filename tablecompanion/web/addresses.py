"""This computer's addresses on the networks around it."""

from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network

import ifaddr

LOOPBACK = "127.0.0.1"
# Homes and phones' hotspots first. Virtual machines and containers mostly use the rest of 172.16.
_LIKELIEST = tuple(map(IPv4Network, ("192.168.0.0/16", "172.20.10.0/24", "10.0.0.0/8", "172.16.0.0/12")))


def _rank(address: str) -> int:
    return next((at for at, network in enumerate(_LIKELIEST) if IPv4Address(address) in network), len(_LIKELIEST))


def in_order(addresses: Iterable[str]) -> list[str]:
    """One that the whole internet may reach comes after this computer's own, so it is never chosen unasked."""
    found = sorted(set(addresses) - {LOOPBACK}, key=lambda address: (_rank(address), address))
    near = [each for each in found if _rank(each) < len(_LIKELIEST)]
    return [*near, LOOPBACK, *(each for each in found if each not in near)]


def own_addresses() -> list[str]:
    return in_order(each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips if isinstance(each.ip, str))

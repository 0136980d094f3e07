"""How the phones at the table find this computer."""

import io
import socket
import sys
from collections.abc import Iterable
from ipaddress import IPv4Address

import ifaddr
import segno

# These words mark adapters of containers, virtual machines and VPNs, which a phone cannot reach.
VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "virtual", "vmnet", "vbox", "tun", "tap", "wg", "vpn")


def best_first(adapters: Iterable[tuple[str, str]]) -> list[str]:
    """Orders (adapter name, IPv4 address) pairs by how likely each is to be the home network."""
    ranked = []
    for name, text in adapters:
        address = IPv4Address(text)
        if not address.is_loopback and not address.is_link_local:
            virtual = any(word in name.lower() for word in VIRTUAL)
            ranked.append((virtual, not address.is_private, not text.startswith("192.168."), text))
    return [rank[-1] for rank in sorted(ranked)]


def addresses() -> list[str]:
    return best_first(
        (adapter.nice_name, ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    )


def names() -> list[str]:
    name = socket.gethostname().lower()
    return [name, f"{name.partition('.')[0]}.local"]


def qr_code(url: str) -> str:
    drawn = io.StringIO()
    segno.make_qr(url).terminal(drawn, compact=True, border=2)
    lines = drawn.getvalue().splitlines()
    if sys.stdout.isatty() and sys.platform != "win32":
        # Not every phone reads an inverted code, so the colours are fixed whatever the terminal's theme.
        lines = [f"\033[97;40m{line}\033[0m" for line in lines]
    return "\n".join(f"  {line}" for line in lines)

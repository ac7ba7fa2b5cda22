"""The addresses at which other devices reach this server."""

import os
import socket
from ipaddress import ip_address
from typing import Final
from urllib.parse import urlsplit

import psutil

PUBLIC_URL: Final = "THEGAME_PUBLIC_URL"


def public_url() -> str:
    """What `thegame serve --public-url` was given, with a slash at its end; or nothing."""
    given = os.environ.get(PUBLIC_URL, "").strip()
    return given and given.rstrip("/") + "/"


def addresses_for_others(page: str) -> list[str]:
    """The public address; else `page` if it is on the network; else this machine's, if it listens there."""
    try:
        url = urlsplit(page)
        host, port = url.hostname or "", url.port
    except ValueError:
        return []
    if public := public_url():
        return [public + (url.query and f"?{url.query}")]
    if not is_this_machine(host):
        return [page]
    return [url._replace(netloc=f"{each}:{port}" if port else each).geturl() for each in listening_on(port or 80)]


def is_this_machine(host: str) -> bool:
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host in ("", "localhost") or host.endswith(".localhost")


def listening_on(port: int) -> list[str]:
    """Likeliest first. Read from the system's own tables: nothing is sent anywhere."""
    try:
        sockets = psutil.Process().net_connections("tcp")
        up = {name for name, status in psutil.net_if_stats().items() if status.isup}
        cards = [each for name, listed in psutil.net_if_addrs().items() if name in up for each in listed]
    except (psutil.Error, OSError):
        return []
    bound = {
        each.laddr.ip
        for each in sockets
        if each.status == psutil.CONN_LISTEN and each.laddr and each.laddr.port == port
    }
    everywhere = any(ip_address(each).is_unspecified for each in bound)
    own = (card.address for card in cards if card.family == socket.AF_INET and (everywhere or card.address in bound))
    # School and home networks are mostly 192.168.* or 10.*; 172.* is often a container's bridge.
    return sorted(
        (each for each in own if not is_this_machine(each)),
        key=lambda each: (not each.startswith("192.168."), not each.startswith("10."), each),
    )

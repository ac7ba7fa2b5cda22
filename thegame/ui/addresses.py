"""The addresses at which this server is reached, and who a visitor is: at this machine, or known by a cookie."""

import os
import re
import secrets
import socket
from collections.abc import Mapping
from ipaddress import ip_address
from typing import Final
from urllib.parse import urlsplit

import psutil

from thegame.engine.errors import GameError, phrase
from thegame.language import Translator
from thegame.store.database import server_store

PUBLIC_URL: Final = "THEGAME_PUBLIC_URL"
HOME_HEADER: Final = "thegame-home"
"""In it the server tells a visit at which address its browser found the tutor."""
LOCAL_HEADER: Final = "thegame-local"
LOCAL_PROOF: Final = secrets.token_hex(16)
"""The server puts this in that header for a visitor at this machine. No visitor can know it."""
EVERYWHERE: Final = ("0.0.0.0", "::")
USUAL_PORTS: Final = range(2718, 2818)

_YEAR: Final = 365 * 24 * 3600


def public_url() -> str:
    """What `thegame serve --public-url` was given, with a slash at its end; or nothing."""
    given = os.environ.get(PUBLIC_URL, "").strip()
    return given and given.rstrip("/") + "/"


def checked_url(typed: str) -> str:
    """A public address as browsers will write it."""
    try:
        url = urlsplit(typed.strip())
        host, port = (url.hostname or "").encode("idna").decode(), url.port
    except ValueError:
        url, host = urlsplit(""), ""
    plain = re.fullmatch(r"[\w.:-]+", host) and re.fullmatch(r"(/[\w.~-]+)*/?", url.path, re.ASCII)
    if not plain or url.scheme not in ("http", "https") or url.query or url.fragment or "@" in url.netloc:
        cause = phrase("--public-url needs a whole address, such as https://school.example/game/, not “{given}”.")
        raise GameError(cause, given=typed[:200])
    place = "" if port in (None, 443 if url.scheme == "https" else 80) else f":{port}"
    return f"{url.scheme}://{bracketed(host)}{place}{url.path.rstrip('/')}/"


def bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host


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


def host_name(host: str) -> str:
    """A Host header without its port and brackets."""
    return re.sub(r":\d*$", "", host.lower()).strip("[]")


def is_this_machine(host: str) -> bool:
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host in ("", "localhost") or host.endswith(".localhost")


def sits_at_this_machine(peer: str, port: int, headers: Mapping[str, str]) -> bool:
    """Whether a page's socket comes straight from a browser on this machine, which listens on `port`.

    A proxy connects from this machine too, and passes on any header that a visitor makes up. So with a public address
    nobody counts as local, and without one any trace of a proxy decides.
    """
    proxied = any(name in ("forwarded", "via", "x-real-ip") or name.startswith("x-forwarded-") for name in headers)
    # nginx adds none of those unasked, but it writes this header itself. Browsers spell it with a capital.
    if public_url() or proxied or headers.get("connection") == "upgrade" or not (peer and is_this_machine(peer)):
        return False
    host = headers.get("host", "").lower()
    on_own_port = host.endswith(f":{port}") or (port == 80 and not re.search(r":\d+$", host))
    return on_own_port and is_this_machine(host_name(host)) and headers.get("origin", "").lower() == f"http://{host}"


def address_news(say: Translator, host: str) -> list[str]:
    """Other devices are known by a cookie, which belongs to this machine's address. Say so if that has changed."""
    store, own = server_store(), own_addresses({host})
    last = store.read("server", "address").get("own")
    store.write("server", "address", {"own": own or last}, _YEAR)
    if public_url() or not (own and last) or last[0] in own:
        return []
    return [
        say("This machine's address is {now} this time, not {before}.", now=own[0], before=last[0]),
        say("On other devices, earlier games and progress appear only at the old address. Your own are all here."),
    ]


def nearest(host: str) -> str:
    """The address at which this machine reaches a server that listens on `host`."""
    return {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)


def is_answering(host: str, port: int) -> bool:
    """Whether a server is there already. Windows and macOS let one on 0.0.0.0 share a port with one on 127.0.0.1."""
    try:
        socket.create_connection((nearest(host), port), timeout=0.2).close()
    except OSError:
        return False
    return True


def listening_on(port: int) -> list[str]:
    """Read from the system's own tables: nothing is sent anywhere."""
    try:
        sockets = psutil.Process().net_connections("tcp")
    except (psutil.Error, OSError):
        return []
    bound = {
        each.laddr.ip
        for each in sockets
        if each.status == psutil.CONN_LISTEN and each.laddr and each.laddr.port == port
    }
    return own_addresses(bound)


def own_addresses(bound: set[str]) -> list[str]:
    """Those on a network at which a server `bound` like this is reached, likeliest first."""
    try:
        up = {name for name, status in psutil.net_if_stats().items() if status.isup}
        cards = [each for name, listed in psutil.net_if_addrs().items() if name in up for each in listed]
    except (psutil.Error, OSError):
        return []
    everywhere = not bound.isdisjoint(EVERYWHERE)
    own = (card.address for card in cards if card.family == socket.AF_INET and (everywhere or card.address in bound))
    # School and home networks are mostly 192.168.* or 10.*; 172.* is often a container's bridge.
    return sorted(
        (each for each in own if not is_this_machine(each)),
        key=lambda each: (not each.startswith("192.168."), not each.startswith("10."), each),
    )


_COOKIE: Final = "thegame-browser"
"""It holds a secret that nobody can guess, which stands in for an account."""


def new_secret() -> str:
    return secrets.token_hex(16)


def secret_in(headers: Mapping[str, str]) -> str:
    """Empty if the browser has none. Of several, the first counts: browsers put the one with the longest path first."""
    found = re.search(rf"(?:^|;) *{_COOKIE}=([0-9a-f]{{32}}) *(?:;|$)", headers.get("cookie", ""))
    return found[1] if found else ""


def cookie(secret: str, *attributes: str) -> str:
    """For a Set-Cookie header or `document.cookie`. Without a Path, it holds for the folder of the page's address."""
    return "; ".join([f"{_COOKIE}={secret}", f"Max-Age={_YEAR}", "SameSite=Lax", *attributes])

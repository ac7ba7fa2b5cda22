"""A browser's ticket: one unguessable cookie, which stands in for an account."""

import re
import secrets
from collections.abc import Mapping
from typing import Final

_NAME: Final = "thegame-browser"
_SECONDS: Final = 365 * 24 * 3600


def new_ticket() -> str:
    return secrets.token_hex(16)


def ticket_in(cookies: Mapping[str, str]) -> str:
    """Empty if the browser has none."""
    found = cookies.get(_NAME, "")
    return found if re.fullmatch(r"[0-9a-f]{32}", found) else ""


def cookie(ticket: str) -> str:
    """For a Set-Cookie header or `document.cookie`."""
    return f"{_NAME}={ticket}; Path=/; Max-Age={_SECONDS}; SameSite=Lax"

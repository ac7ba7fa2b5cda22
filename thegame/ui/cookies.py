"""A browser's secret: one cookie that nobody can guess, which stands in for an account."""

import re
import secrets
from collections.abc import Mapping
from typing import Final

_NAME: Final = "thegame-browser"
_SECONDS: Final = 365 * 24 * 3600


def new_secret() -> str:
    return secrets.token_hex(16)


def secret_in(headers: Mapping[str, str]) -> str:
    """Empty if the browser has none. Of several, the first counts: browsers put the one with the longest path first."""
    found = re.search(rf"(?:^|;) *{_NAME}=([0-9a-f]{{32}}) *(?:;|$)", headers.get("cookie", ""))
    return found[1] if found else ""


def cookie(secret: str, *attributes: str) -> str:
    """For a Set-Cookie header or `document.cookie`. Without a Path, it holds for the folder of the page's address."""
    return "; ".join([f"{_NAME}={secret}", f"Max-Age={_SECONDS}", "SameSite=Lax", *attributes])

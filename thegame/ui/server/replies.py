"""What the server answers by itself: marimo's files, which are compressed once, and the pages that refuse a visitor."""

import gzip
import logging
import time
from enum import IntEnum
from functools import cache
from mimetypes import guess_type
from pathlib import Path
from typing import Final

from markupsafe import Markup
from starlette.responses import HTMLResponse, Response

from thegame.engine.notation.links import LONGEST_LINK
from thegame.language import Translator
from thegame.ui.patches import asset_files


def asset(name: str) -> Response | None:
    """One of marimo's scripts, styles or fonts, compressed. None if it has no file of this name."""
    if (file := asset_files().get(name)) is None:
        return None
    # Each name holds a hash of the content, so a browser may keep the file for ever.
    headers = {"Content-Encoding": "gzip", "Vary": "Accept-Encoding", "Cache-Control": "max-age=31536000, immutable"}
    return Response(_compressed(file), headers=headers, media_type=guess_type(name)[0])


@cache
def _compressed(file: Path) -> bytes:
    """marimo would compress them anew for each browser, which costs 1.1 s of processor time and not 0.2."""
    return gzip.compress(file.read_bytes(), compresslevel=6)


REFUSED: Final = "refused"
"""The address's parameter by which `watch.js` asks for the reason."""
_WATCH_JS: Final = Path(__file__).with_name("watch.js").read_text(encoding="utf-8")
RETRY_SECONDS: Final = 15

_PAGE: Final = Markup("""<!doctype html><html lang="{language}"><meta charset="utf-8"><title>{title}</title>
<meta name="viewport" content="width=device-width,initial-scale=1"><link rel="icon" href="data:,">
<style>body{{margin:0;min-height:100vh;display:grid;place-items:center;background:#0f2a26;color:#f3ecd9;
font:18px/1.45 system-ui,sans-serif}}main{{max-width:30em;padding:24px}}h1{{font:700 1.6em/1.2 Georgia,serif}}
a{{display:inline-block;padding:10px 18px;border-radius:10px;background:#ffd976;color:#0f2a26;
text-decoration:none}}</style>
<main data-refused="{why}"><h1>{title}</h1><p>{words}</p><a href="{link}" target="{target}">{button}</a></main>
<script>const here = new URL(location); here.searchParams.delete("{parameter}"); history.replaceState(null, "", here);
if (!"{link}") document.querySelector("a").href = here;
if ({seconds}) setTimeout(() => location.reload(), 1000 * {seconds});</script></html>""")

# Written for the oldest of browsers. Each probe fails in the version before one that the sentence names.
_TOO_OLD: Final = Markup("""<div id="tg-too-old" role="alert" onclick="this.style.display='none'" style="position:fixed;
top:0;left:0;right:0;z-index:9999;padding:24px;background:#ffd976;color:#0f2a26;font:18px/1.45 sans-serif">{words}</div>
<script>try {{ if (CSS.registerProperty && [].toSorted && CSS.supports("grid-template-columns", "subgrid"))
document.body.removeChild(document.getElementById("tg-too-old")); }} catch (error) {{}}</script>""")

log = logging.getLogger(__name__)
_logged: dict["Refusal", float] = {}


class Refusal(IntEnum):
    """Each is also the code with which a socket is closed."""

    FULL = 4100
    ADDRESS = 4101
    SOCKET = 4102
    FRAME = 4103
    LENGTH = 4104


def note(refusal: Refusal, detail: object) -> None:
    """At most once a minute for each kind, since a refused page tries again."""
    if time.monotonic() - _logged.get(refusal, -60.0) < 60:
        return
    _logged[refusal] = time.monotonic()
    causes = {
        Refusal.FULL: "the server has its %s visitors. --max-visitors sets that number",
        Refusal.ADDRESS: "they came by %.200r, an address that this server was not given. "
        "If it is yours, give it as --public-url",
        Refusal.SOCKET: "%s came without its Upgrade header. The proxy must let WebSockets through",
        Refusal.FRAME: "the page of %.200r was inside another site's frame. They were offered a tab of its own",
    }
    log.warning(f"A visitor was refused: {causes[refusal]}.", detail)


def watched(say: Translator, html: bytes, head: str) -> bytes:
    """marimo's page, which by itself stays blank in an old browser, and silent if its socket is refused."""
    words = say("The tutor needs JavaScript, and at least Chrome or Edge 117, Firefox 128 or Safari 16.4 (iOS 16.4).")
    notice = _TOO_OLD.format(words=f"{words} {say('Please update this browser, or use another.')}")
    html = html.replace(b"</head>", f"{head}<script>{_WATCH_JS}</script></head>".encode(), 1)
    return html.replace(b"<body>", f"<body>{notice}".encode(), 1)


def page(say: Translator, refusal: Refusal) -> HTMLResponse:
    """Small and whole, so that a full server sends nothing else."""
    title, button, link, target = say("The tutor cannot connect"), say("Try again"), "", "_self"
    status, seconds = 503, 0
    match refusal:
        case Refusal.FULL:
            title, seconds = say("The server is full"), RETRY_SECONDS
            words = say(
                "Sorry, this server has no room for another visitor. This page will let you in when somebody leaves."
            )
        case Refusal.ADDRESS:
            status = 403
            words = say(
                "The server was not set up for this address. Whoever runs it must give the address with --public-url."
            )
        case Refusal.SOCKET:
            words = say("A proxy or a filter between you and the server does not let WebSocket connections through.")
        case Refusal.FRAME:
            title, button = say("The tutor needs a tab of its own"), say("Open in a new tab")
            status, target = 200, "_blank"
            words = say("Inside another site’s page it cannot recognise you, so you would lose your games and seat.")
        case Refusal.LENGTH:
            title, button, link, status = say("This link is too long"), say("Open the tutor"), "?", 414
            words = say("A link holds at most {most} characters. Use a file instead.", most=LONGEST_LINK)
    facts = {"title": title, "words": words, "button": button, "link": link, "target": target, "seconds": seconds}
    html = _PAGE.format(language=say.language, why=refusal.name.lower(), parameter=REFUSED, **facts)
    return HTMLResponse(html, status, {"Cache-Control": "no-store", "Retry-After": str(RETRY_SECONDS)})

"""One page load. The address says all there is to know, so a reload, Back or another language loses nothing."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any, Final
from urllib.parse import urlencode, urlsplit

import marimo as mo
from traitlets import Dict

from thegame.language import LANGUAGES, Translator, translator
from thegame.language.translator import language_of
from thegame.store.library.games import LOCAL
from thegame.ui.addresses import (
    HOME_HEADER,
    LOCAL_HEADER,
    LOCAL_PROOF,
    USUAL_PORTS,
    addresses_for_others,
    cookie,
    new_secret,
    public_url,
    secret_in,
)
from thegame.ui.browser import BROWSER_JS, SHARED_CSS, STATIC, VARIABLES_CSS, Browser, bundle, whole_number
from thegame.ui.jobs import warm_up_search
from thegame.ui.launching import network_command
from thegame.ui.patches import cache_settings_fields, is_editor
from thegame.ui.routes import PAGES, left_out_notice, mended, not_understood, page_of

_PAGE_CSS: Final = VARIABLES_CSS + SHARED_CSS + bundle(STATIC / "page.css")
_PROJECTOR_CSS: Final = ":root{--tg-bar:0px}.tg-bar,.tg-credit{display:none}"


class Bar(Browser):
    """`bar` is what to draw. It lasts as long as the visit, and runs the `clean_ups` at its end."""

    _esm = BROWSER_JS + bundle(STATIC / "bar.js")
    _css = bundle(STATIC / "bar.css")

    bar = Dict().tag(sync=True)

    def __init__(self, bar: dict[str, Any]) -> None:
        self.clean_ups: list[Callable[[], object]] = []
        super().__init__(bar=bar)

    def close(self) -> None:
        super().close()
        while self.clean_ups:
            self.clean_ups.pop()()


def page_styles(projector: bool) -> str:
    """The whole page's styles. marimo copies a sheet with this title into its own controls."""
    return f'<style title="marimo-custom">{_PAGE_CSS}{_PROJECTOR_CSS if projector else ""}</style>'


@dataclass(frozen=True, eq=False)
class Visit:
    """The address's parameters as they were on arrival, and the way to change them."""

    params: Mapping[str, str] = field(default_factory=dict)
    bar: Bar | None = field(default=None, repr=False)
    browser: str = field(default_factory=new_secret, repr=False)
    """The secret by which this browser proves that a seat or a room is its own."""
    home: str = "http://localhost/"
    """Where this browser found the tutor."""
    editing: bool = False
    """Whether the notebook itself is open in `marimo edit`. marimo says so of any embedded one, so ask this."""
    folder: Path | None = None
    """Where the tutor is, or the notebook that runs alone. An embedded notebook may come from elsewhere."""
    local: bool = False
    """Whether this visitor sits at the machine that runs the tutor."""

    @property
    def owner(self) -> str:
        """Whose games and progress these are. All browsers on this machine share them; any other has its own."""
        return LOCAL if self.local else sha256(self.browser.encode()).hexdigest()

    @property
    def may_see_keys(self) -> bool:
        """Answer keys stay on the teacher's machine. At a public address we cannot tell teachers from pupils."""
        return self.local or bool(public_url())

    @property
    def say(self) -> Translator:
        return translator(self.params.get("lang", "").lower())

    @property
    def language(self) -> str:
        return self.say.language

    @property
    def projector(self) -> bool:
        return self.params.get("projector", "0").lower() not in ("0", "no", "off", "false")

    def words(self, en: str, ru: str = "") -> str:
        """Whichever of the two this visitor reads. Without a Russian one, everybody gets the English."""
        return ru if ru and self.language == "ru" else en

    def prose(self, en: str, ru: str = "") -> mo.Html:
        """The same for Markdown, with `$LaTeX$` in it. Never put a visitor's text here: HTML would be read."""
        return mo.Html(f'<div class="tg-prose">{_markdown(self.words(en, ru))}</div>')

    def number(self, name: str) -> int | None:
        """A parameter that is a whole number; None if it is absent or anything else."""
        return whole_number(self.params.get(name, ""), most_digits=20)

    def link(self, page: str, **params: object) -> str:
        """The address of a page, in this visitor's language and theme. A parameter set to None is left out."""
        theme = "light" if params.get("projector") else self.params.get("theme")
        query = {"page": page, **params, "lang": params.get("lang", self.language), "theme": theme}
        return "?" + urlencode({name: value for name, value in query.items() if value is not None})

    def outside(self, link: str) -> list[str]:
        """A link as other devices must write it, likeliest first. There is none if only this machine is served."""
        return addresses_for_others(self.home + link)

    def network_command(self) -> str:
        """What to type in the server's terminal, after Ctrl+C, so that other devices can reach this very tutor."""
        # The real command may hold paths, or a password, which are the owner's business.
        if not self.local:
            return "uv run thegame serve --host 0.0.0.0"
        port = urlsplit(self.home).port
        return network_command(None if port == USUAL_PORTS[0] else port, self.folder)


@lru_cache(maxsize=2048)
def _markdown(source: str) -> str:
    """Visitors read the same sentences, and Markdown is slow, so each is rendered once."""
    return mo.md(source).text


def open_visit(*, tabs: bool = False) -> Visit:
    """Read the address, and draw the styles and the bar in the calling cell. Only the tutor has `tabs`."""
    cache_settings_fields()
    query, request = mo.query_params(), mo.app_meta().request
    headers = request.headers if request else {}
    known = secret_in(headers)
    browser = known or new_secret()
    params = {"lang": language_of(headers.get("accept-language", ""))}
    params |= mended({name: query.get_all(name)[-1] for name in query if query.get_all(name)})
    visit = Visit(params)
    say, here = visit.say, page_of(params)
    other = next(language for language in LANGUAGES if language != visit.language)
    bar = Bar(
        bar={
            "language": visit.language,
            "cookie": None if known else cookie(browser),
            "projector": visit.projector,
            "name": say("The Game"),
            "motto": say("Play as long as you can!"),
            "title": f"{say(PAGES[here])} · {say('The Game')}" if tabs else None,
            "tabs": [{"page": page, "label": say(PAGES[page]), "here": page == here} for page in PAGES if tabs],
            "pages": say("Pages"),
            "other": {"language": other, "label": LANGUAGES[other]},
            "themes": {"light": say("Switch to the light theme"), "dark": say("Switch to the dark theme")},
        }
    )
    top = f'<div class="tg-bar">{mo.ui.anywidget(bar).text}</div>'
    if notice := left_out_notice(say, not_understood(params)):
        top += f"{notice}<style>:root{{--tg-shrink:18px}}</style>"
    mo.output.append(mo.Html(page_styles(visit.projector) + top))
    if mo.running_in_notebook() and not tabs:  # The tutor starts it once its page is drawn.
        warm_up_search()
    in_editor = is_editor()
    # Whoever has the editor can read the data folder anyway.
    local = in_editor or headers.get(LOCAL_HEADER) == LOCAL_PROOF
    home = headers.get(HOME_HEADER) or f"{headers.get('origin') or 'http://localhost'}/"
    return Visit(params, bar, browser, home, editing=in_editor and not tabs, folder=mo.notebook_dir(), local=local)

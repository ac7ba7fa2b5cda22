"""What an address says: which notebook it opens, the table's rules, and what a chat has done to its parameters."""

import html
import re
from collections.abc import Container, Mapping
from pathlib import Path
from typing import Final

import marimo as mo

from thegame.engine.errors import GameError, ImpossiblePosition, phrase
from thegame.engine.notation.text import excerpt, visible
from thegame.engine.rules import Rules
from thegame.language import LANGUAGES, Translator
from thegame.ui.browser import whole_number
from thegame.ui.launching import NOTEBOOKS

PAGES: Final = {
    "play": phrase("Play"),
    "learn": phrase("Learn"),
    "review": phrase("Review"),
    "classroom": phrase("Classroom"),
}

READERS: Final = {"start": "start_here", "coach": "how_the_coach_thinks"}
"""The notebooks that Learn shows with their code, by their name in the address."""

# A parameter that only one page reads is enough to open that page.
_IMPLIED_PAGES: Final = {"room": "classroom", "demo": "classroom", "lesson": "learn", "example": "review"}


def page_of(params: Mapping[str, str]) -> str:
    """The page that the address names or implies; Play for any other."""
    named = params.get("page", "").strip().lower()
    if named in PAGES:
        return named
    return next((page for name, page in _IMPLIED_PAGES.items() if name in params), "play")


def notebook_of(params: Mapping[str, str], folder: Path) -> Path:
    """The page's notebook, or that of its demo or tab."""
    page = page_of(params)
    if page == "review" and params.get("tab") in ("position", "games"):
        page = params["tab"]
    if page == "learn":
        page = READERS.get(params.get("notebook", ""), page)
    if page == "classroom" and params.get("table") == "odds":
        page = "live_odds"
    if page == "classroom" and (demo := demo_notebooks(folder).get(whole_number(params.get("demo", "")) or 0)):
        return demo
    # A copy may be older than the page.
    return own if (own := folder / f"{page}.py").is_file() else NOTEBOOKS / own.name


def demo_number(notebook: Path) -> int | None:
    named = re.fullmatch(r"demo([1-9][0-9]{0,3})_.*\.py", notebook.name)
    return int(named[1]) if named else None


def demo_notebooks(folder: Path) -> dict[int, Path]:
    """Each demo's file by its number. A teacher's own file wins over a copy of ours, and that over ours."""
    ours = sorted(NOTEBOOKS.glob("demo*_*.py"))
    copied = {notebook.name for notebook in ours}
    theirs = sorted(folder.glob("demo*_*.py"), key=lambda notebook: (notebook.name not in copied, notebook.name))
    return {number: notebook for notebook in (*ours, *theirs) if (number := demo_number(notebook))}


def credit(say: Translator) -> mo.Html:
    """The line at the foot of every page."""
    words = say("An unofficial tutor. The Game is by Steffen Benndorf and is published by NSV.")
    return mo.Html(f'<footer class="tg-credit">{words}</footer>')


RULE_PARAMETERS: Final = ("players", "rules", "fire", "hand-size", "minimum")

_SWITCH: Final = "0|off|no|false|1|on|yes|true"
_NUMBER: Final = "[0-9]{1,9}"
# The parameters for which a page falls back on a default. Of the others, such as `seed`, the page itself complains.
_VALUES: Final = {
    "page": "|".join(PAGES),
    "notebook": "|".join(READERS),
    "lang": "|".join(LANGUAGES),
    "theme": "light|dark|system",
    "projector": _SWITCH,
    "coach": "off|on-request|watching",
    "speed": "waiting|slow|normal|fast",
    "tracker": "on|off",
    "turn": f"{_NUMBER}|summary",
    "exercise": f"{_NUMBER}|example|end",
    "seat": f"{_NUMBER}|team",
    "tab": "",
    "course": "basic|advanced",
    "print": "plan|worksheet|key",
    "plan": "odds|class|younger",
    **dict.fromkeys(("demo", "sheet", "cards", "draws"), _NUMBER),
}
_VALUES_ON_PAGE: Final = {
    "learn": {"tab": "lessons|puzzles|card|card2|short|progress|tonight"},
    "review": {"tab": "position|games"},
    "classroom": {"table": "odds|vote|deal|teams"},
}
_LEFT_OUT: Final = phrase("The link says “{text}”, which this page cannot use. It has opened with another value.")
_ENDS_A_SENTENCE: Final = re.compile(r"""((?:\.*+[0-9A-Za-z_-]++)++)[.,;:!?)\]>"'”»…]{1,9}""")


def mended(params: Mapping[str, str]) -> dict[str, str]:
    """Without what a chat adds to a link: `amp;` after each `&`, a closing `.` or `)`, and invisible marks."""
    found = {}
    # A parameter under its own name was set later, by the page, and wins.
    for name, value in sorted(params.items(), key=lambda each: not each[0].startswith("amp;")):
        name, value = re.sub("^(?:amp;)+", "", name), visible(value)
        if word := _ENDS_A_SENTENCE.fullmatch(value):
            value = word[1]
        found[name] = value.strip().lower() if name in _VALUES else value
    return found


def not_understood(params: Mapping[str, str]) -> dict[str, str]:
    """The parameters that a page would otherwise replace in silence."""
    usable = _VALUES | _VALUES_ON_PAGE.get(page_of(params), {})
    given = {name: value for name, value in params.items() if name in usable and value}
    return {name: value for name, value in given.items() if not re.fullmatch(usable[name], value)}


def out_of_range(params: Mapping[str, str], **allowed: Container[int]) -> GameError | None:
    """Names the numbers that are not among those allowed. Only the page that reads a number knows its range."""
    numbers = {name: number for name in allowed if (number := whole_number(params.get(name, ""))) is not None}
    named = ", ".join(f"{name}={number}" for name, number in numbers.items() if number not in allowed[name])
    return GameError(_LEFT_OUT, text=named) if named else None


def left_out_notice(say: Translator, params: Mapping[str, str]) -> str:
    """HTML that names these parameters as not used. It is empty if there are none."""
    if not params:
        return ""
    named = ", ".join(f"{name}={excerpt(value)}" for name, value in params.items())
    words = say(_LEFT_OUT, text=named)
    return f'<p class="tg-notice" role="alert">{html.escape(words)}</p>'


def rules_of(params: Mapping[str, str]) -> Rules:
    """A parameter that is missing or blank has its default: two players, by the standard rules."""
    players, name, fire, hand_size, minimum = (params.get(each, "").strip()[:40] for each in RULE_PARAMETERS)
    if players and whole_number(players) is None:
        raise ImpossiblePosition(phrase("The game is for 1 to 5 players, not {players}."), players=players)
    return Rules(
        int(players or 2),
        name.lower() or "standard",
        fire=is_on(fire),
        house_hand_size=_house_rule(hand_size, phrase("A hand holds 4 to 8 cards, not {given}.")),
        house_minimum=_house_rule(minimum, phrase("The minimum is 1 to 4 cards a turn, not {given}.")),
    )


def is_on(switch: str) -> bool:
    if not re.fullmatch(f"{_SWITCH}|", word := switch.strip().lower()):
        raise ImpossiblePosition(phrase("Expected on or off, but found “{text}”."), text=switch[:40])
    return word in ("1", "on", "yes", "true")


def _house_rule(text: str, refusal: str) -> int | None:
    if text and whole_number(text) is None:
        raise ImpossiblePosition(refusal, given=text)
    return int(text) if text else None

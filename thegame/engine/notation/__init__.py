"""Games and positions as plain text and as links. docs/formats.md describes the format.

`exact` writes the one form of our saves, and reads it back. Any other text goes to the forgiving reader in `typed`.
Each of the two finds a `header` and turns, which `replaying` checks by the rules and makes into a `Record`.
"""

from dataclasses import replace
from typing import Final

from thegame.engine.errors import UnreadableText, phrase
from thegame.engine.notation.exact import read_exact, write
from thegame.engine.notation.links import link_in, to_link, unpacked
from thegame.engine.notation.record import PlayedBy, Record, RecordedTurn
from thegame.engine.notation.text import Text, decoded
from thegame.engine.notation.typed import Line, read_typed, unframed
from thegame.engine.notation.typed.turns import mentions_play, read_turn

__all__ = ["PlayedBy", "Record", "RecordedTurn", "Text", "from_link", "read", "read_turn", "to_link", "write"]

_OF_A_DEAL: Final = ("players", "seed", "rules", "fire", "hand-size", "minimum")


def read(source: str | bytes) -> Record:
    """The game or position in a text, or in a link in it. Raises a `GameError` with the line and the cause."""
    text = decoded(source)
    if saved := read_exact(text):
        return saved
    text = unframed(text)
    if (link := link_in(text)) is None:
        return read_typed(text)
    if "g" in link.params:
        left_out = UnreadableText(
            phrase("The game was taken from the link, and the plays beside the link are left out."), line=link.line
        )
        return replace(from_link(link.params["g"]), warnings=(left_out,) if mentions_play(link.around) else ())
    if "seed" not in link.params or link.params.get("page", "play") != "play":
        raise UnreadableText(phrase("This link leads to a page of the tutor. Open it in a browser."), line=link.line)
    # As on Play, a link deals for two unless it says otherwise.
    given = {"players": "2"} | {key: link.params[key] for key in _OF_A_DEAL if link.params.get(key)}
    return read_typed(link.around, [Line(link.line, f"{key}: {value}") for key, value in given.items()])


def from_link(link: str) -> Record:
    """The record in a link's `g`, with every move replayed."""
    text = decoded(unpacked(link))
    return read_exact(text) or read_typed(unframed(text))


def link_params(text: str) -> dict[str, str] | None:
    """The parameters of one of the tutor's links. None for a text to `read`, which a link with plays beside it is."""
    link = link_in(unframed(text))
    return link.params if link and not mentions_play(link.around) else None

"""Opening a text: telling a link from a game, and saying what was understood."""

from collections.abc import Mapping
from urllib.parse import urlencode

from thegame.engine.errors import GameError, phrase
from thegame.engine.notation import Record
from thegame.engine.notation.typed.lines import unframed
from thegame.engine.notation.typed.links import link_in
from thegame.engine.notation.typed.turns import mentions_play
from thegame.language import Translator
from thegame.language.names import record_words
from thegame.ui.board.blocks import Block, Box, Button, Text


def pasted_link(text: str) -> dict[str, str] | None:
    """The parameters of one of the tutor's links. None for a text to `read`, which a link with plays beside it is."""
    if not text.strip():
        raise GameError(phrase("Paste a link or a game's text first."))
    link = link_in(unframed(text))
    return link.params if link and not mentions_play(link.around) else None


def own_link(params: Mapping[str, str], visit: Mapping[str, str]) -> str:
    """A pasted link as an address of this tutor, in the visit's language and theme."""
    return f"?{urlencode({**params, **{name: visit[name] for name in ('lang', 'theme') if name in visit}})}"


def understood(say: Translator, record: Record | None) -> list[Block]:
    """What a text was read as, with its warnings. Its button sends `noted`."""
    if record is None:
        return []
    words = "\n".join([record_words(say, record), *map(say.error, record.warnings)])
    return [Box([Text(words, "warn" if record.warnings else "good"), Button(say("OK"), "noted")], "understood", True)]

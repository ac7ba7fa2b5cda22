"""Reading a record: tidy its text, sort its lines, then replay every move."""

from dataclasses import replace
from typing import Final

from thegame.engine.errors import GameError, UnreadableText, phrase
from thegame.engine.following import Draw, Stuck
from thegame.engine.game import Game
from thegame.engine.notation.decoding import MOST_BYTES, decoded
from thegame.engine.notation.lines import Line, lines, unframed
from thegame.engine.notation.links import link_in, unpacked
from thegame.engine.notation.record import Record, cards_shown
from thegame.engine.notation.replaying import Replay
from thegame.engine.notation.sorting import Sorted
from thegame.engine.notation.text import Text
from thegame.engine.notation.tokens import MOST_TOKENS, mentions_play
from thegame.engine.notation.writing import write

_MOST_WARNINGS: Final = 20
_OF_A_DEAL: Final = ("players", "seed", "rules", "fire", "hand-size", "minimum")


def read(source: str | bytes) -> Record:
    """The game or position in a text, or in a link in it. Raises a `GameError` with the line and the cause."""
    text = unframed(decoded(source))
    if (link := link_in(text)) is None:
        return _read(text)
    if "g" in link.params:
        left_out = UnreadableText(phrase("The game is the link's: plays beside it are left out."), line=link.line)
        return replace(from_link(link.params["g"]), warnings=(left_out,) if mentions_play(link.around) else ())
    if "seed" not in link.params or link.params.get("page", "play") != "play":
        raise UnreadableText(phrase("This link leads to a page of the tutor. Open it in a browser."), line=link.line)
    # As on Play, a link deals for two unless it says otherwise.
    given = {"players": "2"} | {key: link.params[key] for key in _OF_A_DEAL if link.params.get(key)}
    return _read(link.around, [Line(link.line, f"{key}: {value}") for key, value in given.items()])


def from_link(link: str) -> Record:
    """The record in a link's text, with every move replayed."""
    return _read(unframed(decoded(unpacked(link))))


def _read(text: str, header: list[Line] | None = None) -> Record:
    found, parts = [*(header or ()), *lines(text)], Sorted()
    parts.add(found)
    try:
        record = _replayed(parts)
    except GameError as error:
        raise _explained(error, parts) from None
    if len(text) > MOST_BYTES // 8 or len(found) > MOST_TOKENS // 2:
        lines(write(record))  # What opens must also save, and open again.
    return replace(record, warnings=_in_order(parts.warnings))


def _replayed(parts: Sorted) -> Record:
    header = parts.header
    for line, label, *_ in parts.pieces[:1]:
        if label and label.seat and "first" not in header.values:
            header.add("first", str(label.seat), line)
    start = header.start()
    items = [token for piece in parts.pieces for token in piece.tokens]
    if isinstance(start, Game):
        replay = Replay(start, start.view(), False, parts.warnings)
    else:
        shown = any(isinstance(item, Draw | Stuck) for item in items)
        following = header.switch("following") or start.mover != 1 or shown
        replay = Replay(None, start.views(1, cards_shown(items))[0], following, parts.warnings, start.guessing)
    replay.play(parts.pieces)
    return Record.of(
        replay.game or start,
        replay.seen,
        following=replay.following,
        title=header.text("title"),
        intro=header.text("intro").extended(replay.comments.pop(0, ())),
        comments={number: Text().extended(said) for number, said in replay.comments.items()},
        marks=replay.marks,
        bots=header.bots(start.rules),
        practice=header.switch("practice"),
        extras=header.extras(),
        names=header.names(),
        played_by=header.played_by(),
    )


def _explained(error: GameError, parts: Sorted) -> GameError:
    """A refusal with its likely cause: a line that was not understood, or a table taken for solo."""
    # A hand of the wrong size, or a later turn with another hand's card.
    of_partners = error.facts.get("key") == "others" or ("seat" in error.facts and len(parts.pieces) != 1)
    if of_partners and "players" not in parts.header.values:
        note = phrase("With no “players:” line this is a solo game. Is a line such as “players: 2” missing?")
        error = error.with_note(GameError(note))
    for warning in _in_order(parts.warnings)[:3]:
        error = error.with_note(warning)
    return error


def _in_order(warnings: list[GameError]) -> tuple[GameError, ...]:
    """By line, each sentence once, and not too many to read."""
    first: dict[str, GameError] = {}
    for warning in sorted(warnings, key=lambda warning: warning.line or 0):
        first.setdefault(str(warning) if warning.facts else warning.template, warning)
    kept = list(first.values())
    if len(kept) <= _MOST_WARNINGS:
        return tuple(kept)
    more = UnreadableText(phrase("More warnings follow from here: {count}."), count=len(kept) - _MOST_WARNINGS)
    return (*kept[:_MOST_WARNINGS], more.at(kept[_MOST_WARNINGS].line or 1))

"""The forgiving reader, for what people type or edit: it tidies the text, sorts its lines, and replays every move."""

from dataclasses import replace

from thegame.engine.errors import GameError, phrase
from thegame.engine.following import Draw, Stuck
from thegame.engine.game import Game
from thegame.engine.notation.decoding import MOST_BYTES
from thegame.engine.notation.exact import write
from thegame.engine.notation.header import listed
from thegame.engine.notation.record import Record, cards_shown
from thegame.engine.notation.text import Text
from thegame.engine.notation.tokens import MOST_TOKENS
from thegame.engine.notation.typed.lines import Line, lines
from thegame.engine.notation.typed.replaying import TypedGame
from thegame.engine.notation.typed.sorting import Sorted


def read_typed(text: str, header: list[Line] | None = None) -> Record:
    """The record in an `unframed` text. `header` has further lines, such as a link's parameters."""
    found, parts = [*(header or ()), *lines(text)], Sorted()
    parts.add(found)
    try:
        record = _replayed(parts)
    except GameError as error:
        raise _explained(error, parts) from None
    if len(text) > MOST_BYTES // 8 or len(found) > MOST_TOKENS // 2:
        lines(write(record))  # What opens must also save, and open again.
    return replace(record, warnings=_warnings(parts))


def _replayed(parts: Sorted) -> Record:
    header = parts.header
    for line, label, *_ in parts.pieces[:1]:
        if label and label.seat and "first" not in header.values:
            header.add("first", str(label.seat), line)
    start = header.start()
    items = [token for piece in parts.pieces for token in piece.tokens]
    if isinstance(start, Game):
        replay = TypedGame(start, start.view(), False, parts.warnings)
    else:
        shown = any(isinstance(item, Draw | Stuck) for item in items)
        following = header.switch("following") or start.mover != 1 or shown
        replay = TypedGame(None, start.views(1, cards_shown(items))[0], following, parts.warnings, start.guessing)
    replay.play(parts.pieces)
    opening = replay.comments.pop(0, ())
    comments = {number: Text().extended(said) for number, said in replay.comments.items()}
    record = header.described(
        Record.of(replay.game or start, replay.seen, following=replay.following, comments=comments, marks=replay.marks)
    )
    return replace(record, intro=record.intro.extended(opening))


def _explained(error: GameError, parts: Sorted) -> GameError:
    """A refusal with its likely cause: a line that was not understood, or a table taken for solo."""
    # A hand of the wrong size, or a later turn with another hand's card.
    of_partners = error.facts.get("key") == "others" or ("seat" in error.facts and len(parts.pieces) != 1)
    if of_partners and "players" not in parts.header.values:
        note = phrase("With no “players:” line this is a solo game. Is a line such as “players: 2” missing?")
        error = error.with_note(GameError(note))
    for warning in _warnings(parts)[:3]:
        error = error.with_note(warning)
    return error


def _warnings(parts: Sorted) -> tuple[GameError, ...]:
    return listed(parts.warnings + parts.header.warnings())

"""The exact form in which records are saved: its writer, and a reader that guesses nothing."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Final

from thegame.engine.errors import GameError, UnreadableText, phrase
from thegame.engine.game import Game
from thegame.engine.notation.header import KEY_OF_FORMAT_3, Header
from thegame.engine.notation.record import Record, split_turns
from thegame.engine.notation.replaying import Comment, GradeMark, Label, Piece, TurnItem, Unended, replayed
from thegame.engine.notation.text import LANGUAGE, LINE_END, MOST_BYTES, Text, escaped, unescaped
from thegame.engine.notation.tokens import MOST_TOKENS, read_pile
from thegame.engine.positions import STUCK, Draw, Position
from thegame.engine.rules import Play, Request, Strength

_ENTRY: Final = re.compile(r"((?![A-Z])[^\W\d_](?:(?![A-Z_])[\w.-]){0,39}+):(?: ((?:[^\\#]|\\[\\#n])*+))?")
_STEP: Final = re.compile(r" (?:([0-9]{1,2})([a-d])([!?]{0,2})|\[([1-5]) (careful|keep-off|clear) ([a-d])\])")
_COMMENT: Final = re.compile(rf" ({LANGUAGE})?\{{((?:[^\\}}]|\\[\\}}n])*+)\}}")
_TURN: Final = re.compile(
    rf"(?P<number>[0-9]{{1,4}})\.(?P<steps>(?:{_STEP.pattern})*)(?P<end>(?: \+[0-9]{{1,2}})+| stuck)?"
    rf"(?P<comments>(?:{_COMMENT.pattern})*)(?P<unended> \.\.\.)?"
)


def write(record: Record | Game, *, spell_out_deck: bool = True) -> str:
    """The text that reads back to this record. Without `spell_out_deck`, a seed stands alone for its deal."""
    if isinstance(record, Game):
        record = Record.of(record)
    header = (f"{key}: {escaped(str(value), '#')}".rstrip() for key, value in _entries(record, spell_out_deck))
    text = "\n\n".join(part for part in ("\n".join(header), "\n".join(_turn_lines(record))) if part) + "\n"
    if len(text.encode()) > MOST_BYTES:
        raise UnreadableText(phrase("With its comments this game would be saved as more than 1 MB. Shorten them."))
    return text


def _entries(record: Record, spell_out_deck: bool) -> Iterator[tuple[str, object]]:
    rules = record.rules
    # An older release must refuse what it would misjudge, and go on reading all else.
    named = bool(record.names or record.played_by)
    yield "format", f"thegame {3 if named else 2 if rules.fire or rules.house or STUCK in record.seen else 1}"
    yield from _text_entries("title", record.title)
    yield "players", rules.players
    yield "rules", rules.name
    if rules.fire:
        yield "fire", "on"
    if rules.house_hand_size:
        yield "hand-size", rules.house_hand_size
    if rules.house_minimum:
        yield "minimum", rules.house_minimum
    if not rules.requests:
        yield "talk", "off"
    if record.game:
        yield from _deal_entries(record.game, spell_out_deck)
    if record.position:
        yield from _position_entries(record.position)
    if record.following:
        yield "following", "on"
    if record.bots:
        yield "bots", ", ".join(f"{seat} {name}" for seat, name in sorted(record.bots.items()))
    yield from ((f"name-{seat}", name) for seat, name in sorted(record.names.items()))
    for number, (name, bot) in sorted(record.played_by.items()):
        yield f"played-by-{number}", f"{'bot' if bot else 'person'} {name}"
    if record.practice:
        yield "practice", "on"
    yield from _text_entries("intro", record.intro)
    for key, value in record.extras.items():
        # An earlier format kept such a key as unknown, and it must not gain a meaning now.
        yield f"old-{key}" if named and KEY_OF_FORMAT_3.fullmatch(key) else key, value


def _text_entries(key: str, text: Text) -> Iterator[tuple[str, object]]:
    if text.original:
        yield key, text.original
    yield from ((f"{key}-{language}", words) for language, words in text.translations.items())


def _deal_entries(game: Game, spell_out_deck: bool) -> Iterator[tuple[str, object]]:
    if game.seed is not None:
        yield "seed", game.seed
    if game.seed is None or spell_out_deck:
        yield "deck", _spaced(game.order)
    if game.first != 1:
        yield "first", game.first


def _position_entries(position: Position) -> Iterator[tuple[str, object]]:
    yield "tops", _spaced(position.tops)
    yield "hand", _spaced(position.hand)
    yield ("deck-size", position.deck_size) if position.unseen is None else ("unseen", _spaced(position.unseen))
    if position.others:
        yield "others", _spaced(position.others)
    if position.mover != 1:
        yield "first", position.mover
    if position.played:
        yield "played", position.played
    if position.due != position.rules.burning(position.tops):
        yield "fire-due", " ".join(pile.letter for pile in position.due) or "none"
    if position.requests:
        yield "requests", ", ".join(map(str, position.requests))


def _turn_lines(record: Record) -> Iterator[str]:
    for number, (_, steps, end) in enumerate(split_turns(record.steps), 1):
        words = [f"{number}.", *(_step(step, record) for step in steps)]
        if isinstance(end, Draw):
            words.append(str(end))
        elif end is STUCK:
            words.append(STUCK.value)
        comment = record.comments.get(number, Text())
        for language, said in {"": comment.original, **comment.translations}.items():
            if said:
                words.append(language + "{" + escaped(said, "}") + "}")
        if end is None and record.view.outcome is None:
            words.append("...")
        yield " ".join(words)


def _step(step: Play | Request, record: Record) -> str:
    return f"{step}{record.marks.get(step.card, '')}" if isinstance(step, Play) else f"[{step}]"


def _spaced(numbers: Iterable[int]) -> str:
    return " ".join(map(str, numbers))


def read_exact(text: str) -> Record | None:
    """The record in a text that `write` could have given, in this release or an earlier one.

    None if somebody has edited it. The forgiving reader understands that, or says what is wrong.
    """
    if not text.startswith("format: thegame ") or text.count("\n") > MOST_TOKENS:
        return None
    head, _, body = LINE_END.sub("\n", text).rstrip("\n").partition("\n\n")
    header, pieces = Header(), list[Piece]()
    with suppress(GameError):
        for line, content in enumerate(head.split("\n"), 1):
            if (entry := _ENTRY.fullmatch(content)) is None or entry[1] in header.values:
                return None
            header.add(entry[1], unescaped(entry[2] or ""), line)
        for number, content in enumerate(body.split("\n") if body else [], 1):
            if (turn := _TURN.fullmatch(content)) is None or turn["number"] != str(number):
                return None
            pieces.append(Piece(line + 1 + number, Label(number), list(_items(turn))))
        steps = sum(isinstance(item, Play | Request) for piece in pieces for item in piece.tokens)
        if steps <= MOST_TOKENS and {"players", "rules"} <= header.values.keys():
            write(record := replayed(header, pieces))  # What opens must also save.
            return record
    return None


def _items(turn: re.Match[str]) -> Iterator[TurnItem]:
    for card, pile, mark, seat, strength, about in _STEP.findall(turn["steps"]):
        yield Play(int(card), read_pile(pile)) if card else Request(int(seat), Strength(strength), read_pile(about))
        if mark:
            yield GradeMark(mark)
    if turn["end"]:
        yield STUCK if turn["end"] == " stuck" else Draw(tuple(map(int, turn["end"].split())))
    for language, words in _COMMENT.findall(turn["comments"]):
        yield Comment(unescaped(words), language)
    if turn["unended"]:
        yield Unended()

"""Reading a record: sort its lines, then replay every move."""

import re
from dataclasses import dataclass, field
from itertools import islice, takewhile
from typing import Final

from thegame.engine.errors import GameError, IllegalMove, UnreadableText, phrase
from thegame.engine.following import STUCK, Draw, SeenStep, Stuck, check_stuck, follow
from thegame.engine.game import Game
from thegame.engine.notation.header import Header, entry, intended, is_known
from thegame.engine.notation.lines import Line, lines, on_line, too_long
from thegame.engine.notation.record import Record, cards_shown, goes_on_alone
from thegame.engine.notation.text import Text, excerpt, unescaped
from thegame.engine.notation.tokens import MOST_TOKENS, Comment, Mark, Token, Unended, tokens
from thegame.engine.rules import END_TURN, Play, Request, Step
from thegame.engine.view import View

_MOST_HEADINGS: Final = 3
_NUMBER: Final = re.compile(
    r"(?:(?:turn|ход)\s*+)?([0-9]{1,4})(?:\s*+(?:\.(?!\.)|[):])|(?=\s++[0-9\[]))", re.IGNORECASE
)


@dataclass(frozen=True)
class _TurnLine:
    line: int
    number: int | None
    tokens: tuple[Token, ...]


def read(source: str | bytes) -> Record:
    """The game or position in a text. Raises a `GameError` with the line and the cause."""
    header, turns = _sorted(lines(source))
    start = header.start()
    items = [token for turn in turns for token in turn.tokens]
    if isinstance(start, Game):
        replay = _Replay(start, start.view(), following=False)
    else:
        following = (
            header.switch("following") or start.mover != 1 or any(isinstance(item, Draw | Stuck) for item in items)
        )
        replay = _Replay(None, start.views(1, cards_shown(items))[0], following, start.guessing)
    for turn in turns:
        with on_line(turn.line):
            replay.add(turn)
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
    )


def _sorted(found: list[Line]) -> tuple[Header, list[_TurnLine]]:
    header, turns, room = Header(), list[_TurnLine](), MOST_TOKENS
    headings = list(takewhile(_is_heading, found[:_MOST_HEADINGS]))
    for line in found[len(headings) :]:
        with on_line(line.number):
            pair = None if _NUMBER.match(line.content) else entry(line)
            if pair and (is_known(pair[0]) or intended(pair[0]) or not _holds_plays(pair[1]) or not turns):
                header.add(*pair, line.number)
                continue
            _check_colon(line)
            turns.append(_turn_line(line, room))
            room -= len(turns[-1].tokens)
    for heading in headings:
        header.add("heading" if "title" in header.values else "title", unescaped(heading.content), heading.number)
    return header, turns


def _is_heading(line: Line) -> bool:
    """Whether a line at the top is a title: neither a key with its value, nor a turn."""
    if pair := entry(line):
        return " " in line.content.partition(":")[0].strip() and not (is_known(pair[0]) or intended(pair[0]))
    return not _holds_plays(line.content) and not _lacks_colon(line)


def _holds_plays(content: str) -> bool:
    try:
        return any(isinstance(token, Play) for token in _turn_line(Line(0, content), MOST_TOKENS).tokens)
    except GameError:
        return False


def _lacks_colon(line: Line) -> bool:
    found = re.fullmatch(r"([a-z-]+)[\s=]++(?:[0-9][0-9\s,;-]*+|standard|expert|expert-short)", line.content.lower())
    return found is not None and (is_known(found[1]) or intended(found[1]) is not None)


def _check_colon(line: Line) -> None:
    if _lacks_colon(line):
        raise UnreadableText(phrase("“{text}” needs a colon after its key."), text=excerpt(line.content))


def _turn_line(line: Line, room: int) -> _TurnLine:
    number = _NUMBER.match(line.content)
    items = tuple(islice(tokens(line.content[number.end() if number else 0 :]), room + 1))
    if len(items) > room:
        raise too_long()
    return _TurnLine(line.number, int(number[1]) if number else None, items)


@dataclass
class _Replay:
    """The state after the lines so far. `closed` is why no further turn may come, once there is a reason."""

    game: Game | None
    view: View
    following: bool
    guessing: bool = False
    seen: list[SeenStep] = field(default_factory=list)
    comments: dict[int, list[Comment]] = field(default_factory=dict)
    marks: dict[int, str] = field(default_factory=dict)
    number: int = 0
    closed: str | None = None

    def add(self, turn: _TurnLine) -> None:
        moves = any(isinstance(token, Play | Request | Draw | Stuck | Mark) for token in turn.tokens)
        # A position may begin in mid-turn, and then a line with only a number ends that turn.
        just_stops = turn.number is not None and self.view.played and not self.number
        unended = any(isinstance(token, Unended) for token in turn.tokens)
        if moves or (just_stops and not unended):
            self._begin(turn.number)
            self._end(self._play(turn.tokens), unended)
        self.comments.setdefault(self.number, []).extend(each for each in turn.tokens if isinstance(each, Comment))

    def _begin(self, written: int | None) -> None:
        if self.closed:
            raise UnreadableText(self.closed)
        self.number += 1
        if self.game and written is not None and written > self.number:
            template = phrase("This line is numbered {written}, but turn {number} comes next. Is a turn missing?")
            raise UnreadableText(template, written=written, number=self.number)

    def _play(self, items: tuple[Token, ...]) -> tuple[int, ...]:
        """Play the cards and requests, and return the cards drawn after them."""
        drawn: tuple[int, ...] = ()
        previous: Token | None = None
        for token in items:
            if isinstance(token, Play | Request):
                if drawn:
                    raise UnreadableText(phrase("The drawn cards come last in a turn."))
                self._take(token)
            elif isinstance(token, Draw):
                drawn += token.cards
            elif token is STUCK:
                self._take_stuck()
            elif isinstance(token, Mark):
                if not isinstance(previous, Play):
                    raise UnreadableText(phrase("The mark “{mark}” must follow a play."), mark=token.sign)
                self.marks[previous.card] = token.sign
            previous = token
        return drawn

    def _end(self, drawn: tuple[int, ...], unended: bool) -> None:
        if drawn and self.game:
            raise UnreadableText(phrase("A game with a seed or a deck lists no drawn cards."))
        if drawn:
            self.view = follow(self.view, Draw(drawn))
            self.seen.append(Draw(drawn))
        elif self.view.outcome:
            return
        elif unended:
            self.closed = phrase("The turn before this one ends in “...”, which only the last turn may.")
        elif self.game or self.following or goes_on_alone(self.view):
            self._take(END_TURN)
        else:
            self.view.check_turn_may_end()
            self.closed = phrase(
                "A position goes on only up to the first draw or change of seat. To go further, add “following: on” "
                "and the cards that you drew, such as +12 +45."
            )

    def _take_stuck(self) -> None:
        if self.view.outcome and self.view.outcome.stuck_seat:
            return  # The cards have shown it already.
        if self.game:
            self.view.check_not_over()
            raise IllegalMove(phrase("Seat {seat} is not stuck."), seat=self.view.mover)
        check_stuck(self.view, self.guessing)
        self.view = follow(self.view, STUCK)
        self.seen.append(STUCK)

    def _take(self, step: Step) -> None:
        if self.game:
            self.game = self.game.play(step)
            self.view = self.game.view()
        else:
            self.view = follow(self.view, step)
            self.seen.append(step)

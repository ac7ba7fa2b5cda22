"""Playing a text's turns through, for both readers. Where its lines leave open when a turn ends, the cards decide."""

from dataclasses import dataclass, replace
from typing import Final, NamedTuple, TypeAlias

from thegame.engine.errors import GameError, IllegalMove, UnreadableText, phrase
from thegame.engine.game import Game
from thegame.engine.notation.header import Header, on_line
from thegame.engine.notation.record import Record, cards_shown
from thegame.engine.notation.text import Text
from thegame.engine.positions import STUCK, Draw, SeenStep, Stuck, check_stuck, follow
from thegame.engine.rules import END_TURN, Play, Request

_ONESELF: Final = ("i", "me", "you", "я", "вы")


class GradeMark(NamedTuple):
    sign: str


class Comment(NamedTuple):
    words: str
    language: str = ""


class Unended(NamedTuple):
    """The `...` of a turn that goes on."""


TurnItem: TypeAlias = Play | Request | Draw | Stuck | GradeMark | Comment | Unended


class Label(NamedTuple):
    """What heads a turn: its number, and its player by seat or by name."""

    number: int | None = None
    seat: int | None = None
    name: str = ""


class Piece(NamedTuple):
    """A turn, or the part of one that stands on a line. `label` is None if nothing heads it."""

    line: int
    label: Label | None
    tokens: list[TurnItem]
    mid_line: bool = False


def replayed(header: Header, pieces: list[Piece]) -> Record:
    """The record that a text describes. Whatever had to be guessed is added to the header's warnings."""
    replay = _Replay(header, pieces)
    replay.play(pieces)
    opening = replay.comments.pop(0, ())
    comments = {number: Text().extended(said) for number, said in replay.comments.items()}
    start, seen = replay.game or replay.start, replay.seen
    record = header.described(Record.of(start, seen, following=replay.following, comments=comments, marks=replay.marks))
    return replace(record, intro=record.intro.extended(opening), warnings=header.listed_warnings())


@dataclass
class _Turn:
    label: Label | None
    line: int
    last: TurnItem | None = None
    drawn: tuple[int, ...] = ()
    unended: bool = False


class _Replay:
    """A dealt `game`, or a position and the steps `seen` since, after the pieces so far."""

    def __init__(self, header: Header, pieces: list[Piece]) -> None:
        self.start, self.warnings = header.start(), header.warnings
        self.seen: list[SeenStep] = []
        self.comments: dict[int, list[Comment]] = {}
        self.marks: dict[int, str] = {}
        self.number = 0
        self._turn: _Turn | None = None
        self._names: dict[int, str] = {}
        self._wraps = False
        self._why_no_more_turns = ""
        self.game: Game | None = None
        if isinstance(self.start, Game):
            self.game, self.view, self.following = self.start, self.start.view(), False
        else:
            items = [item for piece in pieces for item in piece.tokens]
            self.view = self.start.views(1, cards_shown(items))[0]
            draws = any(isinstance(item, Draw | Stuck) for item in items)
            self.following = header.switch("following") or self.start.mover != 1 or draws

    def play(self, pieces: list[Piece]) -> None:
        numbers = [piece.label.number if piece.label else None for piece in pieces]
        label, line = None, 0
        for at, piece in enumerate(pieces):
            moves = any(isinstance(token, Play | Request | Draw | Stuck | GradeMark) for token in piece.tokens)
            if piece.label:
                label, line = piece.label, piece.line
            # A position may begin in mid-turn, and then a line with only a number ends that turn.
            stops = (
                numbers[at] is not None
                and self.view.played
                and not self.number
                and not any(isinstance(token, Unended) for token in piece.tokens)
            )
            with on_line(piece.line):
                if moves or stops:
                    upcoming = next((number for number in numbers[at:] if number is not None), None)
                    if not self._goes_on(piece, label, upcoming):
                        self._end()
                        self._begin(label, line if label else piece.line)
                    label = None
                self._take_all(piece, moves)
        self._end(last=True)

    def _goes_on(self, piece: Piece, label: Label | None, upcoming: int | None) -> bool:
        """Whether a piece belongs to the turn before it."""
        turn, view = self._turn, self.view
        if turn is None or turn.unended:
            return False
        if label:
            return piece.mid_line and label.number is None and turn.label is not None and label[1:] == turn.label[1:]
        card = next((token.card for token in piece.tokens if isinstance(token, Play)), None)
        if card is None:
            return piece.mid_line or not (turn.drawn or any(isinstance(each, Request | Stuck) for each in piece.tokens))
        if turn.drawn:
            return False
        if self.game and any(view.hand_sizes[seat - 1] for seat in view.partners):
            return card in view.hand
        if piece.mid_line or turn.label is None:
            return piece.mid_line
        if upcoming is not None and turn.label.number is not None:
            wraps = upcoming <= turn.label.number + 1
        elif not (wraps := self._wraps or bool(view.owed)):
            self._warn(piece.line, phrase("This line has no number or name, and was taken for a turn of its own."))
        self._wraps |= wraps
        return wraps

    def _begin(self, label: Label | None, line: int) -> None:
        if self._why_no_more_turns:
            raise UnreadableText(self._why_no_more_turns)
        self.number += 1
        self._turn = _Turn(label, line)
        written, seat, name = label or Label()
        mover = self.view.mover
        if self.game and written is not None and written > self.number:
            template = phrase("This line is numbered {written}, but turn {number} comes next. Is a turn missing?")
            raise UnreadableText(template, line=line, written=written, number=self.number)
        if self.game and written is not None and written < self.number:
            template = phrase("This line is numbered {written}, but was read as turn {number}.")
            if all(warning.template != template for warning in self.warnings):
                self._warn(line, template, written=written, number=self.number)
        if seat not in (None, mover) and not self.view.outcome:
            template = phrase("This turn is marked as player {seat}'s, but player {mover} is to move.")
            raise UnreadableText(template, line=line, seat=seat, mover=mover)
        if name and not self._is_movers(name.lower(), numbered=written is not None):
            template = phrase("“{name}” was taken for the name of player {seat}, unlike in the turns before.")
            self._warn(line, template, name=name, seat=mover)

    def _is_movers(self, name: str, numbered: bool) -> bool:
        """Whether each seat keeps to one name. A first name after turns without any may be no name at all."""
        name, late = _ONESELF[0] if name in _ONESELF else name, self.number > 1 and not (self._names or numbered)
        known = self._names.setdefault(self.view.mover, name)
        return known == name and [*self._names.values()].count(name) == 1 and not late

    def _take_all(self, piece: Piece, moves: bool) -> None:
        self.comments.setdefault(self.number, []).extend(each for each in piece.tokens if isinstance(each, Comment))
        if (turn := self._turn) is None or (piece.label and not moves):
            return
        turn.line = piece.line if moves else turn.line
        for token in piece.tokens:
            if isinstance(token, Play | Request):
                if turn.drawn:
                    raise UnreadableText(phrase("The drawn cards come last in a turn."))
                self._take(token)
            elif isinstance(token, Draw):
                turn.drawn += token.cards
            elif isinstance(token, Unended):
                turn.unended = True
            elif token is STUCK:
                self._take_stuck()
            elif isinstance(token, GradeMark):
                if not isinstance(turn.last, Play):
                    raise UnreadableText(phrase("The mark “{mark}” must follow a play."), mark=token.sign)
                self.marks[turn.last.card] = token.sign
            turn.last = token

    def _end(self, last: bool = False) -> None:
        if (turn := self._turn) is None:
            return
        with on_line(turn.line):
            try:
                self._end_turn(turn)
            except IllegalMove as error:
                note = GameError(phrase("If the turn is not over, end its line with “...”."))
                raise error.with_note(note) if last and self.view.owed else error from None

    def _end_turn(self, turn: _Turn) -> None:
        if turn.drawn and self.game:
            seat, before = self.view.mover, self.view.hand
            self._take(END_TURN)
            if sorted(turn.drawn) != (dealt := sorted(set(self.game.view(seat).hand).difference(before))):
                template = phrase("By this deal the turn draws other cards: {cards}. A dealt game need not list them.")
                raise UnreadableText(template, cards=" ".join(map(str, dealt)) or "—")
        elif turn.drawn:
            self._take(Draw(turn.drawn))
        elif self.view.outcome:
            return
        elif turn.unended:
            self._why_no_more_turns = phrase("The turn before this one ends in “...”, which only the last turn may.")
        elif self.game or self.following or not self.view.unseen:
            # With nothing unseen, the end of a turn brings neither a draw nor another player.
            self._take(END_TURN)
        else:
            self.view.check_turn_may_end()
            self._why_no_more_turns = phrase(
                "A position goes on only up to the first draw or change of player. To go further, add “following: on” "
                "and the cards that you drew, such as +12 +45."
            )

    def _take_stuck(self) -> None:
        if self.view.outcome and self.view.outcome.stuck_seat:
            return  # The cards have shown it already.
        if isinstance(self.start, Game):
            self.view.check_not_over()
            raise IllegalMove(phrase("Player {seat} is not stuck."), seat=self.view.mover)
        check_stuck(self.view, self.start.guessing)
        self._take(STUCK)

    def _take(self, step: SeenStep) -> None:
        if self.game and not isinstance(step, Draw | Stuck):
            self.game = self.game.play(step)
            self.view = self.game.view()
        else:
            self.view = follow(self.view, step)
            self.seen.append(step)

    def _warn(self, line: int, template: str, **facts: object) -> None:
        self.warnings.append(UnreadableText(template, line=line, **facts))

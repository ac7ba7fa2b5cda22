"""Replaying a text's turns. The rules and the cards settle where a turn ends, if its lines leave that open."""

from dataclasses import dataclass, field
from typing import Final

from thegame.engine.errors import GameError, IllegalMove, UnreadableText, phrase
from thegame.engine.following import STUCK, Draw, SeenStep, Stuck, check_stuck, follow
from thegame.engine.game import Game
from thegame.engine.notation.header import on_line
from thegame.engine.notation.record import goes_on_alone
from thegame.engine.notation.typed.sorting import Piece
from thegame.engine.notation.typed.turns import Comment, GradeMark, Label, Token, Unended
from thegame.engine.rules import END_TURN, Play, Request, Step
from thegame.engine.view import View

_ONESELF: Final = ("i", "me", "you", "я", "вы")


@dataclass
class _Turn:
    label: Label | None
    line: int
    last: Token | None = None
    drawn: tuple[int, ...] = ()
    unended: bool = False


@dataclass
class TypedGame:
    """The state after the pieces so far. `closed` is why no further turn may come, once there is a reason."""

    game: Game | None
    view: View
    following: bool
    warnings: list[GameError]
    guessing: bool = False
    seen: list[SeenStep] = field(default_factory=list)
    comments: dict[int, list[Comment]] = field(default_factory=dict)
    marks: dict[int, str] = field(default_factory=dict)
    number: int = 0
    closed: str | None = None
    _turn: _Turn | None = None
    _names: dict[int, str] = field(default_factory=dict)
    _wraps: bool = False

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
        if self.closed:
            raise UnreadableText(self.closed)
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
            template = phrase("This turn is marked as seat {seat}'s, but seat {mover} is to move.")
            raise UnreadableText(template, line=line, seat=seat, mover=mover)
        if name and not self._is_movers(name.lower(), numbered=written is not None):
            template = phrase("“{name}” was taken for the name of seat {seat}, unlike in the turns before.")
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
            self.view = follow(self.view, Draw(turn.drawn))
            self.seen.append(Draw(turn.drawn))
        elif self.view.outcome:
            return
        elif turn.unended:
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

    def _warn(self, line: int, template: str, **facts: object) -> None:
        self.warnings.append(UnreadableText(template, line=line, **facts))

"""The class plays one solo game together, voting on each turn."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from threading import RLock

from markupsafe import Markup

from thegame.classroom.table import Ballot, ballot, prepared_game
from thegame.classroom.tasks import ChooseTurn, Phase
from thegame.coach import Option
from thegame.engine.errors import GameError
from thegame.engine.game import Game
from thegame.engine.notation import from_link, to_link
from thegame.engine.rules import END_TURN, Turn
from thegame.language import Translator
from thegame.language.coaching import explanation, grade_name, method_label
from thegame.language.markup import tag
from thegame.ui import workers
from thegame.ui.board import Board, Scene
from thegame.ui.classroom.desk import Desk, ways_out
from thegame.ui.classroom.html import BACK_KEYS, FORWARD_KEYS, Choice, button, choices
from thegame.ui.classroom.panel import Panel, Press, framed
from thegame.ui.visit import Visit


class Voting:
    """`parts` are the page, from the top."""

    def __init__(self, visit: Visit) -> None:
        self._visit, self._lock = visit, RLock()
        self._desk = Desk(visit, "vote", self._press)
        self.board, self.remote = Board(), Panel(visit, self._press)
        self.parts = [self._desk.panel, framed(visit, self.board), self.remote]
        self._move_to(prepared_game())

    def _move_to(self, game: Game) -> None:
        self._game, self._revealed = game, False
        self._ballot: Ballot | None = None
        self._picked: int | None = None
        self._draw()
        if game.outcome is None:
            workers.quick(partial(ballot, game.view()), self._offer)

    def _offer(self, offered: Ballot) -> None:
        with self._lock:
            if offered.advice.view == self._game.view():
                self._ballot = offered
                self._press(Press("offered"))

    def _press(self, press: Press) -> None:
        with self._lock:
            self._act(press)
            if press.action != "news":
                task = self._ballot.task if self._ballot else None
                self._desk.ask(task, Phase.REVEALED if self._revealed else Phase.OPEN)
                self._desk.keep(to_link(self._game))
            self._draw()

    def _act(self, press: Press) -> None:
        game, options = self._game, self._ballot.options if self._ballot else ()
        match press:
            case Press("recall", place) if place:
                with suppress(GameError):
                    self._move_to(from_link(place).game or game)
            case Press("choose", option) if option in map(str, range(len(options))):
                self._picked = int(option)
            case Press("next") if options and self._revealed:
                self._move_to(game.play_turn(options[self._choice() or 0].turn))
            case Press("next") if options:
                self._revealed = True
            case Press("back") if self._revealed:
                self._revealed = False
            case Press("back") if game.steps:
                starts = [count for count, step in enumerate(game.steps[:-1], 1) if step is END_TURN]
                self._move_to(game.rewound(max(starts, default=0)))
            case Press("start-over"):
                self._desk.reset(lambda task: isinstance(task, ChooseTurn))
                self._move_to(prepared_game())

    def _votes(self, offered: Ballot) -> list[int]:
        votes = self._desk.values(offered.task)
        return [votes.count(index) for index in range(len(offered.options))]

    def _choice(self) -> int | None:
        """The teacher's pick, or else once revealed the class's, with the advisor breaking a tie."""
        if self._picked is not None or self._ballot is None or not self._revealed:
            return self._picked
        votes, options, best = self._votes(self._ballot), self._ballot.options, self._ballot.advice.best.turn
        return max(range(len(options)), key=lambda index: (votes[index], options[index].turn == best))

    def _draw(self) -> None:
        visit, say, game, choice = self._visit, self._visit.say, self._game, self._choice()
        start_over = button(say("Start over: erase the votes and deal again"), "start-over", css="danger")
        self._desk.show(say("Which turn should we play?"), menu=[*ways_out(visit, table="vote"), start_over])
        hinted = self._ballot.options[choice].turn if self._ballot and choice is not None else ()
        message = say("A prepared deal. Play at least two cards.")
        if game.outcome:
            message = say("Game over. Cards left: {cards}.", cards=game.cards_left)
        self.board.show(say, Scene(game.view(), hinted=hinted, message=message, large=visit.projector))
        self.remote.show("remote.ballot", *self._controls(choice))

    def _controls(self, choice: int | None) -> Iterator[Markup]:
        say, offered, note = self._visit.say, self._ballot, ""
        if offered:
            votes = self._votes(offered)
            listed = [
                Choice(
                    _turn(option.turn),
                    votes[index],
                    index == choice,
                    _verdict(say, option) if self._revealed else "",
                    self._revealed and option.grade.is_right,
                )
                for index, option in enumerate(offered.options)
            ]
            yield choices(say, listed)
            if self._revealed and choice is not None:
                note = f"{explanation(say, offered.options[choice])[0]} {method_label(say, offered.advice)}"
        elif self._game.outcome is None:
            note = say("The coach is preparing the choices. The first time, this can take a minute.")
        yield button(say("Back"), "back", enabled=self._revealed or bool(self._game.steps), data_keys=BACK_KEYS)
        yield tag("p.middle.note", note, role="status")
        forward = say("Play it") if self._revealed else say("Reveal")
        yield button(forward, "next", css="primary", enabled=offered is not None, data_keys=FORWARD_KEYS)


def _verdict(say: Translator, option: Option) -> str:
    grade, cards = grade_name(say, option.grade), say.number(option.cards_left, 1)
    return say("{grade}: ends with about {cards} left", grade=grade, cards=cards)


def _turn(turn: Turn) -> Markup:
    plays = (
        tag("span.play", str(play.card), tag("i.rise" if play.pile.rises else "i.fall", str(play.pile)))
        for play in turn
    )
    return Markup(" ").join(plays)

"""What every bot can do, the bots that need only a few lines, and how bots play a game out."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from traceback import extract_tb
from typing import TYPE_CHECKING, Protocol

from thegame.engine.asking import requests_to_make
from thegame.engine.errors import GameError, phrase
from thegame.engine.rules import END_TURN, Pile, Play, Request, Step, Turn
from thegame.engine.view import View
from thegame.search import best_turn

if TYPE_CHECKING:
    from thegame.engine.game import Game


class BotFailure(GameError):
    """A bot that cannot be loaded, raises, or breaks the rules. `facts["view"]` is the position, if there is one."""


class Bot(Protocol):
    """A stateless player: the same view always gets the same answer. Subclass it and write `plan`."""

    name: str

    @abstractmethod
    def plan(self, view: View) -> Turn:
        """The rest of the mover's turn, in order; empty means stop. It is short of the minimum only if it loses."""

    def choose(self, view: View) -> Step:
        """The next card, or `END_TURN`."""
        turn = self.plan(view)
        return turn[0] if turn else END_TURN

    def ask(self, view: View) -> tuple[Request, ...]:
        """The requests that a waiting seat makes or withdraws now."""
        return requests_to_make(view)


class Greedy(Bot):
    """The smallest jump, the minimum number of cards, and no talk. It covers fire that is due before all else."""

    name = "greedy"

    def plan(self, view: View) -> Turn:
        turn: list[Play] = []
        while legal := [play for play in view.legal if play.pile in view.due] or (view.owed and view.legal):
            turn.append(min(legal, key=lambda play: play.pile.jump(view.tops[play.pile], play.card)))
            view = view.play(turn[-1])
        return tuple(turn)

    def ask(self, view: View) -> tuple[Request, ...]:
        return ()


class Expert(Bot):
    """Plays the turn that a quick hint would recommend."""

    name = "expert"

    def plan(self, view: View) -> Turn:
        return () if view.outcome else best_turn(view)


@dataclass
class FunctionBot(Bot):
    """The function returns one `Play`, and is asked again; or a list of them, which is the rest of the turn.

    `END_TURN`, None or an empty list stops. A plain pair such as `(9, "a")` will do for a play.
    """

    name: str
    function: Callable[[View], object]

    def plan(self, view: View) -> Turn:
        turn: list[Play] = []
        while not view.outcome and view.hand:
            answer = self._answer(view)
            try:
                plays, stops = _understood(answer)
                after = view.after(plays)
                if stops and not after.outcome and not (plays and after.owed):
                    after.check_turn_may_end()
            except GameError as error:
                template = phrase("Bot {name} made an illegal move.")
                raise BotFailure(template, name=self.name, view=view, reason=error) from error
            turn += plays
            view = after
            if stops and not view.owed:
                break
        return tuple(turn)

    def ask(self, view: View) -> tuple[Request, ...]:
        return ()

    def _answer(self, view: View) -> object:
        try:
            return self.function(view)
        except (Exception, SystemExit) as error:
            frame = extract_tb(error.__traceback__)[-1]
            raise BotFailure(
                phrase("Bot {name} raised {error} at {place}."),
                name=self.name,
                error=repr(error),
                place=f"{Path(frame.filename).name}:{frame.lineno}",
                view=view,
            ) from error


def _understood(answer: object) -> tuple[Turn, bool]:
    """The plays in an answer, and whether the turn is meant to stop after them."""
    if answer is None or answer is END_TURN:
        return (), True
    if isinstance(answer, list | tuple) and all(isinstance(item, list | tuple) for item in answer):
        return tuple(map(_play, answer)), True
    return (_play(answer),), False


def _play(answer: object) -> Play:
    match answer:
        case (int(card), int(pile)):
            return Play(card, Pile(pile))
        case (int(card), str(letter)) if letter.upper() in Pile.__members__:
            return Play(card, Pile[letter.upper()])
    raise BotFailure(phrase("{answer} is not a play, a list of plays or END_TURN."), answer=repr(answer)[:60])


def next_steps(game: "Game", bots: Mapping[int, Bot]) -> Iterator["Game"]:
    """The game after each step that the bots, given by seat, take until it ends or a person is to play.

    Waiting bots may ask before every card. The mover keeps its plan, and thinks again only if somebody has asked.
    """
    plan: Turn | None = None
    while game.outcome is None:
        if game.rules.requests:
            for seat, bot in bots.items():
                if seat != game.mover and game.hands[seat - 1]:
                    for request in bot.ask(game.view(seat)):
                        game, plan = game.play(request), None
                        yield game
        if game.mover not in bots:
            return
        if plan is None:
            plan = bots[game.mover].plan(game.view())
        game, plan = (game.play(plan[0]), plan[1:]) if plan else (game.play(END_TURN), None)
        yield game


def play_out(game: "Game", bots: Bot | Mapping[int, Bot]) -> "Game":
    """The game when the bots, by seat or one for all seats, have nothing more to do."""
    seated = bots if isinstance(bots, Mapping) else dict.fromkeys(game.rules.seats, bots)
    return [game, *next_steps(game, seated)][-1]

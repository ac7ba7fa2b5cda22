"""A bot written as one function of a view, whose mistakes are reported with the position."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from traceback import extract_tb

from thegame.bots.bot import Bot, BotFailure
from thegame.engine.errors import GameError, phrase
from thegame.engine.rules import END_TURN, Pile, Play, Request, Turn
from thegame.engine.view import View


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

"""The class at one table: voting on each turn of a solo game, or all playing the same deal."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Final

from thegame.bots import load_bot, play_out
from thegame.coach import Advice, Option, advise
from thegame.engine.deals import shuffled
from thegame.engine.errors import phrase
from thegame.engine.game import Game
from thegame.engine.notation import Record, read_turn
from thegame.engine.rules import Rules, Turn, write_turn
from thegame.engine.view import View
from thegame.store.rooms import Answer, Kind, Task

RIVALS: Final = {"greedy": phrase("Greedy bot"), "planner": phrase("Planner bot"), "expert": phrase("Expert bot")}
MOST_CHOICES: Final = 4

# The hand offers a backward trick at once, and the next two cards prepare one on a falling pile.
_OPENING: Final = (4, 14, 33, 45, 58, 64, 71, 80, 97, 87)


def prepared_game(turns: Iterable[Turn] = ()) -> Game:
    """A solo game whose first turns give a class something to discuss."""
    game = Game.deal(Rules(players=1), deck=[*_OPENING, *(card for card in shuffled(0) if card not in _OPENING)])
    return _after(game, turns)


def write_turns(turns: Iterable[Turn]) -> str:
    return ",".join(map(write_turn, turns))


def read_turns(text: str) -> tuple[Turn, ...]:
    return tuple(read_turn(turn) for turn in text.split(",") if turn)


def vote_task(played: Sequence[Turn], offered: Sequence[Turn]) -> Task:
    return Task(Kind.TURN, 0, f"{write_turns(played)};{write_turns(offered)}")


@lru_cache(maxsize=64)
def vote_of(task: Task) -> tuple[View, tuple[Turn, ...]]:
    """The position that a vote is about, and the turns on offer."""
    played, offered = map(read_turns, task.about.split(";"))
    return prepared_game(played).view(), offered


def deal_task(seed: int) -> Task:
    return Task(Kind.DEAL, 0, str(seed))


def game_of(task: Task, answer: Answer | None = None) -> tuple[Game, Turn]:
    """A pupil's game on the common deal, and the cards that they have laid in the turn since."""
    played, _, laid = (answer.detail if answer else "").partition(";")
    game = _after(Game.deal(Rules(players=1), int(task.about)), read_turns(played))
    return game, read_turn(laid) if laid else ()


def game_answer(game: Game, laid: Turn = ()) -> Answer:
    """The room keeps the game, so a reload neither loses it nor takes a turn back."""
    turns = write_turns(turn.plays for turn in Record.of(game).turns)
    return Answer(game.cards_left, f"{turns};{write_turn(laid) if laid else ''}", game.outcome is not None)


@dataclass(frozen=True)
class TurnsOnOffer:
    """A few turns to vote on, with the advisor's verdict on each. Their order gives nothing away."""

    advice: Advice
    options: tuple[Option, ...]

    @property
    def turns(self) -> tuple[Turn, ...]:
        return tuple(option.turn for option in self.options)


def turns_on_offer(view: View) -> TurnsOnOffer:
    """The advisor's best turn, the simple bots' tempting ones, and other leading turns to fill the list."""
    advice = advise(view)
    tempting = [advise(view, load_bot(name).plan(view)).tried for name in ("greedy", "planner")]
    distinct: dict[object, Option] = {}
    for option in (advice.advised, *filter(None, tempting), *reversed(advice.options)):
        distinct.setdefault(_position_after(view, option.turn), option)
    return TurnsOnOffer(advice, tuple(sorted(list(distinct.values())[:MOST_CHOICES], key=lambda option: option.turn)))


@lru_cache(maxsize=256)
def rival_score(name: str, task: Task) -> int:
    """The cards that a bot leaves on the class's deal. It sees no more of them than a pupil does."""
    return play_out(game_of(task)[0], load_bot(name)).cards_left


def _after(game: Game, turns: Iterable[Turn]) -> Game:
    for turn in turns:
        game = game.play_turn(turn)
    return game


def _position_after(view: View, turn: Turn) -> object:
    after = view.after(turn)
    return frozenset(after.tops[:2]), frozenset(after.tops[2:]), after.hand

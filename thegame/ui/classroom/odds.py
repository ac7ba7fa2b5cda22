"""Live odds: a solo game, the question that the class asks of its deck, and where the teacher is with that question."""

import secrets
from dataclasses import dataclass, field, replace
from enum import IntEnum
from fractions import Fraction
from functools import lru_cache, partial
from random import Random
from typing import Final, NamedTuple, Self

from thegame.engine.errors import GameError, phrase
from thegame.engine.game import Game
from thegame.engine.notation import Record, from_link, read_turn, to_link
from thegame.engine.positions import position
from thegame.engine.rules import PILES, Rules, Turn
from thegame.engine.view import View
from thegame.language import Translator
from thegame.store.rooms import Kind, Room, Task
from thegame.ui.classroom.demo import Question
from thegame.ui.classroom.experiment import CardRow
from thegame.ui.classroom.games import after_turns, read_turns, write_turns
from thegame.ui.turn import Attempt

# Few enough cards to count from the back of a room, and three of them make a backward trick.
PREPARED: Final = position(
    Rules(players=1),
    tops=(58, 77, 44, 23),
    hand=(19, 21, 39, 41, 61, 63, 80, 91),
    unseen=(3, 7, 10, 15, 18, 27, 30, 36, 48, 54, 65, 67, 70, 73, 82, 85, 88, 94, 97, 99),
).view
PREPARED_DRAWS: Final = 4


class OddsStep(IntEnum):
    ASK = 0
    GUESS = 1
    DRAW = 2
    REPEAT = 3
    EXACT = 4
    PLAY = 5
    RESULT = 6


class DrawQuestion(NamedTuple):
    """Will one of the `wanted` come when we draw from so many `cards`? `moment` names the game and the turn."""

    moment: str
    cards: int
    wanted: tuple[int, ...]
    draws: int
    put_back: bool

    @classmethod
    def of(cls, task: Task) -> Self:
        moment, cards, wanted, draws, put_back = task.about.split(";")
        return cls(moment, int(cards), tuple(map(int, wanted.split())), int(draws), put_back == "1")

    @property
    def task(self) -> Task:
        wanted = " ".join(map(str, self.wanted))
        return Task(Kind.ODDS, 0, f"{self.moment};{self.cards};{wanted};{self.draws};{self.put_back:d}")

    @property
    def counts(self) -> tuple[int, int, int, bool]:
        """All that the chance depends on."""
        return self.cards, len(self.wanted), self.draws, self.put_back

    def chance(self, room: Room) -> Fraction | None:
        """None until the teacher has revealed it."""
        return Fraction(solution) if (solution := room.solution(self.task)) else None

    def words(self, say: Translator) -> str:
        if self.put_back:
            drawing = say.plural(
                "We draw {n} card, and put it back.", "We draw {n} times, and put each card back.", self.draws
            )
        else:
            drawing = say.plural("We draw {n} card.", "We draw {n} cards.", self.draws)
        return f"{drawing} {say('What is the chance that at least one wanted card comes?')}"

    def wanted_row(self, say: Translator) -> CardRow:
        label = say("We want {wanted} of the deck's {cards} cards", wanted=len(self.wanted), cards=self.cards)
        return CardRow(label, self.wanted, self.wanted)

    def for_pupils(self, say: Translator, room: Room) -> Question:
        return Question(self.words(say), self.chance(room) or 0, table=[self.wanted_row(say)])


def ready_questions(view: View) -> dict[str, tuple[int, ...]]:
    """The cards of the deck that a player might hope for, by the words for them. It sees no order of the deck."""
    tops, deck = view.tops, view.unseen
    jumps = {card: [pile.jump(tops[pile], card) for pile in view.fits(card)] for card in deck}
    tricks = [pile.backward_card(tops[pile]) for pile in PILES]
    hopes = {
        phrase("Cards for a backward trick"): [card for card in deck if card in tricks],
        phrase("Cards that move a pile on by 3 or less"): [
            card for card in deck if any(0 < jump <= 3 for jump in jumps[card])
        ],
        phrase("Cards 10 away from one in our hand"): [
            card for card in deck if card - 10 in view.hand or card + 10 in view.hand
        ],
    }
    ready = {words: tuple(cards) for words, cards in hopes.items() if 0 < len(cards) < len(deck)}
    return ready or {phrase("The lowest card in the deck"): deck[:1]}


@lru_cache(maxsize=64)
def _game(start: str, shuffle: int, played: str) -> Game:
    record = from_link(start) if start else Record.of(PREPARED)
    if (game := record.game) is None:
        # A position has no order of the deck. Any partners' cards go back into it, and the class plays on alone.
        view = record.view
        deck = tuple(Random(shuffle).sample(view.unseen, len(view.unseen)))
        rules, laid = replace(view.rules, players=1), view.played * (view.seat == view.mover)
        game = Game(rules, None, (), 1, (view.hand,), deck, 1, view.tops, laid, due=view.due)
    return after_turns(game, played)


_secret = partial(secrets.randbits, 48)


@dataclass(frozen=True)
class OddsPlace:
    """What the room keeps. `start` is a game's link, or empty for the prepared position.

    The question was asked after the turns `before`, and those `since` bring its real cards. Trials are shuffled by
    `trial`, which has nothing to do with the real deck's `shuffle`.
    """

    start: str = ""
    name: int = field(default_factory=_secret)
    shuffle: int = field(default_factory=_secret)
    trial: int = field(default_factory=_secret)
    before: str = ""
    since: str = ""
    laid: str = ""
    wanted: tuple[int, ...] = ()
    draws: int = PREPARED_DRAWS
    put_back: bool = False
    step: OddsStep = OddsStep.ASK
    drawn: int = 0
    """The cards turned over in the one slow trial."""
    trials: int = 0
    formula: bool = False
    history: tuple[tuple[str, bool], ...] = ()
    """The task of each question that real cards have answered, and whether a wanted one came."""

    @classmethod
    def of(cls, record: Record) -> Self:
        """At the start of a teacher's own game or position. A finished game is played again from its deal."""
        game = record.game.rewound() if record.game and record.game.outcome else record.game
        if record.guessing:
            cause = phrase("Exact chances need to know which cards have been played, and this position does not.")
            raise GameError(cause)
        view = game.view() if game else record.view
        if view.outcome or not view.unseen:
            raise GameError(phrase("No card is still to come in this position."))
        return cls(to_link(Record.of(game if game and game.rules.players == 1 else view)), draws=2)

    @property
    def view(self) -> View:
        """The table that the question is about."""
        return _game(self.start, self.shuffle, self.before).view()

    @property
    def game(self) -> Game:
        return _game(self.start, self.shuffle, f"{self.before},{self.since}")

    @property
    def attempt(self) -> Attempt:
        return Attempt(self.game.view(), read_turn(self.laid) if self.laid else ())

    @property
    def question(self) -> DrawQuestion:
        cards = len(self.view.unseen)
        moment = f"{self.name}.{len(read_turns(self.before))}"
        return DrawQuestion(moment, cards, self.wanted, min(self.draws, cards), self.put_back)

    @property
    def real_cards(self) -> tuple[int, ...]:
        """Those of the question's draws that the class has made by playing on."""
        deck = _game(self.start, self.shuffle, self.before).deck
        return deck[: min(len(deck) - len(self.game.deck), self.question.draws)]

    @property
    def came(self) -> bool | None:
        """None while the real cards leave it open."""
        if set(self.wanted).intersection(self.real_cards):
            return True
        return False if self.wanted and len(self.real_cards) == self.question.draws else None

    def asking(self, wanted: tuple[int, ...], draws: int) -> "OddsPlace":
        """Another question about the same table."""
        draws = max(1, min(draws, len(self.view.unseen)))
        return replace(self.reshuffled(), wanted=tuple(sorted(wanted)), draws=draws, step=OddsStep.ASK)

    def reshuffled(self) -> "OddsPlace":
        return replace(self, trial=self.trial + 1, drawn=0, trials=0, formula=False)

    def after_turn(self, turn: Turn) -> "OddsPlace":
        place = replace(self, since=write_turns([*read_turns(self.since), turn]), laid="")
        if (came := place.came) is not None:
            return replace(place, step=OddsStep.RESULT, history=(*self.history, (str(self.question.task), came)))
        if place.game.outcome:
            return replace(place, step=OddsStep.RESULT)
        return place if self.wanted else place.onward()

    def onward(self) -> "OddsPlace":
        """To the next question. As the deck runs out it asks for fewer draws, or the answer would be certain."""
        place = replace(self, before=write_turns(read_turns(f"{self.before},{self.since}")), since="")
        cards = len(place.view.unseen)
        place = place.asking((), min(self.draws, cards // 3))
        return place if cards > 1 else replace(place, step=OddsStep.PLAY)

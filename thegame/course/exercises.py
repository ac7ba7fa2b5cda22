"""One turn to find. Lessons and puzzles are both made of these."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import sha256
from typing import Annotated, Final, TypeAlias

from msgspec import Meta, Struct

from thegame.course.files import Section
from thegame.course.reading import LastTurn
from thegame.course.topics import TOPICS, Topic
from thegame.engine.errors import IllegalMove, UnreadableText, phrase
from thegame.engine.notation import Record, Text, read, read_turn, write
from thegame.engine.notation.text import excerpt
from thegame.engine.notation.tokens import read_cards
from thegame.engine.rules import MOST_PLAYERS, PILES, Play, Turn
from thegame.engine.view import View

HARDEST: Final = 3
MOST_EXERCISES: Final = 2000

_KEYS: Final = (
    "position",
    "theme",
    "difficulty",
    "accepted",
    "tempting",
    "gap",
    "seat",
    "answer",
    "needs",
    "cards",
    "contrary",
)
TEXTS: Final = ("task", "hint", "why")
_Figure: TypeAlias = Annotated[float, Meta(ge=-(10**6), le=10**6)]


@dataclass(frozen=True)
class Need:
    """What a turn must do to show an exercise's idea, as an author writes it: `18a 20 not b 46`, or `78c 75c stop`.

    Each word is a card, a pile, or a card on a pile. With `stops`, the turn plays nothing else.
    """

    wanted: tuple[str, ...] = ()
    barred: tuple[str, ...] = ()
    stops: bool = False

    @classmethod
    def read(cls, text: str) -> "Need":
        words = text.lower().replace(",", " ").split()
        for word in words:
            if not re.fullmatch("not|stop|[0-9]{1,2}[a-d]?|[a-d]", word):
                template = phrase("Expected cards or piles, as in “18a 20 not b” or “18a 20a stop”, not “{word}”.")
                raise UnreadableText(template, word=excerpt(word))
        named = [word for word in words if word != "stop"]
        split = named.index("not") if "not" in named else len(named)
        return cls(tuple(named[:split]), tuple(word for word in named[split:] if word != "not"), "stop" in words)

    def __str__(self) -> str:
        return " ".join([*self.wanted, *["not"] * bool(self.barred), *self.barred, *["stop"] * self.stops])

    def is_met_by(self, turn: Turn) -> bool:
        """Wanted cards that name the same pile must go there in the order given."""
        done = {word for play in turn for word in _words(play)}
        in_order = all(
            [str(play) for play in turn if play.pile == pile and str(play) in self.wanted]
            == [word for word in self.wanted if word[:-1] and word[-1] == pile.letter]
            for pile in PILES
        )
        further = any(_words(play).isdisjoint(self.wanted) for play in turn)
        return (
            done.issuperset(self.wanted) and done.isdisjoint(self.barred) and in_order and not (self.stops and further)
        )


class Shortfall(Struct, frozen=True, rename="kebab"):
    """How much worse the tempting turn is than the best, in cards left and in the chance to win.

    The margins are 95% margins over `shuffles` shared shuffles. With no shuffles, the gap is exact.
    """

    cards: _Figure
    margin: _Figure
    win: _Figure
    win_margin: _Figure
    shuffles: Annotated[int, Meta(ge=0, le=10**9)]

    @property
    def is_clear(self) -> bool:
        """Whether the tempting turn is worse beyond the margin in one unit, and not clearly better in the other."""
        worse = self.cards > self.margin or self.win > self.win_margin
        return worse and self.win >= -self.win_margin and (self.cards >= -self.margin or not self.shuffles)


@dataclass(frozen=True)
class Exercise:
    """`position` is the text of a game up to the turn in question, or of a position. It is replayed on first use.

    `accepted` are the advisor's near-best turns, best first. They record what was measured: the page asks the advisor.
    """

    position: str
    theme: Topic
    difficulty: int = 1
    accepted: tuple[Turn, ...] = ()
    tempting: Turn | None = None
    gap: Shortfall | None = None
    task: Text = field(default_factory=Text)
    hint: Text = field(default_factory=Text)
    why: Text = field(default_factory=Text)
    seat: int | None = None
    """A seat that is not to move: its exercise is to make the right requests."""
    answer: Turn | None = None
    """The turn that `why` describes."""
    needs: tuple[Need, ...] = ()
    """A turn shows the exercise's idea if it meets any of these."""
    cards: tuple[int, ...] = ()
    """Unseen cards: the exercise is to say which of them the partner who played last most likely holds."""
    contrary: bool = False
    """The lesson's idea is the wrong thing to do here."""

    @staticmethod
    def position_of(record: Record) -> str:
        """The shortest text of a record."""
        implied = ("format: thegame 1", "rules: standard", "")
        return "".join(f"{line}\n" for line in write(record, spell_out_deck=False).splitlines() if line not in implied)

    @property
    def name(self) -> str:
        """What progress knows it by. It depends on the position alone, so it outlasts new margins and a new order."""
        return sha256(" ".join(self.position.split()).encode(errors="replace")).hexdigest()[:8]

    @cached_property
    def record(self) -> Record:
        return read(self.position)

    @property
    def view(self) -> View:
        game = self.record.game
        # The partners in an exercise ask as the bots do.
        return game.view(self.seat) if game else replace(self.record.view, quiet=())

    @property
    def is_about_asking(self) -> bool:
        return self.view.seat != self.view.mover

    @property
    def wants_a_turn(self) -> bool:
        return not (self.is_about_asking or self.cards)

    def is_shown_by(self, turn: Turn) -> bool:
        return not self.needs or any(need.is_met_by(turn) for need in self.needs)


def read_exercise(section: Section, theme: Topic | None = None, *, replay: bool = True) -> Exercise:
    """One `[[exercise]]`. With `replay`, its position and tempting turn are checked against the rules."""
    section.allow(_KEYS, TEXTS)
    with section.at("accepted"):
        accepted = tuple(map(read_turn, section.listed("accepted")))
    with section.at("needs"):
        needs = tuple(map(Need.read, section.listed("needs")))
    with section.at("cards"):
        cards = tuple(sorted(set(read_cards(section.words("cards", "")))))
    measured = UnreadableText(phrase("Expected the figures that “thegame margins” writes. Delete this entry."))
    exercise = Exercise(
        section.words("position"),
        read_theme(section, theme),
        section.whole("difficulty", 1, HARDEST, default=1),
        accepted,
        _read_turn(section, "tempting"),
        section.get("gap", Shortfall, measured, None),
        section.text("task"),
        section.text("hint"),
        section.text("why"),
        section.whole("seat", 1, MOST_PLAYERS) if "seat" in section.entries else None,
        _read_turn(section, "answer"),
        needs,
        cards,
        section.get("contrary", bool, UnreadableText(phrase("Expected true or false.")), False),
    )
    if replay:
        _replay(section, exercise)
    return exercise


def read_exercises(file: str, source: str | bytes, *, replay: bool = True) -> tuple[Exercise, ...]:
    """A file of puzzles."""
    section = Section.read(file, source)
    section.allow(("format", "exercise"))
    return tuple(read_exercise(part, replay=replay) for part in section.parts("exercise", MOST_EXERCISES))


def read_theme(section: Section, default: Topic | None = None) -> Topic:
    return default if default and "theme" not in section.entries else TOPICS[section.whole("theme", 1, len(TOPICS))]


def _read_turn(section: Section, key: str) -> Turn | None:
    with section.at(key):
        return read_turn(section.words(key)) if key in section.entries else None


def _replay(section: Section, exercise: Exercise) -> None:
    with section.at("position"):
        view = exercise.view
        if view.outcome is not None:
            raise IllegalMove(phrase("The game is over."))
        if exercise.is_about_asking and not (view.rules.requests and view.hand):
            raise IllegalMove(phrase("It is player {seat}'s turn."), seat=view.mover)
        if exercise.record.guessing:
            raise IllegalMove(phrase("An exercise needs “unseen:” or “gone:”, not “deck-size:”."))
    for key, turn in (("tempting", exercise.tempting), ("answer", exercise.answer)):
        with section.at(key):
            if turn is not None and (after := view.after(turn)).outcome is None:
                after.check_turn_may_end()
    with section.at("needs"):
        named = {word.rstrip("abcd") for need in exercise.needs for word in need.wanted}
        if missing := sorted(named - {"", *map(str, view.hand)}):
            raise IllegalMove(phrase("Card {card} is not in the hand."), card=missing[0])
        if exercise.answer is not None and not exercise.is_shown_by(exercise.answer):
            raise IllegalMove(phrase("The turn under “answer” does not do this."))
    with section.at("cards"):
        readable = not exercise.is_about_asking and LastTurn.before(view) and set(exercise.cards) <= set(view.unseen)
        if exercise.cards and not (readable and 2 <= len(exercise.cards) <= 4):
            raise IllegalMove(
                phrase("Expected two to four cards that are still to come, in a game in which a partner has played.")
            )


def _words(play: Play) -> set[str]:
    return {str(play), str(play.card), play.pile.letter}

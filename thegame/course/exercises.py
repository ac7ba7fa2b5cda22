"""One turn to find. Lessons and puzzles are both made of these."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import sha256
from typing import Any, Final

import tomlkit

from thegame.course.reading import LastTurn
from thegame.course.sheets import VERSION, FileEntries
from thegame.course.topics import TOPICS, Topic
from thegame.engine.errors import IllegalMove, UnreadableText, phrase
from thegame.engine.notation import Record, Text, read, read_turn, write
from thegame.engine.notation.text import excerpt
from thegame.engine.notation.tokens import read_cards
from thegame.engine.rules import MOST_PLAYERS, PILES, Play, Turn, write_turn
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
_TEXTS: Final = ("task", "hint", "why")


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


@dataclass(frozen=True)
class Shortfall:
    """How much worse the tempting turn is than the best, in cards left and in the chance to win.

    The margins are 95% margins over `shuffles` shared shuffles. With no shuffles, the gap is exact.
    """

    cards: float
    margin: float
    win: float
    win_margin: float
    shuffles: int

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


def read_exercise(sheet: FileEntries, theme: Topic | None = None, *, replay: bool = True) -> Exercise:
    """One `[[exercise]]`. With `replay`, its position and tempting turn are checked against the rules."""
    sheet.allow(_KEYS, _TEXTS)
    with sheet.at("accepted"):
        accepted = tuple(map(read_turn, sheet.listed("accepted")))
    with sheet.at("needs"):
        needs = tuple(map(Need.read, sheet.listed("needs")))
    with sheet.at("cards"):
        cards = tuple(sorted(set(read_cards(sheet.words("cards", "")))))
    exercise = Exercise(
        sheet.words("position"),
        TOPICS[sheet.whole("theme", 1, len(TOPICS), theme and int(theme))],
        sheet.whole("difficulty", 1, HARDEST, default=1),
        accepted,
        _read_turn(sheet, "tempting"),
        _read_gap(sheet.inner("gap")),
        sheet.text("task"),
        sheet.text("hint"),
        sheet.text("why"),
        sheet.whole("seat", 1, MOST_PLAYERS) if "seat" in sheet.entries else None,
        _read_turn(sheet, "answer"),
        needs,
        cards,
        sheet.flag("contrary"),
    )
    if replay:
        _replay(sheet, exercise)
    return exercise


def read_exercises(file: str, source: str | bytes, *, replay: bool = True) -> tuple[Exercise, ...]:
    """A file of puzzles."""
    sheet = FileEntries.read(file, source)
    sheet.allow(("format", "exercise"))
    return tuple(read_exercise(part, replay=replay) for part in sheet.parts("exercise", MOST_EXERCISES))


def write_exercises(exercises: Iterable[Exercise]) -> str:
    """The text of a file of puzzles. It holds no words: the coach supplies those."""
    sections = tomlkit.aot()
    for exercise in exercises:
        section = {
            "theme": int(exercise.theme),
            "difficulty": exercise.difficulty,
            "position": tomlkit.string(exercise.position, multiline=True),
        }
        asked = {"cards": " ".join(map(str, exercise.cards))} if exercise.cards else measured_entries(exercise)
        sections.append(tomlkit.item(section | asked))
    return tomlkit.dumps({"format": VERSION, "exercise": sections})


def measured_entries(exercise: Exercise) -> dict[str, Any]:
    """The entries that measuring an exercise fills in."""
    entries: dict[str, Any] = {"accepted": [write_turn(turn) for turn in exercise.accepted]}
    if exercise.tempting is not None:
        entries["tempting"] = write_turn(exercise.tempting)
    if gap := exercise.gap:
        entries["gap"] = tomlkit.inline_table()
        entries["gap"].update(
            {
                "cards": gap.cards,
                "margin": gap.margin,
                "win": gap.win,
                "win-margin": gap.win_margin,
                "shuffles": gap.shuffles,
            }
        )
    return entries


def _read_turn(sheet: FileEntries, key: str) -> Turn | None:
    with sheet.at(key):
        return read_turn(sheet.words(key)) if key in sheet.entries else None


def _read_gap(sheet: FileEntries | None) -> Shortfall | None:
    if sheet is None:
        return None
    cards, margin, win, win_margin = map(sheet.number, ("cards", "margin", "win", "win-margin"))
    return Shortfall(cards, margin, win, win_margin, sheet.whole("shuffles", 0, 10**9))


def _replay(sheet: FileEntries, exercise: Exercise) -> None:
    with sheet.at("position"):
        view = exercise.view
        if view.outcome is not None:
            raise IllegalMove(phrase("The game is over."))
        if exercise.is_about_asking and not (view.rules.requests and view.hand):
            raise IllegalMove(phrase("It is seat {seat}'s turn."), seat=view.mover)
        if exercise.record.guessing:
            raise IllegalMove(phrase("An exercise needs “unseen:” or “gone:”, not “deck-size:”."))
    for key, turn in (("tempting", exercise.tempting), ("answer", exercise.answer)):
        with sheet.at(key):
            if turn is not None and (after := view.after(turn)).outcome is None:
                after.check_turn_may_end()
    with sheet.at("needs"):
        named = {word.rstrip("abcd") for need in exercise.needs for word in need.wanted}
        if missing := sorted(named - {"", *map(str, view.hand)}):
            raise IllegalMove(phrase("Card {card} is not in the hand."), card=missing[0])
        if exercise.answer is not None and not exercise.is_shown_by(exercise.answer):
            raise IllegalMove(phrase("The turn under “answer” does not do this."))
    with sheet.at("cards"):
        readable = not exercise.is_about_asking and LastTurn.before(view) and set(exercise.cards) <= set(view.unseen)
        if exercise.cards and not (readable and 2 <= len(exercise.cards) <= 4):
            raise IllegalMove(
                phrase("Expected two to four cards that are still to come, in a game in which a partner has played.")
            )


def _words(play: Play) -> set[str]:
    return {str(play), str(play.card), play.pile.letter}

"""Progress as JSON: the same text in the browser's storage and in an exported file."""

import json
import re
from collections.abc import Callable
from datetime import date
from typing import Any, Final, TypeVar

from thegame.coach import Theme
from thegame.course.progress.record import (
    MOST_GAMES,
    MOST_MISTAKES,
    MOST_NAMES,
    Drill,
    Mistake,
    PlayedGame,
    Progress,
    Solved,
)
from thegame.course.rivals import RIVALS
from thegame.course.topics import TOPICS
from thegame.engine.errors import UnreadableText, phrase
from thegame.engine.notation import read_turn
from thegame.engine.notation.decoding import decoded
from thegame.engine.notation.header import newer_format
from thegame.engine.rules import CARDS, MOST_PLAYERS, write_turn

FORMAT: Final = "thegame-progress"
VERSION: Final = 2

_NAME: Final = re.compile("[a-z0-9-]{1,40}")
_LONGEST_POSITION: Final = 1000
_LONG_AGO: Final = date(2000, 1, 1)
_SUCCESSORS: Final[dict[str, str]] = {"d9d0b2b9": "2499e625", "61ec172e": "5b8cb266", "dd2929df": "8570d2c6"}
"""For each exercise of the first release that another position has replaced, the name of that one."""

T = TypeVar("T")


class _TooMany(Exception):
    """The number of an entry's items, and its limit."""


def write_progress(progress: Progress) -> str:
    games = {
        name: {"day": str(game.day), "players": game.players, "turns": game.turns, "loss": game.loss}
        | {"cards_left": game.cards_left, "habit": game.habit, "own_turns": game.own_turns, "own_loss": game.own_loss}
        | ({"rivals": game.rivals} if game.rivals else {})
        for name, game in progress.games.items()
    }
    mistakes = {
        name: {"position": each.position, "theme": each.theme, "played": write_turn(each.played)}
        for name, each in progress.mistakes.items()
    }
    entries = {
        "format": FORMAT,
        "version": VERSION,
        "guided": progress.guided,
        "lessons": progress.lessons,
        "exercises": progress.exercises,
        "puzzles": {name: {"theme": each.theme, "clean": each.clean} for name, each in progress.puzzles.items()},
        "games": games,
        "mistakes": mistakes,
        "mended": progress.mended,
        "drills": {name: vars(each) | {"day": str(each.day)} for name, each in progress.drills.items()},
        "hinted": progress.hinted,
    }
    return json.dumps(entries, indent=1) + "\n"


def read_progress(source: str | bytes) -> Progress:
    """Raises a `GameError` that names the damaged entry."""
    text = decoded(source)
    try:
        entries = json.loads(text)
    except (ValueError, RecursionError) as error:
        line = getattr(error, "lineno", None)
        raise UnreadableText(phrase("The text is damaged, cut short, or not saved progress."), line=line) from None
    if not isinstance(entries, dict) or entries.get("format") != FORMAT:
        raise UnreadableText(phrase("The text is damaged, cut short, or not saved progress."))

    def entry(key: str, parse: Callable[[Any], T], default: object) -> T:
        try:
            return parse(entries.get(key, default))
        except _TooMany as many:
            template = phrase("The entry “{key}” has {count} items, and progress keeps at most {most}.")
            raise UnreadableText(template, key=key, count=many.args[0], most=many.args[1]) from None
        except (ValueError, TypeError, KeyError):
            raise UnreadableText(phrase("The entry “{key}” is damaged."), key=key) from None

    if (version := entry("version", lambda value: _within(value, 1, 10**6), None)) > VERSION:
        raise newer_format(str(version))
    progress = Progress(
        entry("guided", lambda value: _of(bool, value), False),
        entry("lessons", _names, []),
        entry("exercises", _names, []),
        entry("puzzles", lambda value: _named(value, _solved, MOST_NAMES), {}),
        entry("games", lambda value: _named(value, _game, MOST_GAMES), {}),
        entry("mistakes", lambda value: _named(value, _mistake, MOST_MISTAKES), {}),
        entry("mended", _names, []),
        entry("drills", lambda value: _named(value, _drill, MOST_NAMES), {}),
        entry("hinted", _names, []),
    )
    return progress if version == VERSION else _migrated(progress)


def _migrated(first: Progress) -> Progress:
    """Version 1 knew no days for puzzles, so one that was not solved cleanly is due at once."""
    drills = {name: Drill(_LONG_AGO, 1, int(each.clean), not each.clean) for name, each in first.puzzles.items()}
    successors = tuple(_SUCCESSORS[name] for name in first.exercises if name in _SUCCESSORS)
    return first + Progress(exercises=successors, drills=drills)


def _drill(entries: Any) -> Drill:
    if (day := date.fromisoformat(entries["day"])).year == date.max.year:
        raise ValueError
    met, streak = (_within(entries[key], 0, 10**6) for key in ("met", "streak"))
    return Drill(day, met, streak, _of(bool, entries["missed"]))


def _of(kind: type[T], value: object) -> T:
    if type(value) is not kind:
        raise TypeError
    return value


def _within(value: object, least: int, most: int) -> int:
    if not least <= (whole := _of(int, value)) <= most:
        raise ValueError
    return whole


def _names(value: object, most: int = MOST_NAMES) -> tuple[str, ...]:
    names = tuple(_of(list, value))
    if len(names) > most:
        raise _TooMany(len(names), most)
    if not all(map(_NAME.fullmatch, names)):
        raise ValueError
    return names


def _named(value: object, parse: Callable[[Any], T], most: int) -> dict[str, T]:
    entries = _of(dict, value)
    return {name: parse(entries[name]) for name in _names(list(entries), most)}


def _theme(value: object) -> Theme:
    return Theme(_of(int, value))


def _solved(entries: Any) -> Solved:
    return Solved(TOPICS[_of(int, entries["theme"])], _of(bool, entries["clean"]))


def _game(entries: Any) -> PlayedGame:
    # Version 1 did not tell which turns had a hint, so its games count for no level.
    own_loss, rivals = _of(dict, entries).get("own_loss", 0), _of(list, entries.get("rivals", []))
    losses = entries["loss"], own_loss, *rivals
    if len(rivals) not in (0, len(RIVALS)) or not all(0 <= loss <= len(CARDS) ** 2 for loss in losses):
        raise ValueError
    return PlayedGame(
        date.fromisoformat(entries["day"]),
        _within(entries["players"], 1, MOST_PLAYERS),
        _within(entries["turns"], 1, len(CARDS) + 1),
        float(entries["loss"]),
        _within(entries["cards_left"], 0, len(CARDS)),
        None if entries["habit"] is None else _theme(entries["habit"]),
        _within(entries.get("own_turns", 0), 0, len(CARDS) + 1),
        float(own_loss),
        tuple(map(float, rivals)),
    )


def _mistake(entries: Any) -> Mistake:
    position, played = _of(str, entries["position"]), _of(str, entries["played"])
    if len(position) + len(played) > _LONGEST_POSITION:
        raise ValueError
    mistake = Mistake(position, _theme(entries["theme"]), read_turn(played))
    exercise = mistake.exercise
    if exercise.view.outcome or exercise.is_about_asking or exercise.record.guessing:
        raise ValueError
    exercise.view.after(mistake.played)
    return mistake

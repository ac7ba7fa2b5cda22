"""What the teacher typed in: guesses called out, and tallies from real cards. Each stays with its own question."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Final

from thegame.classroom.demo import Demo, Tally
from thegame.classroom.demos import DEMOS
from thegame.classroom.typed import MOST_GUESSES, MOST_HANDS
from thegame.engine.errors import UnreadableText, phrase

VERSION: Final = 1
MALFORMED: Final = (ValueError, TypeError, LookupError, OverflowError, RecursionError)
"""What damaged JSON raises while it is being read."""


@dataclass(frozen=True)
class Entries:
    guesses: Mapping[Demo, tuple[float, ...]] = field(default_factory=dict)
    tallies: Mapping[Demo, Tally] = field(default_factory=dict)

    def tally(self, demo: Demo) -> Tally:
        return self.tallies.get(demo, demo.tally_of([]))

    def with_guesses(self, demo: Demo, guesses: tuple[float, ...]) -> "Entries":
        return replace(self, guesses={key: each for key, each in {**self.guesses, demo: guesses}.items() if each})

    def with_tally(self, demo: Demo, tally: Tally) -> "Entries":
        return replace(self, tallies={key: each for key, each in {**self.tallies, demo: tally}.items() if any(each)})

    def without(self, demo: Demo) -> "Entries":
        """With nothing left of this demo, at any setting."""
        return Entries(
            {key: each for key, each in self.guesses.items() if not demo.owns(key)},
            {key: each for key, each in self.tallies.items() if not demo.owns(key) and key != demo.experiment},
        )

    def write(self) -> str:
        def listed(entries: Mapping[Demo, tuple[float, ...]]) -> list[dict[str, object]]:
            return [{"demo": demo.NUMBER, "settings": demo.settings, "values": each} for demo, each in entries.items()]

        return json.dumps({"version": VERSION, "guesses": listed(self.guesses), "tallies": listed(self.tallies)})

    @classmethod
    def read(cls, text: str) -> "Entries":
        try:
            stored = json.loads(text)
            if stored["version"] != VERSION:
                raise ValueError(stored["version"])
            return cls(dict(map(_guesses, stored["guesses"])), dict(map(_tally, stored["tallies"])))
        except MALFORMED as error:
            raise UnreadableText(phrase("The class's entries in this browser tab could not be read.")) from error


def _guesses(entry: Any) -> tuple[Demo, tuple[float, ...]]:
    demo, guesses = DEMOS[entry["demo"]](**entry["settings"]), tuple(map(float, entry["values"]))
    if len(guesses) > MOST_GUESSES or not all(0 <= each <= demo.SCALE.top / demo.SCALE.factor for each in guesses):
        raise ValueError(guesses)
    return demo, guesses


def _tally(entry: Any) -> tuple[Demo, Tally]:
    demo, tally = DEMOS[entry["demo"]](**entry["settings"]), tuple(map(int, entry["values"]))
    if len(tally) != len(demo.tally_of([])) or not all(0 <= each <= MOST_HANDS for each in tally):
        raise ValueError(tally)
    return demo, tally

"""What `research strategy --advanced` measured, as it stands in `advanced.json`. Margins are 95% margins."""

import json
from dataclasses import dataclass, fields
from functools import cache
from importlib.resources import files
from typing import Final, NamedTuple

from thegame.coach.figures import Result

FILE: Final = "advanced.json"


class Case(NamedTuple):
    """Of `turns` in one case of a skill's rule, the idea was `right` in so many, and gained `cards` on average.

    For reading a partner, `turns` counts unseen cards, and `right` those that the partner held.
    """

    skill: int
    players: int
    case: int
    turns: int
    right: int
    cards: float


class Mark(NamedTuple):
    """The cards that a bot loses per turn, alone or beside `expert` partners. `spread` is that of single games."""

    bot: str
    team: bool
    loss: float
    spread: float


@dataclass(frozen=True)
class Advanced:
    results: tuple[Result, ...]
    cases: tuple[Case, ...]
    marks: tuple[Mark, ...]

    @classmethod
    def read(cls, text: str) -> "Advanced":
        entries = json.loads(text)
        return cls(
            tuple(Result(**each) for each in entries["results"]),
            tuple(Case(**each) for each in entries["cases"]),
            tuple(Mark(**each) for each in entries["marks"]),
        )

    def write(self) -> str:
        lists = {
            field.name: (json.dumps(each._asdict()) for each in getattr(self, field.name)) for field in fields(self)
        }
        parts = (f' "{name}": [\n  ' + ",\n  ".join(rows) + "\n ]" for name, rows in lists.items())
        return "{\n" + ",\n".join(parts) + "\n}\n"


@cache
def advanced() -> Advanced:
    return Advanced.read((files(__package__) / FILE).read_text(encoding="utf-8"))

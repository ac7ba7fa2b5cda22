"""What a turn must do to show an exercise's idea, as an author writes it: `18a 20 not b 46`, or `78c 75c stop`."""

import re
from dataclasses import dataclass

from thegame.engine.errors import UnreadableText, phrase
from thegame.engine.notation.text import excerpt
from thegame.engine.rules import PILES, Play, Turn


@dataclass(frozen=True)
class Need:
    """Each word is a card, a pile, or a card on a pile. With `stops`, the turn plays nothing else."""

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


def _words(play: Play) -> set[str]:
    return {str(play), str(play.card), play.pile.letter}

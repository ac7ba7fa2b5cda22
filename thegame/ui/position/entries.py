"""What was typed or tapped into the editor. It is kept as text, so that a refusal loses none of it."""

from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from typing import Any, Final

from thegame.engine.errors import GameError, ImpossiblePosition, phrase
from thegame.engine.notation.tokens import read_cards, read_piles
from thegame.engine.positions import Position, position
from thegame.engine.rules import CARDS, PILES, START_TOPS, Pile, Request, Rules, Tops
from thegame.engine.view import View
from thegame.language.tracking import runs
from thegame.ui.browser import whole_number
from thegame.ui.routes import is_on, rules_of

LONGEST_ENTRY: Final = 400
TOPS: Final = tuple(pile.letter for pile in PILES)
BRUSHES: Final = (*TOPS, "hand", "gone")

# The engine names the entry at fault as files spell it.
_ENTRIES_OF_KEY: Final = {"tops": TOPS, "deck-size": ("deck",), "first": ("mover",), "fire-due": ("lit", "played")}


@dataclass(frozen=True, slots=True)
class Entries:
    """The fields' names, with hyphens, are their parameters in the address. A blank field means its default."""

    players: str = "2"
    rules: str = "standard"
    a: str = ""
    b: str = ""
    c: str = ""
    d: str = ""
    hand: str = ""
    memory: str = "cards"
    gone: str = ""
    deck: str = ""
    others: str = ""
    played: str = ""
    mover: str = "1"
    fire: str = ""
    hand_size: str = ""
    minimum: str = ""
    lit: str = ""

    @classmethod
    def of(cls, view: View, guessing: bool) -> "Entries":
        """The entries that describe seat 1's view."""
        known = Position.of(view)
        return cls(
            players=str(view.rules.players),
            rules=view.rules.name,
            **{letter: str(top) for letter, top in zip(TOPS, view.tops, strict=True)},
            hand=" ".join(map(str, view.hand)),
            memory="deck" if guessing else "cards",
            gone="" if guessing else runs(set(view.gone).difference(view.tops)),
            deck=str(view.deck_size),
            others="" if view.deck_size else " ".join(map(str, known.others)),
            played=str(view.played or ""),
            mover=str(known.mover),
            fire="1" if view.rules.fire else "",
            hand_size=str(view.rules.house_hand_size or ""),
            minimum=str(view.rules.house_minimum or ""),
            lit=" ".join(str(pile) for pile in view.burning if pile not in view.due),
        )

    @property
    def guessing(self) -> bool:
        return self.memory == "deck"

    @property
    def on_fire(self) -> bool:
        return self.fire == "1"

    def texts(self) -> dict[str, str]:
        return {name.replace("_", "-"): text for name, text in asdict(self).items()}

    def typed(self, texts: Mapping[str, str]) -> "Entries":
        """With these fields replaced; any other name is ignored."""
        # One character too many is kept, so that the entry is refused and not misread.
        kept = {name: texts[name][: LONGEST_ENTRY + 1] for name in self.texts() if name in texts}
        if "fire" in kept:
            with suppress(GameError):
                kept["fire"] = "1" if is_on(kept["fire"]) else ""
        return replace(self, **{name.replace("-", "_"): text for name, text in kept.items()})

    def cleared(self) -> "Entries":
        """The same table, without its cards."""
        kept = ("players", "rules", "memory", "fire", "hand-size", "minimum")
        return Entries().typed({name: self.texts()[name] for name in kept})

    def cards(self, name: str) -> tuple[int, ...]:
        """The cards that a field names; none while it cannot be read."""
        try:
            return tuple(card for card in self._cards(name) if card in CARDS)
        except GameError:
            return ()

    def tapped(self, brush: str, card: int) -> "Entries":
        """With the card moved to the brush's field, or taken out if it was there. Unreadable text is refused."""
        had = self._cards(brush)
        changes = {name: _written(name, set(self.cards(name)) - {card}) for name in BRUSHES if card in self.cards(name)}
        if card not in had:
            changes[brush] = _written(brush, {card} if brush in TOPS else {*had, card})
        return replace(self, **changes)

    def position(self, requests: Iterable[Request] = (), talk: bool = True) -> Position:
        """The checked position, with those of the requests that could stand in it."""
        rules = replace(rules_of(self.texts()), requests=talk)
        mover = self._number("mover", 1) if rules.players > 1 else 1
        if not self.hand.strip() and mover == 1:
            raise ImpossiblePosition(phrase("Enter the cards in your hand."), key="hand")
        if self.guessing and not self.deck.strip():
            raise ImpossiblePosition(phrase("Count the cards in the deck, and enter their number."), key="deck")
        sizes = self.others.replace(",", " ").replace(";", " ").split() if rules.players > 1 else []
        tops = tuple(self._number(letter, start) for letter, start in zip(TOPS, START_TOPS, strict=True))
        found = self._checked(
            rules,
            tops=tops,
            hand=self._cards("hand"),
            gone=None if self.guessing else self._cards("gone"),
            deck_size=self._number("deck", 0) if self.guessing else None,
            others=[_whole_number("others", size) for size in sizes] or None,
            played=self._number("played", 0),
            mover=mover,
            due=self._due(rules, tops),
        )
        askers = {seat for seat, size in enumerate(found.view.hand_sizes, 1) if size and seat != mover}
        return replace(found, requests=tuple(request for request in requests if request.seat in askers))

    def _checked(self, rules: Rules, **entries: Any) -> Position:
        try:
            return position(rules, **entries)
        except ImpossiblePosition as error:
            if error.facts["key"] != "hand" or error.facts.get("most") != rules.hand_size:
                raise
            # The number of players is as likely to be wrong as the hand.
            template = phrase(
                "At a table of {players}, a full hand has {full} cards, but yours has {size}. Check the number of"
                " players, the rules, and your hand."
            )
            facts = {"players": rules.players, "full": rules.hand_size, "size": error.facts["size"], "key": "hand"}
            raise ImpossiblePosition(template, line=None, **facts) from None

    def _due(self, rules: Rules, tops: Tops) -> list[Pile]:
        try:
            lit = read_piles(self.lit) if rules.fire else ()
        except GameError as error:
            raise ImpossiblePosition(error.template, line=None, **(error.facts | {"key": "lit"})) from None
        # A pile that is named but not burning is left in, for the engine to refuse.
        return sorted(set(rules.burning(tops)).symmetric_difference(lit))

    def _number(self, name: str, default: int) -> int:
        text: str = getattr(self, name).strip()
        return _whole_number(name, text) if text else default

    def _cards(self, name: str) -> tuple[int, ...]:
        text: str = getattr(self, name)
        if len(text) > LONGEST_ENTRY:
            raise ImpossiblePosition(
                phrase("An entry may have at most {most} characters."), most=LONGEST_ENTRY, key=name
            )
        if name in TOPS:
            return (self._number(name, 0),)
        try:
            return tuple(read_cards(text))
        except GameError as error:
            raise ImpossiblePosition(error.template, line=None, **(error.facts | {"key": name})) from None


def entries_at_fault(error: GameError) -> tuple[str, ...]:
    """The fields that a refusal is about."""
    key = str(error.facts.get("key", ""))
    if key == "tops" and "pile" in error.facts:
        return (error.facts["pile"].letter,)
    return _ENTRIES_OF_KEY.get(key, (key,))


def _whole_number(name: str, text: str) -> int:
    if (number := whole_number(text, most_digits=3)) is None:
        raise ImpossiblePosition(phrase("“{text}” is not a whole number from 0 to 100."), text=text[:20], key=name)
    return number


def _written(name: str, cards: Collection[int]) -> str:
    return runs(cards) if name == "gone" else " ".join(map(str, sorted(cards)))

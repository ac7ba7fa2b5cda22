"""The form that deals a new game."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from thegame.bots import BOT_NAMES
from thegame.engine.errors import ImpossiblePosition, phrase
from thegame.engine.game import LAST_SEED, Game
from thegame.engine.notation import Record
from thegame.engine.rules import HAND_SIZES, MINIMUMS, MOST_PLAYERS, RULE_SETS, Rules
from thegame.language import Translator
from thegame.language.names import PERSON, player_kind, rules_name
from thegame.table import PARTNER, with_bots
from thegame.ui.board.blocks import Block, Button, Choice, Field, Fold, Heading, Paragraph, Row
from thegame.ui.browser import whole_number


@dataclass(frozen=True)
class Form:
    """A house rule stays as it was chosen, also while it only repeats the usual number."""

    bots: tuple[str, ...] = (PERSON, PARTNER)
    """For each seat, a bot's name or `PERSON`."""
    rule_set: str = "standard"
    requests: bool = True
    fire: bool = False
    hand_size: int | None = None
    minimum: int | None = None
    seed: str = ""
    """Empty for a random deal."""

    @classmethod
    def of(cls, rules: Rules, bots: Mapping[int, str], seed: str = "") -> "Form":
        seats = tuple(bots.get(seat, PERSON) for seat in rules.seats)
        return cls(seats, rules.name, rules.requests, rules.fire, rules.house_hand_size, rules.house_minimum, seed)

    @property
    def rules(self) -> Rules:
        house = {"house_hand_size": self.hand_size, "house_minimum": self.minimum}
        return Rules(len(self.bots), self.rule_set, self.requests, fire=self.fire, **house)

    def filled(self, entry: str, value: str) -> "Form":
        """After one of its entries has changed. A value that is not on offer changes nothing."""
        number = whole_number(value)
        match entry:
            case "players" if number and number <= MOST_PLAYERS:
                return replace(self, bots=(*self.bots, *[PARTNER] * number)[:number])
            case "rules" if value in RULE_SETS:
                return replace(self, rule_set=value)
            case "requests":
                return replace(self, requests=value != "off")
            case "fire":
                return replace(self, fire=value == "on")
            case "hand-size" if not value or number in HAND_SIZES:
                return replace(self, hand_size=number)
            case "minimum" if not value or number in MINIMUMS:
                return replace(self, minimum=number)
            case "seed":
                return replace(self, seed=value[:100])
            case _ if value in (PERSON, *BOT_NAMES):
                bots = (value if entry == f"seat-{seat}" else was for seat, was in enumerate(self.bots, 1))
                return replace(self, bots=tuple(bots))
        return self

    def dealt(self, spare_seed: int) -> Record:
        typed = re.sub(r"[\s,_]", "", self.seed)
        if typed and not re.fullmatch(r"[0-9]{1,30}", typed):
            template = phrase("A seed is a whole number from 0 to {last}, not {seed}.")
            raise ImpossiblePosition(template, last=LAST_SEED, seed=self.seed[:40])
        game = Game.deal(self.rules, int(typed) if typed else spare_seed)
        bots = {seat: name for seat, name in enumerate(self.bots, 1) if name != PERSON}
        return with_bots(Record.of(game), bots)


def form_sheet(say: Translator, form: Form) -> Iterator[Block]:
    rules = form.rules
    counts = [(str(count), str(count)) for count in range(1, MOST_PLAYERS + 1)]
    kinds = [(kind, player_kind(say, kind)) for kind in (PERSON, *reversed(BOT_NAMES))]
    yield Heading(say("New game"))
    yield Choice(say("Players"), "form-players", counts, str(rules.players))
    yield Row(
        [
            Choice(say("Player {seat}", seat=seat), f"form-seat-{seat}", kinds, kind, compact=True)
            for seat, kind in enumerate(form.bots, 1)
        ]
    )
    yield Choice(say("Rules"), "form-rules", [(name, rules_name(say, name)) for name in RULE_SETS], rules.name)
    limits = say("Hand size: {hand}. Minimum per turn: {least}.", hand=rules.hand_size, least=rules.minimum(1))
    yield Paragraph(limits, "quiet")
    yield Fold(say("On Fire and house rules"), list(_options(say, form)), open=rules.fire or rules.house)
    if rules.players > 1:
        talk = [("on", say("Allowed")), ("off", say("Not allowed"))]
        yield Choice(say("Requests"), "form-requests", talk, "on" if rules.requests else "off")
    seed = say("Seed: the same number always deals the same cards. Leave it empty for a random deal.")
    yield Field(seed, "form-seed", form.seed, enter="deal")
    yield Row([Button(say("Deal the cards"), "deal", primary=True), Button(say("Deal of the day"), "daily")])


def _options(say: Translator, form: Form) -> Iterator[Block]:
    def house_rule(label: str, action: str, numbers: range, chosen: int | None) -> Choice:
        options = [("", say("Usual")), *((str(number), str(number)) for number in numbers)]
        return Choice(label, action, options, str(chosen or ""), compact=True)

    label = say("On Fire: 22, 33, 44, 55, 66 and 77 must be covered by the end of the next turn")
    yield Choice(label, "form-fire", [("off", say("No")), ("on", say("Yes"))], "on" if form.fire else "off")
    hand = house_rule(say("Hand size"), "form-hand-size", HAND_SIZES, form.hand_size)
    yield Row([hand, house_rule(say("Minimum per turn"), "form-minimum", MINIMUMS, form.minimum)])


def code_field(say: Translator, code: str) -> list[Block]:
    """For the code of a friend's table, to join that instead."""
    return [Field(say("The table's code"), "form-code", code, enter="join"), Row([Button(say("Join"), "join")])]

"""What the turns played so far say about the hands. Only public facts enter, so one reading serves every seat.

Each live card has a chance to be with each seat or in the deck. After a turn, a small fitted model weighs how well
holding the card goes with that turn; the draw then brings in cards of which nothing is known. A height here is the
card on a rising pile, and 101 less the card on a falling one.
"""

import math
from typing import Final

import numpy as np
from numpy.typing import NDArray

from thegame.engine.rules import MOST_PLAYERS, TRICK
from thegame.search.kernel.compiler import Struct, compiled
from thegame.search.kernel.knowledge import NEAR, NEVER, SHARP, WIDE, squash
from thegame.search.network import CUES, UNITS, Floats

DECK: Final = MOST_PLAYERS
STRONGEST: Final = 3.5
"""One turn moves a card's log odds by at most this much: anybody can overlook a card."""

_LONGEST_TURN, _BACK = 8, -3

READING: Final = np.dtype(
    [
        ("hidden", np.float32, (CUES + 1, UNITS)),
        ("output", np.float32, UNITS),
        ("cues", np.float32, CUES),  # scratch
        ("units", np.float32, UNITS),  # scratch
        ("chances", np.float32, (DECK + 1, 104)),  # by seat or DECK, and card
        ("fresh", np.float32, (DECK, 104)),  # the share of a seat's chance that its last draw brought
        ("spent", np.float64),  # how many of this turn's cards probably came from that draw
        ("drawn", np.int64, DECK),
        *((name, np.int64) for name in ("players", "hand_size", "minimum", "played", "cards_left")),
        ("sizes", np.int64, DECK + 1),
        ("piles", np.int64, _LONGEST_TURN),  # of this turn's cards
        ("costs", np.int64, _LONGEST_TURN),
        ("dearest_price", np.int64),
        ("tops", np.int64, (_LONGEST_TURN + 1, 4)),  # heights before each of this turn's cards, and after the last
        ("live", np.int8, 128),  # by card plus TRICK
        ("upto", np.int16, (2, 104)),  # the live cards up to a height
    ]
)


@compiled
def begin(reading: Struct) -> None:
    """Start from flat chances, once the rules, the sizes, the live cards and the tops are filled in."""
    reading.played = reading.cards_left = reading.spent = 0
    for seat in range(DECK):
        reading.drawn[seat] = reading.sizes[seat]
        for card in range(2, 100):
            reading.fresh[seat, card] = 1
    for place in range(DECK + 1):
        reading.cards_left += reading.sizes[place]
    for place in range(DECK + 1):
        for card in range(2, 100):
            reading.chances[place, card] = reading.live[card + TRICK] * reading.sizes[place] / reading.cards_left


@compiled
def note_card(reading: Struct, seat: int, card: int, pile: int) -> None:
    step = reading.played
    for each in range(4):
        reading.tops[step + 1, each] = reading.tops[step, each]
    reading.tops[step + 1, pile] = card if pile < 2 else 101 - card
    reading.piles[step] = pile
    reading.live[card + TRICK] = 0
    for place in range(DECK + 1):
        reading.chances[place, card] = 0
    reading.spent += reading.fresh[seat, card]
    reading.played += 1
    reading.cards_left -= 1
    reading.sizes[seat] -= 1


@compiled
def _cost(reading: Struct, card: int, pile: int, top: int) -> int:
    """The live cards that a play would pass."""
    level = card if pile < 2 else 101 - card
    if level > top:
        return int(reading.upto[pile >> 1, level - 1] - reading.upto[pile >> 1, top])
    return _BACK if level == top - TRICK else NEVER


@compiled
def _price(reading: Struct, card: int, pile: int, step: int) -> int:
    """As `_cost` before one of the turn's cards, but a card counts twice if the twin pile is past it too."""
    cost, top, twin = (
        _cost(reading, card, pile, reading.tops[step, pile]),
        reading.tops[step, pile],
        reading.tops[step, pile ^ 1],
    )
    return cost + max(0, min(cost, int(reading.upto[pile >> 1, twin] - reading.upto[pile >> 1, top])))


@compiled
def survey(reading: Struct) -> None:
    for level in range(2, 102):
        reading.upto[0, level] = reading.upto[0, level - 1] + reading.live[level + TRICK]
        reading.upto[1, level] = reading.upto[1, level - 1] + reading.live[101 - level + TRICK]
    reading.dearest_price = _BACK
    for step in range(reading.played):
        pile = reading.piles[step]
        card = reading.tops[step + 1, pile] if pile < 2 else 101 - reading.tops[step + 1, pile]
        reading.costs[step] = _cost(reading, card, pile, reading.tops[step, pile])
        # A jump that a trick follows is as dear as what remains of it.
        if step + 1 == reading.played or reading.tops[step + 2, pile] >= reading.tops[step + 1, pile]:
            reading.dearest_price = max(reading.dearest_price, _price(reading, card, pile, step))


@compiled
def describe_card(reading: Struct, seat: int, card: int, cues: Floats) -> None:
    """The cues for one card: above all, whether it would have been cheaper than the cards that were played."""
    last = reading.played
    first_cost = regret = owed_regret = dearest = -NEVER
    missed_trick = jumped = used = 0
    for step in range(last):
        least = NEVER
        for pile in range(4):
            least = min(least, _cost(reading, card, pile, reading.tops[step, pile]))
        pile = reading.piles[step]
        level = card if pile < 2 else 101 - card
        jumped |= (reading.tops[step, pile] < level < reading.tops[step + 1, pile]) << pile
        used |= 1 << pile
        missed_trick |= least == _BACK
        regret, dearest = max(regret, reading.costs[step] - least), max(dearest, reading.costs[step])
        if step == 0:
            first_cost = max(0, least)
        if step < reading.minimum:
            owed_regret = regret
    on_used = on_others = upper = lower = price = NEVER
    fits = left_behind = trick_on_used = trick_on_others = 0
    for pile in range(4):
        top, forward = reading.tops[last, pile], 1 if pile < 2 else -1
        cost = _cost(reading, card, pile, top)
        fits += cost < NEVER
        price = min(price, _price(reading, card, pile, 0), _price(reading, card, pile, last))
        left_behind |= (jumped >> pile) & (cost == NEVER)
        if cost == _BACK:
            trick_on_used |= (used >> pile) & 1
            trick_on_others |= ~(used >> pile) & 1
        elif (used >> pile) & 1:
            on_used = min(on_used, cost)
        else:
            on_others = min(on_others, cost)
        if reading.live[card + forward * TRICK + TRICK]:
            lower = min(lower, max(0, _cost(reading, card + forward * TRICK, pile, top)))
        if reading.live[card - forward * TRICK + TRICK]:
            upper = min(upper, max(0, cost))
    owed = reading.minimum if reading.sizes[DECK] else 1
    flat = (reading.sizes[seat] + last) / (reading.cards_left + last)
    cues[0], cues[1], cues[2] = missed_trick, trick_on_used, trick_on_others
    cues[3], cues[4], cues[5] = SHARP[on_used], NEAR[on_used], WIDE[on_used]
    cues[6], cues[7], cues[8] = SHARP[on_others], NEAR[on_others], WIDE[on_others]
    cues[9], cues[10], cues[11] = SHARP[first_cost], NEAR[first_cost], WIDE[first_cost]
    cues[12], cues[13], cues[14] = jumped > 0, left_behind, regret > 0
    cues[15], cues[16], cues[17] = squash(regret, 2), squash(regret, 8), squash(owed_regret, 3)
    cues[18], cues[19] = squash(dearest, 2), squash(dearest, 8)
    cues[20], cues[21] = squash(last - owed, 1), reading.sizes[seat] * 0.2
    cues[22], cues[23] = reading.sizes[DECK] == 0, reading.cards_left / 50
    cues[24], cues[25] = fits == 0, fits * 0.3
    cues[26], cues[27] = NEAR[upper], NEAR[lower]
    cues[28] = (reading.live[card] + reading.live[card + 2 * TRICK]) * 0.5
    cues[29], cues[30] = reading.minimum > 2, reading.players * 0.3
    cues[31] = reading.chances[seat, card] / (reading.chances[seat, card] + flat) * 4 - 2
    fresh, spent = reading.fresh[seat, card], reading.spent / max(1, reading.drawn[seat])
    cues[32], cues[33], cues[34] = fresh, spent, fresh * spent * 2
    cues[35], cues[36] = squash(reading.dearest_price - price, 2), squash(reading.dearest_price - price, 8)
    cues[37], cues[38] = WIDE[min(NEVER, max(0, price))], abs(card - 50.5) / 25
    cues[39] = NEAR[reading.sizes[DECK]]


@compiled
def _evidence(reading: Struct) -> float:
    for unit in range(UNITS):
        reading.units[unit] = reading.hidden[CUES, unit]
    for cue in range(CUES):
        value = reading.cues[cue]
        for unit in range(UNITS):
            reading.units[unit] += value * reading.hidden[cue, unit]
    total = np.float32(0)
    for unit in range(UNITS):
        total += max(reading.units[unit], np.float32(0)) * reading.output[unit]
    return float(STRONGEST * total / (STRONGEST + abs(total)))


@compiled
def _balance(reading: Struct) -> None:
    """Scale the chances until, nearly, each place has its number of cards and each card is in one place."""
    chances = reading.chances
    for _ in range(3):
        for place in range(DECK + 1):
            if place < reading.players or place == DECK:
                total = np.float32(1e-20)
                for card in range(104):
                    total += chances[place, card]
                factor = np.float32(reading.sizes[place]) / total
                for card in range(104):
                    chances[place, card] *= factor
        for card in range(104):
            total = np.float32(1e-20)
            for place in range(DECK + 1):
                total += chances[place, card]
            for place in range(DECK + 1):
                chances[place, card] /= total


@compiled
def note_end(reading: Struct, seat: int) -> None:
    """Weigh the turn that this seat ends, and let it draw."""
    survey(reading)
    for card in range(2, 100):
        if reading.live[card + TRICK] and reading.sizes[seat]:
            describe_card(reading, seat, card, reading.cues)
            # The floor keeps a card that was passed over many times within reach of the arithmetic.
            reading.chances[seat, card] = max(1e-5, reading.chances[seat, card] * math.exp(_evidence(reading)))
    _balance(reading)
    drawn = min(reading.sizes[DECK], reading.hand_size - reading.sizes[seat])
    share = np.float32(drawn / max(1, reading.sizes[DECK]))
    for card in range(104):
        reading.chances[seat, card] += share * reading.chances[DECK, card]
        reading.fresh[seat, card] = share * reading.chances[DECK, card] / (reading.chances[seat, card] + 1e-20)
        reading.chances[DECK, card] *= np.float32(1) - share
    reading.sizes[seat] += drawn
    reading.sizes[DECK] -= drawn
    for pile in range(4):
        reading.tops[0, pile] = reading.tops[reading.played, pile]
    reading.played, reading.spent, reading.drawn[seat] = 0, 0, drawn


@compiled
def replay(reading: Struct, steps: NDArray[np.int64]) -> None:
    """Note rows of seat, card and pile, in which card 0 ends a turn."""
    for step in range(len(steps)):
        if steps[step, 1]:
            note_card(reading, steps[step, 0], steps[step, 1], steps[step, 2])
        else:
            note_end(reading, steps[step, 0])

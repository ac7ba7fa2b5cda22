"""Random deals on the kernel's table, and the `greedy` bot's turns there, with which some training games begin."""

from thegame.engine.game import Game
from thegame.engine.rules import TRICK, Rules
from thegame.search.kernel.bridge import table_of
from thegame.search.kernel.compiler import Struct, compiled
from thegame.search.kernel.table import (
    FLOOR,
    GONE,
    HEIGHTS,
    IN_DECK,
    SILENT,
    draw,
    end_turn,
    height,
    owed,
    play,
    shuffle,
)


def empty_table(rules: Rules, seed: int = 0) -> Struct:
    """A table that knows its rules, ready for `deal`."""
    return table_of(Game.deal(rules, 0).view(), seed)


@compiled
def deal(table: Struct) -> None:
    """Start a random game under the table's rules."""
    table.mover = table.played = table.burnt = 0
    table.deck_size = table.cards_left = 98
    for level in range(HEIGHTS):
        table.holder[level] = GONE
    for card in range(2, 100):
        table.deck[card - 2] = card
        table.holder[card + FLOOR] = IN_DECK
    for pile in range(4):
        table.tops[pile], table.due[pile] = FLOOR + 1, 0
    shuffle(table)
    for seat in range(table.players):
        table.sizes[seat] = 0
        draw(table, seat, table.hand_size)
        for pile in range(4):
            table.wishes[seat, pile] = SILENT


@compiled
def smallest_jump(table: Struct, covering: bool) -> tuple[int, int]:
    """The greedy card and pile, or card 0 if none fits. If `covering`, only piles with fire due count."""
    least, best_card, best_pile = HEIGHTS, 0, 0
    for place in range(table.sizes[table.mover]):
        card = table.hands[table.mover, place]
        for pile in range(4):
            jump = height(card, pile) - table.tops[pile]
            if (jump > 0 or jump == -TRICK) and jump < least and table.due[pile] >= covering:
                least, best_card, best_pile = jump, card, pile
    return best_card, best_pile


@compiled
def play_greedily(table: Struct, turns: int) -> None:
    """Play the `greedy` bot's turns until there have been that many or the game is over."""
    for _ in range(turns):
        while table.fire:
            card, pile = smallest_jump(table, True)
            if card == 0:
                break
            play(table, card, pile)
        while owed(table):
            card, pile = smallest_jump(table, False)
            if card == 0:
                return
            play(table, card, pile)
        end_turn(table)
        if table.burnt:
            return


@compiled
def play_greedy_games(table: Struct, games: int) -> int:
    """The cards left in all after that many random deals."""
    cards_left = 0
    for _ in range(games):
        deal(table)
        play_greedily(table, 98)
        cards_left += table.cards_left
    return cards_left

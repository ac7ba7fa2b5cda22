"""Where cards are entered: the editor of a position, and the grid for a draw or a partner's card."""

from collections.abc import Iterator

from thegame.engine.errors import GameError
from thegame.engine.notation import Record
from thegame.engine.positions import may_be_stuck
from thegame.engine.rules import CARDS, HAND_SIZES, MINIMUMS, MOST_PLAYERS, PILES, RULE_SETS, START_TOPS
from thegame.language import Translator
from thegame.language.names import deadlines, rules_name
from thegame.language.tracking import pile_name
from thegame.ui.board.blocks import Block, Box, Button, CardGrid, Choice, Field, Fold, Paragraph, cells_of
from thegame.ui.position.entries import TOPS, Entries, entries_at_fault
from thegame.ui.position.state import PositionState, unseen_cards


def editor(say: Translator, state: PositionState, entries: Entries) -> Iterator[Block]:
    form = _Form(entries, entries_at_fault(state.error) if state.error else ())
    parts = {
        "setup": _setup(say, form),
        "tapped": _grid(say, entries, state.brush_in_use),
        "typed": [*_cards(say, form), Paragraph(_summary(say, state, entries), "quiet"), *_rarities(say, form)],
    }
    yield Box([Box(list(blocks), look) for look, blocks in parts.items()], "editor")
    leaving = [Button(say("Cancel"), "cancel")] if state.record else []
    yield Box([*leaving, Button(say("Clear all"), "clear"), Button(say("Get advice"), "study", primary=True)], "dock")


class _Form:
    def __init__(self, entries: Entries, at_fault: tuple[str, ...]) -> None:
        self.entries, self.texts, self.at_fault = entries, entries.texts(), at_fault

    def field(self, name: str, label: str, hint: object = "", *, digits: bool = False) -> Field:
        text, invalid = self.texts[name], name in self.at_fault
        return Field(label, f"entry-{name}", text, enter="study", invalid=invalid, hint=str(hint), digits=digits)

    def choice(self, name: str, label: str, options: dict[str, str], *, compact: bool = True) -> Choice:
        return Choice(label, f"entry-{name}", list(options.items()), self.texts[name], compact)

    def fold(self, label: str, blocks: list[Block], *names: str) -> Fold:
        """Open while it holds anything but the defaults."""
        blank = Entries().texts()
        return Fold(label, blocks, open=any(self.texts[name] != blank[name] for name in names))


def _numbers(numbers: range) -> dict[str, str]:
    return {str(number): str(number) for number in numbers}


def _setup(say: Translator, form: _Form) -> Iterator[Block]:
    players = form.choice("players", say("Players"), _numbers(range(1, MOST_PLAYERS + 1)))
    rules = form.choice("rules", say("Rules"), {name: rules_name(say, name) for name in RULE_SETS})
    yield Box([players, rules], "entries")
    memories = {"cards": say("I know which they are"), "deck": say("I only know the deck's size")}
    yield form.choice("memory", say("The cards played so far"), memories, compact=False)
    if form.entries.guessing:
        yield form.field("deck", say("Cards in the deck"), digits=True)


def _grid(say: Translator, entries: Entries, brush: str) -> Iterator[Block]:
    tops = [next(iter(entries.cards(letter)), None) for letter in TOPS]
    hand, gone = entries.cards("hand"), () if entries.guessing else entries.cards("gone")
    brushes = {pile.letter: f"{pile_name(pile)}\n{tops[pile] or START_TOPS[pile]}" for pile in PILES}
    brushes["hand"] = f"{say('Hand')}\n{len(hand)}"
    if not entries.guessing:
        brushes["gone"] = f"{say('Played')}\n{len({*gone, *filter(None, tops)})}"
    prompts = {pile.letter: say("Tap the top card of pile {pile}.", pile=pile) for pile in PILES}
    prompts |= {"hand": say("Tap the cards in your hand."), "gone": say("Tap the cards that have been played.")}
    yield Paragraph(prompts[brush])
    yield Box([Button(label, "brush", name, pressed=name == brush) for name, label in brushes.items()], "brushes")
    yield CardGrid(prompts[brush], "tap", cells_of(say, tops, hand, gone, pressed=entries.cards(brush)))


def _cards(say: Translator, form: _Form) -> Iterator[Block]:
    yield Box([form.field(pile.letter, pile_name(pile), START_TOPS[pile], digits=True) for pile in PILES], "entries")
    yield form.field("hand", say("Your hand"), "9 22 39 42 63 77 84")
    if not form.entries.guessing:
        yield form.field("gone", say("Played cards (you may leave out the top cards)"), "2–7, 10, 95")


def _rarities(say: Translator, form: _Form) -> Iterator[Block]:
    team, usual = form.entries.players != "1", {"": say("Usual")}
    movers = {"1": say("You")} | {str(seat): say("Player {seat}", seat=seat) for seat in range(2, MOST_PLAYERS + 1)}
    mover = [form.choice("mover", say("Who is to move"), movers)] if team else []
    turn: list[Block] = [Box([*mover, form.field("played", say("Played in this turn"), 0, digits=True)], "entries")]
    if team:
        turn.append(form.field("others", say("How many cards each partner holds, in playing order"), say("all full")))
    if form.entries.on_fire:
        turn.append(form.field("lit", say("Piles set on fire in this turn, such as A"), say("none")))
    yield form.fold(say("If the turn has begun, or the deck is empty"), turn, "mover", "played", "others", "lit")
    options = [
        form.choice("fire", say("On Fire"), {"": say("No"), "1": say("Yes")}),
        form.choice("hand-size", say("Hand size"), usual | _numbers(HAND_SIZES)),
        form.choice("minimum", say("Minimum per turn"), usual | _numbers(MINIMUMS)),
    ]
    yield form.fold(say("On Fire and house rules"), [Box(options, "entries")], "fire", "hand-size", "minimum")


def _summary(say: Translator, state: PositionState, entries: Entries) -> str:
    if state.record and state.record.seen:
        return say("If you change the position, a new game starts from it. The turns so far stay in My games.")
    try:
        deck_size = entries.position().deck_size
    except GameError:
        return ""
    if entries.guessing:
        return say("The coach will guess which cards have been played.")
    return say.plural("That leaves {n} card in the deck.", "That leaves {n} cards in the deck.", deck_size)


def drawing(say: Translator, record: Record, drawn: tuple[int, ...]) -> Iterator[Block]:
    count = record.view.to_draw
    prompt = say.plural("Tap the {n} card that you drew.", "Tap the {n} cards that you drew.", count)
    yield Box([Paragraph(prompt), _pad(say, record, prompt, drawn)], "tapped")
    done = Button(say("Done {chosen}/{count}", chosen=len(drawn), count=count), "draw", primary=len(drawn) == count)
    yield Box([Button(say("Cancel"), "undo"), done], "dock")


def partners_turn(say: Translator, record: Record, card: int | None) -> Iterator[Block]:
    view = record.view
    if card is None:
        prompt = say("Player {seat} is to move. Tap the card that they play.", seat=view.mover)
    else:
        prompt = say("On which pile does player {seat} play {card}?", seat=view.mover, card=card)
    piles = [Button(f"{pile_name(pile)}\n{view.tops[pile]}", "lay", pile.letter) for pile in PILES]
    yield from (Paragraph(words, "warn") for words in deadlines(say, view))
    yield Box([Paragraph(prompt), Box(piles, "brushes"), _pad(say, record, prompt, (card,) if card else ())], "tapped")
    undo = Button(say("Undo"), "undo", enabled=bool(record.seen), key="U")
    stuck = [Button(say("They are stuck"), "stuck")] if may_be_stuck(view, record.guessing) else []
    end = Button(say("End their turn"), "end-turn", primary=not (view.owed or view.due), enabled=not view.owed, key="E")
    yield Box([undo, *stuck, end], "dock")


def _pad(say: Translator, record: Record, prompt: str, chosen: tuple[int, ...]) -> CardGrid:
    view, unseen = record.view, unseen_cards(record)
    cells = cells_of(say, view.tops, view.hand, set(CARDS).difference(unseen), pressed=chosen, enabled=unseen)
    return CardGrid(prompt, "tap", cells)

"""The dialogs: a new game, sharing, the rules, and the questions before a long undo and a loss to fire."""

from collections.abc import Iterator
from itertools import pairwise

from thegame.bots import BOT_NAMES
from thegame.engine.rules import HAND_SIZES, MINIMUMS, MOST_PLAYERS, RULE_SETS, Pile, Rules
from thegame.language import Translator
from thegame.language.names import PERSON, player_kind, rules_name
from thegame.ui.board.blocks import (
    Block,
    Bullets,
    Button,
    Choice,
    Field,
    Fold,
    Heading,
    Link,
    Paragraph,
    Row,
    Run,
    Share,
    Upload,
)
from thegame.ui.play.state import Form, PlayState
from thegame.ui.turn import Linker, fire_question


def sheet_blocks(say: Translator, state: PlayState, link_to: Linker | None) -> list[Block]:
    match state.sheet:
        case "new":
            friends = [Fold(say("Join friends by a code"), joining(say, state.form))] if link_to else []
            return [*_new_game(say, state.form), *friends]
        case "share":
            return list(_sharing(say, state, link_to))
        case "rules":
            return list(_rules(say, state.view.rules, link_to))
        case "fire" if state.my_turn and state.view.due:
            return list(fire_question(say, state.view))
        case "undo":
            return list(_undoing(say))
    return []


def joining(say: Translator, form: Form) -> list[Block]:
    return [Field(say("The table's code"), "form-code", form.code, enter="join"), Row([Button(say("Join"), "join")])]


def _undoing(say: Translator) -> Iterator[Block]:
    yield Heading(say("Take back other people's turns?"))
    yield Paragraph(
        say(
            "Others have played since your last card. Their turns will be taken back too, and the game will "
            "count as practice."
        )
    )
    yield Row([Button(say("Keep playing"), "close", primary=True), Button(say("Take them back"), "undo-turns")])


def _new_game(say: Translator, form: Form) -> Iterator[Block]:
    rules = form.chosen_rules
    counts = [(str(count), str(count)) for count in range(1, MOST_PLAYERS + 1)]
    kinds = [(kind, player_kind(say, kind)) for kind in (PERSON, *reversed(BOT_NAMES))]
    yield Heading(say("New game"))
    yield Choice(say("Players"), "form-players", counts, str(rules.players))
    yield Row(
        [
            Choice(say("Player {seat}", seat=seat), f"form-seat-{seat}", kinds, kind, compact=True)
            for seat, kind in enumerate(form.seats, 1)
        ]
    )
    yield Choice(say("Rules"), "form-rules", [(name, rules_name(say, name)) for name in RULE_SETS], form.rules)
    limits = say("Hand size: {hand}. Minimum per turn: {least}.", hand=rules.hand_size, least=rules.minimum(1))
    yield Paragraph(limits, "quiet")
    yield Fold(say("On Fire and house rules"), list(_options(say, form)), open=rules.fire or rules.house)
    if rules.players > 1:
        talk = [("on", say("Allowed")), ("off", say("Not allowed"))]
        yield Choice(say("Requests"), "form-requests", talk, "on" if form.requests else "off")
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


def _sharing(say: Translator, state: PlayState, link_to: Linker | None) -> Iterator[Block]:
    yield Heading(say("Share and save"))
    if link_to:
        yield Paragraph(
            say("This link holds the deal and every turn. Whoever opens it can play on from here in their own copy.")
        )
        yield Share(say("Copy the link"), say("Copied"))
    yield Paragraph(
        say("A game file is plain text. It shows the order of the deck, so do not read it until the game is over.")
    )
    files: list[Block] = [Button(say("Download this game"), "download"), Upload(say("Open a game file"), "upload")]
    if link_to and not state.table.untouched:
        files.append(Link(say("Review it so far"), link_to("review"), carry=True))
    yield Row(files)


def _run(pile: Pile, *cards: int) -> Run:
    steps = list(pairwise(cards))
    notes = [f"{card - top:+}".replace("-", "−") for top, card in steps]
    return Run(pile, cards, notes, lit=[card for top, card in steps if card == pile.backward_card(top)])


def _on_fire(say: Translator) -> Iterator[Block]:
    yield Paragraph(
        say(
            "The cards 22, 33, 44, 55, 66 and 77 set their pile on fire. Cover such a card in the same turn or in "
            "the next, whoever has that turn. If it is still on top after that, the game is lost."
        )
    )
    yield Paragraph(
        say(
            "This tutor adds three rulings of its own. If you play alone, the next turn is yours. A fire card"
            " laid on another starts a new deadline. The game's last card wins, even if a pile is burning."
        ),
        "quiet",
    )


def _glossary(say: Translator) -> list[str]:
    return [
        say("The cards still to come are those in the deck and in your partners' hands."),
        say(
            "A card skips every card between it and the top of the pile that has not been played yet, your own "
            "included. On a rising 23, the 26 skips 24 and 25."
        ),
        say(
            "A small step skips at most two cards, and a jump skips more. An easy card is one of yours that would"
            " skip few cards or none."
        ),
        say("A pile's trick card is the card that would make a backward trick there. For a rising 54, it is 44."),
        say(
            "A pile's room is the cards that it can still take. A trick wins back room, because some skipped "
            "cards fit again."
        ),
        say("A card has no pile when all four piles have skipped it. Only a backward trick can still save it."),
        say(
            "The coach gives hints and grades your turns, and sees only what you see. Its forecasts suppose that "
            "the expert, the strongest bot, plays the rest of the game."
        ),
        say(
            "An inaccuracy, a mistake and a blunder are turns that are worse than the best one, from a little to "
            "a lot. What a turn costs is how many more cards are left at the end, on average."
        ),
        say(
            "“What the piles still take” is a number line with a band for each pile. Under it are your hand "
            "and the cards still to come."
        ),
        say(
            "“What may come” shows, for each pile, the chance that you draw its trick card or a small step, or "
            "that a partner holds one."
        ),
    ]


def _rules(say: Translator, rules: Rules, link_to: Linker | None) -> Iterator[Block]:
    yield Heading(say("How to play"))
    yield Paragraph(say("You are one team. Get rid of all 98 cards, numbered 2 to 99, on four piles."))
    if rules.fire:
        yield from [Heading(say("This game is On Fire")), *_on_fire(say)]
    yield Heading(say("Two piles go up, two go down"))
    yield Row([_run(Pile.A, 4, 12, 15), _run(Pile.C, 95, 91, 80)])
    yield Paragraph(
        say(
            "A and B take any higher card, and C and D any lower one. The cards that you skip will need "
            "another pile, so keep your steps small."
        )
    )
    yield Heading(say("Your turn"))
    yield Paragraph(
        say(
            "Play at least two cards, on any piles, and more if you like. Then end the turn and draw back to a full "
            "hand. Once the deck is empty, one card is enough. Under the expert rules the minimum is three."
        )
    )
    if rules.house:
        numbers = say("Hand size: {hand}. Minimum per turn: {least}.", hand=rules.hand_size, least=rules.minimum())
        yield Paragraph(f"{say('This table has house rules.')} {numbers}", "warn")
    yield Heading(say("The backward trick"))
    yield Row([_run(Pile.B, 31, 37, 27), _run(Pile.D, 68, 65, 75)])
    yield Paragraph(
        say(
            "A pile also takes the card that is exactly 10 the wrong way. This is the backward trick, or "
            "trick for short."
        )
    )
    yield Heading(say("Talk, but no numbers"))
    yield Paragraph(
        say(
            "While somebody else plays, you may make a request about a pile. “Careful” asks for a small step "
            "at most, and “Keep off” asks for no card at all. Nobody has to obey. A request ends when the "
            "pile changes, or when your own turn begins."
        )
    )
    yield Heading(say("The end"))
    yield Paragraph(
        say(
            "You win when every card is played. You lose when a player must play a card and none fits. The "
            "score is the number of cards left in the hands and the deck. Fewer than 10 is almost a win."
        )
    )
    yield Fold(say("What the coach's words and pictures mean"), [Bullets(_glossary(say))])
    keys = [
        say("1 to 8 choose a card, and A, B, C or D plays it."),
        say("E ends the turn, U undoes, H gives a hint, W asks about your move, P pauses the bots."),
        say("Tab, the arrows and Enter reach every card, pile and button."),
    ]
    if not rules.fire:
        yield Fold(say("The On Fire expansion (choose it under New game)"), list(_on_fire(say)))
    yield Fold(say("Keyboard"), [Bullets(keys)])
    onward = [Link(say("Learn by playing"), link_to("learn", guide=1))] if link_to else []
    yield Row([Button(say("Back to the table"), "close", primary=True), *onward])

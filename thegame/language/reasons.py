"""A sentence for each of the coach's facts: a step, a note on a turn, a fault, a tip."""

from typing import Final

from thegame.coach.facts import PlayFacts, PlayKind, TurnFacts
from thegame.coach.faults import Fault, FaultKind, Merit
from thegame.coach.notes import Note, NoteKind
from thegame.coach.themes import Tip
from thegame.engine.errors import phrase
from thegame.language.names import card_list, play_words, turn_words
from thegame.language.translator import Translator

_TIPS: Final = {
    Tip.SMALL_STEPS: phrase("Find your nearest card for each pile, and play those that skip the fewest."),
    Tip.TRICK: phrase("Check each pile for a card exactly 10 back: that backward trick wins room."),
    Tip.PAIR: phrase("With two cards 10 apart, play the far one first, and then come back with the other."),
    Tip.TRICK_NOW: phrase("In a team, make a backward trick at once, before a partner covers the pile."),
    Tip.SAVE_TRICK: phrase("A backward trick that you do not need yet can make a hard turn easy later."),
    Tip.PREPARE_TRICK: phrase("Move a pile to where your own cards can make a backward trick next turn."),
    Tip.TRICK_MAY_COME: phrase("If you can, leave a pile where the card 10 back is still to come."),
    Tip.PILE_BACK: phrase(
        "Of two piles that go the same way, save the one with more room, for the cards that the other has skipped."
    ),
    Tip.KEEP_OPEN: phrase("Do not close a pile early. The fewer piles are open, the longer your jumps."),
    Tip.ON_THE_WAY: phrase("Before you jump over a card of your own, play it on the way."),
    Tip.FIRE: phrase("A fire card must be covered by the end of the next turn, so plan its cover first."),
    Tip.STOP: phrase("Once you have played enough cards, do not jump. Draw, and hope for closer cards."),
    Tip.KEEP_EASY: phrase("Do not spend your last easy cards on extra plays: next turn you must play again."),
    Tip.PLAY_EASY: phrase("In a team, an easy card is often best played now, before a partner moves the pile past it."),
    Tip.MORE_CARDS: phrase("A jump is worth more if it lets you play several cards."),
    Tip.GO_OUT: phrase("Once the deck is empty, a player with no cards can no longer get stuck."),
    Tip.LEAST_JUMP: phrase("If you have to jump, count the cards that each jump would skip."),
    Tip.ONE_JUMP: phrase("If you have to jump, jump on one pile only, and go on from there."),
    Tip.LAND_NEAR: phrase("If you jump, land next to your other cards."),
    Tip.TWO_TURNS: phrase("Look at the cards that you keep: they must make your next turn."),
    Tip.COUNT: phrase("Count only the cards that are not yet played. A long gap can be almost empty."),
    Tip.LAST_PILES: phrase("Before you skip a card, check which other piles still take it."),
    Tip.LAST_CHANCE: phrase("In a team, play a card that has only one pile left before a partner skips it."),
    Tip.LAST_HOPE: phrase("When cards have no pile, leave a pile where a backward trick can save them."),
    Tip.LISTEN: phrase("A request means that a partner has good cards for that pile. Use another if you can."),
    Tip.NEXT_MUST_MOVE: phrase("When few cards fit, first make sure that the next turn can be played."),
    Tip.PLAN_THE_END: phrase("Near the end, find a place for every card that is left before you play one."),
}
_MERITS: Final = {
    Merit.KEEPS_PILES: phrase("keeps more cards playable for now"),
    Merit.HEEDS: phrase("heeds the requests"),
    Merit.TRICK: phrase("makes a backward trick"),
    Merit.SKIPS_FEWER: phrase("skips fewer cards now"),
    Merit.PLAYS_MORE: phrase("plays more cards"),
}


def tip_words(say: Translator, tip: Tip) -> str:
    return say(_TIPS[tip])


def merit_words(say: Translator, merit: Merit) -> str:
    """Like a fault's words, these follow the name of a turn."""
    return say(_MERITS[merit])


def step_words(say: Translator, step: PlayFacts, guessing: bool = False) -> str:
    """`26 on A: a small step, skipping 2 cards.`"""
    play, count = play_words(say, step.play), len(step.cards)
    if step.kind == PlayKind.TRICK:
        if guessing or not count:
            return say("{play}: a backward trick, 10 back from {top}.", play=play, top=step.top)
        return say.plural(
            "{play}: a backward trick. It wins back room for {n} card.",
            "{play}: a backward trick. It wins back room for {n} cards.",
            count,
            play=play,
        )
    if guessing:
        return say("{play}: the pile moves by {far}.", play=play, far=abs(step.play.card - step.top))
    if not count:
        return say("{play}: it skips nothing.", play=play)
    if step.kind == PlayKind.SMALL_STEP:
        return say.plural(
            "{play}: a small step, skipping {n} card.", "{play}: a small step, skipping {n} cards.", count, play=play
        )
    return say.plural("{play}: a jump that skips {n} card.", "{play}: a jump that skips {n} cards.", count, play=play)


def tally_words(say: Translator, name: str, facts: TurnFacts, guessing: bool = False) -> str:
    """`Your turn skips 4 cards.` Empty if there is nothing to count."""
    if guessing or not facts.turn:
        return ""
    skips = say.plural("{name} skips {n} card.", "{name} skips {n} cards.", facts.skips, name=name)
    said = [skips if facts.skips else say("{name} skips nothing.", name=name)]
    if facts.wins_back:
        said.append(
            say.plural(
                "Going backwards wins back room for {n} card.",
                "Going backwards wins back room for {n} cards.",
                facts.wins_back,
            )
        )
    return " ".join(said)


def moves_words(say: Translator, facts: TurnFacts) -> str:
    """`It plays 3 cards, and takes A from 25 to 32.`"""
    moves = (
        say("{pile} from {old} to {new}", pile=pile, old=facts.start.tops[pile], new=facts.end.tops[pile])
        for pile in facts.piles
    )
    return say.plural(
        "It plays {n} card, and takes {moves}.",
        "It plays {n} cards, and takes {moves}.",
        len(facts.turn),
        moves=say.listing(moves),
    )


def note_words(say: Translator, facts: TurnFacts, note: Note) -> str:
    if note.step is not None:
        return _on_a_step(say, facts, note, facts.steps[note.step])
    return _on_stopping(say, facts, note) or _warning(say, facts, note)


def _on_a_step(say: Translator, facts: TurnFacts, note: Note, step: PlayFacts) -> str:
    pile = step.play.pile
    match note.kind:
        case NoteKind.COVERS_FIRE:
            return say("It covers the fire, as this turn must.")
        case NoteKind.COVERS_NEW_FIRE:
            return say("It covers the fire card {top} at once.", top=step.top)
        case NoteKind.SETS_UP if note.cards:
            return say(
                "It sets up a backward trick, after which your {cards} will fit again.", cards=say.listing(note.cards)
            )
        case NoteKind.SETS_UP:
            return say("It sets up a backward trick.")
        case NoteKind.PREPARES:
            return say("Your {card} is then exactly 10 back.", card=note.cards[0])
        case NoteKind.ON_THE_WAY:
            return say("It lies on the way to a backward trick.")
        case NoteKind.ENDS_NEAR if note.count < 0:
            return say("{pile} ends further back than it began.", pile=pile)
        case NoteKind.ENDS_NEAR:
            return say(
                "In all, {pile} moves from {old} to {new}.", pile=pile, old=facts.start.tops[pile], new=step.play.card
            )
        case NoteKind.MOSTLY_PLAYED if step.cards:
            return say("The others in between are already played.")
        case NoteKind.MOSTLY_PLAYED:
            return say("The cards in between are already played.")
        case NoteKind.LANDS_NEAR:
            return say("It brings {pile} close to your {cards}.", pile=pile, cards=say.listing(note.cards))
        case NoteKind.TWIN_TAKES:
            return say("The skipped cards can still go on {pile}.", pile=note.pile)
    return say("Play this extra card before a partner moves {pile} past it.", pile=pile)


def _on_stopping(say: Translator, facts: TurnFacts, note: Note) -> str:
    cards, plays = say.listing(play.card for play in note.plays), turn_words(say, note.plays)
    pile, end = note.plays[0].pile if note.plays else note.pile, facts.end
    match note.kind:
        case NoteKind.WINS:
            return say("That is the last card: you win.")
        case NoteKind.STUCK:
            return say.plural(
                "Then you must play again, and nothing fits. The game ends with {n} card left.",
                "Then you must play again, and nothing fits. The game ends with {n} cards left.",
                note.count,
            )
        case NoteKind.BURNS:
            return say("The fire on {pile} stays uncovered, so the game is lost.", pile=pile)
        case NoteKind.NOTHING_FITS:
            return say("End your turn: nothing else fits.") if end.hand else say("End your turn: your hand is empty.")
        case NoteKind.KEEPS_TRICK if end.next_mover == end.seat:
            return say("Stop, and keep {cards} for a backward trick on {pile} next turn.", cards=cards, pile=pile)
        case NoteKind.KEEPS_TRICK:
            return say(
                "Stop, and keep {cards} for a backward trick on {pile}, if your partners leave it open.",
                cards=cards,
                pile=pile,
            )
        case NoteKind.GUARDS:
            return say(
                "Stop there: {plays} would leave {cards} with no pile.", plays=plays, cards=card_list(say, note.cards)
            )
        case NoteKind.GUARDS_TRICK:
            return say(
                "Stop there: {card} fits only as a backward trick on {pile}, and {plays} would spoil that.",
                card=note.cards[0],
                pile=pile,
                plays=plays,
            )
        case NoteKind.KEEPS_OFF:
            return say(
                "Stop, and keep {cards}: it is easy on {pile}, but a partner asked you to keep off.",
                cards=cards,
                pile=pile,
            )
        case NoteKind.NO_DRAW:
            return say("There is nothing left to draw, so you can end your turn or simply play on.")
        case NoteKind.KEEPS_EASY if not facts.start.deck_size:
            return say(
                "Stop, and keep {cards}. One card a turn is enough now, and you will need one next time.",
                cards=cards,
            )
        case NoteKind.KEEPS_EASY if len(note.plays) == 1:
            return say("Stop, and keep {cards}: you will need an easy card next turn.", cards=cards)
        case NoteKind.KEEPS_EASY:
            return say("Stop, and keep {cards}: you will need easy cards next turn.", cards=cards)
        case NoteKind.STOPS:
            return say.plural(
                "Stop there. You have played enough, and any other play would skip at least {n} card.",
                "Stop there. You have played enough, and any other play would skip at least {n} cards.",
                note.count,
            )
        case NoteKind.MAY_STOP:
            return say("End your turn.")
    return ""


def _warning(say: Translator, facts: TurnFacts, note: Note) -> str:
    cards, pile = card_list(say, note.cards), note.pile
    match note.kind:
        case NoteKind.NOT_YET:
            return say("Wait with {card}: it would leave {cards} with no pile.", card=note.plays[0].card, cards=cards)
        case NoteKind.SPOILS_TRICK:
            return say("({cards} fitted only as a backward trick on {pile}.)", cards=cards, pile=pile)
        case NoteKind.LEAST:
            return say("You cannot avoid a jump: no other turn skips fewer cards in all.")
        case NoteKind.ALREADY_LOST:
            return say(
                "The game can no longer be won, because {cards} can never be played. Aim to leave few cards.",
                cards=cards,
            )
        case NoteKind.LOSES:
            return say("After this turn, {cards} can never be played, so the game cannot be won.", cards=cards)
        case NoteKind.NO_PILE:
            return say("After this turn there is no longer a pile for {cards}.", cards=cards)
        case NoteKind.RESCUE if note.plays:
            return say("The backward trick that you keep will put that right.")
        case NoteKind.RESCUE:
            return say("Only a backward trick can save such a card.")
        case NoteKind.UNAVOIDABLE:
            return say("Every other turn also leaves some card with no pile.")
        case NoteKind.SKIPS_OWN if note.plays:
            return say(
                "You skip your own {cards}, which will fit again after the backward trick that you keep.", cards=cards
            )
        case NoteKind.SKIPS_OWN:
            return say("You skip your own {cards}, which can still go on another pile.", cards=cards)
        case NoteKind.LEAVES_FIRE if note.plays:
            return say(
                "The fire on {pile} must be covered next turn. Your {card} can do that.",
                pile=pile,
                card=note.plays[0].card,
            )
        case NoteKind.LEAVES_FIRE:
            return say("The fire on {pile} must be covered in the next turn, or the game is lost.", pile=pile)
        case NoteKind.HEEDS:
            return say("This turn leaves {pile} alone, as a partner asked.", pile=pile)
        case NoteKind.GIVES_BACK:
            return say("A partner asked you to keep off {pile}, but this turn leaves more room there.", pile=pile)
        case NoteKind.DETOUR:
            return say.plural(
                "But leaving {piles} to your partners would skip at least {n} card.",
                "But leaving {piles} to your partners would skip at least {n} cards.",
                note.count,
                piles=say.listing(note.piles),
            )
        case NoteKind.OVERRULES:
            return say("This turn goes against a partner's request on {piles}.", piles=say.listing(note.piles))
    raise NotImplementedError(f"{note.kind} has no sentence yet")


def fault_words(say: Translator, fault: Fault, *, secret: bool = False) -> str:
    """What a turn does wrong, to follow its name. With `secret`, the words do not name the better turn's cards."""
    cards, plays, pile = card_list(say, fault.cards), turn_words(say, fault.plays), fault.pile
    count, against = round(fault.count), round(fault.against)
    match fault.kind:
        case FaultKind.MISSES_WIN:
            return say("misses a win in this very turn")
        case FaultKind.BURNS:
            return say("leaves the fire on {pile} uncovered, which loses the game", pile=pile)
        case FaultKind.STUCK:
            return say.plural("ends the game with {n} card left", "ends the game with {n} cards left", count)
        case FaultKind.LOSES:
            return say("loses {cards} for good: no pile fits, and no backward trick can help", cards=cards)
        case FaultKind.COVERS_TRICK:
            return say(
                "covers the {top} on {pile}, and a backward trick on it was the only way left to play {cards}",
                top=count,
                pile=pile,
                cards=cards,
            )
        case FaultKind.LOSES_HOPE:
            return say(
                "ends all hope for {cards}: after the better turn, a backward trick could still help", cards=cards
            )
        case FaultKind.NO_PILE if cards:
            return say("leaves {cards} with no pile", cards=cards)
        case FaultKind.NO_PILE:
            return say.plural(
                "leaves {n} card in all with no pile, while the better turn leaves {against}",
                "leaves {n} cards in all with no pile, while the better turn leaves {against}",
                count,
                against=against,
            )
        case FaultKind.NO_RESCUE:
            return say(
                "does not rescue {cards}: no pile fits now, but the better turn opens a way by a backward trick",
                cards=cards,
            )
        case FaultKind.RISKS:
            risk, other = say.percent(fault.count), say.percent(fault.against)
            return say(
                "raises the risk of getting stuck in the next turn from {other} to {risk}", risk=risk, other=other
            )
        case FaultKind.LEAVES_FIRE:
            return say("leaves a fire card on {pile}, which the next turn must cover", pile=pile)
        case FaultKind.KEEP_OFF:
            return say("plays on {pile}, where a partner asked “keep off”", pile=pile)
        case FaultKind.CAREFUL:
            return say("moves {pile} too far: a partner asked for a small step at most", pile=pile)
        case FaultKind.STRONGER_REQUEST:
            return say("goes against “keep off” on {pile}, which is a stronger request than “careful”", pile=pile)
        case FaultKind.MISSES_TRICK if secret:
            return say("misses a backward trick")
        case FaultKind.MISSES_TRICK if count:
            return say.plural(
                "misses the backward trick {plays}: the better turn gets rid of {n} more card and uses no more room",
                "misses the backward trick {plays}: the better turn gets rid of {n} more cards and uses no more room",
                count,
                plays=plays,
            )
        case FaultKind.MISSES_TRICK:
            return say("does not make the backward trick {plays}", plays=plays)
        case FaultKind.SKIPS if against:
            return say.plural(
                "skips {n} card, while the better turn skips only {against}",
                "skips {n} cards, while the better turn skips only {against}",
                count,
                against=against,
            )
        case FaultKind.SKIPS:
            return say.plural(
                "skips {n} card, while the better turn skips none",
                "skips {n} cards, while the better turn skips none",
                count,
            )
        case FaultKind.MOVES:
            return say(
                "moves the piles by {count}, when another turn needs only {against}", count=count, against=against
            )
        case FaultKind.PLAYS_ON:
            return say.plural(
                "adds {plays} without need, skipping {n} card",
                "adds {plays} without need, skipping {n} cards",
                count,
                plays=plays,
            )
        case FaultKind.SPENDS_EASY if not count:
            return say("uses up {cards}, and so keeps no easy card for the next turn", cards=cards)
        case FaultKind.SPENDS_EASY:
            return say("uses up {cards}, which you could keep for the next turn", cards=cards)
        case FaultKind.SPENDS_TRICK if secret:
            return say("uses up a backward trick that could be saved for the next turn")
        case FaultKind.SPENDS_TRICK:
            return say(
                "spends its backward trick now, while the better turn saves {plays} for the next turn", plays=plays
            )
        case FaultKind.SPOILS_TRICK if secret:
            return say("spoils a backward trick that you could make next turn")
        case FaultKind.SPOILS_TRICK:
            return say("spoils the backward trick {plays}, which you could make next turn", plays=plays)
        case FaultKind.SPLITS_TRICK:
            return say(
                "uses up {cards}, which you could keep for the backward trick {plays} next turn",
                cards=cards,
                plays=plays,
            )
        case FaultKind.PREPARES_NO_TRICK if secret:
            return say("misses the chance to prepare a backward trick for the next turn")
        case FaultKind.PREPARES_NO_TRICK:
            return say(
                "does not take {pile} to {top}, from where {plays} would be an easy backward trick next turn",
                plays=plays,
                pile=pile,
                top=count,
            )
        case FaultKind.SKIPS_OWN:
            return say("jumps over {cards} from the same hand, which could be played on the way", cards=cards)
        case FaultKind.LEAVES_OUT if secret:
            return say("keeps a card that is worth playing now")
        case FaultKind.LEAVES_OUT if count:
            return say("could also play {plays}, skipping only {count}", plays=plays, count=count)
        case FaultKind.LEAVES_OUT:
            return say("could also play {plays}, skipping nothing", plays=plays)
        case FaultKind.STAYS_IN:
            return say("keeps cards when the whole hand could go")
        case FaultKind.FEWER_CARDS:
            return say.plural(
                "plays only {n} card, while the better turn gets rid of {against}",
                "plays only {n} cards, while the better turn gets rid of {against}",
                count,
                against=against,
            )
        case FaultKind.PILE_BACK if pile is not None and pile.rises:
            return say.plural(
                "leaves {n} more card with no rising pile, by using up room on {pile}",
                "leaves {n} more cards with no rising pile, by using up room on {pile}",
                count,
                pile=pile,
            )
        case FaultKind.PILE_BACK:
            return say.plural(
                "leaves {n} more card with no falling pile, by using up room on {pile}",
                "leaves {n} more cards with no falling pile, by using up room on {pile}",
                count,
                pile=pile,
            )
        case FaultKind.SHUTS_TRICK:
            return say(
                "gives up the chance of a backward trick on {pile} with {cards}, which is still to come",
                pile=pile,
                cards=cards,
            )
        case FaultKind.OPENS_NO_TRICK:
            return say(
                "does not leave {pile} at {top}, where {cards} could come as a backward trick and reopen the pile",
                pile=pile,
                top=count,
                cards=cards,
            )
        case FaultKind.USES_UP if count:
            return say.plural(
                "nearly closes {pile}: only {n} card still fits there, instead of {against}",
                "nearly closes {pile}: only {n} cards still fit there, instead of {against}",
                count,
                pile=pile,
                against=against,
            )
        case FaultKind.USES_UP:
            return say("closes {pile}: no card fits there any more", pile=pile)
        case FaultKind.ONE_PILE if cards:
            return say("leaves {cards} with only one pile that fits", cards=cards)
        case FaultKind.ONE_PILE:
            return say.plural(
                "leaves {n} card that fits only one pile, while the better turn leaves {against}",
                "leaves {n} cards that fit only one pile, while the better turn leaves {against}",
                count,
                against=against,
            )
        case FaultKind.LAST_CHANCE:
            card, only = fault.plays[0]
            return say(
                "holds back {card}, which only {pile} takes, so a partner may skip it",
                card=card,
                pile=only,
            )
        case FaultKind.PUTS_OFF if secret:
            return say("only puts off a jump: the next turn will probably have to make it anyway")
        case FaultKind.PUTS_OFF if cards:
            return say(
                "only puts off the jump to {plays}, and uses up {cards}, which could wait", cards=cards, plays=plays
            )
        case FaultKind.PUTS_OFF:
            return say("only puts off the jump to {plays}, which would leave you easier cards if made now", plays=plays)
        case FaultKind.NEXT_BLOCKS:
            return say(
                "keeps nothing safe for the next turn: even {plays} would leave {cards} with no pile",
                plays=plays,
                cards=cards,
            )
        case FaultKind.NEXT_TURN:
            return say.plural(
                "leaves a harder next turn: unless you draw well, that one will skip {n} card instead of {against}",
                "leaves a harder next turn: unless you draw well, that one will skip {n} cards instead of {against}",
                count,
                against=against,
            )
        case FaultKind.FAR:
            return say("leaves {cards} in the hand far from every pile", cards=cards)


def fault_sentence(say: Translator, name: str, fault: Fault, admitted: Merit | None, *, secret: bool = False) -> str:
    """`name` is the subject: `Your turn skips fewer cards now, but it leaves 12 with no pile.`"""
    does = fault_words(say, fault, secret=secret)
    if admitted:
        return say("{name} {merit}, but it {does}.", name=name, merit=merit_words(say, admitted), does=does)
    return f"{name} {does}."

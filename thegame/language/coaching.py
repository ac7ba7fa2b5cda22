"""The coach's words: a hint in three presses, a verdict on a turn, and what to ask for. All are plain text."""

from dataclasses import dataclass
from typing import Final

from thegame.coach import Advice, Grade, Option, RequestAdvice
from thegame.coach.facts import TurnFacts
from thegame.coach.faults import TELLING, Fault, FaultKind, Merit, faults, merit, telling_tip
from thegame.coach.grades import CARDS_LOST, WIN_CHANCE_LOST
from thegame.coach.notes import Note, NoteKind, idea, notes, skips_least, spare_pile
from thegame.coach.themes import Tip
from thegame.engine.errors import phrase
from thegame.engine.rules import Strength, Turn
from thegame.language.names import play_words, turn_words
from thegame.language.reasons import (
    fault_sentence,
    merit_words,
    moves_words,
    note_words,
    step_words,
    tally_words,
    tip_words,
)
from thegame.language.translator import Translator
from thegame.search.estimates import Method, is_rough

__all__ = ["comparison", "explanation"]

YOURS: Final = phrase("Your turn")
PLAYED: Final = phrase("The turn played")
COACHS: Final = phrase("The coach's turn")
THIS: Final = phrase("This turn")

_SAFE: Final = 0.85
"""With such a chance to win, even a poor turn costs too little to be graded wrong."""
_MUCH_DEARER: Final = 3
"""If the advised turn uses this much more room than an equal one, the hint says what it gets for that."""
_SHOWN_BY_STEPS: Final = (Tip.SMALL_STEPS, Tip.TRICK, Tip.FIRE, Tip.STOP, Tip.PLAY_EASY, Tip.SAVE_TRICK, Tip.TWO_TURNS)
_ON_REQUESTS: Final = (NoteKind.OVERRULES, NoteKind.GIVES_BACK)
_ALREADY_WRONG: Final = (FaultKind.SKIPS, FaultKind.KEEP_OFF, FaultKind.CAREFUL, FaultKind.LOSES, FaultKind.PILE_BACK)
"""The faults that no further card can undo."""
_GRADES: Final = {
    Grade.FORCED: phrase("Forced"),
    Grade.BEST: phrase("Best"),
    Grade.FINE: phrase("Fine"),
    Grade.INACCURACY: phrase("Inaccuracy"),
    Grade.MISTAKE: phrase("Mistake"),
    Grade.BLUNDER: phrase("Blunder"),
}


def grade_name(say: Translator, grade: Grade) -> str:
    return say(_GRADES[grade])


@dataclass(frozen=True)
class Words:
    """A hint or a verdict. `steps` have a line for each card, and `tip` comes after the `remarks`."""

    steps: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()
    tip: Tip | None = None

    def lines(self, say: Translator) -> list[str]:
        return [*self.steps, *self.remarks, *([tip_line(say, self.tip)] if self.tip else [])]


def tip_line(say: Translator, tip: Tip) -> str:
    return say("Tip: {tip}", tip=tip_words(say, tip))


def nudge(say: Translator, advice: Advice) -> str:
    """The first press: where to look. It names no card."""
    facts, kinds = advice.advised.facts, {note.kind: note for note in advice.advised.reasons}
    if NoteKind.WINS in kinds:
        return say("You can win in this turn. Find the order.")
    if NoteKind.STUCK in kinds or NoteKind.BURNS in kinds:
        return say("This game cannot be saved. Play every card that you can.")
    if not facts.turn:
        return say("You have played enough cards. Do you need to play another?")
    piles = say.listing(facts.piles)
    look = (
        say("Look at pile {piles}.", piles=piles)
        if len(facts.piles) == 1
        else say("Look at piles {piles}.", piles=piles)
    )
    if NoteKind.COVERS_FIRE in kinds:
        return f"{look} {say('The fire must be covered in this turn.')}"
    if NoteKind.SETS_UP in kinds:
        return f"{look} {say('Two of your cards are exactly 10 apart.')}"
    if facts.tricks:
        return f"{look} {say('Can you go backwards?')}"
    if _tempting(advice):
        return f"{look} {say('The smallest step is not always the best.')}"
    return f"{look} {say('Which of your cards come closest?')}"


def the_idea(say: Translator, advice: Advice) -> str:
    """The second press: the rule of thumb behind the turn, and its first card."""
    turn = advice.advised.turn
    # In a lesson, the idea is whatever the designed wrong answer lacks.
    rival = advice.rival if advice.rival and advice.rival.taught else _tempting(advice)
    if not turn:
        return _remarks(say, advice.advised)[-1]
    tip = (rival and telling_tip(_against(advice, rival))) or (
        Tip.PLAN_THE_END
        if advice.advised.exact
        else idea(advice.advised.facts, advice.advised.reasons, advice.guessing)
    )
    on_the_way = [note for note in advice.advised.reasons if (note.kind, note.step) == (NoteKind.ON_THE_WAY, 0)]
    start = say("Start with {play}.", play=play_words(say, turn[0]))
    return " ".join([tip_words(say, tip), start, *(note_words(say, advice.advised.facts, each) for each in on_the_way)])


def whole_turn(say: Translator, advice: Advice) -> str:
    """The advised turn in one sentence."""
    facts = advice.advised.facts
    if not facts.turn:
        return say("End your turn now.")
    if facts.end.outcome is not None:
        return say("Play {turn}.", turn=turn_words(say, facts.turn))
    return say("Play {turn}, then end your turn.", turn=turn_words(say, facts.turn))


def hint(say: Translator, advice: Advice) -> Words:
    """The third press: the advised turn card by card, when to stop, and why not the easy turn that a player sees."""
    advised = advice.advised
    steps, remarks = _steps(say, advised), _remarks(say, advised)
    if advised.grade == Grade.FORCED:
        return Words(steps, (*remarks, say("There is nothing to choose.")))
    if (rival := _tempting(advice)) and (compared := _why_not(say, advice, rival)):
        return Words(steps, (*remarks, compared))
    if advice.rival and advice.rival.taught:
        return Words(steps, remarks, advice.rival.tip)
    tip = idea(advised.facts, advised.reasons, advice.guessing)
    return Words(steps, remarks, None if tip in _SHOWN_BY_STEPS or advised.facts.end.outcome else tip)


def next_step(say: Translator, advice: Advice) -> str:
    """The line of the whole hint that says what to do now."""
    return (_steps(say, advice.advised) or _remarks(say, advice.advised)[-1:])[0]


def _steps(say: Translator, option: Option) -> tuple[str, ...]:
    def line(index: int) -> str:
        said = (note_words(say, option.facts, note) for note in option.reasons if note.step == index)
        return " ".join(filter(None, [step_words(say, option.facts.steps[index], option.guessing), *said]))

    return tuple(map(line, range(len(option.turn))))


def _remarks(say: Translator, option: Option) -> tuple[str, ...]:
    """In one line whatever matters about the whole turn, and then why it stops."""
    stop, *others = (note_words(say, option.facts, note) for note in option.reasons if note.step is None)
    return (" ".join(others), stop) if others else (stop,)


def _tempting(advice: Advice) -> Option | None:
    """The rival, if a player would wonder why the hint passes it by."""
    rival, advised = advice.rival, advice.advised.facts
    if rival is None or advice.guessing or advised.end.outcome or (not rival.turn and rival.grade.is_right):
        return None
    dearer = advised.room_used - rival.facts.room_used
    heeds = advised.overruled and not rival.facts.overruled and rival.facts.room_used <= advised.skips
    return rival if heeds or dearer > 0 or (dearer == 0 and not rival.grade.is_right and not advised.tricks) else None


def _against(advice: Advice, rival: Option) -> tuple[Fault, ...]:
    return faults(rival.facts, advice.advised.facts, advice.guessing, rival.taught)


def _why_not(say: Translator, advice: Advice, rival: Option) -> str:
    """Empty if the rival is clearly worse for no reason that a player could use."""
    turn, found = turn_words(say, rival.turn), _against(advice, rival)
    shorter = set(rival.turn) < set(advice.advised.turn)
    if len(rival.turn) < len(advice.advised.turn):
        turn = say("only {turn}", turn=turn)
    admitted, dearer = merit(rival.facts, advice.advised.facts), advice.advised.facts.room_used - rival.facts.room_used
    said = [fault_sentence(say, say("It"), each, admitted, secret=rival.grade.is_right) for each in found[:1]]
    if rival.grade.is_right:
        if shorter or not telling_tip(found) or not (admitted == Merit.HEEDS or dearer >= _MUCH_DEARER):
            return say("Playing {turn} is about as good.", turn=turn)
        return " ".join([say("Playing {turn} is nearly as good.", turn=turn), *said])
    # A hint that leaves more cards with no pile owes its reason, however slight.
    if not (telling_tip(found) or (found and admitted == Merit.KEEPS_PILES)):
        return ""
    question = say("Why not {turn}?", turn=turn) if rival.turn else why_not(say, ())
    return " ".join([question, say("On average it {cost}.", cost=cost(say, rival, brief=True)), *said])


def why_not(say: Translator, turn: Turn) -> str:
    return say("Why not {turn}?", turn=turn_words(say, turn)) if turn else say("Why not stop at once?")


def explanation(say: Translator, option: Option) -> list[str]:
    """What an option does and, if it is clearly worse than the coach's turn, why. The first line says the most."""
    if option.grade.is_right:
        return [praise(say, option), *_steps(say, option), *_remarks(say, option)]
    steps = TurnFacts(option.view, option.laid).steps
    return [" ".join(objections(say, option, THIS)), *(step_words(say, step, option.guessing) for step in steps)]


def praise(say: Translator, option: Option, name: str = THIS) -> str:
    """What is good about a right turn, as far as it was laid."""
    facts = TurnFacts(option.view, option.laid)
    kinds = {} if option.unplayed else {note.kind: note for note in reversed(option.reasons)}
    telling = (NoteKind.HEEDS, NoteKind.ENDS_NEAR)
    said = [note_words(say, option.facts, kinds[kind]) for kind in telling if kind in kinds][:1]
    if not (said or option.guessing or option.unplayed) and skips_least(facts):
        said = [say("No other turn skips fewer.")]
    if not (said or option.guessing) and (spare := spare_pile(facts)) is not None:
        said = [say("The skipped cards can still go on {pile}.", pile=spare)]
    if not facts.turn:
        return say("You need not play another card.")
    return " ".join(filter(None, [tally_words(say, say(name), facts, option.guessing), *said])) or say(
        "It is a sound turn."
    )


def objections(say: Translator, option: Option, name: str = YOURS, *, secret: bool = False) -> list[str]:
    """Why the coach's turn is clearly better, by its weightiest fault. With `secret`, they do not give it away."""
    if option.grade.is_right:
        return []
    facts, found, coach, opening = option.facts, option.drawbacks, TurnFacts(option.view, option.coach), []
    if option.unplayed:
        laid = TurnFacts(option.view, option.laid)
        if already := tuple(each for each in faults(laid, coach, option.guessing) if each.kind in _ALREADY_WRONG):
            return [fault_sentence(say, say(name), already[0], None, secret=secret)]
        if not secret:
            rest = turn_words(say, option.turn[len(option.laid) :])
            opening = [say("The best way to go on from there is {turn}.", turn=rest)]
        name = phrase("Even at its best, the turn")
    admitted = merit(facts, coach, option.guessing)
    if found:
        opening.append(fault_sentence(say, say(name), found[0], admitted, secret=secret))
    elif admitted:
        opening.append(f"{say(name)} {merit_words(say, admitted)}.")
    return opening if option.tip else [*opening, _no_count(say, option, found)]


def _no_count(say: Translator, option: Option, found: tuple[Fault, ...]) -> str:
    if option.exact:
        return say("The coach found the difference by trying every way that the game can go on.")
    if found:
        return say("In the coach's experience, that drawback outweighs the gain.")
    return say("No simple count shows the difference: the coach has learnt it from many games.")


def verdict(say: Translator, advice: Advice, name: str = YOURS) -> Words:
    """The grade and its cost, both turns, and why the coach's is better. A right turn gets one line."""
    tried, advised = advice.tried or advice.advised, advice.advised
    better = turn_words(say, advised.turn)
    if tried.grade == Grade.FORCED:
        return Words(remarks=(say("There was nothing to choose."),))
    if not (tried.facts.end.cards_left or tried.unplayed):
        return Words(remarks=(say("That wins the game."),))
    if tried.grade.is_right:
        # An estimate hardly moves in a safe game. An exact tie really is one.
        hides_faults = advised.win_chance > _SAFE and not (tried.exact or advised.facts.overruled)
        if tried.facts.position == advised.facts.position:
            grade = say("The coach would play the same.")
        elif tried.unplayed:
            grade = say("A good start.")
        elif hides_faults and (habit := _bad_habit(advice, tried)):
            grade = say("The game looks safe, so this costs little. The coach would play {turn}.", turn=better)
            return Words(remarks=(f"{grade} {fault_sentence(say, say(name), habit, None)}",))
        else:
            grade = say("About as good as the coach's turn ({turn}).", turn=better)
        return Words(remarks=(f"{grade} {praise(say, tried, name)}",))
    lost = [note_words(say, advised.facts, note) for note in advised.reasons if note.kind == NoteKind.ALREADY_LOST]
    laid = TurnFacts(tried.view, tried.laid)
    # Cards with no pile are named once, and only if they tell the two turns apart.
    differ = laid.no_pile != advised.facts.no_pile and not tried.guessing
    blamed = any(each.kind == FaultKind.NO_PILE and each.cards for each in tried.drawbacks[:1])
    # A pair skips cards that its trick wins straight back, so those counts would make it look dear.
    by_moves = any(len(each.trick_run(trick)) > 1 for each in (laid, advised.facts) for trick in each.tricks)
    own = _summed_up(say, name, laid, tried.guessing, by_moves, no_pile=differ and not blamed)
    coachs = _summed_up(say, COACHS, advised.facts, tried.guessing, by_moves, no_pile=differ)
    spare = None if tried.guessing or spare_pile(laid) is not None else spare_pile(advised.facts)
    if spare is not None and advised.facts.room_used > laid.room_used:
        coachs += " " + say("The skipped cards can still go on {pile}.", pile=spare)
    reasons = " ".join(objections(say, tried, name))
    return Words(remarks=(headline(say, tried), own, coachs, *lost, reasons), tip=tried.tip)


def _bad_habit(advice: Advice, tried: Option) -> Fault | None:
    """A fault that would cost more in a harder game."""
    found = _against(advice, tried)
    return found[0] if found and found[0].settles and found[0].weight >= 2 * TELLING else None


def _summed_up(say: Translator, name: str, facts: TurnFacts, guessing: bool, by_moves: bool, *, no_pile: bool) -> str:
    """A turn's cards, and what they cost."""
    found = notes(facts, guessing) if not facts.end.owed else ()
    count = moves_words(say, facts) if by_moves and facts.turn else tally_words(say, say("It"), facts, guessing)
    said = [f"{say(name)}: {turn_words(say, facts.turn)}.", count]
    if no_pile and facts.no_pile:
        said.append(note_words(say, facts, Note(NoteKind.NO_PILE, cards=facts.no_pile)))
    said += [note_words(say, facts, note) for note in found if note.kind in _ON_REQUESTS]
    return " ".join(filter(None, said))


def comparison(say: Translator, advice: Advice, name: str = YOURS) -> list[str]:
    """The verdict on the tried turn, a string for each line."""
    return verdict(say, advice, name).lines(say)


def headline(say: Translator, option: Option) -> str:
    """The grade of a wrong turn, and its cost. It does not give the better turn away."""
    return say("{grade}: on average it {cost}.", grade=grade_name(say, option.grade), cost=cost(say, option))


def cost(say: Translator, option: Option, *, brief: bool = False) -> str:
    """What a turn costs on average, to follow its name: `leaves about 1.2 more cards at the end of the game`."""
    cards = say.plural(
        "leaves about {n} more card at the end of the game",
        "leaves about {n} more cards at the end of the game",
        option.loss,
        digits=1,
    )
    high, low = _chance(say, option.win_chance + option.win_loss, option.exact), win_chance(say, option)
    chance = say("lowers the chance to win from {high} to {low}", high=high, low=low)
    if (
        high == low
        or (option.win_loss < WIN_CHANCE_LOST[0] and round(option.loss, 1))
        or (brief and option.loss >= CARDS_LOST[0])
    ):
        return cards
    return chance if brief or not round(option.loss, 1) else say("{cards}, and {chance}", cards=cards, chance=chance)


def outlook(say: Translator, option: Option) -> str:
    """The forecast after a turn."""
    facts = {"chance": win_chance(say, option), "cards": say.number(option.cards_left, 1)}
    if option.exact:
        return say(
            "With best play, the chance to win is exactly {chance}. Cards left at the end: {cards} on average.", **facts
        )
    return say(
        "Forecast, if an expert plays on: a {chance} chance to win, and about {cards} cards left at the end.", **facts
    )


def win_chance(say: Translator, option: Option) -> str:
    return _chance(say, option.win_chance, option.exact)


def _chance(say: Translator, chance: float, exact: bool) -> str:
    """Only an exact answer may call a game certain or impossible."""
    return say.percent(min(chance, 1) if exact else min(max(chance, 1e-4), 1 - 1e-4))


def method_label(say: Translator, advice: Advice) -> str:
    """Where the numbers come from and, if their order would surprise, why."""
    best, label = advice.best, _method(say, advice)
    if any(round(100 * option.win_chance) > round(100 * best.win_chance) for option in advice.options):
        order = say(
            "The coach may prefer fewer cards left to a slightly higher chance to win, because it estimates "
            "cards left more reliably."
        )
        return f"{label} {order}"
    return label


def _method(say: Translator, advice: Advice) -> str:
    if advice.guessing:
        return say("This is a guess, because the coach does not know which cards have been played.")
    if advice.method == Method.EXACT:
        return say("Exact: the coach has tried every possible draw, with best play to the end.")
    if advice.method == Method.ROLLOUTS and is_rough(advice.view.rules):
        return say.plural(
            "An estimate from {n} shuffle, played to the end by the expert.",
            "An estimate from {n} shuffles, played to the end by the expert.",
            advice.rollouts,
        )
    if advice.method == Method.ROLLOUTS:
        return say.plural(
            "An estimate from {n} shuffle: the expert plays a few turns on, and its network judges the rest.",
            "An estimate from {n} shuffles: the expert plays a few turns on, and its network judges the rest.",
            advice.rollouts,
        )
    if is_rough(advice.view.rules):
        return say("A rough guide: the coach was not trained for these rules. Look deeper to have the game played out.")
    if advice.rollouts:
        return say.plural(
            "An estimate, if the expert plays on. The closest turns were also tried for a round, on {n} shuffle.",
            "An estimate, if the expert plays on. The closest turns were also tried for a round, on {n} shuffles.",
            advice.rollouts,
        )
    return say("An estimate, if the expert plays on.")


def request_words(say: Translator, advice: RequestAdvice) -> str:
    """What to ask for and why. It names cards, so only the asking seat may see it."""
    pile, cards = advice.request.pile, say.listing(advice.cards)
    if advice.request.strength == Strength.CLEAR:
        return say("Withdraw your request about {pile}: you hold nothing close to it.", pile=pile)
    if advice.request.strength == Strength.CAREFUL:
        return say("Ask for care on {pile}: your {cards} is a small step there.", pile=pile, cards=cards)
    if not advice.trick:
        return say("Ask to keep off {pile}: your {cards} are the next two cards for it.", pile=pile, cards=cards)
    return say("Ask to keep off {pile}: you can make a backward trick there with {cards}.", pile=pile, cards=cards)

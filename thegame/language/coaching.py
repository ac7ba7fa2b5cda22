"""The coach's words: a hint in three presses, a verdict on a turn, and what to ask for. All are plain text."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Final

from thegame.coach import Advice, Grade, Option, RequestAdvice
from thegame.coach.facts import Reason, TurnFacts
from thegame.coach.faults import LASTING, TELLING, faults, merit, settles
from thegame.coach.grades import CARDS_LOST, WIN_CHANCE_LOST
from thegame.coach.notes import idea, on_no_pile, on_requests, skips_least
from thegame.coach.themes import Tip
from thegame.engine.errors import phrase
from thegame.engine.rules import Strength, Turn
from thegame.language.names import play_words, turn_words
from thegame.language.reasons import moves_words, reason_words, step_words, tally_words, twice_words
from thegame.language.translator import Translator
from thegame.search.estimates import Method, is_rough

__all__ = ["comparison", "explanation"]

YOURS: Final = phrase("Your turn")
PLAYED: Final = phrase("The turn in the game")
TRY: Final = phrase("Your try")
COACHS: Final = phrase("The coach's turn")
THIS: Final = phrase("This turn")

_SAFE: Final = 0.85
"""With such a chance to win, even a poor turn costs too little to be graded wrong."""
_MUCH_DEARER: Final = 3
"""If the advised turn uses this much more room than its rival, the hint says what it gets for that."""
_SHOWN_BY_STEPS: Final = (Tip.SMALL_STEPS, Tip.TRICK, Tip.FIRE, Tip.STOP, Tip.PLAY_EASY, Tip.SAVE_TRICK, Tip.TWO_TURNS)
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
    return say("Tip: {tip}", tip=say(tip.value))


def nudge(say: Translator, advice: Advice) -> str:
    """The first press: where to look. It names no card."""
    facts = advice.advised.facts
    if not facts.end.cards_left:
        return say("You can win in this turn. Find the order.")
    if facts.end.outcome or facts.end.due:
        return say("This game cannot be saved. Play every card that you can.")
    if not facts.turn:
        return say("You have played enough cards. Do you need to play another?")
    look = say(
        "Look at pile {piles}." if len(facts.piles) == 1 else "Look at piles {piles}.", piles=say.listing(facts.piles)
    )
    if facts.start.due:
        return f"{look} {say('The fire must be covered in this turn.')}"
    if facts.pairs:
        return f"{look} {say('Two of your cards are exactly 10 apart.')}"
    if facts.tricks:
        return f"{look} {say('Can you go backwards?')}"
    if _tempting(advice):
        return f"{look} {say('The smallest step is not always the best.')}"
    return f"{look} {say('Which of your cards come closest?')}"


def the_idea(say: Translator, advice: Advice) -> str:
    """The second press: the rule of thumb behind the turn, and its first card."""
    advised = advice.advised
    if not advised.turn:
        return reason_words(say, advised.reasons[-1])
    # In a lesson, the idea is whatever the designed wrong answer lacks.
    rival = advice.rival if advice.rival and advice.rival.taught else _tempting(advice)
    fault = rival and _settling_fault(advice, rival)
    tip = (fault and fault.tip) or (
        Tip.PLAN_THE_END if advised.exact else idea(advised.facts, advised.reasons, advice.guessing)
    )
    start = say("Start with {play}.", play=play_words(say, advised.turn[0]))
    # A first card that only lies on the way to a trick would not seem to follow from the tip.
    on_the_way = [note for note in advised.reasons if note.step == 0 and note.tip == Tip.PAIR]
    return _joined(say(tip.value), start, _said(say, on_the_way))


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


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def _said(say: Translator, notes: Iterable[Reason]) -> str:
    return " ".join(reason_words(say, note) for note in notes)


def _steps(say: Translator, option: Option) -> tuple[str, ...]:
    return tuple(
        _joined(
            step_words(say, step, option.guessing), _said(say, (note for note in option.reasons if note.step == index))
        )
        for index, step in enumerate(option.facts.steps)
    )


def _remarks(say: Translator, option: Option) -> tuple[str, ...]:
    """In one line whatever matters about the whole turn, and then why it stops."""
    *others, stop = (reason_words(say, note) for note in option.reasons if note.step is None)
    return (" ".join(others), stop) if others else (stop,)


def _tempting(advice: Advice) -> Option | None:
    """The rival, if a player would wonder why the hint passes it by."""
    rival, advised = advice.rival, advice.advised.facts
    if rival is None or advice.guessing or advised.end.outcome or (not rival.turn and rival.grade.is_right):
        return None
    dearer = advised.room_used - rival.facts.room_used
    heeds = advised.overruled and not rival.facts.overruled and rival.facts.room_used <= advised.skips
    return rival if heeds or dearer > 0 or (dearer == 0 and not rival.grade.is_right and not advised.tricks) else None


def _settling_fault(advice: Advice, rival: Option) -> Reason | None:
    """The rival's weightiest fault against the advised turn, if that is reason enough."""
    worse, better = rival.facts, advice.advised.facts
    found = faults(worse, better, advice.guessing, rival.taught)
    return found[0] if found and settles(found[0], worse, better, advice.guessing) else None


def _why_not(say: Translator, advice: Advice, rival: Option) -> str:
    """Empty if the rival is clearly worse for no reason that a player could use."""
    advised, turn = advice.advised.facts, turn_words(say, rival.turn)
    if set(rival.turn) < set(advised.turn):
        turn = say("only {turn}", turn=turn)
    fault = _settling_fault(advice, rival)
    blocks_more = len(advised.no_pile) > len(rival.facts.no_pile)
    looks_worse = blocks_more or advised.room_used - rival.facts.room_used >= _MUCH_DEARER
    if bool(advised.overruled) != bool(rival.facts.overruled) or (looks_worse and not rival.grade.is_right):
        # A turn that looks much worse than its rival owes a reason, however slight.
        fault = next(iter(faults(rival.facts, advised, taught=rival.taught)), None)
    if rival.grade.is_right:
        if advised.overruled and not rival.facts.overruled:
            return say("Playing {turn} heeds the requests and is about as good, so you may prefer it.", turn=turn)
        if fault and looks_worse:
            return say("Playing {turn} is nearly as good, but it {does}.", turn=turn, does=reason_words(say, fault))
        if looks_worse:
            return say("Playing {turn} is simpler and about as good, so you may prefer it.", turn=turn)
        return say("Playing {turn} is about as good.", turn=turn)
    if not fault:
        return ""
    question = say("Why not {turn}?", turn=turn) if rival.turn else why_not(say, ())
    blame = _blame(say, phrase("It"), fault, merit(rival.facts, advised))
    return _joined(question, blame, say("On average it {cost}.", cost=cost(say, rival, brief=True)))


def _blame(say: Translator, name: str, fault: Reason, admitted: Reason | None = None, *, secret: bool = False) -> str:
    """`Your turn skips fewer cards now, but it leaves 12 with no pile.`"""
    does = reason_words(say, fault, secret=secret)
    if admitted:
        return say("{name} {merit}, but it {does}.", name=say(name), merit=reason_words(say, admitted), does=does)
    return say("{name} {does}.", name=say(name), does=does)


def why_not(say: Translator, turn: Turn) -> str:
    return say("Why not {turn}?", turn=turn_words(say, turn)) if turn else say("Why not stop at once?")


def explanation(say: Translator, option: Option) -> list[str]:
    """What an option does and, if it is clearly worse than the coach's turn, why. The first line says the most."""
    if option.grade.is_right:
        return [praise(say, option), *_steps(say, option), *_remarks(say, option)]
    steps = (step_words(say, step, option.guessing) for step in option.laid_facts.steps)
    return [" ".join(objections(say, option, THIS)), *steps]


def praise(say: Translator, option: Option, name: str = THIS) -> str:
    """A right turn as far as it was laid, and one thing that is good about it."""
    if not option.laid:
        return say("You need not play another card.")
    return _joined(_named(say, name, option.laid), _good_points(say, option))


def _good_points(say: Translator, option: Option) -> str:
    facts, found = option.laid_facts, {note.kind: note for note in option.reasons}
    count = moves_words(say, facts) if facts.pairs else tally_words(say, facts, option.guessing)
    if option.unplayed or option.guessing:
        return count
    if requests := _said(say, on_requests(facts)):
        return _joined(count, requests)
    if facts.skips and skips_least(facts):
        return _joined(count, say("No other turn skips fewer."))
    if "twin_takes" in found and facts.skips == len(facts.jumps[0].cards) and len(facts.jumps) == 1:
        return _joined(count, reason_words(say, found["twin_takes"]))
    if "stops" in found and len(option.coach) <= len(option.turn):
        return _joined(count, say("It stops in time: any further card would be a jump."))
    return count


def objections(say: Translator, option: Option, name: str = YOURS, *, secret: bool = False) -> list[str]:
    """Why the coach's turn is clearly better, by its weightiest fault. With `secret`, they do not give it away."""
    if option.grade.is_right:
        return []
    said = []
    if option.unplayed:
        for fault in faults(option.laid_facts, option.better, option.guessing):
            if fault.kind in LASTING and fault.weight >= TELLING:
                return [_blame(say, name, fault, secret=secret)]
        if not secret:
            rest = turn_words(say, option.turn[len(option.laid) :])
            said.append(say("The best way to go on from there is {turn}.", turn=rest))
        name = phrase("Even at its best, the turn")
    if option.drawbacks:
        admitted = None if option.guessing else merit(option.facts, option.better)
        twice = twice_words(say, option.facts) if option.drawbacks[0].kind == "skips" else ""
        said.append(_blame(say, name, option.drawbacks[0], admitted, secret=secret) + twice)
    if option.tip:
        return said
    if option.exact:
        return [*said, say("The coach found the difference by trying every way that the game can go on.")]
    if option.drawbacks:
        return [*said, say("That may not be the whole reason.")]
    return [*said, say("The coach has found no simple reason for this. It judges by many games that it has played.")]


def verdict(say: Translator, advice: Advice, name: str = YOURS) -> Words:
    """The grade and its cost, both turns, and why the coach's is better. A right turn gets one line."""
    tried, coach = advice.tried or advice.advised, advice.advised.facts
    if tried.grade.is_right or not (tried.facts.end.cards_left or tried.unplayed):
        return Words(remarks=(_approval(say, advice, tried, name),))
    fault = next(iter(tried.drawbacks), None)
    lost = [reason_words(say, note) for note in advice.advised.reasons if note.kind == "already_lost"]
    reasons = " ".join(objections(say, tried, name))
    both = _side_by_side(say, name, tried, coach)
    return Words(remarks=(headline(say, tried), *both, *lost, reasons), tip=fault.tip if fault else None)


def _side_by_side(say: Translator, name: str, tried: Option, coach: TurnFacts) -> list[str]:
    """A line for each turn: its cards, what they cost, and what else tells the two apart."""
    laid, lines = tried.laid_facts, []
    kind = tried.drawbacks[0].kind if tried.drawbacks else None
    named_in_reason = kind == "no_pile" or (kind == "loses" and not coach.no_pile)
    for its_name, facts in ((name, laid), (COACHS, coach)):
        # A pair skips cards that its trick wins straight back, so those counts would make it look dear.
        by_moves = facts.turn and (laid.pairs or coach.pairs)
        count = moves_words(say, facts) if by_moves else tally_words(say, facts, tried.guessing)
        found: list[Reason] = []
        if laid.no_pile != coach.no_pile and not (named_in_reason or tried.guessing):
            found += on_no_pile(facts)
        if coach.overruled and not tried.guessing:
            # The excuse for overruling is the coach's alone only if the player did not overrule too.
            kinds = ("overrules",) if laid.overruled else ("overrules", "detour")
            found += (note for note in on_requests(facts) if note.kind in kinds)
        lines.append(_joined(_named(say, its_name, facts.turn), count, _said(say, found)))
    return lines


def _approval(say: Translator, advice: Advice, tried: Option, name: str) -> str:
    advised = advice.advised
    turn = turn_words(say, advised.turn)
    if tried.grade == Grade.FORCED:
        return say("There was nothing to choose.")
    if not (tried.facts.end.cards_left or tried.unplayed):
        return say("That wins the game.")
    if tried.facts.position == advised.facts.position:
        return _joined(say("The coach would play the same."), _good_points(say, tried))
    if tried.unplayed:
        return _joined(say("A good start."), praise(say, tried, name))
    # An estimate hardly moves in a safe game, and so hides a fault that would cost more in a harder one.
    if advised.win_chance > _SAFE and not (tried.exact or advised.facts.overruled):
        fault = _settling_fault(advice, tried)
        if fault and fault.weight >= 2 * TELLING:
            safe = say("The game looks safe, so this costs little. The coach would play {turn}.", turn=turn)
            return _joined(safe, _blame(say, name, fault))
    return _joined(say("About as good as the coach's turn ({turn}).", turn=turn), praise(say, tried, name))


def _named(say: Translator, name: str, turn: Turn) -> str:
    return f"{say(name)}: {turn_words(say, turn)}."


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
        digits=1 if round(option.loss, 1) % 1 else 0,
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
        "Forecast, if the expert plays on: a {chance} chance to win, and about {cards} cards left at the end.", **facts
    )


def win_chance(say: Translator, option: Option) -> str:
    return _chance(say, option.win_chance, option.exact)


def _chance(say: Translator, chance: float, exact: bool) -> str:
    """Only an exact answer may call a game certain or impossible."""
    return say.percent(min(chance, 1) if exact else min(max(chance, 1e-4), 1 - 1e-4))


def method_label(say: Translator, advice: Advice) -> str:
    """Where the numbers come from and, if their order would surprise, why."""
    best, label, view = advice.best, _method(say, advice), advice.view
    if view.rules.requests and view.quiet and advice.method != Method.EXACT:
        label += " " + say(
            "It supposes that your partners make requests as the bots do, so that a silent partner has nothing to ask."
        )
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
            "An estimate from {n} shuffle: the expert plays a few turns on, and the rest is estimated.",
            "An estimate from {n} shuffles: the expert plays a few turns on, and the rest is estimated.",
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
        return say("Say “careful” about {pile}: your {cards} is a small step there.", pile=pile, cards=cards)
    if not advice.trick:
        return say("Say “keep off” about {pile}: your {cards} are the next two cards for it.", pile=pile, cards=cards)
    return say("Say “keep off” about {pile}: you can make a backward trick there with {cards}.", pile=pile, cards=cards)

"""The one evaluator behind hints, grades and retries, and its choice of the turn to advise."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import permutations
from typing import Final, TypeAlias

from thegame import search
from thegame.bots.bot import Greedy
from thegame.coach.facts import Reason, TurnFacts, endings
from thegame.coach.faults import faults, settles
from thegame.coach.grades import Grade, grade
from thegame.coach.guessing import evaluate_guessing
from thegame.coach.next_turn import cheapest_turn
from thegame.coach.notes import heeding_turn, notes
from thegame.coach.themes import Theme, Tip
from thegame.engine.errors import GameError, phrase
from thegame.engine.rules import END_TURN, Play, Strength, Turn
from thegame.engine.view import Pictured, View
from thegame.odds.key_cards import stranded
from thegame.search.estimates import Estimate, Method, Progress

EQUAL: Final = (0.2, 0.008)
"""A turn that loses at most this, in cards and in chance to win, may be advised because it is simpler."""

_EFFORT_PER_POINT: Final = 10
"""How much simpler it must be for each card or point of chance that it loses. See `_effort`."""
_ROUNDING: Final = 1e-6
"""Two estimates that differ by less are the same estimate."""
_ENDING: Final = 10
"""With more cards than this in the deck, a mistake is not one of the endgame."""


@dataclass(frozen=True)
class Option:
    """One way to finish the turn. `loss` (cards) and `win_loss` are against the best, and never negative."""

    turn: Turn
    cards_left: float
    win_chance: float
    near_win_chance: float
    loss: float
    win_loss: float
    margin: float
    win_margin: float
    grade: Grade
    exact: bool
    view: View = field(repr=False)
    guessing: bool = field(repr=False)
    coach: Turn = field(default=(), repr=False)
    """The advised turn, against which its faults are found."""
    unplayed: int = field(default=0, repr=False)
    """How many of its last cards the coach has added, to finish a tried turn."""
    taught: frozenset[Tip] = field(default=frozenset(), repr=False)
    """In a lesson, the tips whose faults are named first."""

    @property
    def laid(self) -> Turn:
        """The cards that the player really laid."""
        return self.turn[: len(self.turn) - self.unplayed]

    @cached_property
    def facts(self) -> TurnFacts:
        return TurnFacts(self.view, self.turn)

    @cached_property
    def laid_facts(self) -> TurnFacts:
        return TurnFacts(self.view, self.laid)

    @cached_property
    def better(self) -> TurnFacts:
        """What the advised turn does."""
        return TurnFacts(self.view, self.coach)

    @cached_property
    def reasons(self) -> tuple[Reason, ...]:
        """Why each card, why it stops there, and what it gives up. Never empty."""
        return notes(self.facts, self.guessing)

    @cached_property
    def drawbacks(self) -> tuple[Reason, ...]:
        """Why the advised turn is better, the weightiest first. Empty if it is not clearly so, or nothing shows it."""
        if self.grade.is_right:
            return ()
        return faults(self.facts, self.better, self.guessing, self.taught)

    @property
    def tip(self) -> Tip | None:
        """The rule of thumb that it goes against, if it is wrong for a reason that can be named."""
        found = self.drawbacks
        return found[0].tip if found and settles(found[0], self.facts, self.better, self.guessing) else None

    @property
    def theme(self) -> Theme:
        """The lesson that its fault belongs to; `JUDGEMENT` if the coach can name none."""
        if self.tip is None:
            return Theme.JUDGEMENT
        if self.tip != Tip.FIRE and (self.exact or not self.view.deck_size):
            return Theme.ENDGAME
        # To get stuck early is bad planning, and no miscount.
        return Theme.ORDER if self.tip.theme == Theme.ENDGAME and self.view.deck_size > _ENDING else self.tip.theme


@dataclass(frozen=True)
class Advice(Pictured):
    """The leading turns from `view`, best first, and the verdict on the turn that the caller asked about.

    A hint leads to `advised`: of the turns that are as good as the best, the simplest to explain. `rival` is the turn
    that tempts because it skips the fewest cards, or None if that is the advised one.
    """

    view: View
    options: tuple[Option, ...]
    advised: Option
    tried: Option | None
    method: Method
    rollouts: int = 0
    guessing: bool = False
    rival: Option | None = None

    @property
    def best(self) -> Option:
        return self.options[0]

    @property
    def untried(self) -> "Advice":
        """The hint alone."""
        return replace(self, tried=None) if self.tried else self

    def judging(self, turn: Turn, progress: Progress | None = None) -> "Advice":
        """This advice with a verdict on a turn. Whoever gave the advice, its own turn is right."""
        position = TurnFacts(self.view, turn).position
        if position == self.advised.facts.position:
            own = self.advised
            own = own if own.grade.is_right else replace(own, grade=Grade.BEST, loss=0.0, win_loss=0.0)
            return replace(self, tried=replace(own, turn=turn))
        deep = self.method == Method.ROLLOUTS
        tried = advise(self.view, turn, deep=deep, progress=progress, guessing=self.guessing).tried
        return replace(self, tried=tried and replace(tried, coach=self.advised.turn))


Advisor: TypeAlias = Callable[..., Advice]
"""Called as `advise` is: with a view, `deep` and `progress`."""


def advise(
    view: View,
    tried: Turn | None = None,
    *,
    deep: bool = False,
    progress: Progress | None = None,
    guessing: bool = False,
) -> Advice:
    """Rank the ways to finish the turn, on what the mover knows.

    A `tried` turn that still owes cards is judged by its best completion. With `guessing`, only the number of
    unseen cards is taken from the view, and the advice is an average over the cards that could have been played.
    """
    _check_there_is_a_move(view)
    asked = () if tried is None else (tuple(tried),)
    for turn in asked:
        view.after(turn)
    tempting = _tempting(view, guessing)
    begun = None if deep else _plan_under_way(view, guessing)
    turns = tuple(dict.fromkeys((*asked, tempting, *(() if begun is None else (begun,)))))
    if guessing:
        evaluation = evaluate_guessing(view, turns, deep=deep, progress=progress)
    else:
        # A hint should not wait for rollouts on a turn that nobody has played.
        trusted = None if tempting in asked else tempting
        evaluation = search.evaluate(view, turns, deep=deep, progress=progress, trusted=trusted)
    best, exact, forced = evaluation.options[0], evaluation.method == Method.EXACT, _is_forced(view)
    hopeless = not guessing and bool(stranded(view))

    def option(estimate: Estimate) -> Option:
        loss, win_loss = _losses(estimate, best, exact)
        if hopeless:
            # The network can overlook that some card will never fit.
            estimate, win_loss = replace(estimate, win_chance=0.0), 0.0
        return Option(
            turn=estimate.turn,
            cards_left=estimate.cards_left,
            win_chance=estimate.win_chance,
            near_win_chance=estimate.near_win_chance,
            loss=loss,
            win_loss=win_loss,
            margin=estimate.margin,
            win_margin=estimate.win_margin,
            grade=Grade.FORCED if forced else grade(loss, win_loss, estimate.margin, estimate.win_margin),
            exact=exact,
            view=view,
            guessing=guessing,
        )

    options = [option(each) for each in evaluation.options]
    judged = {turn: option(each) for turn, each in zip(turns, evaluation.tried, strict=True)}
    rival = judged[tempting]
    if begun is not None and _may_go_on(judged[begun]):
        advised = judged[begun]
    else:
        advised = _simplest([*options, rival])
        if evaluation.method == Method.NETWORK and not guessing:
            # What looks like a slip is advised only after the turn without that slip has been judged too.
            mended = (_tucking(advised.facts), heeding_turn(advised.facts))
            tucking, heeding = (
                option(search.evaluate(view, (turn,), trusted=turn).tried[0]) if turn else None for turn in mended
            )
            advised = _simplest([advised, *filter(None, (tucking, heeding))])
            if heeding and advised.facts.overruled and heeding.facts.room_used <= advised.facts.skips:
                rival = heeding
        advised = replace(advised, turn=_pile_by_pile(advised.facts))

    def finished(each: Option, unplayed: int = 0) -> Option:
        return replace(each, coach=advised.turn, unplayed=unplayed)

    verdict = finished(judged[asked[0]], len(judged[asked[0]].turn) - len(asked[0])) if asked else None
    other = None if forced or rival.facts.position == advised.facts.position else finished(rival)
    ranked = tuple(map(finished, options))
    return Advice(view, ranked, finished(advised), verdict, evaluation.method, evaluation.rollouts, guessing, other)


def _tempting(view: View, guessing: bool) -> Turn:
    """The owed cards that use the least room, and then every backward trick that is there for the taking."""
    turn = None if guessing else cheapest_turn(view)
    turn = Greedy().plan(view) if turn is None else turn
    end = view.after(turn)
    while trick := next((play for play in end.legal if play.pile.jump(end.tops[play.pile], play.card) < 0), None):
        turn, end = (*turn, trick), end.play(trick)
    return turn


def _plan_under_way(view: View, guessing: bool) -> Turn | None:
    """The rest of the hint that was given before the mover's last card, if that card followed it."""
    for index in reversed(range(len(view.history))):
        event = view.history[index]
        if event.step is END_TURN:
            break
        if isinstance(event.step, Play):
            before = replace(
                view,
                tops=event.tops,
                hand=tuple(sorted((*view.hand, event.step.card))),
                hand_sizes=tuple(size + (seat == view.seat) for seat, size in enumerate(view.hand_sizes, 1)),
                played=view.played - 1,
                requests=event.requests,
                due=event.due,
                history=view.history[:index],
            )
            plan = _advised_turn(before, guessing, before.history, before.quiet)
            return plan[1:] if plan[:1] == (event.step,) else None
    return None


@lru_cache(maxsize=512)
def _advised_turn(view: View, guessing: bool, *_outside_equality: object) -> Turn:
    return advise(view, guessing=guessing).advised.turn


def _may_go_on(plan: Option) -> bool:
    """A hint changes its mind in mid-turn only for news, or if its plan has turned out to be wrong."""
    news = not isinstance(plan.view.history[-1].step, Play)
    return _is_equal(plan) if news or plan.exact else plan.grade.is_right


def _is_equal(option: Option) -> bool:
    cards, chance = (0, 0) if option.exact else EQUAL
    return option.loss <= cards and option.win_loss <= chance


def _simplest(options: list[Option]) -> Option:
    def price(option: Option) -> float:
        return _effort(option.facts) + _EFFORT_PER_POINT * (option.loss + 100 * option.win_loss)

    return min(filter(_is_equal, options), key=price)


def _effort(facts: TurnFacts) -> float:
    """How much there is to explain, in skipped cards. What a player would object to at once counts most."""
    if not facts.end.cards_left:
        return float("-inf")
    keep_off = sum(request.strength == Strength.KEEP_OFF for request in facts.overruled)
    objections = 10 * (len(facts.no_pile) + bool(facts.own_skipped)) + 5 * keep_off + 2 * len(facts.overruled)
    # Alone, an extra card can wait. In a team, a partner may spoil it.
    extra = len(facts.turn) * (-1.5 if facts.start.partners else 1)
    return objections + facts.room_used + extra - 2 * len(facts.tricks)


def _tucking(facts: TurnFacts) -> Turn | None:
    """The same turn, with the held cards that it jumps over played on the way, if there are any."""
    turn: list[Play] = []
    for step in facts.steps:
        held = [card for card in step.skipped if card in facts.own_skipped and all(card != done for done, _ in turn)]
        turn += [*(Play(card, step.play.pile) for card in sorted(held, reverse=not step.play.pile.rises)), step.play]
    return tuple(turn) if len(turn) > len(facts.turn) else None


def _pile_by_pile(facts: TurnFacts) -> Turn:
    """The same turn, one pile after another: fire first, then the order that skips the fewest cards, tricks first."""
    runs = [facts.run(pile) for pile in facts.piles]
    runs.sort(key=lambda run: (all(step.play not in run for step in facts.tricks), facts.turn.index(run[0])))
    if len(runs) < 2:
        return facts.turn
    orders = (sum(order, ()) for order in permutations(runs))
    return min(orders, key=lambda turn: (turn[0].pile not in facts.start.due, TurnFacts(facts.start, turn).skips))


def _check_there_is_a_move(view: View) -> None:
    if (outcome := view.outcome) is not None:
        if outcome.won:
            raise GameError(phrase("There is no move to advise: the game is won."))
        if outcome.burnt:
            raise GameError(phrase("There is no move to advise: a fire was not covered, and the game is lost."))
        raise GameError(
            phrase("There is no move to advise: no card fits, and the game is lost. Cards left: {cards}."),
            cards=outcome.cards_left,
        )
    if view.seat != view.mover:
        raise GameError(phrase("There is no move to advise: player {seat} is to move."), seat=view.mover)


def _losses(estimate: Estimate, best: Estimate, exact: bool) -> tuple[float, float]:
    # An exact ranking puts the chance to win first, however small the difference.
    if not exact and estimate.score >= best.score:
        return 0.0, 0.0
    loss, win_loss = estimate.cards_left - best.cards_left, best.win_chance - estimate.win_chance
    return loss if loss > _ROUNDING else 0.0, win_loss if win_loss > _ROUNDING else 0.0


def _is_forced(view: View) -> bool:
    """Whether every way to finish the turn reaches the same position."""
    results = (
        end.outcome or (sorted(end.tops[:2]), sorted(end.tops[2:]), end.hand, len(end.due)) for end in endings(view)
    )
    first = next(results)
    return all(result == first for result in results)

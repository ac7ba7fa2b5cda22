"""Two turns compared in a few sentences: the price of the better one, what outweighs it, and a principle."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Final

from thegame.coach import Advice, Option
from thegame.coach.contrast import Contrast, Standing, contrast
from thegame.coach.reasons import Kind, Point
from thegame.coach.reasons.played import Played
from thegame.coach.reasons.points import STORING
from thegame.coach.sequels import SHUFFLES, Draws
from thegame.engine.errors import phrase
from thegame.engine.rules import Turn
from thegame.language.cards import either, short_turn_words
from thegame.language.points import predicate
from thegame.language.principles import principle_words
from thegame.language.translator import Translator

MOST_WORDS: Final = 45

COACHS: Final = phrase("the coach's turn")
TEMPTING: Final = phrase("the tempting turn")
YOURS: Final = phrase("your turn")
PLAYED: Final = phrase("the played turn")
FIRST: Final = phrase("the first turn")
SECOND: Final = phrase("the second turn")

_REASONS: Final = ((0, 1, 2), (0, 1), (0, 2), (0, 3), (0,))
"""Which reasons, by rank, to try to fit in."""


def advice_words(say: Translator, advice: Advice, tried_name: str = YOURS) -> list[str]:
    """The best turn against the tried one or, if that is no other, against the tempting one."""
    found = contrast(advice)
    if found is None:
        return [_obvious(say, advice.tried or advice.best)]
    if found.other is advice.tried:
        return contrast_words(say, found, COACHS, tried_name)
    return contrast_words(say, found, tried_name if advice.tried else COACHS, TEMPTING)


def hint_words(say: Translator, advice: Advice) -> list[str]:
    """The best turn against the tempting one, whatever was tried."""
    return advice_words(say, advice.untried)


def contrast_words(say: Translator, found: Contrast, better: str, other: str) -> list[str]:
    """At most `MOST_WORDS`. The two turns go by these names; the tempting one is spelt out first."""
    for draft in _Speech(say, found, better, other).drafts():
        if len(" ".join(draft).split()) <= MOST_WORDS:
            break
    return draft


def sentence(say: Translator, subject: str, points: Sequence[Point]) -> str:
    return _capital(f"{say(subject)} {_predicates(say, points)}.")


def _obvious(say: Translator, option: Option) -> str:
    alarms = option.played.alarms
    merits = [point for point in option.reasons if point not in alarms][: 1 if len(alarms) > 1 else 2]
    merits = merits[:1] if merits[-1].kind == Kind.STOPS else merits
    merit = _predicates(say, merits)
    if not alarms:
        return say("The obvious turn is right: it {merit}.", merit=merit)
    return say(
        "The coach sees nothing better: it {merit}, though it {fault}.", merit=merit, fault=_predicates(say, alarms)
    )


def _predicates(say: Translator, points: Sequence[Point]) -> str:
    careful = [point for point in points if point.kind == Kind.IGNORES_CARE]
    piles = tuple(sorted(point.pile for point in careful if point.pile is not None))
    merged = (
        replace(point, piles=piles) if point in careful else point for point in points if point not in careful[1:]
    )
    *others, last = (predicate(say, point) for point in merged)
    if not others:
        return last
    # A comma inside a part must be closed before the next one begins.
    first = ", ".join(others) + ("," if ", " in others[-1].partition("(")[0] else "")
    return say("{first} and {last}", first=first, last=last)


def _capital(words: str) -> str:
    return words[:1].upper() + words[1:]


@dataclass(frozen=True)
class _Speech:
    say: Translator
    found: Contrast
    better: str
    other: str

    def drafts(self) -> Iterator[list[str]]:
        """From the fullest to the barest."""
        found = self.found
        reasons = found.reasons if self._believed else ()
        costs, slight = found.costs, found.standing == Standing.TOSS_UP
        for ranks in _REASONS[slight:]:
            chosen = [reasons[rank] for rank in ranks if rank < len(reasons)]
            if len(ranks) > 1:
                yield self._draft(chosen, costs[:2])
            yield self._draft(chosen, costs[:1])
        costs = tuple(replace(point, piles=()) for point in costs)
        yield self._draft(reasons[:1], costs[:1])
        yield self._draft(reasons[:1], costs[:1], closing=False)
        yield self._draft(reasons[:1], (), closing=False)
        yield self._draft((), (), closing=False)
        yield self._draft((), (), closing=False, opening=False)
        yield self._draft((), (), closing=False, opening=False, figures=False)

    @property
    def _believed(self) -> bool:
        return self.found.accounted or self.found.standing == Standing.TOSS_UP

    def _draft(
        self,
        reasons: Sequence[Point],
        costs: Sequence[Point],
        *,
        closing: bool = True,
        opening: bool = True,
        figures: bool = True,
    ) -> list[str]:
        say, found = self.say, self.found
        decided = found.standing != Standing.TOSS_UP
        own, others, shared = self._alarms([*reasons, *costs])
        if self.other == TEMPTING and not opening:
            others = []
        elif (
            self.other == TEMPTING
            and others
            and others[0].kind == Kind.IGNORES_CARE
            and not _has_care(shared)
            and _has_care(own)
        ):
            # One “careful” for another cancels out, and its words are needed for the trade.
            own = [alarm for alarm in own if alarm.kind != Kind.IGNORES_CARE]
            others, shared = [], [*shared, replace(others[0], pile=None)]
        said = self._opening() if opening else []
        speaker = self.other if said and self.other == TEMPTING else None
        for points, but in (([*costs, *own], False), ([*reasons, *others], bool(costs or own))):
            if points:
                words, speaker = self._sentence(points, speaker)
                said.append(say("But {clause}.", clause=words) if but else _capital(f"{words}."))
        if shared:
            said.append(say("Either turn {fault}.", fault=_predicates(say, shared)))
        if not figures:
            return said
        if not decided:
            return [*said, *self._either(bool(reasons), bool(costs or own))] if closing else said
        if found.better.exact and decided and not (found.better.played.ending or found.other.played.ending):
            said.append(self._counted())
        elif not self._believed:
            said += self._unaccounted()
        if closing and found.principle:
            said.append(principle_words(say, found.principle))
        return said

    def _alarms(self, said: Sequence[Point]) -> tuple[list[Point], list[Point], list[Point]]:
        """Those of the better turn, of a tried one, and of both, that the points already `said` do not cover."""
        better, other = self.found.better.played, self.found.other.played

        def unsaid(alarm: Point) -> bool:
            stored = {card for each in said if each.kind in STORING and each.turn == alarm.turn for card in each.held}
            made = {card for each in said if each.kind == Kind.MAKES_TRICK for card in each.held}
            return alarm not in said and not (
                alarm.held
                and (
                    alarm.held <= stored
                    or (alarm.kind in (Kind.PASSES_UP_TRICK, Kind.PUTS_OFF_TRICK) and alarm.held <= made)
                )
            )

        clashes = [*other.clashes(slight=True)]
        shared = [alarm for alarm in better.alarms if replace(alarm, turn=other.turn) in (*other.alarms, *clashes)]
        own = [_beside(alarm, other) for alarm in better.alarms if alarm not in shared]
        alike = [*shared, *better.clashes(slight=True)]
        others = [_beside(alarm, better) for alarm in other.alarms if replace(alarm, turn=better.turn) not in alike]
        if self.other == TEMPTING:
            # To charge one turn alone with a request would be unfair, if each goes against one.
            charged = any(
                alarm.kind in (Kind.OVERRULES, Kind.IGNORES_CARE)
                for alarm in (*own, *said)
                if alarm.turn == better.turn
            )
            others = [clash for clash in clashes if charged and replace(clash, turn=better.turn) not in alike][:1]
        else:
            both = (replace(alarm, turn=better.turn) for alarm in other.alarms)
            shared += [alarm for alarm in both if alarm in alike and alarm not in shared]
        return list(filter(unsaid, own)), list(filter(unsaid, others)), list(filter(unsaid, shared))

    def _sentence(self, points: Sequence[Point], speaker: str | None) -> tuple[str, str | None]:
        """The clauses about each turn, and the name that "it" would stand for next."""
        say, by_name = self.say, dict[str, list[Point]]()
        for point in points:
            by_name.setdefault(self.better if point.turn == self.found.better.turn else self.other, []).append(point)
        (name, first), *rest = by_name.items()
        words = f"{say('it') if name == speaker else say(name)} {_predicates(say, first)}"
        for name, second in rest:
            words = say("{first}, while {second}", first=words, second=f"{say(name)} {_predicates(say, second)}")
        return words, None if rest else name

    def _opening(self) -> list[str]:
        say, standing = self.say, self.found.standing
        if self.other != TEMPTING:
            return [say("It is a toss-up.")] if standing == Standing.TOSS_UP else []
        turn = _difference(say, self.found.other.turn, self.found.better.turn)
        if standing == Standing.TOSS_UP:
            return [say("A toss-up: {turn} is as good.", turn=turn)]
        if standing == Standing.CLOSE:
            return [say("Tempting, nearly as good: {turn}.", turn=turn)]
        return [say("Tempting: {turn}.", turn=turn)]

    def _either(self, has_merit: bool, has_cost: bool) -> list[str]:
        """What to make of a toss-up."""
        say, found = self.say, self.found
        if found.settled and found.better.exact and found.other.win_chance == 1:
            return [say("Both win for certain.")]
        if found.settled:
            chance = say.percent(min(found.other.win_chance, 0.99))
            return [say("Both win about {chance} of the time.", chance=chance)]
        if not (has_merit or has_cost):
            return [say("They leave practically the same table.")]
        if self.other != TEMPTING or self.better != COACHS:
            return []
        if not has_merit:
            return [say("No simple gain repays that, so the tempting turn will do.")]
        return [say("If in doubt, take the tempting one.") if found.far_fetched and has_cost else say("Play either.")]

    def _unaccounted(self) -> list[str]:
        say = self.say
        if self.found.standing == Standing.CLOSE:
            return [say("The gap is slight and no simple count explains it, so either will do.")]
        if self.found.better.played.guessing:
            return [say("No simple count explains the gap.")]
        better, other = self.found.sequels
        facts = {"name": say(self.better), "games": SHUFFLES}
        if better.ahead and better.card:
            chances = {"own": say.percent(better.left), "other": say.percent(other.left)}
            lost = say(
                "No simple count explains it, but in rollouts {name} saves {card}: left in {own} against {other}.",
                card=better.card,
                **facts,
                **chances,
            )
            return [lost]
        if round(better.win_chance - other.win_chance, 2):
            facts["result"] = say(
                "{chance} wins against {other}",
                chance=say.percent(better.win_chance),
                other=say.percent(other.win_chance),
            )
        else:
            cards, others = (say.number(each.cards_left, 1) for each in (better, other))
            facts["result"] = say("{cards} cards left against {other}", cards=cards, other=others)
        if better.ahead:
            return [say("No simple count explains the gap, but {games} rollouts back {name}: about {result}.", **facts)]
        return [
            say("No simple count explains the gap, and {games} rollouts do not confirm it: about {result}.", **facts)
        ]

    def _counted(self) -> str:
        say, better, other = self.say, self.found.better, self.found.other
        if better.win_chance == other.win_chance:
            cards, others = (say.number(each.cards_left, 1) for each in (better, other))
            return say(
                "With best play {name} leaves {cards} cards on average, against {other}.",
                name=say(self.better),
                cards=cards,
                other=others,
            )
        own, others_draws = self.found.draws
        first, second = _wins(say, better, own, True), _wins(say, other, others_draws, False)
        return _capital(say("{name} {first}; the other {second}.", name=say(self.better), first=first, second=second))


def _has_care(points: Sequence[Point]) -> bool:
    return any(point.kind == Kind.IGNORES_CARE for point in points)


def _beside(alarm: Point, other: Played) -> Point:
    both = alarm.kind == Kind.SPENDS_FRESH_PILE and alarm.pile is not None and other.moved(alarm.pile)
    return replace(alarm, against=both) if both and both > 0 else alarm


def _wins(say: Translator, option: Option, draws: Draws, in_full: bool) -> str:
    chance = say.percent(option.win_chance)
    if option.win_chance in (0, 1):
        return say("wins for certain") if option.win_chance else say("cannot win")
    counts = {"sure": draws.sure, "total": draws.total, "chance": chance}
    if draws.sure + draws.hopeless == draws.total:
        wins = say("wins with {sure} of the {total} draws", **counts)
    elif draws.sure and in_full:
        wins = say("wins {chance}, for certain with {sure} of the {total} draws", **counts)
    else:
        return say("wins {chance} of the time", chance=chance)
    if in_full and draws.wanted:
        return say("{wins}: any with {cards}", wins=wins, cards=either(say, draws.wanted))
    if in_full and draws.feared:
        return say("{wins}: any without {cards}", wins=wins, cards=either(say, draws.feared))
    return wins


def _difference(say: Translator, turn: Turn, best: Turn) -> str:
    """A turn by how it differs from the best, where that is shorter."""
    if not turn:
        return say("stopping now")
    added, dropped = (tuple(play for play in one if play not in two) for one, two in ((turn, best), (best, turn)))
    kept = [
        short_turn_words(say, tuple(sorted((play for play in one if play in two), key=lambda play: play.pile)))
        for one, two in ((turn, best), (best, turn))
    ]
    if len(added) == len(turn) or kept[0] != kept[1] or not 0 < max(len(added), len(dropped)) <= 2:
        return short_turn_words(say, turn)
    last = {play.pile: play for play in turn}
    if any(last[play.pile] not in added for play in added):
        return short_turn_words(say, turn)  # the new card goes in between, so the order must be spelt out
    if not dropped:
        return say("adding {plays}", plays=short_turn_words(say, added))
    if not added:
        return say("leaving out {plays}", plays=short_turn_words(say, dropped))
    if len(added) > 1 or len(dropped) > 1:
        return short_turn_words(say, turn)
    return say("{plays} instead of {others}", plays=short_turn_words(say, added), others=short_turn_words(say, dropped))

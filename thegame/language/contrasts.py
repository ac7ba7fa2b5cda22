"""Two turns compared in a few sentences: the price of the better one, what outweighs it, and a principle."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import Final

from thegame.coach import Advice, Option
from thegame.coach.contrast import Contrast, Standing, contrast
from thegame.coach.reasons import Kind, Point
from thegame.coach.reasons.points import REQUESTS, UNPLACING
from thegame.coach.remarks import Favours, Item, Remark, agenda, with_item
from thegame.coach.sequels import Draws
from thegame.engine.errors import phrase
from thegame.engine.rules import Turn
from thegame.language.cards import either, short_turn_words
from thegame.language.points import predicate, tally_words
from thegame.language.principles import principle_words
from thegame.language.translator import Translator

MOST_WORDS: Final = 45

COACHS: Final = phrase("the coach's turn")
TEMPTING: Final = phrase("the tempting turn")
YOURS: Final = phrase("your turn")
PLAYED: Final = phrase("the played turn")
FIRST: Final = phrase("the first turn")
SECOND: Final = phrase("the second turn")

_SIDES: Final = (Favours.OTHER, Favours.BETTER)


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
    speech = _Speech(say, found, better, other)
    items = agenda(found, played=other != TEMPTING or speech.offered)
    wanted: list[Item | str] = [*items.alarms, *_figures(say, found, better), *items.trade]
    wanted += [say("Playing {cards} too is as good.", cards=say.listing(found.tucked))] * bool(found.tucked)
    wanted += [*_moral(say, found, speech.offered), *items.extras]
    full = _filled(speech, wanted)
    if found.unexplained and not full.closing:  # the figures did not fit
        full = _filled(replace(speech, closing=(say("No simple count explains the gap."),)), wanted)
    return full.sentences


def _filled(speech: "_Speech", wanted: Sequence[Item | str]) -> "_Speech":
    """Each thing is taken in its order of need, if it still fits."""
    for item in wanted:
        if isinstance(item, str):
            fuller = replace(speech, closing=(*speech.closing, item))
        else:
            fuller = replace(speech, remarks=with_item(speech.remarks, item))
        if len(" ".join(fuller.sentences).split()) <= MOST_WORDS:
            speech = fuller
    return speech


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


def _predicates(say: Translator, points: Sequence[Point], *, again: bool = False) -> str:
    """Requests of one strength share a clause."""
    for kind in REQUESTS:
        alike = [point for point in points if point.kind == kind]
        piles = tuple(sorted(point.pile for point in alike if point.pile is not None))
        points = [
            replace(point, piles=piles) if point in alike else point for point in points if point not in alike[1:]
        ]
    *others, last = (
        tally_words(say, point, again=again) if point.kind == Kind.TALLY else predicate(say, point) for point in points
    )
    if not others:
        return last
    # A comma inside a part must be closed before the next one begins.
    first = ", ".join(others) + ("," if ", " in others[-1].partition("(")[0] else "")
    return say("{first} and {last}", first=first, last=last)


def _capital(words: str) -> str:
    return words[:1].upper() + words[1:]


@dataclass(frozen=True)
class _Speech:
    """A sentence for each turn: what speaks against the better one, but then what speaks for it."""

    say: Translator
    found: Contrast
    better: str
    other: str
    remarks: tuple[Remark, ...] = ()
    closing: tuple[str, ...] = ()

    @cached_property
    def sentences(self) -> list[str]:
        say, said, again = self.say, self._opening(), False
        for turn, name in self._names():
            own = sorted((each for each in self.remarks if each.point.turn == turn), key=_tally_first)
            first, last = (_once([point for point, favours in own if favours == side]) for side in _SIDES)
            clauses = [_predicates(say, points, again=again) for points in (first, last) if points]
            words = say("{first}, but {second}", first=clauses[0], second=clauses[1]) if first and last else clauses[0]
            said.append(_capital(f"{name} {words}."))
            again = any(point.kind == Kind.TALLY for point in first + last)
        if shared := [each for each in self.remarks if each.favours == Favours.NEITHER]:
            points = [each.point for each in sorted(shared, key=_tally_first)]
            said.append(say("Either turn {fault}.", fault=_predicates(say, points)))
        return [*said, *self.closing]

    @property
    def offered(self) -> bool:
        """Whether this is a hint that puts the plain turn first."""
        return (self.better, self.other) == (COACHS, TEMPTING) and self.found.far_fetched

    def _names(self) -> list[tuple[Turn, str]]:
        """The turns of which there is something to say, in the order of their sentences."""
        say, better, other = self.say, self.found.better.turn, self.found.other.turn
        told = {point.turn for point, favours in self.remarks if favours != Favours.NEITHER}
        deciding = {point.turn for point, favours in self.remarks if favours == Favours.BETTER}
        names = [(other, say(self.other)), (better, say(self.better))]
        if self.offered:
            names = [(other, say("that")), (better, say("the other"))]
        elif deciding == {other} and better in told:
            names = [
                (better, say(self.better)),
                (other, say("the other") if self.other == TEMPTING else say(self.other)),
            ]
        elif self.other == TEMPTING:
            names[0] = (other, say("that"))
        return [(turn, name) for turn, name in names if turn in told]

    def _opening(self) -> list[str]:
        say, standing = self.say, self.found.standing
        if self.other != TEMPTING:
            return [say("It is a toss-up.")] if standing == Standing.TOSS_UP else []
        if self.offered:
            turn = short_turn_words(say, self.found.other.turn)
            return [say("A toss-up; {turn} is more natural.", turn=turn)]
        turn = _difference(say, self.found.other.turn, self.found.better.turn)
        if standing == Standing.TOSS_UP:
            return [say("A toss-up with {turn}.", turn=turn)]
        if self.found.unexplained and not self.found.better.played.guessing and not self.found.sequels[0].leads:
            return [say("Perhaps as good: {turn}.", turn=turn)]
        if standing == Standing.CLOSE:
            return [say("Nearly as good: {turn}.", turn=turn)]
        return [say("Tempting: {turn}.", turn=turn)]


def _tally_first(remark: Remark) -> int:
    return {Kind.TALLY: 0, Kind.REGAINS: 1}.get(remark.point.kind, 2)


def _once(points: list[Point]) -> list[Point]:
    """A trick says what it wins back."""
    told = {len(point.cards) for point in points if point.kind == Kind.MAKES_TRICK}
    return [point for point in points if point.kind != Kind.REGAINS or point.count not in told]


def _figures(say: Translator, found: Contrast, name: str) -> list[str]:
    """What the search can add, where it has counted the ending or the ledger has no answer."""
    if found.standing == Standing.TOSS_UP or found.better.played.ending or found.other.played.ending:
        return []
    if found.better.exact:
        return [_counted(say, found, name)]
    if not found.unexplained:
        return []
    if found.better.played.guessing:
        return [say("No simple count explains the gap.")]
    better, other = found.sequels
    if better.leads and not better.ahead:
        return [say("No count settles it, and simulations only lean to {name}.", name=say(name))]
    if not better.ahead:
        return [say("The estimate shows a gap, but simulated games do not.")]
    if better.card:
        chances = {"own": say.percent(better.left), "other": say.percent(other.left)}
        return [
            say(
                "No count settles it, but in simulations {name} saves {card}: left in {own} against {other}.",
                name=say(name),
                card=better.card,
                **chances,
            )
        ]
    if better.win_chance - other.win_chance >= 0.01 or better.cards_left > other.cards_left - 0.1:
        own, others = say.percent(better.win_chance), say.percent(other.win_chance)
        return [
            say(
                "No count settles it, but in simulations {name} wins {own} against {other}.",
                name=say(name),
                own=own,
                other=others,
            )
        ]
    own, others = (say.number(each.cards_left, 1) for each in (better, other))
    return [
        say(
            "No count settles it, but in simulations {name} leaves {own} cards against {other}.",
            name=say(name),
            own=own,
            other=others,
        )
    ]


def _moral(say: Translator, found: Contrast, offered: bool) -> list[str]:
    """The principle, or what to make of a toss-up."""
    if found.principle:
        return [principle_words(say, found.principle)]
    if found.standing == Standing.CLEAR:
        return []
    if found.alike and found.other.win_chance == 1:
        return [say("Both win for certain.")]
    if found.alike:
        cards = say.number(found.better.cards_left, 1)
        return [say("Counted exactly, both end alike. Cards left: {cards} on average.", cards=cards)]
    if found.settled:
        return [say("Both win about {chance} of the time.", chance=say.percent(min(found.other.win_chance, 0.99)))]
    if found.hopeless and any(point.kind in UNPLACING for point in found.costs):
        return [say("A win is out of reach anyway.")]
    if found.reasons:
        return []
    return [say("No simple count favours the other.") if offered else say("The difference hardly matters.")]


def _counted(say: Translator, found: Contrast, name: str) -> str:
    better, other = found.better, found.other
    if better.win_chance == other.win_chance:
        cards, others = (say.number(each.cards_left, 1) for each in (better, other))
        return say(
            "With best play {name} leaves {cards} cards on average, against {other}.",
            name=say(name),
            cards=cards,
            other=others,
        )
    own, others_draws = found.draws
    first, second = _wins(say, better, own, True), _wins(say, other, others_draws, False)
    return _capital(say("{name} {first}; the other {second}.", name=say(name), first=first, second=second))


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
    if any(play in added and later not in added and later.pile == play.pile for play, later in combinations(turn, 2)):
        return short_turn_words(say, turn)  # the new card goes in between, so the order must be spelt out
    if not dropped:
        return say("adding {plays}", plays=short_turn_words(say, added))
    if not added:
        return say("leaving out {plays}", plays=short_turn_words(say, dropped))
    if len(added) > 1 or len(dropped) > 1:
        return short_turn_words(say, turn)
    return say("{plays} instead of {others}", plays=short_turn_words(say, added), others=short_turn_words(say, dropped))

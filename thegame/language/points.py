"""What a turn does, as the part of a sentence that follows its subject: "passes 20 live cards against 3"."""

from dataclasses import replace
from typing import Final, assert_never

from thegame.coach.reasons import Kind, Point
from thegame.engine.rules import Turn
from thegame.language.cards import card_list, either, play_words, short_turn_words
from thegame.language.translator import Translator

_MOST_NAMED: Final = 6
_MOST_SHED: Final = 3


def predicate(say: Translator, point: Point) -> str:
    pile, count, cards = point.pile, point.count, _cards(say, point)
    match point.kind:
        case Kind.WINS:
            return say("plays the last card and wins")
        case Kind.GETS_STUCK:
            stuck = say.plural("gets stuck with {n} card left", "gets stuck with {n} cards left", count)
            return _against(say, stuck, point)
        case Kind.BURNS:
            return say("leaves the fire on {pile} uncovered and loses", pile=pile)
        case Kind.COVERS_FIRE:
            return say("covers the fire on {pile}", pile=pile)
        case Kind.LEAVES_FIRE if count >= 0.01:
            risk = say.percent(count)
            return say("leaves fire on {pile} (risk of no card to cover it: {risk})", pile=pile, risk=risk)
        case Kind.LEAVES_FIRE:
            return say("leaves fire on {pile} that the next turn must cover", pile=pile)
        case Kind.RISKS_STUCK:
            risk, other = say.percent(count), say.percent(point.against or 0)
            return say("risks a stuck next turn: {risk} against {other}", risk=risk, other=other)
        case Kind.STRANDS:
            return say("strands {cards} for good", cards=cards)
        case Kind.LEAVES_NO_PILE:
            return say("leaves no pile for {cards}", cards=cards)
        case Kind.LEAVES_FEW_PILES if count == 1:
            return say("leaves just one pile for {cards}", cards=cards)
        case Kind.LEAVES_FEW_PILES:
            return say("leaves just two piles for {cards}", cards=cards)
        case Kind.LEAVES_ONE_WAY if pile is not None and pile.rises:
            return say("leaves no rising pile for {cards}", cards=cards)
        case Kind.LEAVES_ONE_WAY:
            return say("leaves no falling pile for {cards}", cards=cards)
        case Kind.SPENDS_FRESH_PILE if point.against:
            return say("spends more of fresh pile {pile}", pile=pile)
        case Kind.SPENDS_FRESH_PILE:
            return say("spends fresh pile {pile}", pile=pile)
        case Kind.USES_UP if count:
            return say.plural(
                "nearly closes {pile} ({n} card still fits, not {other})",
                "nearly closes {pile} ({n} cards still fit, not {other})",
                count,
                pile=pile,
                other=round(point.against or 0),
            )
        case Kind.USES_UP:
            return say("closes pile {pile}", pile=pile)
        case Kind.PASSES:
            return _passes(say, point)
        case Kind.MOVES if count < 0:
            return say("moves the piles back by {distance}", distance=round(-count))
        case Kind.MOVES:
            return _against(say, say("moves the piles by {distance}", distance=round(count)), point)
        case Kind.TALLY:
            return tally_words(say, point)
        case Kind.REGAINS:
            return say.plural("wins back room for {n} card", "wins back room for {n} cards", count)
        case Kind.MAKES_TRICK if point.cards:
            return say.plural(
                "wins back {n} live card with a trick ({trick})",
                "wins back {n} live cards with a trick ({trick})",
                len(point.cards),
                trick=_trick(say, point.runs[0]),
            )
        case Kind.MAKES_TRICK:
            return say("makes a backward trick ({trick})", trick=_trick(say, point.runs[0]))
        case Kind.SPENDS_TRICK:
            return say("follows its trick on {pile} with a jump over {count}", pile=pile, count=round(count))
        case Kind.PASSES_UP_TRICK:
            return say("passes up a trick ({trick})", trick=_trick(say, point.runs[0]))
        case Kind.PUTS_OFF_TRICK:
            return say("puts off a trick ({trick})", trick=_trick(say, point.runs[0]))
        case Kind.KEEPS_TRICK:
            tricks = "; ".join(_trick(say, run) for run in point.runs)
            if len(point.runs) == 1:
                return say("keeps a trick in store ({trick})", trick=tricks)
            return say("keeps two tricks in store ({tricks})", tricks=tricks)
        case Kind.SAVES_TRICK if count > 2:
            trick = _trick(say, point.runs[0])
            return say("saves a trick ({trick}) to win back {count} later", trick=trick, count=round(count))
        case Kind.SAVES_TRICK:
            return say("saves a trick ({trick}) for a harder turn", trick=_trick(say, point.runs[0]))
        case Kind.SKIPS_FOR_TRICK:
            tricks, skipped = "; ".join(_trick(say, run) for run in point.runs), say.listing(point.cards)
            skips = say("skips your {cards} so a trick ({trick}) pays for next turn", cards=skipped, trick=tricks)
            return say("{claim} (regaining {count})", claim=skips, count=round(count)) if count > 2 else skips
        case Kind.SKIPS_IN_HOPE:
            card, *halves = point.cards
            return say("skips your {card}, which may yet pair with {cards}", card=card, cards=either(say, halves))
        case Kind.EMPTIES_HAND:
            return say("empties your hand")
        case Kind.OPENS_TRICK:
            return say(
                "leaves {pile} at {top}, which the unseen {card} rewinds", pile=pile, top=round(count), card=cards
            )
        case Kind.AWAITS_PAIR:
            card, *halves = point.cards
            return say("keeps {card} for a trick with the unseen {cards}", card=card, cards=either(say, halves))
        case Kind.PLAYS_MORE if 0 < len(point.cards) <= _MOST_SHED:
            return say("also sheds {cards}", cards=say.listing(point.cards))
        case Kind.PLAYS_MORE:
            more = say.plural("plays {n} more card", "plays {n} more cards", count)
            return say("plays one more card") if count == 1 else more
        case Kind.KEEPS_CHEAP:
            plays = short_turn_words(say, tuple(run[0] for run in point.runs)[:1])
            if len(point.runs) > 1:
                return say("saves {cards} as cheap plays for later", cards=say.listing(sorted(point.held)))
            if count:
                return say("saves a cheap play for later ({play})", play=plays)
            return say("saves a free play for later ({play})", play=plays)
        case Kind.LINES_UP:
            return _lines_up(say, point)
        case Kind.KEEPS_EASIER:
            kept, others = say.listing(sorted(point.held)), say.listing(point.cards)
            return say("keeps {cards}, nearer to a pile than {others}", cards=kept, others=others)
        case Kind.KEEPS_FAR:
            return say.plural(
                "leaves you {card}, still {n} live card from any pile",
                "leaves you {card}, still {n} live cards from any pile",
                count,
                card=point.runs[0][0].card,
            )
        case Kind.PUTS_OFF_JUMP:
            return say("still faces the jump to {card}", card=point.runs[0][0].card)
        case Kind.KEEPS_CRAMPED:
            card, pile = point.runs[0][0]
            return say("keeps {card}, which only {pile} takes", card=card, pile=pile)
        case Kind.EASES_NEXT:
            figures = {"count": round(count), "other": round(point.against or 0)}
            if point.cards:
                return say(
                    "keeps {cards} for a cheaper next turn (passing {count}, not {other})", cards=cards, **figures
                )
            return say("makes your next turn cheaper (passing {count}, not {other})", **figures)
        case Kind.JUMPS_OWN:
            return say("jumps over your own {cards}", cards=say.listing(point.cards))
        case Kind.OVERRULES:
            return say("overrules “keep off” on {pile}", pile=say.listing(point.piles or [pile]))
        case Kind.IGNORES_CARE if pile is None:
            return say("goes against a “careful”")
        case Kind.IGNORES_CARE:
            return say("jumps on {pile} despite “careful”", pile=say.listing(point.piles or [pile]))
        case Kind.STOPS:
            return say.plural(
                "stops, as the cheapest further card ({play}) would pass {n} live card",
                "stops, as the cheapest further card ({play}) would pass {n} live cards",
                count,
                play=play_words(say, point.runs[0][0]),
            )
        case Kind.MAY_STOP:
            return say("stops, as no more cards are owed")
        case kind:
            assert_never(kind)


def _cards(say: Translator, point: Point) -> str:
    """The cards by name or, if they are many and scattered, by their number and their ends."""
    listed = card_list(say, point.cards)
    if len(listed.split()) <= _MOST_NAMED - 2 and "…" not in listed:
        return listed
    low, high = min(point.cards), max(point.cards)
    return say.plural(
        "{n} card from {low} to {high}", "{n} cards from {low} to {high}", len(point.cards), low=low, high=high
    )


def _against(say: Translator, claim: str, point: Point) -> str:
    if point.against is None:
        return claim
    if point.against == 0:
        return say("{claim} against none", claim=claim)
    return say("{claim} against {other}", claim=claim, other=round(point.against))


def _trick(say: Translator, run: Turn) -> str:
    if len(run) == 1:
        return play_words(say, run[0])
    return say("{first} then {play}", first=run[0].card, play=play_words(say, run[1]))


def _passes(say: Translator, point: Point) -> str:
    if not point.count:
        return say("passes no live card")
    passes = say.plural("passes {n} live card", "passes {n} live cards", point.count)
    if point.against is None and point.count <= _MOST_NAMED:
        return f"{passes} ({card_list(say, point.cards)})"
    return _against(say, passes, point)


def tally_words(say: Translator, point: Point, *, again: bool = False) -> str:
    """The second turn's tally, which comes `again`, does not repeat the unit."""
    if point.runs and not (point.cards or point.piles):
        return say("{claim} (net of the trick)", claim=tally_words(say, replace(point, runs=()), again=again))
    if not point.count:
        return say("passes none") if again else say("passes no live card")
    count, only = round(point.count), point.count + 2 <= (point.against or 0)
    if again:
        passes = say("passes only {count}", count=count) if only else say("passes {number}", number=count)
    elif only:
        passes = say.plural("passes only {n} live card", "passes only {n} live cards", count)
    else:
        passes = say.plural("passes {n} live card", "passes {n} live cards", count)
    if point.cards:
        return say("{claim} ({twice} on two piles)", claim=passes, twice=len(point.cards))
    if point.piles:
        return say("{claim} (all still fit {piles})", claim=passes, piles=say.listing(point.piles[:2]))
    return passes


def _lines_up(say: Translator, point: Point) -> str:
    cards = say.listing(play.card for play in point.runs[0])
    first = point.runs[0][0].card
    if len(point.runs[0]) == 1:
        counts = {"count": round(point.count), "other": round(point.against or 0)}
        return say(
            "leaves {pile} nearer your {card} (passing {count}, not {other})", pile=point.pile, card=first, **counts
        )
    return say(
        "leaves {pile} nearer your {cards} ({first} then passes {count}, not {other})",
        pile=point.pile,
        cards=cards,
        first=first,
        count=round(point.count),
        other=round(point.against or 0),
    )

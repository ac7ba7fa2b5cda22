"""Reasons are facts: each is checked here against the rules alone, with no search."""

from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import combinations
from random import Random
from typing import get_args

import pytest

from thegame import Game, Pile, Play, Rules, View
from thegame.bots import load_bot, play_out
from thegame.coach.reasons import Drawback, Fact, drawbacks, facts
from thegame.coach.reasons.compare import compare
from thegame.coach.reasons.danger import risk_of_stuck
from thegame.coach.reasons.describe import describe
from thegame.coach.reasons.marks import marks
from thegame.engine.notation import read, read_turn
from thegame.lab.benchmarks.reasons import Erratic
from thegame.language import translator
from thegame.language.cards import card_list
from thegame.language.drawbacks import drawback_words
from thegame.language.facts import fact_words
from thegame.odds.stranded import stranded

EN, RU = translator("en"), translator("ru")

TUCK = "tops: 20 8 88 84\nhand: 22 27 32 45 51 59 66 70\ngone: 5 3 97 95"
FRESH = "tops: 9 30 90 81\nhand: 33 35 48 52 57 61 66 69\ngone: 4 12 96 94"
STOP = "tops: 20 8 88 84\nhand: 9 21 26 40 50 60 65 78\ngone: 5 3 97 95"
LIVE = "players: 3\ntops: 40 18 70 41\nhand: 6 19 48 57 66 93\ngone: 9 20 31 4 12 97 90 84 80 62 42-47"
ASKED = "players: 2\ntops: 20 30 90 80\nhand: 22 33 50 55 60 77 88\ngone:\nrequests: 2 keep-off a"
ENDING = "players: 2\ntops: 60 99 2 3\nhand: 62 70\nunseen: 65\nothers: 1"
LAST = "tops: 60 99 2 3\nhand: 62 70\nunseen:"
RISKY = "tops: 60 99 2 3\nhand: 20 21 22 23 61 62 63 98\nunseen: 30 31 32 33 64 65"


def said(position, turn):
    return [fact_words(EN, fact) for fact in describe(read(position).view, read_turn(turn))]


def test_a_free_play_names_the_cards_that_are_gone():
    assert "48 on A passes no live card: 41–47 are gone." in said(LIVE, "19b 48a")


def test_a_prepared_trick_leads():
    assert said(TUCK, "27a 32a 22a")[0] == "Play 32 on A first, then 22 rewinds the pile."


@pytest.mark.parametrize(
    ("position", "turn", "better", "kind"),
    [
        (TUCK, "22a 27a 32a", "27a 32a 22a", drawbacks.WrongOrder),
        (TUCK, "22a 27a", "27a 32a 22a", drawbacks.MissesTrick),
        (TUCK, "22a 27a", "27a 32a", drawbacks.ClosesTrick),
        (FRESH, "33a 35b", "33b 35b", drawbacks.SpendsFreshPile),
        (STOP, "9b 21a 26a 78d", "9b 21a", drawbacks.StopsLate),
        (STOP, "9b 26a", "9b 21a 26a", drawbacks.SkipsOwnCard),
        (LIVE, "19b 66c", "19b 66c 48a", drawbacks.StopsEarly),
        (LIVE, "19b 66c", "19b 48a", drawbacks.PassesMore),
        (ASKED, "22a 88c", "33b 88c", drawbacks.OverrulesRequest),
        (ENDING, "62a 70a", "62a", drawbacks.StrandsCards),
        (LAST, "70a", "62a 70a", drawbacks.MissesWin),
    ],
)
def test_the_gravest_drawback_is_the_lessons_point(position, turn, better, kind):
    assert isinstance(compare(read(position).view, read_turn(turn), read_turn(better))[0], kind)


def test_live_cards_count_and_not_distance():
    (more, *_) = compare(read(LIVE).view, read_turn("19b 66c"), read_turn("19b 48a"))
    assert (more.passed, more.count, more.better_count) == ((67, 68, 69), 3, 0)


def test_the_risk_of_being_stuck_is_exact():
    found = compare(read(RISKY).view, read_turn("61a 62a 63a"), read_turn("61a 62a"))
    # With 98 alone in hand, three cards drawn from six must include 64 or 65.
    assert drawbacks.RiskOfStuck(True, Fraction(4, 20), Fraction(0)) in found


def can_play(view, count):
    return count == 0 or any(can_play(view.play(play), count - 1) for play in view.legal)


@pytest.mark.parametrize("seed", range(40))
def test_the_risk_agrees_with_trying_every_hand(seed):
    random = Random(seed)
    rules = Rules(random.choice([1, 2]), random.choice(["standard", "expert"]))
    tops = (*random.sample(range(75, 96), 2), *random.sample(range(5, 26), 2))
    cards = random.sample([card for card in range(2, 100) if card not in tops], 14)
    hand, unseen = tuple(sorted(cards[:4])), tuple(sorted(cards[4:]))
    view = View(rules, tops, hand, unseen, (4, 7)[: rules.players], played=3)
    owed = rules.minimum(view.deck_size - (rules.hand_size - 4))
    hands = [hand + drawn for drawn in combinations(unseen, 4)] if rules.players == 1 else list(combinations(unseen, 7))
    stuck = sum(not can_play(replace(view, hand=each), owed) for each in hands)
    assert risk_of_stuck(view) == Fraction(stuck, len(hands))


def test_a_chain_of_tricks_saves_a_card_from_being_stranded():
    view = read("tops: 60 99 2 3\nhand: 41 47 55 65 30\nunseen:").view
    assert stranded(view) == (30, 41, 47)
    # 65, 55 and 45 bring the pile back far enough for 47, and nothing does for 41.
    assert stranded(replace(view, hand=(30, 41, 45, 47, 55, 65))) == (30, 41)


@pytest.mark.parametrize("seed", range(30))
def test_stranded_cards_are_those_that_no_order_of_play_reaches(seed):
    live = tuple(sorted(Random(seed).sample(range(35, 70), 8)))
    view = View(Rules(), (60, 99, 2, 3), tuple(card for card in live if card != 60), (), (8,), played=1)

    @cache
    def reachable(now):
        return frozenset().union(*({play.card} | reachable(now.play(play)) for play in now.legal))

    assert set(stranded(view)) == set(view.hand) - reachable(view)


@cache
def pairs_of_turns():
    """Positions of whole games, each with a careless and a careful turn, in both orders."""
    planner, cases = load_bot("planner"), []
    for seed, players in enumerate([1, 2, 3]):
        for game in play_out(Game.deal(Rules(players), seed), planner).history():
            view = game.view()
            if not view.outcome and view.played == 0:
                careless, careful = Erratic().plan(view), planner.plan(view)
                cases += [(view, careless, careful), (view, careful, careless)]
    return cases


def room(view, live):
    return sum(pile.jump(view.tops[pile], card) > 0 for pile in Pile for card in live)


def test_every_drawback_is_true_and_counts_against_the_turn():
    seen = set()
    for view, turn, better in pairs_of_turns():
        mine, theirs = view.after(turn), view.after(better)
        for drawback in compare(view, turn, better):
            seen.add(type(drawback))
            match drawback:
                case drawbacks.StrandsCards(cards, for_good):
                    assert all(card in mine.live and not mine.fits(card) for card in cards)
                    assert all(card not in theirs.live or theirs.fits(card) for card in cards)
                    assert not for_good or set(cards) <= set(stranded(mine))
                case drawbacks.PassesMore(play, passed, count, better_count):
                    assert play in turn and set(passed) <= set(mine.live)
                    assert count == room(view, mine.live) - room(mine, mine.live) > better_count
                case drawbacks.MissesTrick(play, top):
                    assert play in better and play.pile.jump(top, play.card) == -10
                case drawbacks.SpendsFreshPile(pile, top, passed):
                    assert top == view.tops[pile] != mine.tops[pile]
                    assert not any(each.rises == pile.rises for card in passed for each in mine.fits(card))
                case drawbacks.OverrulesRequest(play, request):
                    assert play in turn and request in view.requests and play.pile == request.pile
                case drawbacks.StopsEarly(play, passed):
                    assert play in mine.legal and mine.passed(play) == passed and play.card not in theirs.hand
                case drawbacks.SkipsOwnCard(play, card):
                    assert card in view.after(turn[: turn.index(play)]).passed(play)
                    assert card in mine.hand and card not in theirs.hand
                case drawbacks.StopsLate(plays):
                    assert len(turn) - len(plays) >= view.owed and all(play.card in theirs.hand for play in plays)
                case drawbacks.UsesUpPile(pile, count, better_count):
                    assert count == sum(pile in mine.fits(card) for card in mine.live) < better_count
                case drawbacks.KeepsCrampedCard(easy, cramped):
                    assert easy not in mine.hand and len(mine.fits(cramped)) == 1 and cramped not in theirs.hand
                case drawbacks.BreaksPair(low, high):
                    assert high - low == 10 and {low, high} <= set(theirs.hand) and not {low, high} <= set(mine.hand)
                case drawbacks.RiskOfStuck(_, risk, better_risk):
                    assert risk == risk_of_stuck(mine) > better_risk
                case drawbacks.LeavesOnePile(cards):
                    assert all(len(mine.fits(card)) == 1 < len(theirs.fits(card)) for card in cards)
                case drawbacks.ClosesTrick(play, top):
                    assert theirs.tops[play.pile] == top and play.card in theirs.live
                case drawbacks.AwkwardHand(plays, count, better_count):
                    assert {play.card for play in plays} <= set(mine.hand) and count > better_count
            assert drawback_words(EN, drawback) != drawback_words(RU, drawback)
            assert marks([drawback]).cards <= set(view.hand)
    assert len(seen) >= len(get_args(Drawback)) - 6


def test_a_turn_has_no_drawback_beside_itself():
    assert not any(compare(view, turn, turn) for view, turn, _ in pairs_of_turns()[::7])


def test_every_turn_has_a_fact_in_both_languages():
    seen = set()
    for view, turn, _ in pairs_of_turns()[::2] + pairs_of_turns()[1::6]:
        for start, rest, guessing in ((view, turn, False), (view, turn, True), (view.after(turn), (), False)):
            found = describe(start, rest, guessing=guessing)
            assert found
            assert marks(found).cards <= set(start.hand)
            assert all(fact_words(EN, fact) != fact_words(RU, fact) for fact in found)
            seen.update(map(type, found))
    assert set(get_args(Fact)) - seen <= {facts.Wins}


def test_a_guess_says_nothing_about_live_cards():
    view, turn = read(FRESH).view, (Play(33, Pile.A), Play(35, Pile.B))
    reasons = describe(view, turn, guessing=True) + compare(view, turn, read_turn("33b 35b"), guessing=True)
    assert drawbacks.JumpsFurther(turn, 29, 5) in reasons
    assert not marks(reasons).passed


@pytest.mark.parametrize(
    ("cards", "words"),
    [([5], "5"), ([6, 5], "5 and 6"), ([5, 6, 7, 9], "5–7 and 9"), (range(2, 30, 2), "2, 4, 6 … 28")],
)
def test_lists_of_cards_stay_short(cards, words):
    assert card_list(EN, cards) == words


@pytest.mark.parametrize(("turn", "credited"), [("22a 77d", True), ("33a 77d", False)])
def test_sparing_one_pile_is_no_credit_when_another_request_is_overruled(turn, credited):
    view = read(ASKED.replace("2 keep-off a", "2 careful a, 2 careful b")).view
    assert any(isinstance(fact, facts.HeedsRequest) for fact in describe(view, read_turn(turn))) == credited

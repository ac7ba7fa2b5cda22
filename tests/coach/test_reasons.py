"""Every explanation is a comparison, and every word of it can be checked on the table."""

import re
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from research.benchmarks.reasons import Erratic
from research.ledger import turn_starts
from tests.coach import claims
from tests.tables import reshuffled, view_of
from thegame import Game, Pile, Rules, Strength
from thegame.bots import load_bot, play_out
from thegame.coach import Theme, advise
from thegame.coach.contrast import Contrast, Standing, contrast, suggested, theme
from thegame.coach.ledger import Line, ledger
from thegame.coach.reasons.marks import marks
from thegame.coach.reasons.played import Played
from thegame.coach.rivals import tidier
from thegame.engine.notation import read_turn
from thegame.language import coaching, feedback, translator
from thegame.language.cards import card_list
from thegame.language.contrasts import MOST_WORDS, advice_words

EN, RU = translator("en"), translator("ru")

TUCK = "tops: 20 8 88 84/hand: 22 27 32 45 51 59 66 70/gone: 5 3 97 95"
FRESH = "tops: 9 30 90 81/hand: 33 35 48 52 57 61 66 69/gone: 4 12 96 94"
STOP = "tops: 20 8 88 84/hand: 9 21 26 40 50 60 65 78/gone: 5 3 97 95"
ASKED = "players: 2/tops: 20 30 90 80/hand: 22 33 50 55 60 77 88/gone:/requests: 2 keep-off a"
ENDING = "players: 2/tops: 60 99 2 3/hand: 62 70/unseen: 65/others: 1"
FIRE = "fire: on/tops: 33 8 88 84/hand: 9 10 41 50 61 69 72 75/gone:/fire-due: a"

TABLES = [
    Rules(1),
    Rules(2),
    Rules(3),
    Rules(5),
    Rules(1, fire=True),
    Rules(2, "expert", fire=True),
    Rules(4, requests=False, house_hand_size=4, house_minimum=1),
    Rules(2, house_hand_size=8, house_minimum=3),
]


def said(position, turn=None, say=EN, **options):
    advice = advise(view_of(position), None if turn is None else read_turn(turn), **options)
    return " ".join(advice_words(say, advice))


@cache
def advices(number):
    """The hint at each turn of a game, a hint in mid-turn, and the verdict on every player's turn."""
    players, found = [*map(load_bot, ("card", "planner", "greedy", "expert")), Erratic()], []
    views = list(turn_starts(play_out(Game.deal(TABLES[number], 10 * number), players[0])))
    for view in views[:: 1 + len(views) // 30]:
        if view.rules.players == 1 and 6 < view.deck_size <= 10:
            continue  # these take a second each to solve
        turns = dict.fromkeys(player.plan(view) for player in players)
        hint = advise(view)
        found += [hint, *(advise(view, turn) for turn in turns)]
        # The leading turns are judged already, and make the closest comparisons.
        found += [replace(hint, tried=option) for option in hint.options[1:]]
        if not (later := view.after(next(iter(turns))[:2])).outcome:
            found += [advise(later), advise(later, ())]
    return found


def checked(advice):
    found = contrast(advice)
    better, other = (found.better, found.other) if found else (advice.tried or advice.best, None)
    names = {"the coach's": better, "the obvious": better, "the tempting": other, "your": advice.tried}
    return claims.check(" ".join(advice_words(EN, advice)), advice.view, better, other, names)


@pytest.mark.slow
@pytest.mark.parametrize("number", range(len(TABLES)))
def test_every_card_count_and_claim_holds(number):
    seen = set()
    for advice in advices(number):
        seen.update(checked(advice))
        if (tried := advice.tried) and tried is not advice.best:
            names = {"this": tried, "the better": advice.best}
            claims.check(" ".join(coaching.explanation(EN, tried)), advice.view, advice.best, tried, names)
            assert marks(tried.reasons + tried.drawbacks).cards <= set(advice.view.hand)
        for say in (EN, RU):
            words = " ".join(advice_words(say, advice))
            assert len(words.split()) <= MOST_WORDS, words
        assert not re.search("[a-z]", words + coaching.nudge(RU, advice) + coaching.idea(RU, advice))
        assert not re.search("[0-9]", coaching.nudge(EN, advice).replace("10 apart", ""))
        _check_alarms(advice)
    assert len(advices(number)) > 100 and len(seen) > len(claims.CLAIMS) / 3


def _check_alarms(advice):
    """What a player would object to in the coach's turn is always mentioned."""
    side, words = claims.Side(advice.view, advice.best.turn), " ".join(advice_words(EN, replace(advice, tried=None)))
    if side.end.outcome or side.end.due:
        return
    for pile in Pile:
        if side.asked(pile, Strength.KEEP_OFF) and side.end.tops[pile] != advice.view.tops[pile]:
            assert re.search(f"“keep off” on ([A-D](, | and ))*{pile}", words)
        back = pile.backward_card(advice.view.tops[pile])
        if back in side.end.hand:
            assert "trick" in words
    assert side.passed & set(side.end.hand) <= set(claims.numbers(words))


def test_the_reader_of_claims_catches_a_false_one():
    advice = advise(view_of(FRESH), read_turn("33a 35b"))
    for false in ("passes 2 live cards", "keeps a trick in store (48 on A)", "is lovely"):
        with pytest.raises(AssertionError):
            claims.check(f"Your turn {false}.", advice.view, advice.best, advice.tried, {"your": advice.tried})


@pytest.mark.slow
def test_swapping_two_turns_negates_every_line():
    for advice in advices(1)[::5]:
        one, other = advice.best, advice.tried or advice.options[-1]
        ahead, behind = Contrast(one, other).lead, Contrast(other, one).lead
        assert list(ahead) == list(Line) and all(ahead[line] == -behind[line] for line in Line)


@pytest.mark.slow
def test_the_ledger_mostly_favours_the_advisors_turn():
    wrong = [each for number in range(4) for each in advices(number) if each.tried and not each.tried.grade.is_right]
    agreed = sum(sum(Contrast(each.best, each.tried).lead.values()) > 0 for each in wrong)
    assert agreed > 0.75 * len(wrong) > 60


def test_the_words_do_not_depend_on_hidden_cards():
    game = play_out(Game.deal(Rules(3), 4), load_bot("card")).rewound(60)
    other = reshuffled(game, game.mover, Random(1))
    words = advice_words(EN, advise(game.view()))
    ledger.cache_clear()
    assert words == advice_words(EN, advise(other.view()))


@pytest.mark.parametrize(
    ("position", "turn", "words", "lesson"),
    [
        (FRESH, "33a 35b", "spends fresh pile A", Theme.FRESH_PILE),
        (STOP, "9b 21a 26a 65c", "An extra card must be nearly free.", Theme.STOPPING),
        (ENDING, "62a 70a", "strands 65 for good", Theme.ENDGAME),
        ("tops: 60 99 2 3/hand: 62 70/unseen:", "70a", "plays the last card and wins", Theme.ENDGAME),
        (FIRE, "9b 10b", "leaves the fire on A uncovered and loses", Theme.ORDER),
    ],
)
def test_a_verdict_names_the_lessons_point(position, turn, words, lesson):
    assert words in said(position, turn)
    assert theme(advise(view_of(position), read_turn(turn))) == lesson


def test_a_hint_admits_the_price_then_outweighs_it_then_gives_a_principle():
    tempting, its_price, trade, principle = advice_words(
        EN, advise(view_of("tops: 60 1 45 100/hand: 26 27 28 29 30 63 66 42/gone:"))
    )
    assert tempting.startswith("Tempting") and re.match(r"That passes only \d+ live cards", its_price)
    assert re.match(r"The coach's turn passes \d+.*, but ", trade) and "26" not in principle


def test_a_skipped_card_that_could_as_well_be_played_is_offered():
    position = (
        "players: 3/tops: 98 10 2 60/hand: 39 41 43 45 61 67/others: 6 6/requests: 3 careful b, 3 keep-off d/"
        "unseen: 6 7 9 14 17 19 21 25 30-32 44 46 56-58 64 66 68 76 78 81 93"
    )
    assert "Playing 41 too is as good." in said(position)


@pytest.mark.parametrize(
    ("position", "turn", "tidy"),
    [
        ("tops: 20 8 88 84/hand: 22 27 30 45 51 59 66 70/gone:", "22a 30a", "22a 27a 30a"),
        (ASKED.replace("20 30 90", "20 19 90").replace("22 33", "22 23"), "22a 23a", "22b 23b"),
        (TUCK, "27a 32a 22a", None),
    ],
)
def test_a_turn_that_looks_like_a_slip_has_a_tidier_one(position, turn, tidy):
    assert tidier(Played(view_of(position), read_turn(turn)), ()) == (tidy and read_turn(tidy))


def test_a_hint_never_leads_to_a_turn_that_would_be_marked_wrong():
    hints = [each for number in range(4) for each in advices(number) if not each.tried]
    plain = [each for each in hints if suggested(each) is not each.best]
    assert plain and all(advise(each.view, suggested(each).turn).tried.grade.is_right for each in plain)


def test_a_game_lost_to_fire_is_not_called_a_miscounted_ending():
    faults = [advise(view_of(FIRE), read_turn("9b 10b")), *advices(4), *advices(5)]
    faults = [each for each in faults if each.tried and each.view.deck_size > 10 and not each.tried.grade.is_right]
    assert faults and all(theme(each) != Theme.ENDGAME for each in faults)


def test_fire_left_on_top_is_named_as_a_reason():
    position = "fire: on/tops: 30 8 88 84/hand: 9 10 11 33 60 61 69 70/gone:"
    assert "leaves fire on A" in said(position, "9b 10b 33a")


def test_an_obvious_turn_gets_one_line():
    advice = advise(view_of("tops: 20 8 88 84/hand: 9 21 40 43 55 58 61 64/gone:"))
    assert advice.rival is None and advice_words(EN, advice) == ["The obvious turn is right: it passes no live card."]


@pytest.mark.slow
def test_a_toss_up_is_called_one_and_teaches_nothing():
    close = [each for each in advices(0) if (found := contrast(each)) and found.standing == Standing.TOSS_UP]
    assert close and all("toss-up" in advice_words(EN, each)[0] and not contrast(each).principle for each in close)


@pytest.mark.slow
def test_a_gap_that_the_ledger_cannot_account_for_is_left_to_rollouts():
    pairs = ((each, contrast(each)) for number in range(4) for each in advices(number))
    advice, found = next(
        (each, found)
        for each, found in pairs
        if found and found.standing == Standing.CLEAR and not found.accounted and not each.best.exact
    )
    assert re.search("simulat|No simple count", advice_words(EN, advice)[-1]) and found.principle is None


@pytest.mark.slow
def test_an_exact_ending_counts_draws():
    position = "tops: 50 99 2 3/hand: 52 53 70 71 72 73 74 75/unseen: 54 60 80 81 82 83"
    advice = advise(view_of(position), read_turn("70a 71a"))
    checked(advice)
    assert "cannot win" in said(position, "70a 71a")
    counted = [
        each for seed in range(40) if (each := _late_advice(seed)) and " draws" in " ".join(advice_words(EN, each))
    ]
    assert len(counted) > 3 and all(map(checked, counted))


def _late_advice(seed):
    cards = Random(seed).sample(range(41, 70), 9)
    text = (
        f"hand-size: 4/tops: 40 99 2 70/hand: {' '.join(map(str, cards[:4]))}/unseen: {' '.join(map(str, cards[4:]))}"
    )
    view = view_of(text)
    return advise(view, Erratic().plan(view))


def test_a_guess_says_nothing_about_live_cards():
    advice = advise(view_of(FRESH), read_turn("33a 35b"), guessing=True)
    words = " ".join([*advice_words(EN, advice), *coaching.explanation(EN, advice.tried)])
    assert "moves the piles by 29 against" in words and "live" not in words and "unseen" not in words
    assert checked(advice) and not marks(advice.tried.drawbacks).passed


def test_an_objection_does_not_give_the_answer_away():
    answer = advise(view_of(TUCK), read_turn("22a 27a")).tried
    words = " ".join(feedback.objection_words(EN, answer))
    assert "backward trick" in words and "32" not in words


@pytest.mark.parametrize(
    ("cards", "words"),
    [([5], "5"), ([6, 5], "5 and 6"), ([5, 6, 7, 9], "5–7 and 9"), (range(2, 30, 2), "2, 4, 6 … 28")],
)
def test_lists_of_cards_stay_short(cards, words):
    assert card_list(EN, cards) == words

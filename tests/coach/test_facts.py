"""Every fact that the coach states is held against the table, which is worked out again here from the rules alone."""

import inspect
import re
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import permutations, product
from random import Random
from statistics import median

import pytest

from thegame import END_TURN, Game, Pile, Play, Request, Rules, Strength
from thegame.bots import load_bot, play_out
from thegame.coach import advise
from thegame.coach.facts import PlayKind, TurnFacts
from thegame.coach.faults import faults, merit
from thegame.coach.grading import grade_turn
from thegame.coach.notes import notes
from thegame.engine.notation import read, read_turn
from thegame.language import coaching, reviewing, translator
from thegame.language.names import turn_words
from thegame.language.reasons import reason_words
from thegame.odds.key_cards import stranded

EN, RU = translator("en"), translator("ru")
TABLES = [Rules(1), Rules(2), Rules(3), Rules(1, fire=True), Rules(2, fire=True), Rules(4, "expert")]


def takes(pile, top, card):
    return (card > top or card == top - 10) if pile < 2 else (card < top or card == top + 10)


class Table:
    """The cards after some plays, with no help from the coach."""

    def __init__(self, view, turn=()):
        self.view, self.turn, self.tops = view, turn, list(view.tops)
        self.hand, self.left = set(view.hand), {*view.hand, *view.unseen}
        self.between, self.is_trick = [], []
        for card, pile in turn:
            assert card in self.hand and takes(pile, self.tops[pile], card)
            self.between.append(self.gap(card, pile))
            self.is_trick.append((card < self.tops[pile]) == (pile < 2))
            self.tops[pile] = card
            self.hand.remove(card)
            self.left.remove(card)
        self.skips = sum(len(cards) for cards, trick in zip(self.between, self.is_trick, strict=True) if not trick)
        self.wins_back = sum(map(len, self.between)) - self.skips

    def gap(self, card, pile):
        low, high = sorted((self.tops[pile], card))
        return sorted(each for each in self.left if low < each < high)

    def piles(self, card):
        return [pile for pile in Pile if takes(pile, self.tops[pile], card)]

    def is_trick_card(self, card, pile):
        return card == self.tops[pile] + (-10 if pile < 2 else 10)

    def then(self, turn):
        return Table(self.view, (*self.turn, *turn))

    def least(self, card):
        return min((self.then([Play(card, pile)]).skips - self.skips for pile in self.piles(card)), default=None)

    def turns(self, count):
        for cards, onto in product(permutations(self.hand, count), product(Pile, repeat=count)):
            tops = list(self.tops)
            for card, pile in zip(cards, onto, strict=True):
                if not takes(pile, tops[pile], card):
                    break
                tops[pile] = card
            else:
                yield self.then(tuple(map(Play, cards, onto)))

    def down_to(self, count):
        start = Table(self.view)
        return sorted(card for card in self.left if len(self.piles(card)) == count < len(start.piles(card)))

    def fitting(self, count):
        return sum(len(self.piles(card)) == count for card in self.left)

    def forward(self, pile):
        return (self.tops[pile] - self.view.tops[pile]) * (1 if pile < 2 else -1)

    @property
    def room_used(self):
        spans = [sorted((old, new)) for old, new in zip(self.view.tops, self.tops, strict=True)]
        counts = [sum(low < card < high for card in self.left) for low, high in spans]
        return sum(count if self.forward(pile) > 0 else -count for pile, count in zip(Pile, counts, strict=True))

    def asked(self, pile):
        return {request.strength for request in self.view.requests if request.pile == pile}

    def goes_against(self, pile):
        low, high = sorted((self.view.tops[pile], self.tops[pile]))
        jumps = sum(low < card < high for card in self.left) > 2
        return self.forward(pile) > 0 and (Strength.KEEP_OFF in self.asked(pile) or (self.asked(pile) and jumps))


def is_easy(table, card):
    """Some play of it skips at most two cards, and takes no card's last pile."""
    afters = (table.then([Play(card, pile)]) for pile in table.piles(card))
    safe = (after for after in afters if all(after.piles(each) for each in after.left if table.piles(each)))
    return any(after.skips - table.skips <= 2 for after in safe)


def partner_could_pass(table, card, pile):
    view = table.view
    return view.next_mover != view.seat and any((each > card) == (pile < 2) for each in view.unseen)


def note_checks(note, after):
    view, start, cards, pile = after.view, Table(after.view), note.cards, note.pile
    end, further = view.after(after.turn), [after.least(card) for card in after.hand if after.piles(card)]
    if note.step is not None:
        (card, pile), at = after.turn[note.step], Table(view, after.turn[: note.step + 1])
        later = [index for index in range(note.step + 1, len(after.turn)) if after.turn[index].pile == pile]
        top = Table(view, after.turn[: note.step]).tops[pile]
    cheap = view.owed <= 2  # to try every turn of three cards takes too long
    return {
        "covers_fire": lambda: view.rules.fire and note.top == top and top % 11 == 0,
        "in_all": lambda: (note.pile, note.top, note.card) == (pile, view.tops[pile], after.tops[pile]) and not later,
        "invites_trick": lambda: note.card in view.unseen and after.is_trick_card(note.card, pile) and not later,
        "sets_up": lambda: (
            note.top in [each.card for each in after.turn[note.step :]]
            and abs(note.top - note.card) == 10
            and all(each in after.hand and pile in after.piles(each) for each in cards)
            and any(after.is_trick[index] and after.turn[index].card == note.card for index in later)
        ),
        "prepares": lambda: (
            not later
            and any(
                pile in after.piles(each)
                and (after.is_trick_card(each, pile) or each + (-10 if pile < 2 else 10) in after.hand)
                for each in after.hand
            )
        ),
        "mostly_played": lambda: 2 * len(after.between[note.step]) < abs(card - top) - 1,
        "lands_near": lambda: all(each in at.hand and len(set(at.gap(each, pile)) - at.hand) <= 2 for each in cards),
        "twin_takes": lambda: (
            note.pile != pile and all(note.pile in after.piles(each) for each in after.between[note.step])
        ),
        "extra": lambda: (
            note.step >= view.owed
            and len(after.between[note.step]) <= 2
            and partner_could_pass(after, card, pile)
            and not after.goes_against(pile)
        ),
        "least": lambda: not cheap or all(each.skips >= after.skips for each in start.turns(view.owed)),
        "skips_own": lambda: all(
            each in after.hand and after.piles(each) and any(each in gap for gap in after.between) for each in cards
        ),
        "on_fire": lambda: view.rules.fire and after.tops[pile] % 11 == 0,
        "already_lost": lambda: note.card in stranded(view),
        "gives_up": lambda: cards == stranded(end) and not stranded(view),
        "must_give_up": lambda: all(
            stranded(ends := view.after(each.turn)) or ends.due for each in start.turns(view.owed)
        ),
        "blocks": lambda: list(cards) == after.down_to(0),
        "was_trick": lambda: note.card in after.down_to(0) and start.is_trick_card(note.card, pile),
        "unavoidable": lambda: all(each.down_to(0) or view.after(each.turn).due for each in start.turns(view.owed)),
        "overrules": lambda: list(note.piles) == [each for each in Pile if after.goes_against(each)],
        "detour": lambda: (
            note.n > note.against == after.skips
            and (
                not cheap
                or all(each.skips >= note.n or any(map(each.goes_against, Pile)) for each in start.turns(view.owed))
            )
        ),
        "heeds": lambda: after.asked(pile) and after.tops[pile] == view.tops[pile],
        "gives_back": lambda: Strength.KEEP_OFF in after.asked(pile) and after.forward(pile) < 0,
        "wins": lambda: not after.left,
        "stuck": lambda: len(after.turn) < view.owed and not further and note.n == len(after.left),
        "burns": lambda: pile in view.due and after.tops[pile] == view.tops[pile],
        "nothing_fits": lambda: not further,
        "no_draw": lambda: not view.unseen,
        "keeps_trick": lambda: after.then(note.plays).is_trick[-1],
        "keeps_off": lambda: is_easy(after, note.card) and Strength.KEEP_OFF in after.asked(pile),
        "keeps_easy": lambda: note.n == len(cards) and all(is_easy(after, each) for each in cards),
        "guards": lambda: all(after.piles(each) and not after.then(note.plays).piles(each) for each in cards),
        "stops": lambda: note.n == min(further) > 2,
        "may_stop": lambda: len(after.turn) >= view.owed,
    }


def fault_checks(fault, worse, better):
    view, cards, plays, pile, n, against = worse.view, fault.cards, fault.plays, fault.pile, fault.n, fault.against
    ends = [view.after(each.turn) for each in (worse, better)]

    def next_turn(table):
        return min(each.skips - table.skips for each in table.turns(2))

    def room(table):
        return sum(pile in table.piles(card) for card in table.left)

    def skipped_by_plays(table):
        steps = zip(table.turn, table.between, table.is_trick, strict=True)
        return sum(len(gap) for play, gap, trick in steps if play in plays and not trick)

    def is_covered(top):
        return top in (*view.tops, *(play.card for play in worse.turn)) and top not in worse.tops

    two_next = view.rules.minimum(ends[0].deck_size - ends[0].to_draw) == 2 and not any(end.burning for end in ends)
    return {
        "blocks_fewer": lambda: worse.fitting(0) < better.fitting(0),
        "skips_fewer": lambda: worse.skips < better.skips,
        "misses_win": lambda: worse.left and not better.left,
        "lets_burn": lambda: pile in ends[0].due and not ends[1].due,
        "gets_stuck": lambda: (ends[0].outcome or ends[0].due) and n == len(worse.left),
        "moves": lambda: n == sum(map(worse.forward, Pile)) > against == sum(map(better.forward, Pile)),
        "loses": lambda: (
            set(cards) == set(stranded(ends[0])) - set(stranded(ends[1]))
            and (not fault.card or (abs(fault.card - fault.top) == 10 and is_covered(fault.top)))
        ),
        "no_pile": lambda: list(cards) == worse.down_to(0) and n == worse.fitting(0) > against == better.fitting(0),
        "no_rescue": lambda: all(
            not worse.piles(card) and (card not in better.left or better.piles(card)) for card in cards
        ),
        "one_pile": lambda: list(cards) == worse.down_to(1) and n == worse.fitting(1) > against == better.fitting(1),
        "leaves_fire": lambda: pile in ends[0].burning and pile not in ends[1].burning,
        "careful": lambda: worse.goes_against(pile) and not any(map(better.goes_against, Pile)),
        "keep_off": lambda: (
            worse.goes_against(pile)
            and Strength.KEEP_OFF in worse.asked(pile)
            and not any(better.goes_against(each) and Strength.KEEP_OFF in better.asked(each) for each in Pile)
        ),
        "misses_trick": lambda: (
            better.is_trick[better.turn.index(plays[-1])] and sum(worse.is_trick) < sum(better.is_trick)
        ),
        "plays_on": lambda: set(worse.turn) - set(plays) == set(better.turn) and n == skipped_by_plays(worse),
        "skips": lambda: n == worse.skips > against == better.skips,
        "jumps_own": lambda: all(
            card in worse.hand - better.hand and any(card in gap for gap in worse.between) for card in cards
        ),
        "leaves_out": lambda: worse.then(plays).tops == better.tops and n == skipped_by_plays(better),
        "fewer_cards": lambda: (
            n == len(worse.turn) < against == len(better.turn) and better.room_used <= worse.room_used
        ),
        "last_chance": lambda: worse.piles(fault.card) == [pile] and fault.card in worse.hand - better.hand,
        "closes": lambda: n == room(worse) < against == room(better),
        "pile_back": lambda: all(
            takes(pile, view.tops[pile], card) and {pile, pile ^ 1}.isdisjoint(worse.piles(card)) for card in cards
        ),
        "trick_to_come": lambda: (
            fault.card in view.unseen
            and better.is_trick_card(fault.card, pile)
            and fault.top == better.tops[pile] != worse.tops[pile]
            and all(not worse.piles(card) and (card == fault.card or takes(pile, fault.card, card)) for card in cards)
        ),
        "spends_trick": lambda: (
            better.then(plays).is_trick[-1] and set(cards) == {play.card for play in plays} - worse.hand
        ),
        "no_trick_prepared": lambda: (
            better.then(plays).is_trick[-1]
            and better.tops[plays[0].pile] not in (view.tops[plays[0].pile], worse.tops[plays[0].pile])
        ),
        "puts_off": lambda: (
            plays[0] in better.turn
            and plays[0].card in worse.hand
            and set(cards) <= better.hand - worse.hand
            and (cards or not two_next or next_turn(worse) > next_turn(better))
        ),
        "spends_easy": lambda: all(card not in worse.hand and better.least(card) <= 2 for card in cards),
        "next_turn": lambda: (
            n == worse.then(plays).skips - worse.skips > against
            and (not two_next or (next_turn(worse) <= n and next_turn(better) <= against))
        ),
        "far": lambda: all(worse.least(card) >= 9 and better.least(card) <= 4 for card in cards),
    }


def holds(reason, checks):
    """Whether it is true, has a fact for each placeholder, and can be said in both languages."""
    named = set(re.findall(r"{(\w+)}", reason.words[0])) - {"n", "against"}
    filled = all(reason.pile is not None if name == "pile" else getattr(reason, name) for name in named)
    return checks[reason.kind]() and filled and reason_words(RU, reason) != reason_words(EN, reason)


def random_turn(view, random):
    """Mostly near cards, so that the turn is one that a person might play."""
    turn = ()
    while not view.outcome and view.legal and (view.owed or random.random() < 0.3):
        plays = sorted(view.legal, key=lambda play: play.pile.jump(view.tops[play.pile], play.card))
        turn += (random.choice(plays[: random.choice((1, 2, 4, 30))]),)
        view = view.play(turn[-1])
    return turn


@cache
def moments(rules, seed):
    """The mover's views of a game, in mid-turn and after requests too."""
    game = play_out(Game.deal(rules, seed), load_bot("card"))
    return [moment.view() for moment in game.history() if not moment.outcome]


def checked(rules, seed, count):
    """The kinds of fact that came up in some positions of one game."""
    random, seen, views = Random(seed), Counter(), moments(rules, seed)
    for view in [*random.sample(views, min(count, len(views))), *views[-count // 4 :]]:
        turns = [load_bot("card").plan(view), random_turn(view, random), random_turn(view, random)]
        pairs = [(TurnFacts(view, turn), Table(view, turn)) for turn in turns]
        for facts, table in pairs:
            assert [list(step.cards) for step in facts.steps] == table.between
            assert [step.kind == PlayKind.TRICK for step in facts.steps] == table.is_trick
            assert (facts.skips, facts.wins_back) == (table.skips, table.wins_back)
            for note in {*notes(facts), *notes(facts, guessing=True)}:
                assert holds(note, note_checks(note, table)), (note, view, facts.turn)
                seen[note.kind] += 1
        for (worse, its_table), (better, other_table) in permutations(pairs, 2):
            for fault in filter(None, (merit(worse, better), *faults(worse, better), *faults(worse, better, True))):
                assert holds(fault, fault_checks(fault, its_table, other_table)), (fault, view, worse.turn, better.turn)
                # Whoever may try again is not told a play of the better turn.
                untold = (turn_words(EN, (play,)) for play in better.turn if play not in worse.turn)
                assert not any(re.search(rf"\b{each}", reason_words(EN, fault, secret=True)) for each in untold)
                seen[fault.kind] += 1
    return seen


@pytest.mark.parametrize("rules", TABLES, ids=str)
def test_every_stated_fact_holds(rules):
    assert len(checked(rules, 1, 8)) > 10


@pytest.mark.slow
def test_every_kind_of_fact_comes_up_and_holds():
    seen = sum((checked(rules, seed, 24) for rules in TABLES for seed in range(2, 5)), Counter())
    source = "".join(map(inspect.getsource, map(inspect.getmodule, (notes, faults))))
    assert set(seen) == set(re.findall(r'Reason\(\s*"(\w+)"', source))


@pytest.mark.slow
@pytest.mark.parametrize("rules", TABLES, ids=str)
def test_a_hint_keeps_its_plan_and_is_graded_right(rules):
    starts = [view for view in moments(rules, 11) if not view.played]
    for start in Random(0).sample(starts, 10):
        plan = advise(start).advised.turn
        for laid in range(1, len(plan) + 1):
            if not (view := start.after(plan[:laid])).outcome:
                assert advise(view).advised.turn == plan[laid:]
        assert grade_turn(start, plan).grade.is_right


@pytest.mark.slow
def test_each_press_leads_to_the_advised_turn_and_a_typical_hint_is_short():
    lengths = []
    for view in (view for rules in TABLES[:4] for view in moments(rules, 12)[::9]):
        advice = advise(view)
        turn, lines = advice.advised.turn, coaching.hint(EN, advice).lines(EN)
        assert [line.split(":")[0] for line in lines[: len(turn)]] == [f"{card} on {pile}" for card, pile in turn]
        assert set(re.findall(r"\b[A-D]\b", coaching.nudge(EN, advice))) <= {str(play.pile) for play in turn}
        assert not turn or f"{turn[0].card} on {turn[0].pile}" in coaching.the_idea(EN, advice)
        lengths.append(len(" ".join(lines).split()))
    assert median(lengths) < 60


def test_after_a_request_in_mid_turn_the_verdict_is_about_the_cards_that_were_laid():
    view = Game.deal(Rules(2), 42).view()
    steps = [Play(63, Pile.A), Request(2, Strength.KEEP_OFF, Pile.B), Play(77, Pile.A), END_TURN]
    graded = grade_turn(view, steps)
    assert graded.verdict.turn == graded.verdict.laid == read_turn("63a 77a") != graded.decisions[0].verdict.turn
    worse, better = Table(view, graded.played), Table(view, graded.advice.advised.turn)
    assert graded.verdict.drawbacks and all(
        holds(each, fault_checks(each, worse, better)) for each in graded.verdict.drawbacks
    )
    assert turn_words(EN, graded.played) in reviewing.verdict(EN, graded)[1]


def test_an_unfinished_turn_is_counted_as_far_as_it_was_laid():
    view = Game.deal(Rules(1), 42).view()
    advice = advise(view, read_turn("63a"))
    assert advice.tried.laid == read_turn("63a") != advice.tried.turn
    counts = re.findall(r"skips (\d+) cards", " ".join(coaching.comparison(EN, advice)))
    assert {int(each) for each in counts} == {
        Table(view, turn).skips for turn in (advice.tried.laid, advice.advised.turn)
    }


def test_a_turn_is_not_blamed_for_cards_that_had_no_pile_before_it():
    view = read("tops: 60 70 20 30\nhand: 45 61 62 65 75 90\nunseen:").view
    worse, better = (TurnFacts(view, read_turn(turn)) for turn in ("75a 90a", "61a 62a"))
    blamed = {card for fault in faults(worse, better) for card in fault.cards}
    assert {61, 62, 65} <= blamed and 45 not in blamed


def test_the_hint_plays_its_own_card_on_the_way_when_that_is_as_good():
    view = read("players: 4\ntops: 99 54 11 6\nhand: 66 69 74 77 83\nunseen: 72 73 78 79 80 90 96\nothers: 4 1 2").view
    assert not advise(view).advised.facts.own_skipped


def test_a_verdict_follows_the_advisor_that_gave_the_hint():
    def reckless(view, deep, progress):
        advice = advise(view, read_turn("84a 9c"))
        return replace(advice, advised=advice.tried, tried=None)

    view = Game.deal(Rules(2), 42).view()
    assert not grade_turn(view, read_turn("84a 9c")).grade.is_right
    assert grade_turn(view, read_turn("84a 9c"), advisor=reckless).grade.is_right


def test_no_turn_has_a_chance_to_win_once_a_card_can_never_be_played():
    unseen = "25 46-51 90-94"
    view = read(f"tops: 30 80 14 24\nhand: 42 45 81 84 85 86 89 95\nunseen: {unseen}").view
    advice = advise(view, read_turn("81b 84b"))
    assert stranded(view) == (25,) and not advice.best.exact
    assert {(each.win_chance, each.win_loss) for each in (*advice.options, advice.tried)} == {(0, 0)}

"""Every fact that the coach states is held against the table, which is worked out again here from the rules alone."""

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
from thegame.coach.danger import risk_of_stuck
from thegame.coach.facts import PlayKind, TurnFacts
from thegame.coach.faults import FaultKind as F
from thegame.coach.faults import Merit, faults, merit
from thegame.coach.grading import grade_turn
from thegame.coach.notes import NoteKind as N
from thegame.coach.notes import notes, spare_pile
from thegame.engine.notation import read, read_turn
from thegame.language import coaching, reviewing, translator
from thegame.language.names import turn_words
from thegame.language.reasons import fault_words, note_words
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

    def then(self, turn):
        return Table(self.view, (*self.turn, *turn))

    def least(self, card):
        return min((self.then([Play(card, pile)]).skips - self.skips for pile in self.piles(card)), default=None)

    def turns(self, count, piles=Pile):
        for cards, onto in product(permutations(self.hand, count), product(piles, repeat=count)):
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


def note_holds(note, after):
    view, start, cards, pile = after.view, Table(after.view), note.cards, note.pile
    end, further = view.after(after.turn), [after.least(card) for card in after.hand if after.piles(card)]
    if note.step is not None:
        (card, pile), at = after.turn[note.step], Table(view, after.turn[: note.step + 1])
        later = [index for index in range(note.step + 1, len(after.turn)) if after.turn[index].pile == pile]
        top = Table(view, after.turn[: note.step]).tops[pile]
    cheap = view.owed <= 2  # to try every turn of three cards takes too long
    return {
        N.COVERS_FIRE: lambda: pile in view.due and top == view.tops[pile],
        N.COVERS_NEW_FIRE: lambda: (
            view.rules.fire and top % 11 == 0 and (top != view.tops[pile] or pile not in view.due)
        ),
        N.SETS_UP: lambda: (
            after.is_trick[later[0]] and all(each in after.hand and pile in after.piles(each) for each in cards)
        ),
        N.PREPARES: lambda: (
            cards[0] in after.hand and abs(cards[0] - after.tops[pile]) == 10 and pile in after.piles(cards[0])
        ),
        N.ON_THE_WAY: lambda: not after.is_trick[later[0]] and any(after.is_trick[index] for index in later),
        N.ENDS_NEAR: lambda: note.count == after.forward(pile) and after.tops[pile] == card,
        N.MOSTLY_PLAYED: lambda: 2 * len(after.between[note.step]) < abs(card - top) - 1,
        N.LEAST: lambda: not cheap or all(each.skips >= after.skips for each in start.turns(view.owed)),
        N.LANDS_NEAR: lambda: all(each in at.hand and len(set(at.gap(each, pile)) - at.hand) <= 2 for each in cards),
        N.TWIN_TAKES: lambda: (
            note.pile != pile and all(note.pile in after.piles(each) for each in after.between[note.step])
        ),
        N.EXTRA: lambda: (
            note.step >= view.owed and len(after.between[note.step]) <= 2 and partner_could_pass(after, card, pile)
        ),
        N.WINS: lambda: not after.left,
        N.STUCK: lambda: len(after.turn) < view.owed and not further and note.count == len(after.left),
        N.BURNS: lambda: pile in view.due and after.tops[pile] == view.tops[pile],
        N.NOTHING_FITS: lambda: not further,
        N.NO_DRAW: lambda: not view.unseen,
        N.GIVES_BACK: lambda: Strength.KEEP_OFF in after.asked(pile) and after.forward(pile) < 0,
        N.KEEPS_TRICK: lambda: after.then(note.plays).is_trick[-1],
        N.GUARDS: lambda: all(after.piles(each) and not after.then(note.plays).piles(each) for each in cards),
        N.GUARDS_TRICK: lambda: (
            len(cards) == 1
            and after.piles(cards[0]) == [note.plays[0].pile]
            and abs(cards[0] - after.tops[note.plays[0].pile]) == 10
            and not after.then(note.plays).piles(cards[0])
        ),
        N.SPOILS_TRICK: lambda: (
            pile in start.piles(cards[0]) and cards[0] in after.down_to(0) and abs(cards[0] - view.tops[pile]) == 10
        ),
        N.KEEPS_OFF: lambda: (
            len(after.gap(*note.plays[0])) <= 2 and Strength.KEEP_OFF in after.asked(note.plays[0].pile)
        ),
        N.KEEPS_EASY: lambda: note.plays and all(is_easy(after, play.card) for play in note.plays),
        N.MAY_STOP: lambda: len(after.turn) >= view.owed,
        N.STOPS: lambda: note.count == min(further) > 2,
        N.ALREADY_LOST: lambda: cards == stranded(view),
        N.LOSES: lambda: cards == stranded(end) and not stranded(view),
        N.NO_PILE: lambda: list(cards) == after.down_to(0),
        N.RESCUE: lambda: (
            not stranded(end)
            and (not note.plays or set(after.down_to(0)).isdisjoint(after.then(note.plays).down_to(0)))
        ),
        N.UNAVOIDABLE: lambda: all(each.down_to(0) or view.after(each.turn).due for each in start.turns(view.owed)),
        N.NOT_YET: lambda: (
            after.piles(note.plays[0].card) == [note.plays[0].pile]
            and all(after.piles(each) and not after.then(note.plays).piles(each) for each in cards)
        ),
        N.SKIPS_OWN: lambda: (
            all(note.plays[0].pile in after.then(note.plays).piles(each) for each in cards if note.plays)
            and all(
                each in after.hand and after.piles(each) and any(each in gap for gap in after.between) for each in cards
            )
        ),
        N.LEAVES_FIRE: lambda: view.rules.fire and after.tops[pile] % 11 == 0 and after.then(note.plays),
        N.HEEDS: lambda: after.asked(pile) and after.tops[pile] == view.tops[pile],
        N.OVERRULES: lambda: list(note.piles) == [each for each in Pile if after.goes_against(each)],
        N.DETOUR: lambda: (
            not cheap or all(each.skips >= note.count for each in start.turns(view.owed, set(Pile) - set(note.piles)))
        ),
    }[note.kind]()


def fault_holds(fault, worse, better):
    view, cards, plays, pile, count, against = (
        worse.view,
        fault.cards,
        fault.plays,
        fault.pile,
        fault.count,
        fault.against,
    )
    ends = [view.after(each.turn) for each in (worse, better)]

    def next_turn(table):
        return min(each.skips - table.skips for each in table.turns(2))

    def room(table):
        return sum(pile in table.piles(card) for card in table.left)

    two_next = view.rules.minimum(ends[0].deck_size - ends[0].to_draw) == 2 and not any(end.burning for end in ends)
    return {
        F.MISSES_WIN: lambda: worse.left and not better.left,
        F.BURNS: lambda: pile in ends[0].due and not ends[1].due,
        F.STUCK: lambda: (ends[0].outcome or ends[0].due) and count == len(worse.left),
        F.LOSES: lambda: cards and set(cards) == set(stranded(ends[0])) - set(stranded(ends[1])),
        F.LOSES_HOPE: lambda: (
            set(cards) == set(stranded(ends[0])) - set(stranded(ends[1])) and not any(map(better.piles, cards))
        ),
        F.STRONGER_REQUEST: lambda: (
            worse.goes_against(pile)
            and Strength.KEEP_OFF in worse.asked(pile)
            and not any(better.goes_against(each) and Strength.KEEP_OFF in better.asked(each) for each in Pile)
        ),
        F.NEXT_BLOCKS: lambda: all(worse.piles(card) and not worse.then(plays).piles(card) for card in cards),
        F.NO_PILE: lambda: (
            list(cards) in ([], worse.down_to(0)) and count == worse.fitting(0) > against == better.fitting(0)
        ),
        F.NO_RESCUE: lambda: all(
            not worse.piles(card) and (card not in better.left or better.piles(card)) for card in cards
        ),
        F.RISKS: lambda: [count, against] == [float(risk_of_stuck(end)) for end in ends] and count > against,
        F.LEAVES_FIRE: lambda: pile in ends[0].burning and pile not in ends[1].burning,
        F.KEEP_OFF: lambda: (
            Strength.KEEP_OFF in worse.asked(pile) and worse.goes_against(pile) and not better.goes_against(pile)
        ),
        F.CAREFUL: lambda: worse.goes_against(pile) and not better.goes_against(pile),
        F.MISSES_TRICK: lambda: (
            better.is_trick[better.turn.index(plays[-1])] and sum(worse.is_trick) < sum(better.is_trick)
        ),
        F.SKIPS: lambda: count == worse.skips > against == better.skips,
        F.PLAYS_ON: lambda: (
            set(worse.turn) - set(plays) == set(better.turn)
            and count
            == sum(
                len(worse.between[worse.turn.index(play)])
                for play in plays
                if not worse.is_trick[worse.turn.index(play)]
            )
        ),
        F.SPENDS_EASY: lambda: (
            all(card not in worse.hand and better.least(card) <= 2 for card in cards)
            and count <= sum(is_easy(worse, card) for card in worse.hand)
        ),
        F.OPENS_NO_TRICK: lambda: (
            count == better.tops[pile] != worse.tops[pile]
            and cards[0] in view.unseen
            and abs(cards[0] - count) == 10
            and pile in better.piles(cards[0])
        ),
        F.SPENDS_TRICK: lambda: better.then(plays).is_trick[-1] and plays[-1].card not in worse.hand,
        F.SPOILS_TRICK: lambda: better.then(plays).is_trick[-1] and Table(view, plays).is_trick[-1],
        F.SPLITS_TRICK: lambda: (
            better.then(plays).is_trick[-1] and set(cards) <= {play.card for play in plays} - worse.hand
        ),
        F.COVERS_TRICK: lambda: (
            cards[0] in stranded(ends[0])
            and abs(cards[0] - count) == 10
            and count in (view.tops[pile], *(play.card for play in worse.turn))
            and worse.tops[pile] != count
        ),
        F.PREPARES_NO_TRICK: lambda: (
            better.then(plays).is_trick[-1]
            and count == better.tops[pile] != worse.tops[pile]
            and better.tops[pile] != view.tops[pile]
        ),
        F.SKIPS_OWN: lambda: all(
            card in worse.hand - better.hand and any(card in gap for gap in worse.between) for card in cards
        ),
        F.LEAVES_OUT: lambda: set(better.turn) - set(worse.turn) == set(plays),
        F.STAYS_IN: lambda: worse.hand and not better.hand and not view.deck_size,
        F.FEWER_CARDS: lambda: count == len(worse.turn) < against == len(better.turn),
        F.PILE_BACK: lambda: (
            count == len(cards)
            and all(
                takes(pile, view.tops[pile], card) and {pile, pile ^ 1}.isdisjoint(worse.piles(card)) for card in cards
            )
        ),
        F.USES_UP: lambda: count == room(worse) < against == room(better),
        F.SHUTS_TRICK: lambda: (
            cards[0] in view.unseen
            and abs(cards[0] - better.tops[pile]) == 10
            and worse.tops[pile] != better.tops[pile]
        ),
        F.ONE_PILE: lambda: (
            list(cards) in ([], worse.down_to(1)) and count == worse.fitting(1) > against == better.fitting(1)
        ),
        F.LAST_CHANCE: lambda: (
            worse.piles(plays[0].card) == [plays[0].pile] and plays[0].card in worse.hand - better.hand
        ),
        F.PUTS_OFF: lambda: (
            plays[0] in better.turn and plays[0].card in worse.hand and set(cards) <= better.hand - worse.hand
        ),
        F.NEXT_TURN: lambda: (
            count > against and (not two_next or (next_turn(worse) <= count and next_turn(better) <= against))
        ),
        F.FAR: lambda: all(worse.least(card) >= 7 and better.least(card) <= 4 for card in cards),
    }[fault.kind]()


def merit_holds(found, worse, better):
    def blocked(table):
        return sum(not table.piles(card) for card in table.left)

    return {
        None: True,
        Merit.KEEPS_PILES: blocked(worse) < blocked(better),
        Merit.HEEDS: not any(map(worse.goes_against, Pile)) and any(map(better.goes_against, Pile)),
        Merit.TRICK: any(worse.is_trick),
        Merit.SKIPS_FEWER: worse.skips < better.skips,
        Merit.PLAYS_MORE: len(worse.turn) > len(better.turn),
    }[found]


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
            if (spare := spare_pile(facts)) is not None:
                start = Table(view)
                lost_a_pile = (card for card in table.left if set(start.piles(card)) - set(table.piles(card)))
                skipped = {card for step in facts.steps for card in step.skipped}
                assert all(spare in table.piles(card) for card in lost_a_pile if card in skipped)
            for note in notes(facts):
                assert note_holds(note, table), (note, view, facts.turn)
                assert note_words(RU, facts, note) != note_words(EN, facts, note)
                seen[note.kind] += 1
        for (worse, its_table), (better, other_table) in permutations(pairs, 2):
            assert merit_holds(merit(worse, better), its_table, other_table)
            for fault in faults(worse, better):
                assert fault_holds(fault, its_table, other_table), (fault, view, worse.turn, better.turn)
                assert fault_words(RU, fault) != fault_words(EN, fault)
                seen[fault.kind] += 1
    return seen


@pytest.mark.parametrize("rules", TABLES, ids=str)
def test_every_stated_fact_holds(rules):
    assert len(checked(rules, 1, 8)) > 10


@pytest.mark.slow
def test_every_kind_of_fact_comes_up_and_holds():
    seen = sum((checked(rules, seed, 24) for rules in TABLES for seed in range(2, 5)), Counter())
    # Those two are for when the played cards are forgotten.
    assert {*N, *F} - set(seen) <= {N.MAY_STOP, F.MOVES}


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
    assert graded.verdict.drawbacks and all(fault_holds(each, worse, better) for each in graded.verdict.drawbacks)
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

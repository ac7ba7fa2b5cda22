"""Reads the coach's English as a player would, and holds each claim against the table by the rules alone."""

import re
from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from math import comb

from thegame import Pile, Play, Strength
from thegame.coach.danger import risk_of_stuck
from thegame.coach.principles import Principle
from thegame.language import translator
from thegame.language.principles import principle_words
from thegame.odds.stranded import stranded

EN = translator("en")
LIST = r"\d+(?:–\d+)?(?:(?:, | and | or )\d+(?:–\d+)?(?![\d%]| on))*"
PARTS = {
    "cards": rf"(\d+ cards? from \d+ to \d+|{LIST})",
    "n": r"(\d+)",
    "pile": r"([A-D])",
    "piles": r"([A-D](?:(?:, | and )[A-D])*)",
    "play": r"(\d+ on [A-D])",
    "trick": r"((?:\d+ then )?\d+ on [A-D])",
    "against": r"(?: against (none|\d+))?",
    "share": r"([<>]?\d+%)",
}
CLAIMS = {}


def claim(template):
    def register(check):
        CLAIMS[re.compile(template.format(**PARTS))] = check
        return check

    return register


def numbers(words):
    runs = re.findall(r"(\d+)(?:–(\d+))?", words)
    return [card for low, high in runs for card in range(int(low), int(high or low) + 1)]


def named(words, true_of):
    """A list of cards, or their number and their ends, against the cards of which the claim is true."""
    if counted := re.fullmatch(r"(\d+) cards? from (\d+) to (\d+)", words):
        count, low, high = map(int, counted.groups())
        return {low, high} <= true_of and count <= sum(low <= card <= high for card in true_of)
    return set(numbers(words)) <= true_of


def plays(words):
    return tuple(Play(card, Pile[words[-1]]) for card in numbers(words))


def figure(words):
    return 0 if words == "none" else int(words)


class Side:
    """One turn, by the engine alone."""

    def __init__(self, view, turn):
        self.view, self.turn, self.end = view, turn, view.after(turn)
        self.free = replace(self.end, played=9)  # the kept cards, as if they could be played on

    def lost(self, pile):
        old, new = self.view.tops[pile], self.end.tops[pile]
        return {card for card in self.end.live if pile.jump(old, card) > 0 > pile.jump(new, card)}

    @property
    def passed(self):
        return set().union(*map(self.lost, Pile))

    @property
    def distance(self):
        return sum(pile.jump(self.view.tops[pile], self.end.tops[pile]) for pile in Pile)

    def having(self, test):
        return {card for card in self.end.live if test(self.end.fits(card))}

    def room(self, pile):
        return len(self.having(lambda piles: pile in piles))

    def price(self, card, piles=None):
        assert card in self.end.hand
        tops = self.end.tops
        fitting = (pile for pile in self.end.fits(card) if piles is None or pile in piles)
        return min(len(self.end.passed(Play(card, pile))) * (pile.jump(tops[pile], card) > 0) for pile in fitting)

    def makes(self, run):
        last = run[-1]
        top = self.view.after(self.turn[: self.turn.index(last)]).tops[last.pile]
        return last.pile.jump(top, last.card) == -10 and (len(run) == 1 or (run[0] in self.turn and run[0].card == top))

    def asked(self, pile, strength):
        return any(each.pile == pile and each.strength == strength for each in self.view.requests)


def cheapest(view, owed, due=()):
    """By trying every order of every card."""
    if owed <= 0 and not due:
        return 0
    prices = []
    for play in view.legal:
        if owed > len(due) or play.pile in due:
            rest = cheapest(view.play(play), owed - 1, tuple(pile for pile in due if pile != play.pile))
            sign = 1 if play.pile.jump(view.tops[play.pile], play.card) > 0 else -1
            prices += [] if rest is None else [sign * len(view.passed(play)) + rest]
    return min(prices, default=None)


@claim(r"passes {n} live cards?(?: \({cards}\))?{against}")
def _(me, other, count, cards, against):
    listed = cards is None or set(numbers(cards)) == me.passed
    return int(count) == len(me.passed) and listed and (against is None or figure(against) == len(other.passed))


@claim(r"passes (only )?{n}(?: live cards?)?(?: \({n} on two piles\)| \(all still fit ([A-D](?: and [A-D])?)\))?")
def _(me, other, only, count, twice, piles):
    assert all(Pile[pile] in me.end.fits(card) for pile in re.findall("[A-D]", piles or "") for card in me.passed)
    assert int(twice or 0) == sum(sum(card in me.lost(pile) for pile in Pile) > 1 for card in me.passed)
    return int(count) == len(me.passed) and (not only or int(count) < len(other.passed))


@claim("passes (?:no live card|none)")
def _(me, other):
    return not me.passed


@claim(r"passes (?:only )?(no live card|none|\d+)(?: live cards?)? \(net of the trick\)")
def _(me, other, count):
    view, jumped = me.view, set()
    for play in me.turn:
        if play.pile.jump(view.tops[play.pile], play.card) > 0:
            jumped |= {(card, play.pile) for card in view.passed(play) if card in me.end.live}
        view = view.play(play)
    return len(jumped) > len(me.passed) == (int(count) if count.isdecimal() else 0)


@claim("wins back room for {n} cards?")
def _(me, other, count):
    old, new = me.view.tops, me.end.tops
    return int(count) == sum(p.jump(old[p], card) < 0 < p.jump(new[p], card) for card in me.end.live for p in Pile)


@claim(r"skips your {cards} so a trick \({trick}(?:; {trick})?\) pays for next turn(?: \(regaining {n}\))?")
def _(me, other, cards, first, second, count):
    runs = [plays(trick) for trick in (first, second) if trick]
    assert not count or int(count) == _won_back(me, first)
    assert all(Side(me.free, run).makes(run) for run in runs)
    return set(numbers(cards)) <= me.passed & {play.card for run in runs for play in run}


@claim("moves the piles (back )?by {n}{against}")
def _(me, other, back, distance, against):
    return me.distance == int(distance) * (-1 if back else 1) and (against is None or figure(against) == other.distance)


@claim("goes against a “careful”")
def _(me, other):
    return any(me.asked(pile, Strength.CAREFUL) and me.lost(pile) for pile in Pile)


@claim("empties your hand")
def _(me, other):
    return not me.end.hand and not me.end.to_draw and other.end.hand


@claim(r"saves a trick \({trick}\) (?:for a harder turn|to win back {n} later)")
def _(me, other, trick, count):
    assert not count or int(count) == _won_back(me, trick)
    return Side(me.free, plays(trick)).makes(plays(trick))


@claim("Both win (?:for certain|about 9[89]% of the time)")
def _(me, other):
    return min(me.chance, other.chance) > 0.98


@claim("plays the last card and wins")
def _(me, other):
    return me.end.outcome.won


@claim("gets stuck with {n} cards? left{against}")
def _(me, other, left, against):
    return me.end.outcome.cards_left == int(left) and (against is None or figure(against) == other.end.cards_left)


@claim("leaves the fire on {pile} uncovered and loses")
def _(me, other, pile):
    return Pile[pile] in me.end.end_turn().outcome.burnt


@claim("covers the fire on {pile}")
def _(me, other, pile):
    return Pile[pile] in me.view.due and Pile[pile] not in me.end.due


@claim(r"leaves fire on {pile} (?:that the next turn must cover|\(risk of no card to cover it: {share}\))")
def _(me, other, pile, share):
    end, pile = me.end, Pile[pile]
    if share:
        alone = end.next_mover == end.seat
        taken = end.to_draw if alone else end.hand_sizes[end.next_mover - 1]
        useless = sum(pile not in end.fits(card) for card in end.unseen)
        assert not alone or not any(pile in end.fits(card) for card in end.hand)
        assert share == EN.percent(comb(useless, taken) / comb(len(end.unseen), taken))
    return pile in end.burning and pile not in end.due


@claim("risks a stuck next turn: {share} against {share}")
def _(me, other, own, others):
    return [own, others] == [EN.percent(risk_of_stuck(side.end)) for side in (me, other)] and own != others


@claim("strands {cards} for good")
def _(me, other, cards):
    return named(cards, set(stranded(me.end)) - set(stranded(other.end)))


@claim("leaves (no|just one|just two|no rising|no falling) piles? for {cards}")
def _(me, other, how, cards):
    test = {
        "no": lambda piles: not piles,
        "just one": lambda piles: len(piles) == 1,
        "just two": lambda piles: len(piles) == 2,
        "no rising": lambda piles: not any(pile.rises for pile in piles),
        "no falling": lambda piles: all(pile.rises for pile in piles),
    }[how]
    return named(cards, me.having(test) - other.having(test))


@claim("spends (?:more of )?fresh pile {pile}")
def _(me, other, pile):
    pile = Pile[pile]
    old, new = me.view.tops[pile], me.end.tops[pile]
    return pile.jump(1 if pile.rises else 100, old) <= 10 and pile.jump(old, new) >= 10


@claim("closes pile {pile}")
def _(me, other, pile):
    return me.room(Pile[pile]) == 0 < other.room(Pile[pile])


@claim(r"nearly closes {pile} \({n} cards? still fits?, not {n}\)")
def _(me, other, pile, own, others):
    return int(own) == me.room(Pile[pile]) < other.room(Pile[pile]) == figure(others)


@claim(r"wins back {n} live cards? with a trick \({trick}\)")
def _(me, other, count, trick):
    pile = Pile[trick[-1]]
    old, new = me.view.tops[pile], me.end.tops[pile]
    regained = sum(pile.jump(old, card) < 0 < pile.jump(new, card) for card in me.end.live)
    return me.makes(plays(trick)) and regained == int(count)


@claim(r"makes a backward trick \({trick}\)")
def _(me, other, trick):
    return me.makes(plays(trick))


@claim(r"(?:passes up|puts off) a trick \({play}\)")
def _(me, other, trick):
    (play,) = plays(trick)
    return Side(me.view, (play,)).makes((play,)) and not (play in me.turn and me.makes((play,)))


@claim(r"keeps (?:a trick|two tricks) in store \({trick}(?:; {trick})?\)")
def _(me, other, *tricks):
    runs = [plays(trick) for trick in tricks if trick]
    cards = [play.card for run in runs for play in run]
    return len(set(cards)) == len(cards) and all(Side(me.free, run).makes(run) for run in runs)


@claim("leaves {pile} at {n}, which the unseen {n} rewinds")
def _(me, other, pile, top, card):
    pile = Pile[pile]
    return me.end.tops[pile] == int(top) and pile.jump(int(top), int(card)) == -10 and int(card) in me.end.unseen


@claim("keeps {n} for a trick with the unseen {cards}")
def _(me, other, card, halves):
    paired = all(abs(half - int(card)) == 10 and half in me.end.unseen for half in numbers(halves))
    return paired and int(card) in set(me.end.hand) - set(other.end.hand)


@claim("also sheds {cards}")
def _(me, other, cards):
    return set(other.end.hand) == set(me.end.hand) | set(numbers(cards)) and set(numbers(cards)).isdisjoint(me.end.hand)


@claim("plays (one|[0-9]+) more cards?")
def _(me, other, count):
    return len(me.turn) - len(other.turn) == (1 if count == "one" else int(count))


@claim(r"saves a (free|cheap) play for later \({play}\)")
def _(me, other, how, words):
    ((card, pile),) = plays(words)
    return me.price(card, [pile]) <= (0 if how == "free" else 2) and card not in other.end.hand


@claim("saves {cards} as cheap plays for later")
def _(me, other, cards):
    return all(me.price(card) <= 2 and card not in other.end.hand for card in numbers(cards))


@claim(r"leaves {pile} nearer your {cards} \((?:\d+ then passes|passing) {n}, not {n}\)")
def _(me, other, pile, cards, own, others):
    cards = numbers(cards)
    first = me.price(cards[0], [Pile[pile]]), other.price(cards[0])
    return first == (int(own), int(others)) and all(me.price(card, [Pile[pile]]) < other.price(card) for card in cards)


@claim("keeps {cards}, nearer to a pile than {cards}")
def _(me, other, own, others):
    return sum(map(me.price, numbers(own))) < sum(map(other.price, numbers(others)))


@claim(r"leaves you {n}, still {n} live cards? from any pile")
def _(me, other, card, count):
    return me.price(int(card)) == int(count) and int(card) not in other.end.hand


@claim("still faces the jump to {n}")
def _(me, other, card):
    return set(me.turn) < set(other.turn) and me.price(int(card)) > 2 and int(card) not in other.end.hand


@claim("skips your {n}, which may yet pair with {cards}")
def _(me, other, card, halves):
    paired = all(abs(half - int(card)) == 10 and half in me.end.unseen for half in numbers(halves))
    return paired and int(card) in me.passed & set(me.end.hand) and me.end.fits(int(card))


@claim("follows its trick on {pile} with a jump over {n}")
def _(me, other, pile, count):
    pile = Pile[pile]
    back = Play(other.end.tops[pile], pile)
    over = sum(pile.jump(back.card, card) > 0 > pile.jump(me.end.tops[pile], card) for card in me.end.live)
    return me.makes((back,)) and over == int(count)


@claim("Playing {cards} too is as good")
def _(me, other, cards):
    return set(numbers(cards)) <= (me.passed | other.passed) & set(me.view.hand)


@claim("keeps {n}, which only {pile} takes")
def _(me, other, card, pile):
    return int(card) in me.end.hand and me.end.fits(int(card)) == (Pile[pile],)


@claim(r"(?:makes your next turn cheaper|keeps {cards} for a cheaper next turn) \(passing {n}, not {n}\)")
def _(me, other, kept, own, others):
    assert set(numbers(kept or "")) <= set(me.end.hand) - set(other.end.hand)

    def price(side):
        end = side.end
        due = end.burning if end.next_mover == end.seat else ()
        return max(0, cheapest(side.free, end.rules.minimum(end.deck_size - end.to_draw), due))

    return int(own) == price(me) < price(other) == int(others)


@claim("jumps over your own {cards}")
def _(me, other, cards):
    return set(numbers(cards)) <= me.passed & set(me.end.hand)


@claim("overrules “keep off” on {piles}")
def _(me, other, piles):
    used = {play.pile for play in me.turn}
    return all(me.asked(Pile[pile], Strength.KEEP_OFF) and Pile[pile] in used for pile in re.findall("[A-D]", piles))


@claim("jumps on {piles} despite “careful”")
def _(me, other, piles):
    used = set(filter(me.lost, Pile))
    return all(me.asked(Pile[pile], Strength.CAREFUL) and Pile[pile] in used for pile in re.findall("[A-D]", piles))


@claim(r"stops, as the cheapest further card \({play}\) would pass {n} live cards?")
def _(me, other, words, count):
    ((card, pile),) = plays(words)
    return me.price(card, [pile]) == int(count) == min(me.price(play.card) for play in me.end.legal)


@claim("stops, as no more cards are owed")
def _(me, other):
    return not me.end.owed


@claim("wins with {n} of the {n} draws(?:: any (with|without) {cards})?")
def _(me, other, sure, total, how, cards):
    return _sure_draws(me, int(sure), int(total), how, cards) and me.chance == int(sure) / int(total)


@claim("wins {share}, for certain with {n} of the {n} draws(?:: any (with|without) {cards})?")
def _(me, other, share, sure, total, how, cards):
    return _sure_draws(me, int(sure), int(total), how, cards) and share == EN.percent(me.chance)


@claim("(wins for certain|cannot win|wins {share} of the time)")
def _(me, other, words, share):
    return share == EN.percent(me.chance) if share else me.chance == (words == "wins for certain")


def _won_back(me, trick):
    made, pile = Side(me.free, plays(trick)), Pile[trick[-1]]
    old, new = me.end.tops[pile], made.end.tops[pile]
    return sum(pile.jump(old, card) < 0 < pile.jump(new, card) for card in made.end.live)


def _sure_draws(me, sure, total, how, cards):
    from thegame.search import prospects

    draws = list(combinations(me.end.unseen, me.end.to_draw))
    winning = {drawn for drawn in draws if Fraction(prospects(me.end.end_turn(drawn)).win_chance) == 1}
    if how:
        assert winning == {drawn for drawn in draws if bool(set(drawn) & set(numbers(cards))) == (how == "with")}
    return (len(winning), len(draws)) == (sure, total)


SUBJECT = re.compile(
    "(the coach's|the tempting|your|either|this|the better|the obvious) turn|the other|that|it", re.IGNORECASE
)
JOINTS = re.compile(r"[,.;:] ?| |and\b|but\b|though\b|is right\b")
# Sentences whose figures come from the search, and that the tests of their own hold against it.
ESTIMATES = re.compile(
    r"No (simple )?count (explains|settles|favours) .*?\.(?!\d)|The estimate shows .*?\.|"
    r"Counted exactly.*? on average\.|A win is out of reach anyway\.|"
    r"With best play .*? on average, against \d+\.\d\.|It is a toss-up\.|The coach sees nothing better:|"
    r"The difference hardly matters\."
)
OPENING = re.compile(
    r"(?:Tempting:|Nearly as good:|A toss-up with|A toss-up;|Perhaps as good:) (.*?)(?: is more natural)?\."
)
PRINCIPLES = [principle_words(EN, principle) for principle in Principle]


def spelt_out(words):
    return [play for run in re.findall(r"[\d, ]+ on [A-D]", words) for play in plays(run)]


def check_opening(words, best, rival):
    before, _, after = words.partition(" instead of ")
    if words == "stopping now":
        expected = set()
    elif words.startswith("leaving out"):
        expected = set(best) - set(spelt_out(words))
    elif after or words.startswith("adding"):
        expected = set(best) - set(spelt_out(after)) | set(spelt_out(before))
    else:
        expected = set(spelt_out(words))
    assert expected == set(rival), words


def check(text, view, better, other, names):
    """Every word must belong to a claim that holds. `names` says which option each subject is. Returns the claims."""
    sides = {}
    for option in filter(None, (better, other)):
        sides[option] = Side(view, option.turn)
        sides[option].chance = option.win_chance
    for principle in PRINCIPLES:
        text = text.removesuffix(principle)
    speakers, place, found = [better], 0, []
    while place < len(text):
        if match := OPENING.match(text, place):
            check_opening(match[1], better.turn, other.turn)
        elif match := ESTIMATES.match(text, place) or JOINTS.match(text, place):
            pass
        elif match := SUBJECT.match(text, place):
            name, rest = (match[1] or match[0]).lower(), better if speakers == [other] else other
            rest = better if "is more natural" in text else rest
            speakers = {"it": speakers, "that": [other], "either": [better, other], "the other": [rest]}.get(name) or [
                names[name]
            ]
        else:
            matches = [(match, holds) for pattern, holds in CLAIMS.items() if (match := pattern.match(text, place))]
            assert matches, f"unread: {text[place:]}"
            match, holds = max(matches, key=lambda each: each[0].end())
            for speaker in speakers:
                rest = sides.get(other if speaker is better else better)
                assert holds(sides[speaker], rest, *match.groups()), f"false: {match[0]} in {text} at {view}"
            found.append(match.re)
        place = match.end()
    return found

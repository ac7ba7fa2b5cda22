"""Where each mark and label of the number line goes. How they look is in notebooks/charts.py.

`x`, `start`, `top` and `card` are places on the line of cards, and `y` is in pixels from the top.
"""

from collections.abc import Sequence
from itertools import accumulate
from statistics import fmean
from typing import Final, NamedTuple

from thegame.coach.facts import PlayFacts, TurnFacts, play_facts, with_piles
from thegame.engine.rules import PILES, Pile
from thegame.language import Translator, tracking
from thegame.odds.key_cards import stranded
from thegame.ui.drawing import Row
from thegame.ui.drawing.situation import Situation

NARROW_BELOW: Final = 560

_LAYERS: Final = ("piles", "tricks", "hand", "cards", "steps", "skipped", "numbers", "labels")
# In pixels.
_LETTER: Final = 6.3
_TAG: Final = 23
_NUMBER: Final = 18
_HEAD: Final = 12
_LINE: Final = 16


class NumberLine(NamedTuple):
    rows: dict[str, list[Row]]
    margins: tuple[int, int]
    """The pixels to the left of card 1, and to the right of card 100."""
    height: int
    description: str


class _Track(NamedTuple):
    """Plays that are drawn alike: the player's `own`, or the coach's."""

    steps: Sequence[PlayFacts]
    own: bool
    numbered: bool = True
    name: str = ""


def number_line(say: Translator, situation: Situation, width: int) -> NumberLine:
    """The rows of a number line `width` pixels wide, with no label on top of another."""
    tracks = _tracks(situation)
    layout = _Layout(say, situation, width, two_tracks=len(tracks) > 1)
    for pile in PILES:
        used = [any(step.play.pile == pile for step in track.steps) for track in tracks]
        layout.open_lane(words_above=any(used[:1]))
        layout.add_pile(pile, bare=not any(used))
        for index, track in enumerate(tracks):
            layout.add_steps(pile, track, side=0 if len(tracks) == 1 else 2 * index - 1)
    layout.add_cards()
    layout.add_key()
    told = [tracking.steps_in_words(say, track.name, track.steps, situation.counted) for track in tracks]
    description = " ".join([tracking.piles_in_words(say, layout.view, situation.counted), *told])
    return NumberLine(layout.rows, layout.margins, layout.height, description)


def _tracks(situation: Situation) -> list[_Track]:
    if situation.compared:
        start, turns = situation.compared
        return [
            _Track(TurnFacts(start, turn).steps, own=not index, name=name)
            for index, (name, turn) in enumerate(turns.items())
        ]
    view = situation.view
    fitting = [play_facts(view, play) for play in view.legal if play.card == situation.selected]
    tracks = _Track(TurnFacts(view, situation.hinted).steps, own=False), _Track(fitting, own=True, numbered=False)
    return [track for track in tracks if track.steps]


class _Layout:
    def __init__(self, say: Translator, situation: Situation, width: int, *, two_tracks: bool) -> None:
        self.say, self.counted, self.selected = say, situation.counted, situation.selected
        self.view = situation.compared.start if situation.compared else situation.view
        self.narrow, self.two_tracks = width < NARROW_BELOW, two_tracks
        self.margins, self.lane = ((52, 24), 37) if self.narrow else ((104, 28), 42)
        self.pixel = 99 / (width - sum(self.margins))
        # The browser rounds the width down, so a label at the very edge would lose a pixel or two.
        self.left, self.right = 1 - (self.margins[0] - 2) * self.pixel, 100 + self.margins[1] * self.pixel
        self.to_words = self.lane / 2 - 5
        self.middle, self.height = -self.lane / 2, 46
        self.rows: dict[str, list[Row]] = {name: [] for name in _LAYERS}

    def label(self, x: float, y: float, text: str, tone: str = "muted", align: str = "left") -> None:
        self.rows["labels"].append({"x": round(x, 2), "y": y, "text": text, "tone": tone, "align": align})

    def length(self, text: str) -> float:
        return len(text) * _LETTER * self.pixel

    def open_lane(self, *, words_above: bool) -> None:
        """Move down to the next pile, and further if its words would meet those under the last one."""
        crowded = words_above and any(row["y"] > self.middle for row in self.rows["labels"])
        step = round(2 * self.to_words + _LINE) if crowded else self.lane
        self.middle += step
        self.height += step

    def add_pile(self, pile: Pile, *, bare: bool) -> None:
        say, view, y = self.say, self.view, self.middle
        top, back = view.tops[pile], pile.backward_card(view.tops[pile])
        forward, end = (1, 100) if pile.rises else (-1, 1)
        behind = "right" if pile.rises else "left"
        tip = tracking.pile_in_words(say, view, pile, self.counted)
        # The top card lies just behind its place, so that it hides no small step.
        tag = round(top - forward * _TAG / 2 * self.pixel, 2)
        self.rows["piles"].append({"y": y, "top": top, "end": end, "x": tag, "rises": pile.rises, "tip": tip})
        name = say("{pile} goes up", pile=pile) if pile.rises else say("{pile} goes down", pile=pile)
        self.label(self.left, y, tracking.pile_name(pile) if self.narrow else name, "rise" if pile.rises else "fall")

        first, last = sorted((top + forward, end - forward))
        takes = say("takes {first}–{last}", first=first, last=last)
        if bare and abs(end - top) > self.length(takes) + 12 * self.pixel:
            self.label(end - forward * 6 * self.pixel, y, takes, align=behind)
        if back is None:
            return
        played = self.counted and back not in view.live
        self.rows["tricks"].append({"card": back, "y": y, "played": played, "tip": tip})
        x = back - forward * 9 * self.pixel
        room = x - 1 + (_TAG + 4) * self.pixel if pile.rises else self.right - x
        labels = [say("trick card {card}", card=back), say("trick {card}", card=back)]
        if played:
            labels = [say("trick card {card} is gone", card=back), say("{card} is gone", card=back)]
        tone = "muted" if played else "good"
        if words := next((label for label in labels if self.length(label) < room), None):
            self.label(x, y, words, tone, behind)
        elif bare or not self.two_tracks:
            self.label(back, y + 14, labels[-1], tone, "center")
        else:
            self.label(x, y, str(back), tone, behind)

    def add_steps(self, pile: Pile, track: _Track, side: int) -> None:
        """One track lies on the pile's band. Of two, one lies to each `side`, -1 being the upper."""
        steps = [(number, step) for number, step in enumerate(track.steps, 1) if step.play.pile == pile]
        y, words_y = self.middle + 3.5 * side, self.middle + (side or -1) * self.to_words
        heads: list[int] = []
        # Arrowheads that would overlap make a blob, so of a run of small steps only the later ones get theirs.
        for _, step in reversed(steps):
            if all(abs(step.play.card - head) >= _HEAD * self.pixel for head in heads):
                heads.append(step.play.card)
        for _, step in steps:
            arrow = {"start": step.top, "card": step.play.card, "head": step.play.card in heads}
            self.rows["steps"].append({**arrow, "y": y, "own": track.own})
            self.rows["skipped"] += [{"card": card, "y": y} for card in step.skipped if self.counted]

        # The labels stand in the order of their arrows, and grow shorter until the lane holds them all.
        steps.sort(key=lambda each: each[1].top + each[1].play.card)
        name = f"{track.name}: " if track.name else ""
        badge, first = _NUMBER * track.numbered * self.pixel, self.left + 26 * self.pixel
        for detail in (2, 1, 0):
            texts = [tracking.step_label(self.say, step, detail * self.counted) for _, step in steps]
            widths = [badge + self.length(text) + 4 * self.pixel for text in texts]
            if self.length(name) + sum(widths) <= self.right - first:
                break
        wanted = [(step.top + step.play.card) / 2 for _, step in steps]
        starts = _spread(wanted, widths, first + self.length(name), self.right)
        # Labels that cannot stand at their own arrows are easier to read in playing order.
        moved = (abs(x + width / 2 - place) for x, width, place in zip(starts, widths, wanted, strict=True))
        if any(distance > 12 * self.pixel for distance in moved):
            order = sorted(range(len(steps)), key=lambda index: steps[index][0])
            steps, texts = [steps[index] for index in order], [texts[index] for index in order]
            starts = _spread(wanted, [widths[index] for index in order], first + self.length(name), self.right)
        tone = "mine" if track.own else "ink"
        if name and steps:
            self.label(starts[0] - 3 * self.pixel, words_y, name.strip(), tone, "right")
        for (number, _), text, x in zip(steps, texts, starts, strict=True):
            self.label(x + badge, words_y, text, tone)
            if track.numbered:
                place = {"x": round(x + 8 * self.pixel, 2), "y": words_y}
                self.rows["numbers"].append({**place, "number": number, "own": track.own})

    def add_cards(self) -> None:
        say, view, y = self.say, self.view, self.height - 34
        width = _TAG * self.pixel
        for card, x in zip(view.hand, _spread(view.hand, [width] * len(view.hand), 0, self.right), strict=True):
            place = {"card": card, "x": round(x + width / 2, 2), "y": y}
            self.rows["hand"].append({**place, "chosen": card == self.selected})
            self.rows["cards"].append({"card": card, "y": y + 25, "piles": len(view.fits(card)), "mine": True})
        self.label(self.left, y, say("hand") if self.narrow else say("your hand"), "mine")
        if self.counted:
            self.rows["cards"] += [{"card": card, "y": y + 25, "piles": len(view.fits(card))} for card in view.unseen]
            self.label(self.left, y + 25, say("to come") if self.narrow else say("still to come"))

    def add_key(self) -> None:
        """Under the axis, each sign that has no label of its own stands beside its meaning, if any card has it."""
        x, y = self.left + 6 * self.pixel, self.height + 26
        for piles in (1, 0):
            if cards := [card for card in with_piles(self.view, piles) if self.counted or card in self.view.hand]:
                words = tracking.short_of_piles(self.say, len(cards), piles)
                if not piles and self.counted and (lost := len(stranded(self.view))):
                    never = tracking.never_played(self.say, lost)
                    words = never if lost == len(cards) else words if self.narrow else f"{words}; {never}"
                self.rows["cards"].append({"card": round(x, 2), "y": y, "piles": piles})
                self.label(x + 9 * self.pixel, y, words, "warn" if piles else "bad")
                x += self.length(words) + 24 * self.pixel
        words = self.say("a card that is skipped")
        if self.rows["skipped"] and x + self.length(words) < self.right:
            self.rows["skipped"].append({"card": round(x, 2), "y": y})
            self.label(x + 7 * self.pixel, y, words)


def _spread(wanted: Sequence[float], widths: Sequence[float], low: float, high: float) -> list[float]:
    """The left edges of a row of boxes that do not overlap, each as near as it can be to its `wanted` centre."""
    offsets = [0.0, *accumulate(widths)]
    # Boxes that would overlap join a group, which stands where its members want it on average.
    groups: list[list[float]] = []
    for centre, width, offset in zip(wanted, widths, offsets, strict=False):
        groups.append([centre - width / 2 - offset])
        while len(groups) > 1 and fmean(groups[-2]) > fmean(groups[-1]):
            groups[-2:] = [groups[-2] + groups[-1]]
    shifts = [min(max(fmean(group), low), high - offsets[-1]) for group in groups for _ in group]
    return [shift + offset for shift, offset in zip(shifts, offsets, strict=False)]

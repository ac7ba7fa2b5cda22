import re

import pytest
import vl_convert

from thegame import Game, Rules, View
from thegame.charts.chances import card_chances
from thegame.charts.palette import PALETTES
from thegame.charts.ranges import pile_ranges
from thegame.language import translator
from thegame.odds.whereabouts import whereabouts
from thegame.search import Holdings

say = translator("en")

VIEW = View(Rules(2), (70, 67, 30, 20), (45, 57, 75), (5, 50, 60, 71, 73, 90), (3, 3))


def words_of(drawing, theme="light"):
    svg = vl_convert.vegalite_to_svg({**drawing.to_dict(theme), "width": 700})
    assert "var(--" not in svg
    return re.findall(r">([^<>]+)</text>", svg)


def kinds(drawing):
    cells = [row for row in drawing.datasets["symbols"] if re.match(r"\d+:", row["tip"])]
    return {(row["x"], row["kind"]) for row in cells}


def test_the_strip_tells_how_each_card_stands():
    view = View(Rules(2), (70, 67, 30, 20), (45, 57, 75), (5, 58, 71, 73, 90), (3, 3))
    found = kinds(pile_ranges(say, view))
    assert {card for card, _ in found} == set(range(2, 100))
    assert {(45, "stranded"), (58, "fits no pile"), (57, "in your hand"), (71, "unseen"), (70, "played")} <= found


@pytest.mark.slow
def test_a_selected_card_previews_what_it_would_close_off():
    drawing = pile_ranges(say, VIEW, 75)
    assert {card for card, kind in kinds(drawing) if kind == "closed off"} == {71, 73}
    assert "75 on A would close off 71, 73." in drawing.description
    assert "A 70 · passes 2" in words_of(drawing)
    assert "57 on B would reopen 1 live card." in pile_ranges(say, VIEW, 57).description


def test_a_guess_at_the_unseen_cards_is_not_drawn():
    other = View(VIEW.rules, VIEW.tops, VIEW.hand, (6, 7, 8, 91, 92, 93), VIEW.hand_sizes)
    for grid in (False, True):
        assert pile_ranges(say, VIEW, 75, grid=grid, guessing=True) == pile_ranges(
            say, other, 75, grid=grid, guessing=True
        )


@pytest.mark.parametrize(("grid", "theme"), [(False, "light"), (True, "dark")])
def test_ranges_render_in_russian(grid, theme):
    drawing = pile_ranges(translator("ru"), VIEW, 75, [5], grid=grid)
    words = words_of(drawing, theme)
    assert {"у вас в руке", "карта отката", "45"} <= set(words)
    tips = [row["tip"] for name in ("boxes", "symbols") for row in drawing.datasets[name]]
    assert not re.search("[a-z]", " ".join([*words, *tips, drawing.description]))


def test_ranges_render_at_the_deal_and_after_a_win():
    assert "A 1 →" in words_of(pile_ranges(say, Game.deal(Rules(1), 42).view()))
    assert "← D 2" in words_of(pile_ranges(say, View(Rules(1), (99, 98, 3, 2), (), (), (0,))))


def test_chances_are_labelled_exact_or_estimated():
    exact = whereabouts(VIEW, [71, 73], 2)
    drawing = card_chances(say, VIEW, 2, exact)
    assert {"With a partner", "80%", "In your next 2 draws", "60%"} <= set(words_of(drawing))
    assert "With a partner: 80.0% (4/5)" in drawing.description
    heeding = card_chances(say, VIEW, 2, exact, Holdings(VIEW, silence=False).whereabouts([71, 73], 2))
    assert "exact chance without requests" in words_of(heeding, "dark")
    assert all(row["label"].startswith("≈") for row in heeding.datasets["places"])


def luminance(colour):
    channels = [int(colour[start : start + 2], 16) / 255 for start in (1, 3, 5)]
    linear = [value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4 for value in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("palette", PALETTES.values(), ids=list(PALETTES))
def test_every_text_colour_is_readable_where_it_is_used(palette):
    inks = ("ink", "muted", "accent", "rise", "fall", "mine", "good", "warn", "bad")
    pairs = [(ink, ground) for ink in inks for ground in ("bg", "surface", "raised")]
    pairs += [("on-accent", "accent"), ("on-felt", "felt"), ("muted", "gone")]
    pairs += [(ink, "card") for ink in ("card-ink", "rise-ink", "fall-ink")]
    for pair in pairs:
        darker, lighter = sorted(luminance(palette[name]) + 0.05 for name in pair)
        assert lighter / darker >= 4.5, pair

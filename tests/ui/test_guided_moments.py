"""The summary that leads a player: one habit, its turns, and three moments to try again."""

from dataclasses import replace
from functools import cache

import pytest

from tests.ui.reviewing import graded, opened, tab, tried
from tests.ui.tabs import Profile, blocks
from thegame import Game, Rules
from thegame.bots import load_bot, play_out
from thegame.coach.facts import TurnFacts
from thegame.course.progress import Progress
from thegame.engine.notation import Record
from thegame.engine.rules import Pile, Play
from thegame.language import translator
from thegame.language.coaching import objections
from thegame.language.habits import miss_words
from thegame.language.reviewing import luck_words
from thegame.store.library.games import save_library
from thegame.ui.comparing import TurnName
from thegame.ui.review import view

pytestmark = pytest.mark.slow
SAY = translator("en")


@cache
def beside_the_expert(bot="greedy"):
    game = play_out(Game.deal(Rules(2), 7), {1: load_bot(bot), 2: load_bot("expert")})
    return Record.of(game, bots={2: "expert"})


def test_a_carried_beginner_is_told_so_and_a_good_player_is_not():
    weak, good = graded(beside_the_expert()), graded(beside_the_expert("expert"))
    assert weak.was_carried and not good.was_carried
    assert (good.habits.practise, good.guided) == (None, ()) and good.habits.strength
    (link,) = (each for each in blocks(opened(beside_the_expert()).frame, "Link") if "tab=tonight" in each["href"])
    assert f"habit={weak.habits.practise.habit}" in link["href"]


def test_a_good_player_who_only_never_asks_was_not_carried():
    found = graded(beside_the_expert("expert"))
    silent = tuple(replace(each, missed=bool(each.ask)) for each in found.diagnosis.chances)
    found = replace(found, diagnosis=replace(found.diagnosis, chances=silent))
    assert found.habits.practise.habit == "requests" and not found.was_carried


def test_each_count_opens_its_turns_and_a_missed_chance_is_never_praised():
    found, page = graded(beside_the_expert()), opened(beside_the_expert())
    turns = {int(each["value"]) for each in blocks(page.frame, "Button") if each["action"] == "turn"}
    assert turns == {chance.number for chance in found.habits.chances}
    hidden = [miss for number in turns if (miss := found.hidden_miss(number))]
    for number, _ in found.guided:
        page.press("turn", number).press("reveal")
    for miss in hidden:
        words = page.press("turn", miss.number).words
        assert miss_words(SAY, miss) in words and "as good" not in words
    assert hidden


def test_the_moments_lead_from_the_habit_back_to_the_summary():
    found, page = graded(beside_the_expert()), opened(beside_the_expert())
    assert len(found.guided) == 3 and found.guided[0].chance.habit == found.habits.practise.habit
    for number, chance in found.guided:
        (button,) = (each for each in blocks(page.frame, "Button") if each["action"] == "moment")
        trial = page.press("moment", button["value"]).state.trial
        assert trial.turn.number == number and not view.choices(page.state).turns
        # The same turn again is no right answer, however safe the game looks.
        trial = tried(page, trial.played).state.trial
        assert trial.answered and not trial.right and (trial.miss is None) == (chance is None)
        assert list(view.choices(page.state).turns) == [TurnName.TRY, TurnName.COACH]
    assert page.press("leave").state.on_summary


def test_a_right_try_is_shown_beside_the_games_turn_and_survives_a_reload():
    number, chance = graded(beside_the_expert()).guided[0]
    page = tried(opened(beside_the_expert(), turn=number, mode="moment"), chance.advice.advised.turn)
    again = tab(**page.address).answer().answer()
    for each in (page, again):
        assert each.state.trial.right and each.state.trial.guided
        assert view.choices(each.state).turns[TurnName.PLAYED] == chance.played


def test_once_the_visitor_has_claimed_a_seat_only_its_turns_count():
    page = opened()
    assert {turn.seat for turn in page.state.review.own_turns} == {1, 2}
    found = page.press("claim", 2).state.review
    assert {found.turn(chance.number).seat for chance in found.habits.chances} == {2}
    assert {turn.seat for turn in page.press("seat", "team").state.review.own_turns} == {1, 2}


def test_a_retried_jump_is_counted_for_the_two_turns_on_show_under_their_labels():
    game = Game.deal(Rules(1), 1)
    for rising, falling in ((Pile.A, Pile.C), (Pile.B, Pile.D)):
        game = game.play_turn((Play(game.hands[0][-1], rising), Play(game.hands[0][0], falling)))
    record = Record.of(game)
    chance = dict(graded(record).guided)[1]
    better = chance.advice.advised
    page = tried(opened(record, turn=1, mode="moment"), better.turn)
    played, skips = TurnFacts(chance.view, chance.played).skips, better.facts.skips
    assert [each["label"] for each in page.find("Cards")][:2] == ["The turn in the game", "Your try"] and played > 98
    assert f"The turn in the game skips {played} cards. Your try skips {skips}. A card counts each time" in page.words
    assert "A card counts each time" in " ".join(objections(SAY, graded(record).turn(1).verdict))


@pytest.mark.parametrize(
    ("draws", "words"), [(2.7, "cost about 3 cards"), (-1.2, "saved about 1 card"), (0.3, "neither")]
)
def test_the_luck_of_the_draws_is_told_in_a_sentence(draws, words):
    found = graded(beside_the_expert())
    assert words in luck_words(SAY, replace(found, turns=(replace(found.turns[0], draws=draws),)))
    assert luck_words(SAY, found) in opened(beside_the_expert()).words


def test_turns_that_were_played_with_a_hint_are_not_praised_on_the_page_or_on_paper():
    record, profile = beside_the_expert("expert"), Profile()

    def praises(page):
        return ["Going well" in text for text in (page.words, page.press("export", "page").downloads[-1]["text"])]

    assert praises(opened(record)) == [True, True]
    hints = sum((Progress.of_hint(turn.before) for turn in record.turns), Progress())
    save_library(profile.store, profile.owner, profile.library.with_progress(hints))
    assert praises(opened(record, profile)) == [False, False]

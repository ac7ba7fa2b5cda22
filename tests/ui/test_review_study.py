"""The Review page without a browser: events in, scenes out."""

import json
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from thegame import Game, Rules
from thegame.bots import load_bot, play_out
from thegame.charts.pile_paths import pile_paths
from thegame.charts.review_graph import review_graph
from thegame.coach import advise, review
from thegame.engine.notation import Record, to_link, write
from thegame.export import annotated
from thegame.hindsight import Rescue, Verdict
from thegame.language.cards import turn_words
from thegame.ui.board import Event
from thegame.ui.board.frame import frame
from thegame.ui.review.scene import marked_cards, scene
from thegame.ui.review.study import Study, Work
from thegame.ui.review.update import finished, update
from thegame.ui.visit import Visit

VISIT = Visit()


@cache
def opened():
    record = Record.of(play_out(Game.deal(Rules(2), 5), load_bot("greedy")))
    return finished(Study.of(record), review(record).summed_up())


def send(study, action, value="", **more):
    return update(study, Event(action, str(value), revision=study.revision, **more))


def shown(study):
    return json.dumps(frame(VISIT.say, scene(VISIT, study)), ensure_ascii=False)


def tried(study, turn):
    for card, pile in turn:
        study = send(study, "play", card=card, pile=pile)
    study = send(study, "end-turn")
    assert study.task.work == Work.VERDICT
    return finished(study, advise(study.trial.attempt.start, study.trial.attempt.turn))


def test_steps_by_card_and_by_turn_visit_the_whole_game():
    game = play_out(Game.deal(Rules(3), 1), load_bot("planner"))
    replay = Study.of(Record.of(game)).replay.moved("start")
    by_turn, laid = [replay], set()
    while not replay.at_end:
        replay = replay.moved("next-card")
        laid.update(replay.laid)
    while not by_turn[-1].at_end:
        by_turn.append(by_turn[-1].moved("next-turn"))
    assert len(laid) == 98 - game.cards_left
    played = [turn for turn in replay.record.turns if turn.plays]
    assert [each.turn for each in by_turn[: len(played)]] == played
    assert all(each.view.played == 0 for each in by_turn[:-1])
    assert by_turn[3].moved("next-card").moved("previous-turn") == by_turn[3]


def test_the_answer_is_hidden_until_a_try():
    turn = opened().review.turn(opened().review.moments[0])
    answer = turn_words(VISIT.say, turn.best)
    # Even a file that the coach has annotated does not give it away.
    study = opened().with_record(annotated(VISIT.say, opened().review))
    passing = send(study, "turn", turn.number)
    trying = send(study, "retry", turn.number)
    wrong = tried(trying, turn.played)
    for each in (study, passing, trying, send(trying, "hint"), wrong, send(wrong, "leave")):
        assert answer not in shown(each) and not scene(VISIT, each).hinted
    assert not marked_cards(passing) and wrong.trial.advice.tried.grade == turn.grade
    for each in (send(passing, "reveal"), send(wrong, "reveal")):
        assert answer in shown(each) and scene(VISIT, each).hinted == turn.best


def test_every_near_equal_turn_counts_as_right_and_the_game_stays():
    review_ = opened().review
    cases = [(turn, each) for turn in review_.mistakes for each in turn.advice.options if each.grade.is_right]
    assert any(option.loss for _, option in cases)
    for turn, option in cases[:12]:
        study = tried(send(opened(), "retry", turn.number), option.turn)
        assert study.trial.answered and "Right!" in shown(study)
        assert study.replay.record is opened().replay.record


def test_other_hands_and_the_deck_wait_for_the_hindsight_switch():
    study = send(opened(), "turn", 3)
    game = study.replay.game
    assert not scene(VISIT, study).open_hands and "Next in the deck" not in shown(study)
    study = send(study, "hindsight")
    assert scene(VISIT, study).open_hands[2] == game.hands[1] and str(list(game.deck[:7])) in shown(study)
    trying = send(study, "retry", 3)
    assert not scene(VISIT, trying).open_hands and "Next in the deck" not in shown(trying)


def test_a_bot_partners_hand_stays_hidden_while_the_game_may_go_on():
    record = Record.of(opened().replay.record.game.rewound(20), bots={2: "greedy"})
    study = send(finished(Study.of(record), review(record)), "turn", 2)
    assert scene(VISIT, study).view.hand == study.replay.game.hands[0] and study.graded is None
    assert send(study, "retry", 2).trial is None and send(study, "guess").trial.turn.seat == 1
    assert scene(VISIT, send(study, "hindsight")).view.hand == study.replay.game.hands[1]


def test_guessing_scores_each_turn_once():
    study = send(send(opened(), "turn", 1), "guess")
    study = tried(study, study.trial.turn.best)
    assert send(study, "again") == study
    study = send(study, "next-guess")
    assert study.trial.turn.number == 2 and turn_words(VISIT.say, study.trial.turn.played) not in shown(study)
    study = send(tried(study, study.trial.turn.played), "leave")
    assert f"Right: {1 + opened().review.turn(2).grade.is_right} of 2" in shown(study)


def test_a_branch_is_a_practice_game_from_that_turn():
    replay = send(opened(), "turn", 4).replay
    branch = replay.branch()
    assert branch.practice and branch.game.view() == replay.view and branch.bots == {1: "expert"}
    assert opened().replay.branch() is None


@pytest.mark.parametrize(
    ("verdict", "words"), [(Verdict.NONE_FOUND, "None found"), (Verdict.IMPOSSIBLE, "cannot be won")]
)
def test_only_a_proof_calls_a_deal_impossible(verdict, words):
    page = shown(finished(opened(), Rescue(verdict)))
    assert words in page and ("cannot be won" in page) == (verdict == Verdict.IMPOSSIBLE)


def test_comments_are_added_and_removed():
    study = send(send(opened(), "turn", 2), "comment-2", "<b>Why?</b>")
    assert "{<b>Why?</b>}" in write(study.review.record) and "<b>Why?</b>" in shown(study)
    assert not send(study, "comment-2", " ").replay.record.comments


def test_a_broken_file_names_its_line_and_the_game_stays():
    study = send(opened(), "upload", data=b"seed: 42\n\n1. 9a 10b")
    assert replace(study, error=None) == opened() and "Line 3" in shown(study)


def test_a_link_or_a_text_can_be_pasted():
    record = Record.of(Game.deal(Rules(3), 9))
    for text in (write(record), to_link(record), f" http://tutor/?page=play&g={to_link(record)}&lang=ru\n"):
        assert send(Study(), "paste", text).replay.record == record


def test_a_long_paste_is_read_whole_or_refused():
    def pasted(padding):
        return update(Study(), Event.read({"action": "paste", "value": f"seed: 42\n#{'x' * padding}\n9a 84c"}))

    assert len(pasted(30_000).replay.record.turns) == 1
    assert "larger than 1 MB" in str(pasted(2_000_000).error)


def test_any_events_leave_a_page_that_can_be_drawn():
    random, study = Random(0), opened()
    actions = "move turn summary hindsight retry reveal again leave guess next-guess hint deep cancel sheet close"
    actions += " example end-turn undo select comment-1 comment-x title graph paste"
    values = ["", "1", "3", "-1", "999", "²", "next-card", "previous-turn", "end", "save", "open"]
    for _ in range(150):
        study = send(study if study.review else opened(), random.choice(actions.split()), random.choice(values))
        assert shown(study)


def test_the_charts_hold_the_grades_and_no_card_yet_to_come():
    found, replay = opened().review, send(opened(), "turn", 4).replay
    graph = review_graph(VISIT.say, found, 4).datasets
    assert [row["turn"] for row in graph["turns"] if row["marked"]] == sorted(turn.number for turn in found.mistakes)
    assert graph["path"][-1]["value"] == found.result
    tops = {row["top"] for row in pile_paths(VISIT.say, replay.record, replay.step).datasets["plays"]}
    assert tops - {1, 100} == set(replay.view.gone)

"""The Review page without a browser: replaying, retrying and guessing."""

import pytest

from tests.ui.reviewing import GAME, graded, marked_turn, opened, tab, tried
from tests.ui.tabs import blocks
from thegame import Game, Rules
from thegame.bots import load_bot, play_out
from thegame.charts import review_chart
from thegame.engine.notation import Record, to_link, write
from thegame.export import annotated
from thegame.hindsight import Rescue, Winnable
from thegame.language import translator
from thegame.language.names import turn_words
from thegame.table import PEOPLE_ONLY
from thegame.ui.embedding import functions_of
from thegame.ui.jobs import JobAnswer
from thegame.ui.launching import NOTEBOOKS
from thegame.ui.play.page import PlayPage
from thegame.ui.review import view
from thegame.ui.review.replay import Replay
from thegame.ui.visit import Visit

SAY = translator("en")


def open_hands(page):
    return [seat["cards"] for seat in page.frame["table"]["seats"] if seat["cards"]]


def hand(page):
    return tuple(card["card"] for card in page.frame["table"]["hand"])


def test_steps_by_card_and_by_turn_visit_the_whole_game():
    game = play_out(Game.deal(Rules(3), 1), load_bot("planner"))
    replay = Replay.of(Record.of(game))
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


@pytest.mark.slow
@pytest.mark.parametrize("in_a_try", [False, True])
def test_the_answer_is_hidden_until_a_try(in_a_try):
    turn = graded().turn(graded().moments[0])
    answer = turn_words(SAY, turn.best)
    # Even a file that the coach has annotated does not give it away.
    page = tab().press("upload", data=write(annotated(SAY, graded())).encode()).answer()

    def hidden():
        return answer not in page.words and not marked_turn(page)

    assert hidden() and page.press("turn", turn.number) and hidden() and not view.marked_cards(page.state)
    assert page.press("retry", turn.number) and hidden() and page.press("hint") and hidden()
    assert tried(page, turn.played).state.trial.advice.tried.grade == turn.grade and hidden()
    assert in_a_try or (page.press("leave") and hidden())
    assert answer in page.press("reveal").words and marked_turn(page) == {card for card, _ in turn.best}


@pytest.mark.slow
def test_no_other_turn_gives_a_hidden_retry_away():
    game = play_out(Game.deal(Rules(), 1), load_bot("greedy"))
    found, page = graded(game), opened(game)
    moments = [found.turn(number) for number, _ in found.guided]
    cures = {play: turn.number for turn in moments for play in turn.best if play not in turn.played}
    others = [turn for turn in found.mistakes if turn not in moments]
    telling = [turn for turn in others if cures.keys() & set(turn.best) - set(turn.played)]
    assert telling and len(telling) < len(others)
    for turn in others:
        page.press("turn", turn.number)
        if turn in telling:
            assert "coach's turn:" not in page.words and "would give away turn" in page.words and not marked_turn(page)
    assert any("coach's turn:" in page.press("turn", turn.number).words for turn in others)
    for moment in moments:
        page.press("turn", moment.number).press("reveal")
    assert all("coach's turn:" in page.press("turn", turn.number).words for turn in others)


def test_every_near_equal_turn_counts_as_right_and_the_game_stays():
    page = opened()
    cases = [(turn, each) for turn in graded().mistakes for each in turn.advice.options if each.grade.is_right]
    assert any(option.loss for _, option in cases)
    for turn, option in cases[:12]:
        assert "Right!" in tried(page.press("retry", turn.number), option.turn).words
        assert page.state.trial.answered and page.state.replay.record.game == GAME


def test_other_hands_and_the_deck_wait_for_the_hindsight_switch():
    page = opened(turn=3)
    game = page.state.replay.game
    assert not open_hands(page) and "Next in the deck" not in page.words
    assert open_hands(page.press("hindsight")) == [list(game.hands[1])] and str(list(game.deck[:7])) in page.words
    assert not open_hands(page.press("retry", 3)) and "Next in the deck" not in page.words
    assert view.steps_known(page.state) == page.state.replay.step


def test_a_bot_partners_hand_stays_hidden_while_the_game_may_go_on():
    page = opened(Record.of(GAME.rewound(20), bots={2: "greedy"}), turn=2)
    hands = page.state.replay.game.hands
    assert hand(page) == view.seen(page.state).hand == hands[0] and page.state.graded is None
    assert page.press("retry", 2).state.trial is None
    assert hand(page.press("hindsight")) == hands[1]
    assert page.press("hindsight").press("guess").state.trial.turn.seat == 1


def test_guessing_scores_each_turn_once_and_the_graph_does_not_run_ahead():
    page = opened(turn=1).press("guess")
    before = tried(page, page.state.trial.turn.best).state
    assert page.press("again").state == before
    trial = page.press("next-guess").state.trial
    assert trial.turn.number == 2 and turn_words(SAY, trial.turn.played) not in page.words
    assert [turn.number for turn in view.review_so_far(page.state).turns] == [1]
    assert f"Right: {1 + graded().turn(2).grade.is_right} of 2" in tried(page, trial.turn.played).press("leave").words


@pytest.mark.parametrize(
    ("players", "seating", "turn"),
    [
        (2, {"bots": {2: "greedy"}}, 4),
        (3, {"bots": {2: "greedy", 3: "card"}}, 2),
        (3, {"extras": PEOPLE_ONLY}, 3),
        (2, {}, 1),
    ],
)
def test_playing_on_takes_the_movers_seat_and_the_finished_game_stays_the_one_to_review(players, seating, turn):
    record = Record.of(play_out(Game.deal(Rules(players), 5), load_bot("greedy")), **seating)
    page = tab(g=to_link(record), turn=turn)
    start = page.state.replay.view
    practice = page.press("branch").followed(PlayPage)
    table = practice.state.table
    assert table.record.practice and table.people == (start.mover,) and practice.state.view.hand == start.hand
    assert practice.lay(str(start.legal[0])).state.bookmark.name not in ("", page.state.bookmark.name)
    assert tab(page.profile).press("last-game").state.replay.record == record


@pytest.mark.parametrize(
    ("verdict", "words"), [(Winnable.NONE_FOUND, "No win was found, even"), (Winnable.IMPOSSIBLE, "cannot be won")]
)
def test_only_a_proof_calls_a_deal_impossible(verdict, words):
    page = opened().press("win")
    shown = page.feed(JobAnswer(page.state.task, Rescue(verdict))).words
    assert words in shown and ("cannot be won" in shown) == (verdict == Winnable.IMPOSSIBLE)


@pytest.mark.slow
def test_the_summary_is_the_teams_or_one_persons():
    page = opened(seat=2)
    assert {turn.seat for turn in page.state.review.own_turns} == {2} and page.address["seat"] == "2"
    assert len(page.press("seat", "team").state.review.own_turns) == len(graded().turns)
    assert page.address["seat"] == "team"
    with_a_bot = opened(Record.of(GAME, bots={2: "greedy"}), seat=2)
    assert with_a_bot.state.review.seat is None and "Whose turns" not in with_a_bot.words


def test_commented_turns_are_marked_and_the_comment_stands_on_the_table():
    page = tab(example=1, lang="ru")
    comments = page.state.replay.record.comments
    turns = next(choice for choice in blocks(page.frame, "Choice") if choice["action"] == "turn")
    assert {int(number) for number, label in turns["options"] if view.COMMENTED in label} == set(comments)
    assert page.press("turn", max(comments)).frame["story"] == comments[max(comments)].in_language("ru")


def test_the_charts_hold_the_grades_and_no_card_yet_to_come():
    found, study = graded(), opened(turn=4).state
    graph = review_chart(found).datasets["turns"]
    assert [row["turn"] for row in graph if row.get("grade")] == sorted(turn.number for turn in found.mistakes)
    assert graph[-1]["value"] == found.result
    paths = (
        functions_of(NOTEBOOKS / "review.py").pile_paths(Visit(), study.replay.record, view.steps_known(study)).datasets
    )
    assert {row["top"] for row in paths["plays"]} - {1, 100} == set(study.replay.view.gone)


def test_cells_run_again_for_a_step_but_not_for_each_letter():
    page = opened(turn=2).press("comment-2", "W")
    before = page.loop.board.changes
    assert page.press("comment-2", "Why").loop.board.changes == before
    assert page.press("move", "next-card").loop.board.changes == before + 1

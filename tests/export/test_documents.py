import re
import subprocess
import sys
from functools import cache
from html import unescape

import marimo as mo
import pytest

from thegame import Game, Rules
from thegame.bots import load_bot, play_out
from thegame.coach import advise, review
from thegame.engine.notation import Record, read, read_turn, write
from thegame.export import annotated, printable
from thegame.export.annotations import MARKS, without_coach
from thegame.language import translator

TYPED = '<img src=x onerror="alert(1)"> **bold** $x^2$ {braces} # & </style>'


@cache
def reviewed():
    game = play_out(Game.deal(Rules(2), 5), load_bot("greedy"))
    return review(Record.of(game, title=TYPED, intro=TYPED, comments=dict.fromkeys(range(1, 40, 3), TYPED)))


@pytest.mark.slow
def test_an_annotated_file_reads_back_with_marks_and_both_voices():
    found = reviewed()
    record = read(write(annotated(translator("en"), found)))
    assert record.game == found.record.game and str(record.title) == TYPED
    for turn in found.mistakes:
        assert record.marks[turn.played[-1].card] == MARKS[turn.grade]
        assert "The coach's turn: " in str(record.comments[turn.number])
    own = {number: text for number, comment in record.comments.items() if (text := without_coach(comment))}
    assert own == {number: text for number, text in found.record.comments.items() if number <= len(record.turns)}


@pytest.mark.slow
def test_annotating_again_replaces_the_coachs_words():
    english, russian = translator("en"), translator("ru")
    again = annotated(english, review(annotated(russian, reviewed())))
    assert write(again) == write(annotated(english, reviewed()))


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_printable_page_stands_alone_and_keeps_text_as_typed(language):
    page = printable(translator(language), reviewed())
    tags = re.findall(r"<(\w+)([^>]*)>", page)
    assert not {"img", "script", "iframe"} & {name for name, _ in tags}
    assert not any(re.search(r'src=|href="(?!data:)', attributes) for _, attributes in tags)
    assert unescape(re.search("<h1>(.*)</h1>", page)[1]) == TYPED
    assert unescape(page).count(TYPED) > 5
    assert page.count("<section>") == len(reviewed().moments)
    assert ("The coach" in page) == (language == "en")


def test_things_draw_themselves_and_a_game_shows_no_hidden_card():
    game = Game.deal(Rules(2), 42)
    assert game._repr_html_() == game.view()._repr_html_()
    assert tuple(map(int, re.findall(r'"tgx-card">(\d+)', game._repr_html_()))) == game.hands[0]
    advice = advise(game.view())
    assert advice._repr_html_().count("<tr>") == len(advice.options) + 1
    assert "<svg" in reviewed()._repr_html_()


def test_a_picture_names_a_fire_and_its_deadline():
    lit = Game.deal(Rules(2, fire=True), 42).play_turn(read_turn("77a 84c"))
    assert "Pile A is on fire: cover it in this turn." in lit._repr_html_()
    assert "fire on pile A was not covered" in lit.play_turn(read_turn("2b 90d"))._repr_html_()


@pytest.mark.slow
def test_a_bare_import_is_light_and_its_games_still_draw_themselves():
    script = (
        "import sys; from thegame import Game, Rules; assert 'numpy' not in sys.modules; "
        "assert 'tgx-card' in Game.deal(Rules(), 1)._repr_html_()"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_marimo_draws_them_too():
    game = Game.deal(Rules(2), 42)
    for subject in (game, game.view(), advise(game.view()), reviewed()):
        assert 'class="tgx"' in mo.as_html(subject).text

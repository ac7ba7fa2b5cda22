"""Addresses as chats hand them on."""

from urllib.parse import parse_qsl

import pytest

from thegame import Game, Rules
from thegame.engine.notation import to_link
from thegame.language import translator
from thegame.ui.play.state import Mode, Speed
from thegame.ui.routes import left_out_notice, mended, not_understood

QUERIES = ["demo=3&players=5", "page=review&turn=2&laid=9a.39a", f"lang=ru&g={to_link(Game.deal(Rules(), 1))}"]


@pytest.mark.parametrize("query", QUERIES, ids=len)
@pytest.mark.parametrize("joint", ["&", "&amp;", "&amp;amp;"])
@pytest.mark.parametrize("end", ["", ".", ")", ").", "!", "»,", "\u200e"], ids=ascii)
def test_what_a_chat_adds_to_a_link_changes_nothing(query, joint, end):
    assert mended(dict(parse_qsl(query.replace("&", joint) + end))) == dict(parse_qsl(query))


def test_what_the_page_has_set_since_wins():
    assert mended({"players": "3", "amp;players": "5"}) == {"players": "3"}


def test_a_value_that_no_page_can_use_is_named_as_text():
    unusable = not_understood(mended({"page": "Learn", "demo": "<b>3", "lang": "fr", "turn": "", "other": "?"}))
    assert unusable == {"demo": "<b>3", "lang": "fr"}
    assert "demo=&lt;b&gt;3, lang=fr" in left_out_notice(translator("ru"), unusable)


def test_every_setting_of_play_is_understood():
    settings = [*({"coach": mode} for mode in Mode), *({"speed": speed} for speed in Speed)]
    assert not any(map(not_understood, settings))

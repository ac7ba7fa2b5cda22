"""Nothing typed or done on the Review page is lost: not by a reload, Back, another game or a second tab."""

from dataclasses import replace
from random import Random

import pytest

from tests.ui.reviewing import GAME, LINK, graded, opened, pasted, tab, tried
from tests.ui.tabs import Tab, blocks
from thegame.course.examples import example
from thegame.engine.notation import Record, Text, read, to_link, write
from thegame.export.annotations import without_coach
from thegame.store.library.entry import people_turns
from thegame.ui.browser import Event
from thegame.ui.games import GamesPage

FOLLOWED = read("players: 2\ntops: 1 1 100 100\nhand: 9 20 33 41 60 84 90\ndeck-size: 84\nfollowing: on\n\n9a 20a ...")


def kept(page):
    return [entry.record for entry in page.profile.library.entries.values()]


def field(page, action):
    return next(each for each in blocks(page.frame, "Field") if each["action"] == action)


def noise(random, length):
    return "".join(random.choices("абвгдежзиклмнопрстуфхцчшэюя", k=length))


@pytest.mark.slow
def test_a_comment_is_kept_as_it_is_typed_and_can_be_removed():
    page = opened(turn=2)
    for typed in ("<b>Why", "<b>Why ", "<b>Why \n", "<b>Why \nso?</b>"):
        assert field(page.press("comment-2", typed), "comment-2")["text"] == typed
        assert [str(record.comments[2]) for record in kept(page)] == [typed.strip()]
    page = page.reloaded()
    assert field(page, "comment-2")["text"] == typed
    assert not page.press("comment-2", " ").reloaded().state.replay.record.comments


@pytest.mark.slow
def test_comments_too_long_for_a_link_come_back_with_all_of_the_example():
    page, random = tab(example=6, lang="ru"), Random(0)
    removed, *_ = example(6).comments
    for number in range(removed + 1, removed + 15):
        page.press(f"comment-{number}", noise(random, 400))
    record = page.press(f"comment-{removed}", "").state.replay.record
    assert "g" not in page.address and removed not in record.comments and record.title == example(6).title
    assert "слишком" in page.press("sheet", "save").words
    page = page.reloaded()
    assert page.state.replay.record == record and kept(page) == [record]
    listed = Tab(GamesPage, page.profile).press("review", page.state.bookmark.name)
    again = listed.followed(page._page).state
    assert again.replay.record == record and again.example == 6


@pytest.mark.slow
def test_back_from_another_game_returns_to_the_comment():
    page = opened(turn=2).press("comment-2", "Mine")
    address, place = page.address, page.loop.board.place
    page.press("example", 1)
    assert page.loop.board.place != place and page.address["example"] == "1" and "g" not in page.address
    assert [str(record.title) for record in kept(page)].count(str(example(1).title)) == 1
    assert field(tab(page.profile, **address), "comment-2")["text"] == "Mine"
    assert str(tab(page.profile).press("last-game").state.replay.record.comments[2]) == "Mine"


@pytest.mark.slow
def test_two_tabs_comments_add_up():
    first = opened(turn=2)
    second = tab(first.profile, **first.address)
    first.press("comment-2", "One")
    second.press("comment-2", "One, two").press("comment-3", "Three")
    assert field(first, "comment-2")["text"] == "One, two"
    assert [{number: str(text) for number, text in each.comments.items()} for each in kept(first)] == [
        {2: "One, two", 3: "Three"}
    ]


@pytest.mark.slow
def test_an_old_address_shows_the_game_as_it_went_on():
    whole = opened()
    old = tab(whole.profile, g=to_link(GAME.rewound(20)), turn=3, game=whole.state.bookmark.name).answer()
    assert old.state.review.record.game == GAME and old.state.graded.number == 3 and len(kept(old)) == 1


@pytest.mark.slow
def test_ones_own_game_adds_to_the_progress_and_an_example_does_not():
    page = tab(example=1).answer()
    assert not page.state.library.progress.games and page.profile.library[page.state.bookmark.name].loss is not None
    assert "My last game" not in tab(page.profile).words
    assert "Did you play" not in page.words and not pasted(page, LINK).answer().state.library.progress.games
    assert len(page.press("claim", people_turns(page.state.replay.record)[0].number).state.library.progress.games) == 1


def test_a_note_on_an_example_is_there_in_either_language_whenever_it_is_opened():
    turn = min(example(1).comments)
    page = tab(example=1).press(f"comment-{turn}", "My note")
    for again in (tab(page.profile, example=1, lang="ru"), tab(page.profile, lang="ru").press("example", 1)):
        assert again.state.comment(turn).in_language("ru") == "My note"
    assert len(kept(page)) == 1


def test_a_kept_example_gets_our_present_comments_and_keeps_the_visitors_own():
    english = (
        "38 on A would pass a single card, and with three to find it is hard to resist. But the partner "
        "has asked to keep off, so player 2 takes two steps on C. In the next turn, the 26 shows why."
    )
    russian = (
        "38 на A пропустила бы всего одну карту, и, когда их нужно три, удержаться трудно. Но напарник "
        "просил не трогать стопку, и второй игрок дважды шагает по C. На следующем ходу карта 26 "
        "покажет, ради чего."
    )
    own = {1: Text("My note"), 2: Text("A teacher's", {"ru": "Учителя"})}
    old = replace(example(8), comments={**own, 4: Text(english, {"ru": russian})})
    profile = pasted(tab(), write(old)).profile
    for page in (tab(profile).press("example", 8), tab(profile, example=8)):
        assert page.state.replay.record.comments == {**example(8).comments, **own}
        assert kept(page) == [page.state.replay.record]


@pytest.mark.parametrize(("language", "other"), [("en", "ru"), ("ru", "en")])
def test_clearing_and_retyping_a_comment_leaves_its_other_language_alone(language, other):
    both = Text("Too far", {"ru": "Далеко"})
    page = tab(g=to_link(replace(read("seed: 42\n9a 84c"), comments={1: both})), lang=language)
    assert str(page.press("comment-1", "").state.comment(1)) == both.in_language(other)
    retyped = page.press("comment-1", "New").state.comment(1)
    assert (retyped.in_language(language), retyped.in_language(other)) == ("New", both.in_language(other))


def test_a_link_to_notes_on_a_replaced_example_opens_those_notes():
    page = opened(turn=2).press("comment-2", "My note")
    again = tab(page.profile, example=2, turn=2, game=page.state.bookmark.name)
    assert again.state.replay.record == page.state.replay.record and again.state.replay.turn.number == 2
    assert again.state.example is None and kept(again) == [page.state.replay.record]


def retrying(page):
    return page.press("retry", graded().moments[0])


def missing(page):
    turn = graded().turn(graded().moments[0])
    return tried(retrying(page), turn.played[len(turn.costliest.earlier) :])


def guessing(page):
    return tried(page.press("guess"), graded().turns[0].played)


ACTIVITIES = {
    "hindsight": lambda page: page.press("turn", 4).press("move", "next-card").press("hindsight"),
    "the end": lambda page: page.press("move", "end"),
    "a shown answer": lambda page: page.press("turn", graded().moments[0]).press("reveal"),
    "a retry": lambda page: retrying(page).press("hint").lay(str(page.state.trial.attempt.view.legal[0])),
    "a wrong try": missing,
    "a right try": lambda page: tried(retrying(page), page.state.trial.asked.best.turn),
    "a retry given up": lambda page: retrying(page).press("reveal"),
    "a judged guess": guessing,
    "the next guess": lambda page: guessing(page).press("next-guess"),
    "the score": lambda page: guessing(page).press("leave"),
    "a winning line": lambda page: page.press("win").answer(),
}


@pytest.mark.slow
@pytest.mark.parametrize("activity", ACTIVITIES)
def test_a_reload_returns_to_the_same_place(activity):
    page = ACTIVITIES[activity](opened())
    frame, address = page.frame, page.address
    page = page.reloaded()
    assert page.address == address
    assert page.answer().frame | {"revision": 0} == frame | {"revision": 0} and page.address == address


@pytest.mark.slow
def test_a_reload_does_not_show_the_turn_that_is_being_guessed():
    page = opened().press("hindsight").press("guess").reloaded()
    table = page.frame["table"]
    assert not page.frame["message"] and not any(card["lit"] for card in table["hand"])
    assert not any(seat["cards"] for seat in table["seats"])


@pytest.mark.slow
@pytest.mark.parametrize("typed", ["[Coach] said so", "[Тренер] прав", "Ha.\n\n[Coach] Mistake: it costs nothing."])
def test_a_comment_may_begin_as_the_coachs_do(typed):
    number = graded().mistakes[0].number
    page = opened(turn=number).press(f"comment-{number}", typed).press("export", "annotated")
    again = tab().press("upload", data=page.downloads[0]["text"].encode()).press("turn", number)
    for each in (page.reloaded(), again):
        assert field(each, f"comment-{number}")["text"].split() == typed.split()


def test_the_first_releases_remarks_are_still_the_coachs():
    record = read(
        "seed: 42\n\n1. 9a 84c {Mine.\\n\\n[Coach] Inaccuracy: it costs about 0.7 cards. Better: 9 on A.}"
        " ru{[Тренер] Грубая ошибка. Цена: около 6 карт.}"
    )
    own = without_coach(record.comments[1])
    assert own.original == "Mine." and not own.translations


@pytest.mark.parametrize("action", ["title", "comment-2"])
def test_words_past_the_limit_are_refused_and_stay_in_their_field(action):
    page = opened(turn=2).press("sheet", "save" * (action == "title")).press(action, "Short")
    record = page.state.replay.record
    page.press(action, "x" * 20_001)
    assert "at most 20,000 characters" in page.words.replace("20000", "20,000") and kept(page) == [record]
    assert field(page, action)["invalid"] and len(field(page, action)["text"]) == 20_001
    assert page.press(action, "x" * 20_000).state.error is None and kept(page) != [record]


def test_a_broken_file_names_its_line_and_the_game_stays():
    page = opened()
    before = page.state
    assert "Line 3" in page.press("upload", data=b"seed: 42\n\n1. 9a 10b").words
    assert replace(page.state, error=None) == before


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "record", "turn"),
    [
        (write(GAME), Record.of(GAME), None),
        (f"{LINK}.", Record.of(GAME), None),
        (f" http://tutor/?page=play&g={LINK[:50]}\n{LINK[50:]}&lang=ru\n", Record.of(GAME), None),
        (f"<http://tutor:2718/?page=review&g={LINK}&turn=7#top>", Record.of(GAME), "7"),
        ("?example=1", example(1), None),
        ("tutor.test/?page=review&example=2&turn=3", example(2), "3"),
        (f"http://tutor/?page=review&tab=position&g={to_link(FOLLOWED)}", FOLLOWED, None),
        ("# See http://tutor/?example=1\nseed: 42\n\n1.9a 84c?", read("seed: 42\n\n9a 84c?"), None),
    ],
    ids=range(8),
)
def test_a_text_or_any_link_to_a_game_can_be_pasted(text, record, turn):
    page = pasted(tab(), text).answer()
    assert page.state.review.record == record and page.address.get("turn") == turn and not page.state.error


def test_the_page_says_what_it_understood_until_that_is_noted():
    page = pasted(tab(), "2 players, seed 42\nMe: 9 on A, 39 on A\nthen we ate").answer()
    assert "Read as a game: 2 players · Standard rules · 1 turn\\nLine 3: “then we ate”" in page.words
    assert "Read as" not in page.press("noted").words


def test_a_pasted_position_leads_on_to_advice():
    page = pasted(tab(), "Piles: 14 27 86 69\nHand: 41-48\nDeck: 40").answer()
    assert "no turns to review" in page.words and "tab=position" in page.words


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_fields_example_opens(language):
    record = read(field(tab(lang=language), "paste")["hint"])
    assert (len(record.turns), record.warnings) == (2, ())


def test_a_link_to_another_page_leads_there_and_a_strangers_is_refused():
    assert pasted(tab(lang="ru"), "http://elsewhere/?seed=42&players=3&lang=en").went == ["?seed=42&players=3&lang=ru"]
    page = pasted(tab(), "https://example.invalid/watch?v=1")
    assert not page.went and "names no game" in page.frame["error"] and "watch" in field(page, "paste")["text"]


def test_a_long_paste_is_read_whole_or_refused():
    def padded(padding):
        event = Event.read({"action": "paste", "value": f"seed: 42\n#{'x' * padding}\n9a 84c"})
        return tab().feed(event).press("open-pasted").state

    assert len(padded(30_000).replay.record.turns) == 1
    assert "larger than 1 MB" in str(padded(2_000_000).error)

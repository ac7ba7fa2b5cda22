"""Lessons as teachers write them: good, oddly saved, and broken."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.tables import quick
from thegame.cli import main
from thegame.course.exercises import read_exercises
from thegame.course.files import BrokenFile
from thegame.course.judging import judge, model_advice
from thegame.course.lessons import FOLDER_VARIABLE, built_in_files, read_lesson, syllabus
from thegame.language import translator

SAMPLE = (Path(__file__).parents[1] / "samples/lesson-1.toml").read_text(encoding="utf-8")


def run(*arguments):
    with pytest.raises(SystemExit) as stop:
        main(["margins", "--lang", "en", "--shuffles", "60", *map(str, arguments)])
    return stop.value.code


def test_a_lesson_of_format_1_opens_for_ever():
    lesson = read_lesson("club.toml", SAMPLE)
    first, second = lesson.exercises
    assert (lesson.title.in_language("ru"), lesson.goal.in_language("ru")) == (
        "Первый вечер в клубе",
        "Find the trick.",
    )
    assert (first.view.tops, first.theme, first.gap.cards, first.name) == ((28, 6, 91, 97), 2, 2.7, "02972991")
    assert second.is_about_asking and second.view.hand[0] == 38


def test_a_lesson_of_format_2_opens_for_ever():
    lesson = read_lesson("club.toml", (Path(__file__).parents[1] / "samples/lesson-2.toml").read_bytes())
    first, second = lesson.exercises
    assert (lesson.theme, len(lesson.example.answer), str(first.needs[0])) == (12, 2, "18a not b")
    assert first.contrary and second.cards == (2, 50)


@pytest.mark.parametrize(("old", "stale"), [("Small steps", "title-ru"), ("Маленькие шаги", "title")])
def test_where_one_language_of_our_lesson_is_edited_everybody_reads_the_edit_and_the_author_is_told(old, stale):
    ours = built_in_files()[0].read_text(encoding="utf-8")
    lesson = read_lesson("club.toml", ours.replace(f'"{old}"', '"Ours"'))
    assert {lesson.title.in_language(language) for language in ("en", "ru")} == {"Ours"}
    assert [str(note).partition(":")[0] for note in lesson.notes] == [f"club.toml, “{stale}”"]
    assert not read_lesson("club.toml", ours).notes


def test_our_words_of_an_earlier_release_are_not_taken_for_a_teachers_edit():
    copy = built_in_files()[0].read_text(encoding="utf-8").replace('"Маленькие шаги"', '"Малые шаги"')
    untouched, edited = (read_lesson("club.toml", text) for text in (copy, copy.replace('"Small steps"', '"Ours"')))
    assert str(untouched.title) == "Small steps" and not untouched.notes
    assert edited.title.in_language("ru") == "Ours"


def test_a_copy_with_a_former_english_title_keeps_both_languages():
    copy = built_in_files()[2].read_text(encoding="utf-8").replace("Keep one pile in reserve", "Keep one pile back")
    lesson = read_lesson("club.toml", copy)
    assert (str(lesson.title), lesson.title.in_language("ru")) == ("Keep one pile back", "Держите стопку в запасе")
    assert not lesson.notes


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_file_from_any_editor_reads_like_a_clean_one(encoding, line_end):
    assert read_lesson("a", SAMPLE.replace("\n", line_end).encode(encoding)) == read_lesson("a", SAMPLE)


def test_a_russian_lesson_reads_in_its_code_page():
    russian = SAMPLE.replace("Find the trick.", "Найдите карту, которая вернёт стопку назад.")
    russian = russian.replace("Compare last digits.", "Сравните последние цифры своих карт и верхних карт стопок.")
    assert read_lesson("a", russian.encode("cp1251")) == read_lesson("a", russian)


def test_a_word_processors_spaces_and_quotation_marks_are_forgiven():
    typed = SAMPLE.replace('"Find the trick."', "“Find the trick.”\xa0").replace(" = ", "\xa0=\xa0")
    assert read_lesson("a", typed.replace('"""', "”””")) == read_lesson("a", SAMPLE)


def test_a_lesson_in_a_code_fence_with_a_number_in_quotation_marks():
    assert read_lesson("a", "```toml\n" + SAMPLE.replace("theme = 2", 'theme = "2"') + "```") == read_lesson(
        "a", SAMPLE
    )


def test_the_author_is_told_of_a_line_of_a_position_that_is_not_understood():
    [note] = read_lesson("a", SAMPLE.replace("hand: 18", "mood: fine\nhand: 18")).notes
    assert str(note).startswith("a, exercise 1, “position”: Line ") and "Unknown key “mood”" in str(note)


@pytest.mark.parametrize("words", [r"\frac{1}{2} \times \beta", r"a \neq b \right)", r"up\down", r"C:\Users\u1"])
@pytest.mark.parametrize("quotes", ['"', '"""', "'"])
def test_a_backslash_stays_as_it_was_typed(words, quotes):
    assert str(read_lesson("a", SAMPLE.replace('"Find the trick."', quotes + words + quotes)).goal) == words


def test_the_usual_escapes_still_work():
    typed = SAMPLE.replace("Find the trick.", r"One\nnot \"two\" \\frac \u044f")
    assert str(read_lesson("a", typed).goal) == 'One\nnot "two" \\frac я'


def test_a_teachers_lessons_come_in_the_order_of_their_numbers(tmp_path, monkeypatch):
    names = ["intro", "week 1", "Week 2", "week 10", "week 10b"]
    for name in names:
        (tmp_path / f"{name}.toml").write_text(SAMPLE, encoding="utf-8")
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    assert [Path(each.file).stem for each in syllabus().lessons.values() if not each.is_ours] == names


@pytest.mark.slow
@pytest.mark.parametrize("entries", ['answer = "61a 62a"', 'needs = "62a"', 'answer = "61a 62a"\nneeds = "62a"'])
def test_an_exercise_that_the_coach_disputes_is_reported_and_can_be_solved(entries):
    lesson = read_lesson("a", SAMPLE.replace("hint =", f"{entries}\nhint ="))
    exercise = lesson.exercises[0]
    assert [each.facts["part"] for each in lesson.disputes] == [1]
    assert judge(exercise, model_advice(exercise).best.turn).is_right
    assert not read_lesson("a", SAMPLE.replace("hint =", 'answer = "18a 20a"\nhint =')).disputes


def test_changed_cards_do_not_trip_over_the_measured_answers():
    changed = SAMPLE.replace("hand: 18 20", "hand: 18 21").replace("18b 20b", "18b 21b")
    assert read_lesson("a", changed).exercises[0].view.hand[1] == 21


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"Find the trick."', "Find the trick.", "club.toml: Line 4: Expected key"),
        ("the trick.", "the\ntrick.", "club.toml: Line 4: The text is not closed on its line."),
        ("the trick.", 'the "trick".', "club.toml: Line 4: The text has straight quotation marks inside"),
        pytest.param(SAMPLE, "\n", "club.toml: The file is empty.", id="empty"),
        pytest.param(SAMPLE, "PK\x03\x04", "club.toml: This is not a text file", id="docx"),
        ("theme = 2", "theme = 2\ntheme = 3", "club.toml: Line 7: This key was already given."),
        ("theme = 2", "theme = 18", "club.toml, “theme”: Expected a whole number from 1 to 17."),
        ("format = 1", "format = 3", "club.toml: Format 3 is newer"),
        ("hint =", 'needs = "18z"\nhint =', "club.toml, exercise 1, “needs”: Expected cards or piles"),
        ("hint =", 'needs = "19a"\nhint =', "club.toml, exercise 1, “needs”: Card 19 is not in the hand."),
        ("hint =", 'needs = "18a"\nanswer = "46a 47a"\nhint =', "club.toml, exercise 1, “needs”: The turn under"),
        ("hint =", 'cards = "30 31"\nhint =', "club.toml, exercise 1, “cards”: Expected two to four cards"),
        ('rule = "Compare last digits."', "", "club.toml, “rule”: This entry is missing."),
        ("theme = 2", 'chart = "pie"', "club.toml, “chart”: Expected “piles” or “shuffles”."),
        ("hint =", "hnit =", "club.toml, exercise 1: Unknown key “hnit”. Did you mean “hint”?"),
        ('"Look at A."', "7", "club.toml, exercise 1, “hint”: Expected text"),
        ("hand: 18 20", "hand: 18 18", "club.toml, exercise 1, “position”: Line 2: Card 18 appears more than once."),
        ("gone: 2 6 28 91 97", "deck-size: 80", "club.toml, exercise 1, “position”: An exercise needs"),
        ("18b 20b", "20a 18a", "club.toml, exercise 1, “tempting”: 20 does not fit pile A"),
        ("18b 20b", "18b", "club.toml, exercise 1, “tempting”: The turn cannot end yet"),
        ("cards = 2.7", "cards = nan", "club.toml, exercise 1, “gap”: Expected the figures"),
        ("hint =", "contrary = 7\nhint =", "club.toml, exercise 1, “contrary”: Expected true or false."),
        ("theme = 2", "theme = true", "club.toml, “theme”: Expected a whole number"),
        ("hint =", "needs = [18]\nhint =", "club.toml, exercise 1, “needs”: Expected text"),
        ("seat = 1", "seat = 3", "club.toml, exercise 2, “position”: There is no player 3"),
        ("players: 2", "players: 2\ntalk: off", "club.toml, exercise 2, “position”: It is player 2's turn."),
        ("theme = 2", "a." * 3000 + "b = 1", "club.toml: Line 6: A line may have at most 4000 characters."),
        ("theme = 2", "k" + ".a" * 1500 + "=1", "club.toml: Line 6: A key may have at most 4 dotted parts."),
        ("theme = 2", "[k" + " . 'a'" * 500 + "]", "club.toml: Line 6: A key may have at most 4 dotted parts."),
        (
            "theme = 2",
            "k = {b = 1, a" + '."a"' * 500 + " = 1}",
            "club.toml: Line 6: A key may have at most 4 dotted parts.",
        ),
        ("theme = 2", "#\n" * 600_000, "club.toml: The file is larger than 1 MB."),
    ],
    ids=lambda text: text[:20],
)
def test_a_broken_lesson_names_its_file_place_and_cause(old, new, message):
    with pytest.raises(BrokenFile) as refusal:
        read_lesson("club.toml", SAMPLE.replace(old, new))
    english, russian = (translator(language).error(refusal.value) for language in ("en", "ru"))
    assert english.startswith(message)
    assert "club.toml" in russian and "Expected" not in russian and english[-12:] not in russian


@pytest.mark.slow
@quick
@given(st.data())
def test_any_damage_is_read_or_refused_in_words(data):
    start = data.draw(st.integers(0, len(SAMPLE)))
    patch = data.draw(st.text(max_size=6) | st.sampled_from(['"', "[[", "= [[]]", "\n[exercise.gap]\n", "9" * 5000]))
    damaged = SAMPLE[:start] + patch + SAMPLE[start + data.draw(st.integers(0, 30)) :]
    try:
        assert all(exercise.view.hand for exercise in read_lesson("club.toml", damaged).exercises)
    except BrokenFile as error:
        assert "club.toml" in translator("ru").error(error)


def test_a_folder_adds_lessons_and_a_broken_one_keeps_its_number(tmp_path, monkeypatch):
    (tmp_path / "a.toml").write_text("title = 3", encoding="utf-8")
    (tmp_path / "b.toml").write_text(SAMPLE, encoding="utf-8")
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    found = syllabus()
    assert list(found.lessons) == [*range(1, 11), 12]
    with pytest.raises(BrokenFile, match=r"a\.toml, “title”"):
        found.lesson(11)
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path / "nowhere"))
    assert str(syllabus().broken[11]) == "nowhere: It is missing, or cannot be read."


@pytest.mark.slow
def test_the_command_rewrites_the_figures_and_keeps_the_rest(tmp_path):
    file = tmp_path / "club.toml"
    text = "# Мой урок\n" + SAMPLE.replace('["18a 20a"]', '["46a 47a"]')
    file.write_text(text, encoding="utf-8")
    assert run("--check", file) == 0 and file.read_text(encoding="utf-8") == text
    assert run(file) == 0
    rewritten = file.read_text(encoding="utf-8")
    exercise = read_lesson("a", rewritten).exercises[0]
    assert rewritten.startswith("# Мой урок\n") and "46a 47a" not in rewritten
    assert exercise.gap.shuffles == 60 and str(exercise.why) == "18 rewinds A."


def test_the_command_reports_and_prunes_a_puzzle_that_does_not_hold(tmp_path, capsys):
    sound = SAMPLE.split("[[exercise]]")[1].replace("difficulty", "theme")
    file = tmp_path / "puzzles.toml"
    file.write_text("[[exercise]]".join(["", sound.replace("18b 20b", "18a 20a"), sound]), encoding="utf-8")
    assert run("--prune", file) == 1
    assert "puzzles.toml, exercise 1: The coach accepts the tempting turn" in capsys.readouterr().err
    assert [str(puzzle.tempting[0]) for puzzle in read_exercises("a", file.read_bytes())] == ["18b"]

import altair as alt
import pytest

from thegame import Game, Rules
from thegame.charts import Situation
from thegame.ui.kit import Chart, Visit, chart_designs, design, plural

RUSSIAN = Visit({"lang": "ru"})


def test_a_sentence_keeps_its_russian_and_its_latex():
    english, russian = r"A pair: $\frac{1}{\binom{98}{8}}$", r"Пара: $\frac{1}{\binom{98}{8}}$"
    shown = RUSSIAN.prose(english, ru=russian).text
    assert "Пара" in shown and "<marimo-tex" in shown and r"\binom{98}{8}" in shown
    assert "A pair" in Visit().prose(english, ru=russian).text
    assert RUSSIAN.words("Only English") == "Only English"


@pytest.mark.parametrize(("n", "russian"), [(1, "карта"), (2, "карты"), (11, "карт"), (21, "карта"), (1.5, "карты")])
def test_plural_forms(n, russian):
    assert plural(n, "карта", "карты", "карт") == russian
    assert plural(n, "card", "cards") == ("card" if n == 1 else "cards")


def test_a_design_is_built_once_for_the_same_arguments_unless_they_can_change():
    bars = design(lambda sizes, title="": alt.Chart(title=title).mark_bar(size=sizes[0]))
    assert bars((3,)) is bars((3,))
    assert (bars((4,))["mark"]["size"], bars((3,), title="Named")["title"]) == (4, "Named")
    sizes = [3]
    assert bars(sizes)["mark"]["size"] == 3
    sizes[0] = 5
    assert bars(sizes)["mark"]["size"] == 5


def test_a_design_follows_a_control_that_it_is_given():
    slider, bars = type("Slider", (), {"value": 3})(), design(lambda slider: alt.Chart().mark_bar(size=slider.value))
    assert bars(slider)["mark"]["size"] == 3
    slider.value = 5
    assert bars(slider)["mark"]["size"] == 5


def test_a_design_that_reads_the_address_is_each_visitors_own():
    bars = design(lambda visit: alt.Chart(title=visit.params["n"]).mark_bar())
    assert [bars(Visit({"n": n}))["title"] for n in "12"] == ["1", "2"]


def test_visitors_of_one_language_share_the_designs_under_the_hand():
    situation, charts = Situation(Game.deal(Rules(2), 42).view()), chart_designs(Visit())
    for picture in (charts.ranges, charts.chances):
        assert picture(Visit({"seed": "1"}), situation, 900).spec is picture(Visit(), situation, 900).spec


def test_only_the_rows_travel_when_the_design_stays():
    chart, bars, changed = Chart(), alt.Chart(alt.NamedData("rows")).mark_bar().encode(x="x:Q"), []
    chart.show(bars, [{"x": 1}], "One")
    chart.observe(lambda change: changed.append(change.name), ["spec", "content"])
    assert chart.show(bars, [{"x": 2}], "Two").drawing.to_dict()["datasets"] == {"rows": [{"x": 2}]}
    assert chart.show(bars, None).drawing is None
    assert changed == ["content", "content"]


def test_off_the_screen_only_the_words_travel_but_a_chart_is_cleared_at_once():
    chart, calls = Chart(), []

    def show(x):
        chart.show({}, lambda: calls.append(x) or [{"x": x}], f"At {x}")

    show(1)
    chart.receive({"sight": False})
    show(2), show(3)
    assert (calls, chart.content["description"], chart.watched) == ([1], "At 3", True)
    chart.receive({"sight": True})
    assert (calls, chart.content["datasets"]) == ([1, 3], {"rows": [{"x": 3}]})
    chart.receive({"sight": False})
    show(4), chart.show({}, None)
    assert chart.content == {}

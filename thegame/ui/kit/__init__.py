"""What notebooks import. Every name here is public, and listed in docs/api.md."""

from thegame.charts.card_sets import card_places, card_sets, chance_rows
from thegame.charts.holders import holder_rows, read_partners
from thegame.charts.palette import colour
from thegame.charts.pile_paths import path_rows
from thegame.charts.ranges import pile_ranges, range_marks, range_symbols
from thegame.charts.review_graph import graph_rows
from thegame.charts.turn_costs import turn_marks
from thegame.charts.turns import next_turn_rows, risk_rows, room_rows
from thegame.course.judging import judge
from thegame.course.lessons import syllabus
from thegame.language.course import level_marks, level_words
from thegame.language.tracking import ranges_in_words
from thegame.ui.embedding import chart_designs, framed, open_page
from thegame.ui.kit.card_picker import CardPicker
from thegame.ui.kit.chart import Chart
from thegame.ui.kit.columns import bullets, columns
from thegame.ui.kit.designs import design
from thegame.ui.kit.plurals import plural
from thegame.ui.pages.games import my_games
from thegame.ui.pages.learn import course_table
from thegame.ui.pages.play import play_table
from thegame.ui.pages.position import position_table
from thegame.ui.pages.review import review_table
from thegame.ui.visit import Visit, open_visit

__all__ = [
    "CardPicker",
    "Chart",
    "Visit",
    "bullets",
    "card_places",
    "card_sets",
    "chance_rows",
    "chart_designs",
    "colour",
    "columns",
    "course_table",
    "design",
    "framed",
    "graph_rows",
    "holder_rows",
    "judge",
    "level_marks",
    "level_words",
    "my_games",
    "next_turn_rows",
    "open_page",
    "open_visit",
    "path_rows",
    "pile_ranges",
    "play_table",
    "plural",
    "position_table",
    "range_marks",
    "range_symbols",
    "ranges_in_words",
    "read_partners",
    "review_table",
    "risk_rows",
    "room_rows",
    "syllabus",
    "turn_marks",
]

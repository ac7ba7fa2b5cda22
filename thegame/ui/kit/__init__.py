"""What notebooks import. Every name here is public, and listed in docs/api.md."""

from thegame.course.judging import judge
from thegame.course.lessons import syllabus
from thegame.language.course import level_marks, level_words
from thegame.ui.drawing.holders import holder_rows, read_partners
from thegame.ui.drawing.number_line import number_line
from thegame.ui.drawing.palette import colour
from thegame.ui.embedding import chart_designs, framed, open_page
from thegame.ui.games import my_games
from thegame.ui.kit.chart import Chart, design
from thegame.ui.kit.pieces import CardPicker, bullets, columns, note, plural
from thegame.ui.learn.page import course_table
from thegame.ui.play import play_table
from thegame.ui.position import position_table
from thegame.ui.review import review_table
from thegame.ui.visit import Visit, open_visit

__all__ = [
    "CardPicker",
    "Chart",
    "Visit",
    "bullets",
    "chart_designs",
    "colour",
    "columns",
    "course_table",
    "design",
    "framed",
    "holder_rows",
    "judge",
    "level_marks",
    "level_words",
    "my_games",
    "note",
    "number_line",
    "open_page",
    "open_visit",
    "play_table",
    "plural",
    "position_table",
    "read_partners",
    "review_table",
    "syllabus",
]

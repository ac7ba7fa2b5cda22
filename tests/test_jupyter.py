"""What the manual says will draw itself in Jupyter does so in IPython, which is Jupyter's kernel."""

import json
import subprocess
import sys

import pytest

CELLS = """
import json
from IPython.core.interactiveshell import InteractiveShell
from IPython.display import display
from IPython.utils.capture import capture_output
from thegame import Game, Rules
from thegame.charts import ranges_chart
from thegame.coach import advise
from thegame.ui import table

InteractiveShell.instance()
game = Game.deal(Rules(players=3), seed=42)
with capture_output() as shown:
    display(table(game), advise(game.view()), ranges_chart(game.view()))
print(json.dumps([list(output.data) for output in shown.outputs]))
"""


@pytest.mark.slow
def test_the_table_the_advice_and_a_chart_draw_themselves(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    table, advice, chart = json.loads(subprocess.check_output([sys.executable, "-c", CELLS]))
    assert "application/vnd.jupyter.widget-view+json" in table
    assert "text/html" in advice and "application/vnd.vegalite.v5+json" in chart

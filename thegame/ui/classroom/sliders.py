"""A demo's sliders. Unlike marimo's own they suit a finger and a projector, and leave a clicker's keys alone."""

from traitlets import Dict, List, Unicode

from thegame.classroom.demo import Demo
from thegame.ui.classroom.panel import FRAME_CSS, STATIC, strip_class
from thegame.ui.visit import Visit
from thegame.ui.widget import Widget, bundle


class Sliders(Widget):
    """Wrap it in `mo.ui.anywidget`, and the cells that read `settings` follow the sliders."""

    _esm = bundle(STATIC / "sliders.js")
    _css = FRAME_CSS + bundle(STATIC / "sliders.css")

    rows = List(Dict()).tag(sync=True)
    settings = Dict().tag(sync=True)
    classes = Unicode().tag(sync=True)

    def __init__(self, visit: Visit, demo: Demo) -> None:
        say = visit.say
        rows = [
            {"name": name, "label": say(each.label), "values": list(each.values)} for name, each in demo.SLIDERS.items()
        ]
        super().__init__(rows=rows, settings=demo.settings, classes=strip_class(visit).replace(".", " "))

    def move_to(self, demo: Demo) -> None:
        """By way of the browser, because only a change made there reruns the notebook's cells."""
        self.send(demo.settings)

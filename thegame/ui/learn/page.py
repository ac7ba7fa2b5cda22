"""One visitor's Learn page: it holds the place, asks the advisor, and keeps the widgets and the progress in step."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from pathlib import Path
from threading import RLock
from typing import Final
from urllib.parse import parse_qsl

import marimo as mo
from markupsafe import Markup

from thegame.coach import Advice
from thegame.course.judging import Verdict
from thegame.course.lessons import Lesson, built_in_files, read_lesson, syllabus
from thegame.course.progress import Progress, read_progress, write_progress
from thegame.course.sheets import BrokenFile
from thegame.engine.errors import GameError
from thegame.engine.notation.lines import decoded
from thegame.language.markup import tag
from thegame.ui import workers
from thegame.ui.board import Board, Event
from thegame.ui.browser.storage import Order
from thegame.ui.learn.assignments import OWN
from thegame.ui.learn.desk import Desk
from thegame.ui.learn.guided import Guided, Stage
from thegame.ui.learn.places import PARAMETERS, AtTable, Place, Tab, history_key, place_at
from thegame.ui.learn.screens.parts import Learner
from thegame.ui.learn.screens.progress import storage_notice
from thegame.ui.learn.showing import charts_at, html_at, scene_at
from thegame.ui.learn.sitting import Question
from thegame.ui.learn.store import Store
from thegame.ui.visit import Visit
from thegame.ui.widget import bundle

OWN_LESSON: Final = "thegame/own-lesson-1"
"""The key under which the browser keeps the text of the lesson that was last opened from a file."""

_STYLE: Final = Markup(bundle(Path(__file__).with_name("static") / "page.css"))


class LearnPage:
    """Build it in a cell, and show its `layout`."""

    def __init__(self, visit: Visit) -> None:
        self.visit = visit
        self.board = Board(self.handle)  # type: ignore[arg-type]
        self.desk = Desk(self.handle)
        self.store = Store(self._on_storage)
        self._lock = RLock()
        self._syllabus = syllabus()
        self._own: Lesson | None = None
        self._asked: Question | None = None
        self._revision = 0
        # Until the visitor acts, what the browser has stored may still change where the address leads.
        self._arriving, self._heard_storage = True, False
        # With an address of its own, the board sends a move again after a lost connection.
        self.board.address = {"page": "learn"}
        self.place: Place = Tab()
        self._go(visit.params)

    def layout(self) -> mo.Html:
        widgets = (Markup(mo.as_html(widget).text) for widget in (self.board, self.desk, self.store))
        title = tag("h1.tg-unseen", self.visit.say("Learn"))
        return mo.Html(str(tag("style", _STYLE) + tag("div.tg-learn", title, widgets, tabindex=-1)))

    def handle(self, event: Event) -> None:
        with self._lock:
            place = self.place
            if event.action == "recall":
                return self._recall(event.data)
            if event.action == "storage-blocked":
                return None
            self._arriving = False
            if event.action == "go":
                return self._go(dict(parse_qsl(event.value)))
            if self._used_files(event):
                return None
            if isinstance(place, AtTable):
                place = replace(place, sitting=place.sitting.update(event))
            elif isinstance(place, Guided) and (event.action != "tick" or event.revision == self._revision):
                place = place.update(event)
            return self._become(place)

    def _used_files(self, event: Event) -> bool:
        """Whether the event was about a file or the storage."""
        say = self.visit.say
        match event.action:
            case "export":
                self.board.download(f"thegame-progress-{date.today()}.json", write_progress(self.store.progress))
            case "export-damaged":
                self.board.download("thegame-progress-damaged.txt", self.store.text)
            case "template":
                self.board.download("my-lesson.toml", built_in_files()[0].read_text(encoding="utf-8"))
            case "open-lesson":
                self._open_lesson(event.value, event.data)
            case "import":
                self._import(event.value, event.data)
            case "replace":
                self.store.start_afresh(keep_unsaved=True)
            case "reset":
                self._become(Tab("progress", confirming=True))
            case "keep":
                self._become(Tab("progress", news=say("Nothing was deleted.")))
            case "erase" if isinstance(self.place, Tab) and self.place.confirming:
                self.store.start_afresh()
                self._become(Tab("progress", news=say("Your progress has been deleted.")))
            case _:
                return False
        return True

    def _import(self, file: str, data: bytes) -> None:
        try:
            self.store.add(read_progress(data))
        except GameError as error:
            return self._become(Tab("progress", BrokenFile(file, error)))
        return self._become(Tab("progress", news=self.visit.say("The file's progress has been added to yours.")))

    def _open_lesson(self, file: str, data: bytes) -> None:
        try:
            self._own = read_lesson(file, data)
        except GameError as error:
            return self._become(Tab("lessons", error))
        self.board.store([Order(OWN_LESSON, None, decoded(data))])
        return self._go({"lesson": OWN})

    def _recall(self, text: bytes) -> None:
        try:
            self._own = read_lesson(self.visit.say("Your own lesson"), text)
        except GameError as error:
            if self._arriving and self.visit.params.get("lesson") == OWN:
                self._become(Tab("lessons", error))
            return
        self._refresh(self.visit.params.get("lesson") == OWN)

    def _on_storage(self) -> None:
        with self._lock:
            params = self.visit.params
            self._refresh("puzzles" in params and not self._heard_storage)
            self._heard_storage = True

    def _refresh(self, reroutes: bool) -> None:
        if reroutes and self._arriving:
            self._go(self.visit.params)
        else:
            self._become(self.place)

    def _learner(self) -> Learner:
        return Learner(self.visit, self.store.progress, self._syllabus, date.today())

    def _go(self, params: Mapping[str, str]) -> None:
        self._become(place_at(params, self._learner(), self._own))

    def _become(self, place: Place) -> None:
        before, self.place = self.place, place
        self._revision += _moment(place) != _moment(before)
        self._credit(place)
        self._draw()
        question = place.sitting.question if isinstance(place, AtTable) else None
        if question != self._asked:
            self._asked = question
            if question:
                self._ask(question)

    def _credit(self, place: Place) -> None:
        if isinstance(place, Guided) and place.stage is Stage.SCORE:
            self.store.add(Progress(guided=True))
        elif isinstance(place, AtTable) and place.sitting.is_right and self.store.loaded:
            self.store.add(place.assignment.earned(place.sitting, self.store.progress))

    def _ask(self, question: Question) -> None:
        def done(answer: Advice | Verdict | GameError) -> None:
            with self._lock:
                if question == self._asked and isinstance(place := self.place, AtTable):
                    self._become(replace(place, sitting=place.sitting.answered(answer)))

        workers.quick(question.work, done, failed=done)

    def _draw(self) -> None:
        place, learner, say = self.place, self._learner(), self.visit.say
        self.board.show(say, replace(scene_at(place, learner), revision=self._revision))
        notices = storage_notice(say, self.store.damage, blocked=self.store.blocked)
        with self.desk.hold_sync():
            self.desk.html = str(html_at(place, learner, self._own, notices))
            self.desk.show(*charts_at(place, learner))
            params = {} if self._arriving else dict.fromkeys(PARAMETERS) | place.params
            self.desk.place = {"key": history_key(place), "params": params}


def _moment(place: Place) -> object:
    """When this changes, the chosen card is put down, and an earlier tick is stale."""
    return (place.stage, place.shown) if isinstance(place, Guided) else history_key(place)

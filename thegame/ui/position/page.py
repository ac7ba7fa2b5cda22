"""One visitor's position page: it holds the desk, asks the coach, and keeps the widgets and the address in step."""

from dataclasses import replace
from pathlib import Path
from threading import RLock
from typing import Any, Final

import marimo as mo

from thegame.coach import Advice, advise
from thegame.coach.reasons.marks import marks
from thegame.engine.errors import GameError
from thegame.engine.notation import Record, to_link, write
from thegame.search.estimates import Progress
from thegame.ui import workers
from thegame.ui.board import Board, Event
from thegame.ui.position.desk import Desk, update
from thegame.ui.position.entries import Entries
from thegame.ui.position.forms import form
from thegame.ui.position.pad import Pad
from thegame.ui.position.scene import Counsel, scene, wants_advice
from thegame.ui.text import text
from thegame.ui.tracker import Tracker
from thegame.ui.visit import Visit
from thegame.ui.widget import bundle

_LAYOUT_CSS: Final = bundle(Path(__file__).with_name("layout.css"))
# Pressed twice, these would take two steps.
_ONCE_PER_SCENE: Final = ("play-turn", "end-turn", "asked")


class PositionPage:
    """Build it in a cell, and show its `layout`."""

    def __init__(self, visit: Visit) -> None:
        self.visit = visit
        self.board = Board(self._from_board)  # type: ignore[arg-type]
        self.pad = Pad(self._from_pad)
        self.tracker = Tracker(visit.say)
        self.desk = Desk()
        self.counsel = Counsel()
        self._lock = RLock()
        self._revision = 0
        self._question = object()
        self._job: workers.Job | None = None
        self._become(Desk.arriving(visit.params))

    def layout(self) -> mo.Html:
        widgets = (self.board, self.pad, self.tracker.ranges, self.tracker.chances)
        self._elements = [mo.ui.anywidget(widget) for widget in widgets]
        board, pad, ranges, chances = (f"<div>{element.text}</div>" for element in self._elements)
        title = text(self.visit.say("Any position"), "h1", "tg-unseen")
        return mo.Html(
            f'<style>{_LAYOUT_CSS}</style><div class="tg-position">{title.text}<div class="tg-position-desk">'
            f'{board}{pad}</div><div class="tg-charts">{ranges}{chances}</div></div>'
        )

    def _from_board(self, event: Event) -> None:
        with self._lock:
            if event.action == "download" and self.desk.record:
                self.board.download("position.game", write(self.desk.record))
            elif event.action in ("deeper", "stop"):
                self._ask(deep=event.action == "deeper")
                self._draw()
            elif event.action not in _ONCE_PER_SCENE or event.revision == self._revision:
                self._become(update(self.desk, event))

    def _from_pad(self, message: dict[str, Any]) -> None:
        with self._lock:
            desk, event = self.desk, Event.read(message)
            if desk.entries is not None and isinstance(typed := message.get("typed"), dict):
                desk = replace(desk, entries=desk.entries.typed(typed))
            self._become(update(desk, event), typed=event.action == "type")

    def _become(self, desk: Desk, typed: bool = False) -> None:
        before, self.desk = self.desk, desk
        self._revision += desk.record is not before.record
        if desk.following is not before.following or wants_advice(desk) != wants_advice(before):
            self.counsel = Counsel()
            self._ask(deep=False)
        self._draw(typed)
        self.visit.remember(**_address(desk))

    def _ask(self, *, deep: bool) -> None:
        """Drop the question in hand, and put a new one unless it is answered. A late answer is thrown away."""
        question = self._question = object()
        if self._job is not None:
            self._job.cancel()
        self.counsel = replace(self.counsel, share=None, error=None)
        view, record = wants_advice(self.desk), self.desk.record
        if view is None or record is None or (self.counsel.advice and not deep):
            return

        def then(counsel: Counsel) -> None:
            with self._lock:
                if question is self._question:
                    self.counsel = counsel
                    self._draw()

        def work(progress: Progress | None = None) -> Advice:
            return advise(view, deep=deep, progress=progress, guessing=record.guessing)

        def done(advice: Advice) -> None:
            then(Counsel(advice, deep))

        def progress(share: float) -> None:
            if share - (self.counsel.share or 0) >= workers.PROGRESS_STEP:
                then(replace(self.counsel, share=share))

        def failed(error: GameError) -> None:
            then(replace(self.counsel, share=None, error=error))

        if not deep:
            workers.quick(work, done, failed)
            return
        try:
            self._job = workers.deep(work, done, progress, failed)
            self.counsel = replace(self.counsel, share=0.0)
        except workers.Busy as error:
            self.counsel = replace(self.counsel, error=error)

    def _draw(self, typed: bool = False) -> None:
        say, desk, advice = self.visit.say, self.desk, self.counsel.advice
        self.board.show(say, scene(self.visit, desk, self.counsel, self._revision))
        wanted = form(say, desk)
        self.pad.form = wanted and wanted | {"typed": typed}
        if (record := desk.following) is None:
            self.tracker.show(None)
        else:
            passed = marks(advice.best.reasons).passed if advice else ()
            self.tracker.show(record.view, desk.selected, passed, guessing=record.guessing)


def _address(desk: Desk) -> dict[str, str | None]:
    """The editor's entries are in the address too, so that a reload or another language keeps them."""
    texts = desk.entries.texts() if desk.entries else {}
    return {name: texts.get(name) or None for name in Entries().texts()} | {"g": _link(desk.record)}


def _link(record: Record | None) -> str | None:
    if record is None or record.position is None:
        return None
    try:
        return to_link(record)
    except GameError:
        # Only a file's comments can make it too long.
        return to_link(Record.of(record.position, record.seen, following=record.following))

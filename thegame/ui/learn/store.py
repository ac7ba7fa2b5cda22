"""The learner's progress in the browser's storage, which several tabs share."""

import threading
from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import Any, Final

import traitlets

from thegame.coach import Review
from thegame.course.progress import Progress, read_progress, write_progress
from thegame.engine.errors import GameError
from thegame.ui.widget import Widget, bundle

KEY: Final = "thegame/progress"


class Store(Widget):
    """An invisible widget: put it on any page that adds to the progress. Any thread may call it.

    The browser reports what it holds, and replaces it only if that is still what we read. Whatever could not be
    saved is kept here, and is added to the next report. Text that cannot be read is never replaced unasked.
    """

    _esm = bundle(Path(__file__).with_name("static") / "store.js")

    key = traitlets.Unicode(KEY).tag(sync=True)
    order = traitlets.Dict().tag(sync=True)

    def __init__(self, on_change: Callable[[], object] | None = None) -> None:
        super().__init__()
        self._on_change = on_change
        self._lock = threading.Lock()
        self._saved = self._unsaved = Progress()
        self._replacing = False
        self.text = ""
        self.loaded = self.blocked = False
        self.damage: GameError | None = None

    @property
    def progress(self) -> Progress:
        with self._lock:
            return self._wanted()

    def add(self, more: Progress) -> None:
        with self._lock:
            if self._wanted() + more != self._wanted():
                self._unsaved += more
                self._save()

    def add_review(self, review: Review) -> None:
        self.add(Progress.of_review(review, date.today()))

    def start_afresh(self, *, keep_unsaved: bool = False) -> None:
        """Replace whatever the browser holds. Only the learner may ask for this."""
        with self._lock:
            self._replacing = True
            self._unsaved = self._unsaved if keep_unsaved else Progress()
            self._save()

    def receive(self, message: dict[str, Any]) -> None:
        text = message.get("text")
        with self._lock:
            self.loaded, self.blocked = True, message.get("blocked") is True
            if isinstance(text, str) and text != self.text:
                self._read(text)
            if not self.blocked:
                self._save()
        if self._on_change is not None:
            self._on_change()

    def _wanted(self) -> Progress:
        return self._unsaved if self._replacing else self._saved + self._unsaved

    def _read(self, text: str) -> None:
        self.text = text
        try:
            self._saved, self.damage = read_progress(text) if text else Progress(), None
        except GameError as error:
            self._saved, self.damage = Progress(), error
        if self._replacing and text == self.order.get("text"):
            self._replacing = False

    def _save(self) -> None:
        if not self.loaded or (self.damage and not self._replacing):
            return
        if self._wanted() == self._saved and not self.damage:
            self._unsaved, self._replacing = Progress(), False
        else:
            self.order = {
                "was": self.text,
                "text": write_progress(self._wanted()),
                "number": self.order.get("number", 0) + 1,
            }

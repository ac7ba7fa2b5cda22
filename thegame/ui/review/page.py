"""One visitor's Review page: it holds the study, runs its slow work, and keeps the widgets in step with it."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from threading import RLock
from typing import Any, Final

import marimo as mo
from markupsafe import Markup

from thegame.charts.pile_paths import pile_paths
from thegame.charts.review_graph import review_graph
from thegame.coach import Advice, Review, advise, review
from thegame.course.examples import example
from thegame.engine.errors import GameError
from thegame.engine.notation import Record, from_link, to_link, write
from thegame.export import annotated, printable
from thegame.hindsight import Rescue, last_win
from thegame.search.estimates import Progress
from thegame.ui import workers
from thegame.ui.board import Board, Event
from thegame.ui.chart import ChartView
from thegame.ui.learn.store import Store
from thegame.ui.review.scene import marked_cards, scene
from thegame.ui.review.sheets import whole_link
from thegame.ui.review.study import Study, Task, Work
from thegame.ui.review.update import finished, update
from thegame.ui.tracker import Tracker
from thegame.ui.visit import Visit

_LAYOUT: Final = Markup(
    '<style>{css}</style><div class="tg-review"><h1 class="tg-unseen">{title}</h1>'
    '{0}<div class="tg-charts"><div>{1}</div><div>{2}</div><div>{3}</div><div>{4}</div></div>{5}</div>'
)


class ReviewPage:
    """Build it in a cell. Each review of a game that is not an example adds to the visitor's progress."""

    def __init__(self, visit: Visit) -> None:
        self.visit = visit
        self.board = Board(self.handle)  # type: ignore[arg-type]
        self.graph = ChartView(on_pick=self._pick)
        self.paths = ChartView(on_pick=self._pick)
        self.tracker = Tracker(visit.say)
        self.study = Study()
        self.store = Store()
        self._lock = RLock()
        self._job: workers.Job | None = None
        self._ticket = object()
        self._link: tuple[Record | None, str | None] = (None, None)
        self._become(_arrival(visit))

    def layout(self) -> mo.Html:
        """The table, with the four charts below it."""
        widgets = (self.board, self.graph, self.tracker.ranges, self.paths, self.tracker.chances, self.store)
        self._elements = [mo.ui.anywidget(widget) for widget in widgets]
        css = Markup(Path(__file__).with_name("layout.css").read_text(encoding="utf-8"))
        parts = (Markup(element.text) for element in self._elements)
        return mo.Html(str(_LAYOUT.format(*parts, css=css, title=self.visit.say("Review a game"))))

    def handle(self, event: Event) -> None:
        with self._lock:
            study, replay = self.study, self.study.replay
            if event.action == "export" and replay and study.trial is None:
                self._export(replay.record, event.value)
            elif event.action == "branch" and replay and not study.trial and (branch := replay.branch()):
                self.visit.go(self.visit.link("play", g=to_link(branch)))
            else:
                self._become(update(study, event, self.visit.language))

    def _pick(self, row: dict[str, Any]) -> None:
        if turn := row.get("turn"):
            self.handle(Event("turn", str(turn)))

    def _export(self, record: Record, kind: str) -> None:
        say, done = self.visit.say, self.study.review
        seed = record.game and record.game.seed
        name = "thegame" if seed is None else f"thegame-{seed}"
        if kind == "page" and done:
            self.board.download(f"{name}.html", printable(say, done))
        else:
            self.board.download(f"{name}.game", write(annotated(say, done) if kind == "annotated" and done else record))

    def _become(self, study: Study) -> None:
        with self._lock:
            before, self.study = self.study, study
            if _errand(study) != _errand(before):
                self._start(study)
            self._draw(self.study)

    def _start(self, study: Study) -> None:
        """Drop the work in hand, and begin the study's task. A late answer finds that its ticket is no longer ours."""
        ticket = self._ticket = object()
        if self._job is not None:
            self._job.cancel()
        if (task := study.task) is None:
            return

        def then(change: Callable[[Study], Study]) -> None:
            with self._lock:
                if ticket is self._ticket:
                    self._become(change(self.study))

        def progress(share: float) -> None:
            if self.graph.closed and self._job is not None:
                self._job.cancel()
            elif (now := self.study.task) and share - now.share >= workers.PROGRESS_STEP:
                then(lambda study: replace(study, task=replace(task, share=share)))

        def done(answer: Review | Advice | Rescue) -> None:
            then(lambda study: finished(study, answer))
            if task.work == Work.REVIEW and isinstance(answer, Review) and study.example is None:
                self.store.add_review(answer)

        def failed(error: GameError) -> None:
            then(lambda study: replace(study, task=None, error=error))

        try:
            if task.work == Work.VERDICT and study.trial and not study.trial.turn.deep:
                workers.quick(lambda: _answer(study, task, None), done, failed)
            else:
                self._job = workers.deep(lambda report: _answer(study, task, report), done, progress, failed)
        except workers.Busy as error:
            self.study = replace(study, task=None, error=error)

    def _draw(self, study: Study) -> None:
        say, replay, trial = self.visit.say, study.shown, study.trial
        table = scene(self.visit, study)
        self.board.show(say, table)
        self.board.address = self._address(study)
        selected, guessing = trial.attempt.selected if trial else None, bool(replay and replay.record.guessing)
        self.tracker.show(table.view, selected, marked_cards(study), guessing=guessing)
        if replay is None:
            return
        number = replay.turn.number if replay.turn and not study.on_summary and not study.win_line else None
        drawn = study.review
        if drawn and trial and study.guesses is not None:
            # The rest of the graph would tell a guesser how the turn went.
            drawn = replace(drawn, turns=tuple(turn for turn in drawn.turns if turn.number < trial.turn.number))
        self.graph.show(review_graph(say, drawn, number, wins=study.win_graph) if drawn else None)
        self.paths.show(pile_paths(say, replay.record, None if study.hindsight and not trial else replay.step))

    def _address(self, study: Study) -> dict[str, str | None]:
        if (replay := study.replay) is None:
            return {}
        record = replay.record
        turn = str(replay.turn.number) if replay.turn and not study.on_summary else None
        if study.is_example:
            return {"example": str(study.example), "g": None, "turn": None if replay.at_start else turn}
        if self._link[0] is not record:
            bare = Record(record.game, record.position, record.seen, record.following, bots=record.bots)
            self._link = (record, whole_link(record) or whole_link(bare))
        return {"example": None, "g": self._link[1], "turn": turn}


def _arrival(visit: Visit) -> Study:
    """The study that the address names."""
    try:
        if link := visit.params.get("g"):
            study = Study.of(from_link(link))
        elif "example" in visit.params:
            study = Study.of(example(visit.number("example") or 0), visit.number("example"))
        else:
            return Study()
    except GameError as error:
        return Study(error=error)
    return update(study, Event("turn", str(turn))) if (turn := visit.number("turn")) else study


def _errand(study: Study) -> object:
    """What tells one piece of work from another; its progress does not."""
    return study.task and (study.task.work, study.task.number, study.revision)


def _answer(study: Study, task: Task, progress: Progress | None) -> Review | Advice | Rescue:
    assert study.replay is not None
    record, trial = study.replay.record, study.trial
    if task.work == Work.WIN and record.game:
        return last_win(record.game, progress)
    if task.work == Work.VERDICT and trial:
        start, turn = trial.attempt.start, trial.attempt.turn
        return advise(start, turn, deep=trial.turn.deep, progress=progress, guessing=record.guessing)
    if task.work == Work.DEEP_LOOK and study.review:
        return study.review.deepened(task.number, progress)
    return review(record, progress=progress).summed_up()

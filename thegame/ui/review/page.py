"""Review on the loop, and the table that cells read."""

from collections.abc import Mapping
from dataclasses import dataclass

from thegame.coach import Review, review
from thegame.engine.errors import GameError
from thegame.engine.notation import Record, to_link, write
from thegame.engine.view import View
from thegame.export import annotated, printable
from thegame.ui.board import Scene
from thegame.ui.browser import Address, Event
from thegame.ui.comparing import ChartedTable, ChartedTurns, Risks
from thegame.ui.jobs import JobAnswer, JobQuestion
from thegame.ui.keeping import GamePage, own_link, pasted_link
from thegame.ui.loop import Download, Go, Message, State
from thegame.ui.review import address, update, view
from thegame.ui.review.state import Reviewer, Study
from thegame.ui.visit import Visit


@dataclass(frozen=True)
class ReviewPage(GamePage[Study]):
    reviewer: Reviewer = review

    keeps = True

    def arrive(self, blank: State) -> Study:
        try:
            return address.arrive(Study(self.reviewer), self.visit.params)
        except GameError as error:
            return Study(self.reviewer, error=error)

    def update(self, state: Study, event: Event) -> Study:
        return update.update(state, event, self.visit.language)

    def next_state(self, state: Study, message: Message) -> Study:
        state = super().next_state(state, message)
        claimed = isinstance(message, Event) and message.action == "claim"
        return state.with_review(state.review) if claimed and state.review and not state.trial else state

    def scene(self, state: Study) -> Scene:
        return view.scene_of(self.visit, state)

    def questions(self, state: Study) -> list[JobQuestion]:
        # The library may hold later moves of this game, and the grades are noted there.
        asked = (state.task, view.risks_question(state)) if state.loaded else ()
        return [question for question in asked if question]

    def answered(self, state: Study, answer: JobAnswer) -> Study:
        return state if isinstance(answer.question, Risks) else update.answered(state, answer)

    def loaded(self, state: Study) -> Study:
        return update.with_own_notes(update.with_former_example(state))

    def address(self, state: Study) -> Address:
        return address.address(state)

    def place(self, state: Study) -> str:
        return str(state.opened)

    def download_or_link(self, state: Study, event: Event) -> Download | Go | None:
        replay = None if state.trial else state.replay
        match event.action:
            case "export" if replay:
                return self._exported(state, replay.record, event.value)
            case "branch" if replay and (branch := replay.branch()):
                return Go(self.visit.link("play", g=to_link(branch)))
            case "open-pasted" if params := pasted_link(state.pasted):
                # A new deal or a lesson has no turn to review, so it opens on its own page.
                return None if {"g", "example"} & params.keys() else Go(own_link(params, self.visit.params))
        return None

    def record(self, state: Study) -> Record | None:
        return state.replay.record if state.replay else None

    def caught_up(self, state: Study, record: Record) -> Study:
        return update.caught_up(state, record)

    def asks_whose(self, state: Study) -> bool:
        return not (state.example or state.trial)

    def review(self, state: Study) -> Review | None:
        return state.review

    def read_by_cells(self, state: Study) -> object:
        # Not the record itself: typing changes that, and a chart only where a comment begins or goes.
        review, trial = view.review_so_far(state), state.trial
        game = state.opened, state.shown and state.shown.record.steps, review and review.turns, state.commented
        place = view.seen(state), view.turn_shown(state), view.steps_known(state)
        charts = view.choices(state), state.answer(view.risks_question(state), list)
        return game, place, charts, trial and trial.attempt.selected, view.marked_cards(state)

    def _exported(self, state: Study, record: Record, kind: str) -> Download:
        say, review, seed = self.visit.say, state.review, record.game and record.game.seed
        name = "thegame" if seed is None else f"thegame-{seed}"
        if kind == "page" and review:
            return Download(f"{name}.html", printable(say, review, state.library.learned.hinted))
        return Download(f"{name}.game", write(annotated(say, review) if kind == "annotated" and review else record))


class ReviewTable(ChartedTable[Study]):
    """The analysis board. Each property is as the screen has it, so none tells an answer that is still hidden."""

    @property
    def _choices(self) -> ChartedTurns | None:
        return view.choices(self._state)

    @property
    def record(self) -> Record | None:
        """The open game, or the winning line while that is shown."""
        return self._state.shown.record if self._state.shown else None

    @property
    def review(self) -> Review | None:
        """None until the grades have come. While turns are being guessed, it ends before the one on the table."""
        return view.review_so_far(self._state)

    @property
    def view(self) -> View | None:
        """What the player on the screen knew at this step."""
        return view.seen(self._state)

    @property
    def turn(self) -> int | None:
        """The number of the game's turn on the table."""
        return view.turn_shown(self._state)

    @property
    def step(self) -> int | None:
        """How many of the record's steps are known by now; None with hindsight, which knows them all."""
        return view.steps_known(self._state)

    @property
    def commented(self) -> list[int]:
        """The turns about which somebody has written."""
        return self._state.commented

    @property
    def selected(self) -> int | None:
        trial = self._state_with_selection.trial
        return trial.attempt.selected if trial else None

    @property
    def marked(self) -> frozenset[int]:
        """The live cards that the coach's words are about."""
        return view.marked_cards(self._state)

    @property
    def names(self) -> list[str]:
        """What the table calls each seat."""
        return self._state.names(self._loop.page.visit.say)

    def go_to(self, row: Mapping[str, object]) -> None:
        """Show the `turn` that a chart's row names. Give it to a `Chart` as its `on_pick`."""
        if turn := address.number(str(row.get("turn"))):
            self._loop.feed(Event("turn", str(turn)))


def review_table(visit: Visit, reviewer: Reviewer = review) -> ReviewTable:
    """The game that the address names, or the ways to open one. `reviewer` grades it, away from the page's thread."""
    return ReviewTable(ReviewPage(visit, reviewer))

"""Every pupil plays the same solo deal, and the projector sets their scores beside the bots'."""

import secrets
from dataclasses import dataclass

from thegame.search.estimates import Progress
from thegame.store.rooms import Phase, Task
from thegame.ui.board import Scene
from thegame.ui.board.blocks import Block, Box, Button, Link
from thegame.ui.browser import Event, whole_number
from thegame.ui.classroom.blocks import Plot, StyledText
from thegame.ui.classroom.content.chart import scores_chart
from thegame.ui.classroom.content.table import RIVALS, deal_task, rival_score
from thegame.ui.classroom.page import TeacherPage, TeacherState, remote
from thegame.ui.jobs import JobQuestion
from thegame.ui.loop import State


@dataclass(frozen=True)
class Rival(JobQuestion):
    """How many cards does this bot leave on the class's deal?"""

    bot: str
    task: Task

    @property
    def needs_search(self) -> bool:
        return self.bot == "expert"

    def work(self, progress: Progress | None = None) -> int:
        return rival_score(self.bot, self.task)


@dataclass(frozen=True)
class OneDeal(TeacherPage[TeacherState]):
    """Its place in the room holds the deal's `seed`, and whether the bots' scores are `shown`."""

    activity = "deal"

    def arrive(self, blank: State) -> TeacherState:
        return self.begun(TeacherState())

    def asked(self, state: TeacherState) -> tuple[Task, Phase]:
        return self._task, Phase.OPEN

    def questions(self, state: TeacherState) -> list[JobQuestion]:
        return [Rival(bot, self._task) for bot in RIVALS if self._is_shown]

    def acted(self, state: TeacherState, event: Event) -> TeacherState:
        match event.action:
            case "next":
                self.room.move(self.activity, {"seed": self._seed, "shown": True})
            case "start-over":
                self.room.move(self.activity, {})
            case "old-place" if (seed := whole_number(event.value)) is not None and not self.room.answers(self._task):
                self.room.move(self.activity, {"seed": seed})
        return state

    def content(self, state: TeacherState) -> Scene:
        visit, say, task = self.visit, self.visit.say, self._task
        games = self.room.answers(task)
        scores = {pupil: int(game.value) for pupil, game in games.items() if game.finished}
        count = say("Finished: {done}. Still playing: {playing}.", done=len(scores), playing=len(games) - len(scores))
        if scores:
            best = min(scores.values())
            pupils = say.listing(pupil for pupil in sorted(scores) if scores[pupil] == best)
            count += " " + say("Best score: {cards} (pupil {pupils}).", cards=best, pupils=pupils)
        invitation = say("Open a room so that pupils can play on their own devices.")
        words: list[Block] = [
            StyledText("question", say("The same cards, in the same order, for everybody. Who leaves the fewest?")),
            StyledText("class", count) if self.room.code else StyledText("how", invitation),
        ]
        if self._is_shown:
            words.append(
                StyledText("how", say("One deal proves little: another could reverse the order. Demo 6 shows why."))
            )
        found = {say(label): state.answer(Rival(bot, task), int) for bot, label in RIVALS.items() if self._is_shown}
        rivals = {name: score for name, score in found.items() if score is not None}
        waiting = len(state.answers) < len(found)
        return Scene(
            None,
            panel=[
                StyledText("title", say("One deal for all"), "h1"),
                Box(words, "slide", live=True),
                Plot.of(scores_chart(say, list(scores.values()), rivals, large=visit.projector)),
                remote(
                    Link(say("Play this deal here"), visit.link("play", seed=self._seed, players=1)),
                    [StyledText("note", say("The bots are playing…") if waiting else "")],
                    Button(say("Show the bots"), "next", primary=True, enabled=not self._is_shown),
                ),
            ],
        )

    def starting_over(self, state: TeacherState) -> tuple[str, str]:
        say = self.visit.say
        return say("Give the class a new deal"), say("Games in progress will stop. Their scores stay in the results.")

    @property
    def _seed(self) -> int:
        with self.room.lock:
            if not self.room.place(self.activity):
                self.room.move(self.activity, {"seed": secrets.randbelow(10**9)})
            return int(self.room.place(self.activity)["seed"])

    @property
    def _task(self) -> Task:
        return deal_task(self._seed)

    @property
    def _is_shown(self) -> bool:
        return bool(self.room.place(self.activity).get("shown"))

"""The class plays one deal in teams, and the projector follows every table. It shows no card."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Final

from thegame.engine.rules import CARDS
from thegame.store.rooms import Phase, Task
from thegame.store.tables import TableState, server_tables
from thegame.store.tables.seating import SIZES, TASK, Seating
from thegame.store.tables.state import Score
from thegame.ui.board import Scene
from thegame.ui.board.blocks import Block, Box, Button, Choice, ProgressBar
from thegame.ui.browser import Event
from thegame.ui.classroom.blocks import StyledText
from thegame.ui.classroom.page import TeacherPage, TeacherState, remote
from thegame.ui.loop import State

REFRESH_MS: Final = 1000


@dataclass(frozen=True)
class Teams(TeacherPage[TeacherState]):
    activity = "tables"

    @property
    def _seating(self) -> Seating:
        return Seating(self.room, server_tables())

    def arrive(self, blank: State) -> TeacherState:
        return self.begun(TeacherState())

    def asked(self, state: TeacherState) -> tuple[Task, Phase]:
        return TASK, Phase.OPEN

    def acted(self, state: TeacherState, event: Event) -> TeacherState:
        seating = self._seating
        match event.action:
            case "size" if event.value in map(str, SIZES):
                seating.choose(size=int(event.value))
            case "coaching":
                seating.choose(coaching=event.value != "off")
            case "next" if not seating.tables:
                seating.seat_all()
            case "seat-late":
                seating.seat_latecomers()
            case "show-deal":
                seating.show_the_deal()
            case "start-over":
                seating.clear()
        return state

    def content(self, state: TeacherState) -> Scene:
        say, seating = self.visit.say, self._seating
        states = [table.state for table in seating.tables]
        coaching = [("on", say("A coach for each")), ("off", say("No coach"))]
        choices: list[Block] = [Choice(say("Coach"), "coaching", coaching, "on" if seating.coaching else "off")]
        if states:
            shown: list[Block] = [StyledText("class", self._standing(states)), Box(list(self._teams(states)), "teams")]
            if late := len(seating.latecomers):
                label = say.plural("Seat {n} latecomer", "Seat {n} latecomers", late)
                choices.append(Button(label, "seat-late", primary=True))
            if seating.contested and any(table.scores for table in states):
                choices.append(Button(say("Show the deal without waiting"), "show-deal"))
        else:
            how = say("Each pupil sees only their own hand. Bots take the seats that are left.")
            room = say("Open a room so that pupils can play on their own devices.")
            question = StyledText("question", say("One deal for every table. Which team leaves the fewest cards?"))
            steps = [StyledText("how", each) for each in ((how,) if self.room.code else (room, how))]
            shown = [Box([question, *steps], "slide seating")]
            choices.insert(0, Choice(say("At a table"), "size", [(str(n), str(n)) for n in SIZES], str(seating.size)))
        go = Button(say("Seat them anew"), "erasing") if states else Button(say("Seat the class"), "next", primary=True)
        panel = [StyledText("title", say("Teams at tables"), "h1"), *shown, remote(Box([], "spacer"), choices, go)]
        return Scene(None, panel=panel, pulse=REFRESH_MS)

    def _standing(self, states: list[TableState]) -> str:
        say = self.visit.say
        done = {number: score for number, state in enumerate(states, 1) if (score := _score(state))}
        count = say("Finished: {done}. Still playing: {playing}.", done=len(done), playing=len(states) - len(done))
        scores = {number: score.cards_left for number, score in done.items() if not score.practice}
        if not scores:
            return f"{count} {say('The numbers are the cards left.')}"
        tables = say.listing(number for number, score in scores.items() if score == min(scores.values()))
        return f"{count} {say('Best score: {cards} (table {tables}).', cards=min(scores.values()), tables=tables)}"

    def _teams(self, states: list[TableState]) -> Iterator[Block]:
        say = self.visit.say
        for number, state in enumerate(states, 1):
            assert state.table is not None
            score, game = _score(state), state.table.game
            left = game.cards_left if score is None else score.cards_left
            names = ", ".join(filter(None, (state.people.get(state.holder(seat)) for seat in state.played)))
            if score and score.practice:
                note = f"{say('finished')} · {say('practice')}"
            elif score:
                note = say("won") if left == 0 else say("finished")
            elif state.holder(game.mover) in state.away and game.mover in state.played:
                note = say("waits for somebody who is away")
            else:
                note = say("practice") if state.table.record.practice else names
            head = [StyledText("name", say("Table {number}", number=number)), StyledText("tally", str(left))]
            label = say.plural("{n} card left", "{n} cards left", left)
            parts = [Box(head, "head"), ProgressBar(label, 1 - left / len(CARDS)), StyledText("about", note)]
            yield Box(parts, "team" if score is None else "team done")

    def whereabouts(self, state: TeacherState) -> dict[str, object]:
        return {"table": "teams"}

    def starting_over(self, state: TeacherState) -> tuple[str, str]:
        say = self.visit.say
        return say("Clear the tables"), say("Games in progress will stop, and the tables' scores will be erased.")


def _score(state: TableState) -> Score | None:
    """How the common deal first ended. Going back after that, with the cards known, does not count."""
    return next((score for score in state.scores if score.deal == 1), None)

"""Every pupil plays the same solo deal, and the projector sets their scores beside the bots'."""

import secrets
from functools import partial
from threading import RLock

from thegame.charts.classroom.dots import scores_chart
from thegame.classroom.table import RIVALS, rival_score
from thegame.classroom.tasks import PlayDeal
from thegame.language.markup import tag
from thegame.ui import workers
from thegame.ui.classroom.desk import Desk, ways_out
from thegame.ui.classroom.html import FORWARD_KEYS, button, link
from thegame.ui.classroom.panel import Chart, Panel, Press
from thegame.ui.numbers import whole_number
from thegame.ui.visit import Visit


class Contest:
    """`parts` are the page, from the top."""

    def __init__(self, visit: Visit) -> None:
        self._visit, self._lock = visit, RLock()
        self._desk = Desk(visit, "deal", self._press)
        self.stage, self.chart, self.remote = Panel(visit, self._press), Chart(visit), Panel(visit, self._press)
        self.parts = [self._desk.panel, self.stage, self.chart, self.remote]
        self._deal()
        self._draw()

    def _deal(self, seed: int | None = None) -> None:
        self._task = PlayDeal(secrets.randbelow(10**9) if seed is None else seed)
        self._revealed = False
        self._rivals: dict[str, int] = {}

    def _press(self, press: Press) -> None:
        with self._lock:
            match press:
                case Press("recall", place) if (seed := whole_number(place)) is not None:
                    self._deal(seed)
                case Press("next") if not self._revealed:
                    self._revealed = True
                    for name in RIVALS:
                        workers.quick(partial(rival_score, name, self._task), partial(self._enter, name, self._task))
                case Press("start-over"):
                    self._deal()
            if press.action != "news":
                self._desk.ask(self._task)
                self._desk.keep(str(self._task.seed))
            self._draw()

    def _enter(self, name: str, task: PlayDeal, score: int) -> None:
        with self._lock:
            if task == self._task:
                self._rivals[name] = score
                self._draw()

    def _draw(self) -> None:
        visit, say, room = self._visit, self._visit.say, self._desk.room
        games = [answer.game for answer in room.answers(self._task).values() if answer.game] if room else []
        scores = [game.cards_left for game in games if game.outcome]
        new_deal = button(say("Give the class a new deal"), "start-over", css="danger")
        self._desk.show(say("One deal for all"), menu=[*ways_out(visit, table="deal"), new_deal])

        count = say("Finished: {done}. Still playing: {playing}.", done=len(scores), playing=len(games) - len(scores))
        self.stage.show(
            "stage",
            tag("p.question", say("The same cards, in the same order, for everybody. Who leaves the fewest?")),
            tag(
                "p", tag("b.class", count) if room else say("Open a room so that pupils can play on their own devices.")
            ),
            self._revealed
            and tag("p", say("One deal proves little: another could reverse the order. Demo 6 shows why.")),
            aria_live="polite",
        )
        rivals = {say(label): self._rivals[name] for name, label in RIVALS.items() if name in self._rivals}
        self.chart.show(scores_chart(say, scores, rivals, large=visit.projector))
        waiting = self._revealed and len(rivals) < len(RIVALS)
        self.remote.show(
            "remote",
            link(say("Play this deal here"), visit.link("play", seed=self._task.seed, players=1), target="_blank"),
            tag("p.middle.note", say("The bots are playing…") if waiting else "", role="status"),
            button(say("Show the bots"), "next", css="primary", enabled=not self._revealed, data_keys=FORWARD_KEYS),
        )

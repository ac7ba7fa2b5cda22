"""The head of each teacher's page: its title, the room, the menu, and all that the browser remembers."""

from collections.abc import Callable, Sequence
from typing import Final

import segno
from markupsafe import Markup

from thegame.classroom.entries import Entries
from thegame.classroom.results import results_csv
from thegame.classroom.rooms import MOST_HOURS, MOST_PUPILS, Room, Rooms
from thegame.classroom.tasks import Phase, Task
from thegame.engine.errors import GameError
from thegame.language.markup import tag
from thegame.ui.addresses import addresses_for_others
from thegame.ui.classroom.html import alert, button, dialog, link
from thegame.ui.classroom.panel import Panel, Press
from thegame.ui.visit import Visit

ROOMS: Final = Rooms()
"""Shared by all visitors on purpose: it is where a teacher and their pupils meet."""

_KEY: Final = "local:thegame/classroom/teacher"
_ENTRIES: Final = "session:thegame/classroom/entries"
_SERVE: Final = "thegame serve --host 0.0.0.0"
_POLL_MS: Final = 1000


class Desk:
    """Its page hears `recall` with the place that it last kept, `opened` and `news` of the room, and its buttons."""

    def __init__(self, visit: Visit, name: str, on_press: Callable[[Press], None], *, rooms: bool = True) -> None:
        self._visit, self._on_press, self._rooms = visit, on_press, rooms
        self._place = f"session:thegame/classroom/place/{name}"
        self.panel = Panel(visit, self._press, recall=(_KEY, _ENTRIES, self._place))
        self.entries = Entries()
        self.room: Room | None = None
        self._recalled = False
        self._page = self._dialog = self._error = ""
        self._network = 0
        self._revision = -1
        self._heading: tuple[str, Markup, Sequence[Markup]] = ("", Markup(), ())

    def show(self, title: str, beside: Markup | None = None, menu: Sequence[Markup] = ()) -> None:
        """`beside` shares a row with the room's button, and `menu` holds the page's own items."""
        self._heading = (title, beside or Markup(), menu)
        self._draw()

    def keep(self, place: str) -> None:
        """Have the browser remember the entries and the page's place, once it has said what it remembered."""
        if self._recalled:
            self.panel.keep = {
                _KEY: self.room.key if self.room else None,
                _ENTRIES: self.entries.write(),
                self._place: place,
            }

    def ask(self, task: Task | None, phase: Phase = Phase.OPEN) -> None:
        if self.room:
            self.room.ask(self.room.key, task, phase)

    def values(self, task: Task) -> list[float]:
        return self.room.values(task) if self.room else []

    def reset(self, forgets: Callable[[Task], bool]) -> None:
        if self.room:
            self.room.reset(self.room.key, forgets)

    def _press(self, press: Press) -> None:
        if press.action != "tick":
            self._error = ""
        try:
            self._act(press)
        except GameError as error:
            self._error = self._visit.say.error(error)
        self._draw()

    def _act(self, press: Press) -> None:
        match press:
            case Press("recall", page, (key, entries, place)):
                self._recall(page, key, entries, place)
            case Press("tick"):
                self._listen()
            case Press("room"):
                self.room, self._dialog = self.room or ROOMS.open(), "room"
                self._on_press(Press("opened"))
            case Press("network"):
                self._network += 1
            case Press("menu" | "closing" | "dismiss" as action):
                self._dialog = action
            case Press("close-room") if self.room:
                self.room.close(self.room.key)
                self._listen()
            case Press("results"):
                answers = self.room.results() if self.room else {}
                self.panel.download("class-results.csv", results_csv(self._visit.say, answers, self.entries))
            case _:
                self._dialog = ""
                self._on_press(press)

    def _recall(self, page: str, key: str, entries: str, place: str) -> None:
        self._page, self.room, self._recalled = page[:200], ROOMS.run_by(key), True
        try:
            self.entries = Entries.read(entries) if entries else Entries()
        finally:
            self._on_press(Press("recall", place))

    def _listen(self) -> None:
        if self.room and not self.room.is_open:
            self.room, self._dialog = None, ""
        elif not self.room or self.room.revision == self._revision:
            return
        else:
            self._revision = self.room.revision
        self._on_press(Press("news"))

    def _draw(self) -> None:
        say, room, (title, beside, menu) = self._visit.say, self.room, self._heading
        label = say("Open a room")
        if room:
            label = f"{_spaced(room.code)} · {say.plural('{n} pupil', '{n} pupils', room.present)}"
        tools = tag(
            "div.tools", self._rooms and button(label, "room", css="live" if room else ""), button(say("Menu"), "menu")
        )
        if self._dialog == "menu":
            overlay = dialog(say, say("Menu"), tag("div.menu", *menu, self._results()))
        else:
            overlay = self._room_dialog(room) if room else Markup()
        self.panel.tick = _POLL_MS if room else 0
        self.panel.show("desk", tag("h1", title), beside, tools, alert(self._error), overlay, data_ready=self._recalled)

    def _room_dialog(self, room: Room) -> Markup:
        say = self._visit.say
        if self._dialog == "closing":
            warning = tag("p", say("Its answers will be erased. Download the results first if you need them."))
            buttons = tag("div.tg-row", self._results(), button(say("Close the room"), "close-room", css="primary"))
            return dialog(say, say("Close the room?"), warning, buttons)
        if self._dialog != "room":
            return Markup()
        addresses = addresses_for_others(self._page)
        address = (addresses[self._network % len(addresses)] if addresses else self._page) + f"?room={room.code}"
        qr = segno.make(f"{address}&lang={say.language}", error="m").svg_inline(omitsize=True, light="#fff", border=3)
        unreachable = say("Other devices cannot reach this server. To let them, start it with:")
        limits = say(
            "No names and no accounts. Up to {pupils} pupils, for {hours} hours.", pupils=MOST_PUPILS, hours=MOST_HOURS
        )
        details = tag(
            "div",
            tag("p.code", _spaced(room.code), data_room=room.code),
            tag("p", say("Scan the code, or type this address:")),
            tag("p.address", address.removeprefix("http://")),
            tag("p", say.plural("{n} pupil has joined", "{n} pupils have joined", room.present), role="status"),
            tag("p.small", limits) if addresses else tag("p.small.tg-notice", unreachable, tag("code", _SERVE)),
        )
        buttons = tag(
            "div.tg-row",
            len(addresses) > 1 and button(say("Try another network"), "network"),
            self._results(),
            button(say("Close the room"), "closing"),
        )
        picture = tag("div.qr", Markup(qr), role="img", aria_label=say("QR code of the room's address"))
        return dialog(say, say("Join the room"), tag("div.invitation", picture, details), buttons)

    def _results(self) -> Markup:
        return button(self._visit.say("Download results (CSV)"), "results")


def classroom_link(visit: Visit, label: str, **page: object) -> Markup:
    """A link that stays in, or out of, projector mode."""
    return link(label, visit.link("classroom", **page, projector=1 if visit.projector else None))


def other_mode(visit: Visit, **here: object) -> Markup:
    """A link to the same page, into or out of projector mode."""
    say = visit.say
    other = say("Leave projector mode") if visit.projector else say("Projector mode")
    return link(other, visit.link("classroom", **here, projector=None if visit.projector else 1))


def ways_out(visit: Visit, **here: object) -> list[Markup]:
    return [other_mode(visit, **here), classroom_link(visit, visit.say("All demos"))]


def _spaced(code: str) -> str:
    return f"{code[:3]}\u00a0{code[3:]}"

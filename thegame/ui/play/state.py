"""A game that is played at one screen: people take turns at it, whole turns can be undone, and new games are dealt."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from thegame.engine.errors import GameError
from thegame.engine.game import seed_of_day
from thegame.engine.notation import Record, from_link, read
from thegame.store.library import Bookmark
from thegame.table import PARTNER, Table
from thegame.ui import routes
from thegame.ui.browser import Event
from thegame.ui.jobs import JobAnswer
from thegame.ui.play.coach import CoachedSeat, CoachHelp
from thegame.ui.play.new_game import Form


@dataclass(frozen=True, kw_only=True)
class PlayState(CoachedSeat):
    form: Form
    undone: Table | None = None
    """The table before whole turns were taken back, until another card is played."""

    sheets = ("new", "rules", "share")

    @classmethod
    def of(cls, record: Record, *, choosing: bool = False) -> Self:
        """A clean seat at a record's table: the mover's if that is a person's."""
        table = Table.of(record, choosing=choosing)
        mover, people, form = table.game.mover, table.people, Form.of(record.rules, table.record.bots)
        number = mover if mover in people else next(iter(people), 1)
        return cls(table, number, covered=len(people) > 1 and not table.over, form=form)

    @classmethod
    def at(cls, params: Mapping[str, str], spare_seed: int) -> Self:
        """The game that an address names. A broken address gets a fresh game, and its cause."""
        try:
            if params.get("g"):
                state = cls.of(from_link(params["g"]), choosing=params.get("start") == "choose")
                return replace(state, paused="paused" in params)
            rules = routes.rules_of(params)
            return cls.of(
                Form.of(rules, dict.fromkeys(rules.seats[1:], PARTNER), params.get("seed", "")).dealt(spare_seed)
            )
        except GameError as error:
            return replace(cls.of(Form().dealt(spare_seed)), error=error)

    @property
    def may_undo(self) -> bool:
        return self.number in self.own_seats and not self.covered and self.own_last_turn is not None

    @property
    def bots_wait(self) -> bool:
        return super().bots_wait or self.two_turns is not None

    @property
    def resumable(self) -> str:
        """The name of a kept game to offer: one that goes on from here, or at a fresh table the latest unfinished."""
        if self.undone:
            return ""
        if self.bookmark.later or self.own_last_turn:
            return self.bookmark.later
        unfinished = (name for name, each in self.library.entries.items() if each.dealt and not each.over)
        return next((name for name in unfinished if name != self.bookmark.name), "")

    def update(self, event: Event) -> Self:
        table, current = self.table, event.revision == self.revision
        match event:
            case Event("undo") if current and self.may_undo and self._others_have_played():
                return replace(self, sheet="undo")
            case Event("undo" | "undo-turns") if current and self.may_undo:
                earlier = table.undone(self.number)
                whole_turns = table if earlier.revision != table.revision or table.over else None
                return replace(self.moved_to(earlier), sheet="", undone=self.undone or whole_turns)
            case Event("redo") if current and self.undone:
                return self._passed_on(self.moved_to(self.undone))
            case Event("cover") if len(self.own_seats) > 1 and not table.over:
                return replace(self, covered=True, selected=None, coach_help=CoachHelp())
            case Event("look", value) if self.covered and value in map(str, self.own_seats):
                return replace(self, covered=False, number=int(value), coach_help=CoachHelp())
        return self._with_another_game(event) or self._passed_on(super().update(event))

    def answered(self, answer: JobAnswer) -> Self:
        return self._passed_on(super().answered(answer))

    def moved_to(self, table: Table) -> Self:
        return replace(super().moved_to(table), undone=None)

    def caught_up(self, record: Record) -> Self:
        """With the moves of another tab or a later visit. Bots then wait, so that only one tab plays them."""
        if record.steps == self.table.game.steps:
            return replace(self, table=replace(self.table, record=record))
        later = self._started(record)
        return replace(later, paused=bool(later.table.moving_bot), sheet=self.sheet, form=self.form, code=self.code)

    def _others_have_played(self) -> bool:
        own, table = self.own_last_turn, self.table
        return own is not None and any(turn.seat in table.people and turn.plays for turn in table.turns[own.number :])

    def _passed_on(self, after: Self) -> Self:
        """The hand is covered when another person comes to move."""
        mover = after.table.game.mover
        if after.revision == self.revision or after.table.over or mover == after.number or mover not in after.own_seats:
            return after
        checked = after.graded if self.my_turn else None
        return replace(after, covered=True, coach_help=CoachHelp(passed_with=checked.grade if checked else None))

    def _with_another_game(self, event: Event) -> Self | None:
        table = self.table
        match event:
            case Event(action, value) if action.startswith("form-") and action != "form-code":
                return replace(self, form=self.form.filled(action.removeprefix("form-"), value))
            case Event("deal" | "daily" as action) if self.sheet == "new":
                form = self.form if action == "deal" else replace(self.form, seed=str(seed_of_day(self.now.date())))
                return self._started(form.dealt(self.spare_seed), choosing=True)
            case Event("next-deal") if table.over:
                return self._started(Form.of(table.game.rules, table.record.bots).dealt(self.spare_seed), choosing=True)
            case Event("same-deal") if table.over:
                return self._started(table.redealt(first=1, practice=True), choosing=True)
            case Event("first", value) if table.choosing and value in map(str, table.game.rules.seats):
                return self._started(table.redealt(first=int(value), practice=table.record.practice))
            case Event("upload", data=data):
                record = read(data)
                return replace(self._started(record), error=GameError.joined(record.warnings))
            case Event("resume") if entry := self.library[self.resumable]:
                return replace(self._started(entry.record), bookmark=Bookmark(self.resumable))
        return None

    def _started(self, record: Record, *, choosing: bool = False) -> Self:
        """Nothing survives into the next game but the settings."""
        state = self.of(record, choosing=choosing).following(self)
        return replace(state, coach=self.coach, advisor=self.advisor, speed=self.speed, tracker=self.tracker)

"""A real table as its player has described it, and what each tap and keystroke does to it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import reduce
from typing import Final

from thegame.coach import Advice, advise
from thegame.engine.errors import GameError, phrase
from thegame.engine.notation import Record, from_link, read, read_turn
from thegame.engine.notation.record import cards_shown
from thegame.engine.notation.tokens import read_requests
from thegame.engine.positions import STUCK, Draw, SeenStep
from thegame.engine.rules import CARDS, END_TURN, PILES, Play
from thegame.odds.key_cards import gentlest_play
from thegame.search.estimates import Progress
from thegame.store.library import Bookmark
from thegame.store.library.merging import words_of
from thegame.table import Table, taken_back
from thegame.ui.browser import Event, whole_number
from thegame.ui.comparing import ChartedTurns, Risks, TurnName
from thegame.ui.keeping import GameState, with_entry
from thegame.ui.position.entries import BRUSHES, TOPS, Entries
from thegame.ui.turn import Hint, chosen_card, chosen_play, chosen_request, deepest


@dataclass(frozen=True)
class PositionHint(Hint):
    """A hint for someone who may have forgotten which cards were played."""

    guessing: bool = False

    def work(self, progress: Progress | None = None) -> Advice:
        return self.advisor(self.view, deep=self.deep, progress=progress, guessing=self.guessing)


@dataclass(frozen=True)
class PositionState(GameState):
    """The editor is open while there are `entries`; otherwise `record` is on the table.

    `selected` is a card of the hand or the one that a partner plays, and `drawn` a draw that is being entered.
    """

    record: Record | None = None
    entries: Entries | None = None
    brush: str = "hand"
    selected: int | None = None
    drawn: tuple[int, ...] | None = None
    deep: bool = False
    sheet: str = ""
    pasted: str = ""
    understood: Record | None = None
    """What a file or a pasted text was read as, until the visitor has seen that."""
    advisor: Callable[..., Advice] = advise

    def showing(self, record: Record | None, entries: Entries | None = None) -> "PositionState":
        """With this on the table, and nothing half done."""
        return replace(self, record=record, entries=entries, selected=None, drawn=None, deep=False, sheet="")

    @property
    def followed(self) -> Record | None:
        """The record, unless the editor covers it."""
        return self.record if self.entries is None else None

    @property
    def revision(self) -> int:
        """The number of the turn."""
        return Table(self.record).revision if self.record else 0

    @property
    def brush_in_use(self) -> str:
        return "hand" if self.brush == "gone" and self.entries and self.entries.guessing else self.brush

    @property
    def my_turn(self) -> bool:
        record = self.followed
        return record is not None and self.drawn is None and record.view.mover == 1 and not record.view.outcome

    @property
    def hint(self) -> Hint | None:
        record = self.record
        return PositionHint(record.view, self.advisor, guessing=record.guessing) if record and self.my_turn else None

    @property
    def deep_look(self) -> Hint | None:
        return replace(self.hint, deep=True) if self.deep and self.hint else None

    @property
    def advice(self) -> Advice | None:
        return deepest(self, self.hint, Advice)

    @property
    def charted(self) -> ChartedTurns | None:
        """The coach's turn beside the tempting one, or beside the chosen card."""
        record, advice = self.followed, self.advice
        if record is None or record.guessing:
            return None
        if advice is None:
            return ChartedTurns(record.view, {})
        chosen = gentlest_play(advice.view, self.selected)
        return (
            ChartedTurns(advice.view, {TurnName.CHOSEN: (chosen,), TurnName.COACH: advice.advised.turn})
            if chosen
            else ChartedTurns.of(advice)
        )

    @property
    def risks(self) -> Risks | None:
        return self.charted.risks if self.risks_in_sight and self.advice and self.charted else None


def unseen_cards(record: Record) -> tuple[int, ...]:
    """The cards that may yet turn up. If the played ones are forgotten, that is all but those seen since."""
    if record.position is None or not record.guessing:
        return record.view.unseen
    known = {*record.position.hand, *record.position.tops, *cards_shown(record.seen)}
    return tuple(card for card in CARDS if card not in known)


_OF_ONE_TURN: Final = ("end-turn", "burn", "stuck", "play-turn")
"""These mean something else in another turn, so a late one is dropped."""


def arrive(state: PositionState, params: Mapping[str, str]) -> PositionState:
    """The table that an address describes. A broken link leaves the editor open, with its cause."""
    entries = Entries().typed(params)
    try:
        record = _seen_from_a_seat(from_link(params["g"])) if params.get("g") else None
    except GameError as error:
        return replace(state, entries=entries, error=error)
    state = state.showing(record, entries if record is None or "memory" in params else None)
    if record and state.my_turn and "drawn" in params and record.view.to_draw and not record.view.owed:
        named = {whole_number(word) for word in params["drawn"].split("-")}
        return replace(state, drawn=tuple(card for card in unseen_cards(record) if card in named))
    return state


def update(state: PositionState, event: Event) -> PositionState:
    if event.action in _OF_ONE_TURN and event.revision != state.revision:
        return state
    match event:
        case Event("open" | "share"):
            return replace(state, sheet=event.action)
        case Event("close"):
            return replace(state, sheet="")
        case Event("paste", text):
            return replace(state, pasted=text)
        case Event("open-pasted"):
            return replace(_read(state, state.pasted), pasted="")
        case Event("upload", data=data):
            return _read(state, data)
        case Event("noted"):
            return replace(state, understood=None)
        case Event("resume") if entry := state.library[kept := resumable(state)]:
            return replace(state.showing(entry.record), bookmark=Bookmark(kept))
    if state.entries is not None:
        return _edit(state, state.entries, event)
    return _follow(state, state.record, event) if state.record else state


def resumable(state: PositionState) -> str:
    """The name of a kept game to offer: the one that goes on from here, or in a blank editor the last one followed."""
    if state.record:
        return state.bookmark.later if state.followed else ""
    begun = state.entries is not None and any(map(state.entries.cards, BRUSHES))
    entries = {} if begun else state.library.entries
    return next((name for name, each in entries.items() if each.turns and not (each.dealt or each.over)), "")


def opens_here(link: Mapping[str, str]) -> bool:
    """Whether a pasted link is just a game. Any other, such as a turn of a review, opens on its own page."""
    return "g" in link and "turn" not in link and "memory" not in link


def _read(state: PositionState, source: str | bytes) -> PositionState:
    record = read(source)
    return replace(_opened(state, record), understood=record)


def _opened(state: PositionState, record: Record) -> PositionState:
    return replace(state.showing(_seen_from_a_seat(record)), bookmark=Bookmark(), understood=None)


def _seen_from_a_seat(record: Record) -> Record:
    """A whole game becomes its mover's position, so that no hidden card comes along."""
    return Record.of(record.view, title=record.title) if record.game else record


def _edit(state: PositionState, entries: Entries, event: Event) -> PositionState:
    match event:
        case Event(action, text) if action.startswith("entry-"):
            return replace(state, entries=entries.typed({action.removeprefix("entry-"): text}))
        case Event("brush", brush) if brush in BRUSHES:
            return replace(state, brush=brush)
        case Event("tap", card=int(card)):
            brush = state.brush_in_use
            # A pile has one top, so the brush moves on.
            onward = BRUSHES[BRUSHES.index(brush) + 1] if brush in TOPS and card not in entries.cards(brush) else brush
            return replace(state, entries=entries.tapped(brush, card), brush=onward)
        case Event("clear"):
            return replace(state, entries=entries.cleared(), brush=PositionState.brush)
        case Event("cancel") if state.record:
            return state.showing(state.record)
        case Event("study"):
            return _studied(state, entries)
    return state


def _studied(state: PositionState, entries: Entries) -> PositionState:
    before = state.record
    if before is None:
        return _opened(state, Record.of(entries.position()))
    view = before.view
    if entries == Entries.of(view, before.guessing):
        return state.showing(before)
    tops = entries.position().tops
    standing = [request for request in view.requests if tops[request.pile] == view.tops[request.pile]]
    record = Record.of(entries.position(standing, view.rules.requests), title=before.title)
    changed = {*enumerate(view.tops), *view.hand} ^ {*enumerate(tops), *record.view.hand}
    if len(changed) <= 2 and state.bookmark.name and not before.seen and not words_of(before):
        # One card was corrected, which should not leave the first draft among My games.
        state = with_entry(state, state.bookmark.name, None)
    return _opened(state, record)


def _follow(state: PositionState, record: Record, event: Event) -> PositionState:
    view = record.view
    mine = view.seat == view.mover

    def after(*steps: SeenStep) -> PositionState:
        return state.showing(reduce(Record.after, steps, record))

    match event:
        case Event("edit"):
            return replace(state.showing(record, Entries.of(view, record.guessing)), understood=None)
        case Event("undo") if state.drawn is not None:
            return state.showing(record)
        case Event("undo") if record.seen:
            return state.showing(taken_back(record, len(record.seen) - 1))
        case Event("tap", card=int(card)) if state.drawn is not None and card in unseen_cards(record):
            return replace(state, drawn=tuple(sorted(set(state.drawn) ^ {card})))
        case Event("draw") if state.drawn is not None:
            return after(Draw(state.drawn))
        case _ if state.drawn is not None:
            return state
        case Event("deeper" | "stop"):
            return replace(state, deep=event.action == "deeper")
        case Event("select") if mine:
            return replace(state, selected=chosen_card(view, event))
        case Event("play") if mine and (play := chosen_play(view, event)):
            return after(play)
        case Event("play-turn", written) if mine and all(play.card in view.hand for play in read_turn(written)):
            return after(*read_turn(written))
        case Event("tap", card=int(card)) if not mine and card in unseen_cards(record):
            return replace(state, selected=None if card == state.selected else card)
        case Event("lay", letter) if not mine and letter in TOPS:
            if state.selected is None:
                raise GameError(phrase("Choose a card first, then a pile."))
            return after(Play(state.selected, PILES[TOPS.index(letter)]))
        case Event("stuck"):
            return after(STUCK)
        case Event("end-turn") if view.due or (mine and view.to_draw):
            view.check_turn_may_end()
            return replace(state, sheet="fire") if view.due else replace(state.showing(record), drawn=())
        case Event("end-turn" | "burn"):
            return after(END_TURN)
        case Event("ask") if request := chosen_request(view, event):
            return after(request)
        case Event("asked", written):
            return after(*read_requests(written))
    return state

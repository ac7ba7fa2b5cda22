"""A real table as its player has described it, and what each tap and keystroke does to it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import reduce
from typing import Final

from thegame.coach import Advice, advise
from thegame.engine.errors import GameError, phrase
from thegame.engine.following import STUCK, Draw, SeenStep
from thegame.engine.notation import Record, from_link, read, read_turn
from thegame.engine.notation.record import cards_shown
from thegame.engine.rules import CARDS, END_TURN, PILES, Play, Request, Strength
from thegame.engine.view import View
from thegame.odds.key_cards import gentlest_play
from thegame.search.estimates import Progress
from thegame.store.library import Bookmark
from thegame.store.library.lines import words_of
from thegame.ui.browser import Event, whole_number
from thegame.ui.comparing import Choices, Risks, Whose
from thegame.ui.jobs import Question
from thegame.ui.keeping import GameState, with_entry
from thegame.ui.position.entries import BRUSHES, TOPS, Entries


@dataclass(frozen=True)
class BestTurn(Question):
    """What should be played here? `advisor` is called as `advise` is."""

    view: View
    guessing: bool
    advisor: Callable[..., Advice]
    deep: bool = False

    @property
    def slow(self) -> bool:
        return self.deep

    def work(self, progress: Progress | None = None) -> Advice:
        return self.advisor(self.view, deep=self.deep, progress=progress, guessing=self.guessing)


@dataclass(frozen=True)
class RealTable(GameState):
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

    def showing(self, record: Record | None, entries: Entries | None = None) -> "RealTable":
        """With this on the table, and nothing half done."""
        return replace(self, record=record, entries=entries, selected=None, drawn=None, deep=False, sheet="")

    @property
    def followed(self) -> Record | None:
        """The record, unless the editor covers it."""
        return self.record if self.entries is None else None

    @property
    def revision(self) -> int:
        """The number of the turn."""
        return 1 + sum(turn.end is not None for turn in self.record.turns) if self.record else 0

    @property
    def brush_in_use(self) -> str:
        return "hand" if self.brush == "gone" and self.entries and self.entries.guessing else self.brush

    @property
    def my_turn(self) -> bool:
        record = self.followed
        return record is not None and self.drawn is None and record.view.mover == 1 and not record.view.outcome

    def question(self, *, deep: bool) -> BestTurn | None:
        record = self.record
        return BestTurn(record.view, record.guessing, self.advisor, deep) if record and self.my_turn else None

    @property
    def advice(self) -> Advice | None:
        return self.answer(self.question(deep=True), Advice) or self.answer(self.question(deep=False), Advice)

    @property
    def choices(self) -> Choices | None:
        """The coach's turn beside the tempting one, or beside the chosen card."""
        record, advice = self.followed, self.advice
        if record is None or record.guessing:
            return None
        if advice is None:
            return Choices(record.view, {})
        chosen = gentlest_play(advice.view, self.selected)
        return (
            Choices(advice.view, {Whose.CHOSEN: (chosen,), Whose.COACH: advice.advised.turn})
            if chosen
            else Choices.of(advice)
        )

    @property
    def risks(self) -> Risks | None:
        return self.choices.risks if self.risks_in_sight and self.advice and self.choices else None


def unseen_cards(record: Record) -> tuple[int, ...]:
    """The cards that may yet turn up. If the played ones are forgotten, that is all but those seen since."""
    if record.position is None or not record.guessing:
        return record.view.unseen
    known = {*record.position.hand, *record.position.tops, *cards_shown(record.seen)}
    return tuple(card for card in CARDS if card not in known)


_OF_ONE_TURN: Final = ("end-turn", "burn", "stuck", "play-turn")
"""These mean something else in another turn, so a late one is dropped."""


def arrive(table: RealTable, params: Mapping[str, str]) -> RealTable:
    """The table that an address describes. A broken link leaves the editor open, with its cause."""
    entries = Entries().typed(params)
    try:
        record = _seen_from_a_seat(from_link(params["g"])) if params.get("g") else None
    except GameError as error:
        return replace(table, entries=entries, error=error)
    table = table.showing(record, entries if record is None or "memory" in params else None)
    if record and table.my_turn and "drawn" in params and record.view.to_draw and not record.view.owed:
        named = {whole_number(word) for word in params["drawn"].split("-")}
        return replace(table, drawn=tuple(card for card in unseen_cards(record) if card in named))
    return table


def update(table: RealTable, event: Event) -> RealTable:
    if event.action in _OF_ONE_TURN and event.revision != table.revision:
        return table
    match event:
        case Event("open" | "share"):
            return replace(table, sheet=event.action)
        case Event("close"):
            return replace(table, sheet="")
        case Event("paste", text):
            return replace(table, pasted=text)
        case Event("open-pasted"):
            return replace(_read(table, table.pasted), pasted="")
        case Event("upload", data=data):
            return _read(table, data)
        case Event("noted"):
            return replace(table, understood=None)
        case Event("resume") if entry := table.library[kept := resumable(table)]:
            return replace(table.showing(entry.record), bookmark=Bookmark(kept))
    if table.entries is not None:
        return _edit(table, table.entries, event)
    return _follow(table, table.record, event) if table.record else table


def resumable(table: RealTable) -> str:
    """The name of a kept game to offer: the one that goes on from here, or in a blank editor the last one followed."""
    if table.record:
        return table.bookmark.later if table.followed else ""
    begun = table.entries is not None and any(map(table.entries.cards, BRUSHES))
    entries = {} if begun else table.library.entries
    return next((name for name, each in entries.items() if each.turns and not (each.dealt or each.over)), "")


def opens_here(link: Mapping[str, str]) -> bool:
    """Whether a pasted link is just a game. Any other, such as a turn of a review, opens on its own page."""
    return "g" in link and "turn" not in link and "memory" not in link


def _read(table: RealTable, source: str | bytes) -> RealTable:
    record = read(source)
    return replace(_opened(table, record), understood=record)


def _opened(table: RealTable, record: Record) -> RealTable:
    return replace(table.showing(_seen_from_a_seat(record)), bookmark=Bookmark(), understood=None)


def _seen_from_a_seat(record: Record) -> Record:
    """A whole game becomes its mover's position, so that no hidden card comes along."""
    return Record.of(record.view, title=record.title) if record.game else record


def _edit(table: RealTable, entries: Entries, event: Event) -> RealTable:
    match event:
        case Event(action, text) if action.startswith("entry-"):
            return replace(table, entries=entries.typed({action.removeprefix("entry-"): text}))
        case Event("brush", brush) if brush in BRUSHES:
            return replace(table, brush=brush)
        case Event("tap", card=int(card)):
            brush = table.brush_in_use
            # A pile has one top, so the brush moves on.
            onward = BRUSHES[BRUSHES.index(brush) + 1] if brush in TOPS and card not in entries.cards(brush) else brush
            return replace(table, entries=entries.tapped(brush, card), brush=onward)
        case Event("clear"):
            return replace(table, entries=entries.cleared(), brush=RealTable.brush)
        case Event("cancel") if table.record:
            return table.showing(table.record)
        case Event("study"):
            return _studied(table, entries)
    return table


def _studied(table: RealTable, entries: Entries) -> RealTable:
    before = table.record
    if before is None:
        return _opened(table, Record.of(entries.position()))
    view = before.view
    if entries == Entries.of(view, before.guessing):
        return table.showing(before)
    tops = entries.position().tops
    standing = [request for request in view.requests if tops[request.pile] == view.tops[request.pile]]
    record = Record.of(entries.position(standing, view.rules.requests), title=before.title)
    changed = {*enumerate(view.tops), *view.hand} ^ {*enumerate(tops), *record.view.hand}
    if len(changed) <= 2 and table.bookmark.name and not before.seen and not words_of(before):
        # One card was corrected, which should not leave the first draft among My games.
        table = with_entry(table, table.bookmark.name, None)
    return _opened(table, record)


def _follow(table: RealTable, record: Record, event: Event) -> RealTable:
    view = record.view
    mine = view.seat == view.mover

    def after(*steps: SeenStep) -> RealTable:
        return table.showing(reduce(Record.after, steps, record))

    match event:
        case Event("edit"):
            return replace(table.showing(record, Entries.of(view, record.guessing)), understood=None)
        case Event("undo"):
            return table.showing(record if table.drawn is not None else _undone(record))
        case Event("tap", card=int(card)) if table.drawn is not None and card in unseen_cards(record):
            return replace(table, drawn=tuple(sorted(set(table.drawn) ^ {card})))
        case Event("draw") if table.drawn is not None:
            return after(Draw(table.drawn))
        case _ if table.drawn is not None:
            return table
        case Event("deeper" | "stop"):
            return replace(table, deep=event.action == "deeper")
        case Event("select", card=card) if mine:
            return replace(table, selected=card if card in view.hand else None)
        case Event("play", card=int(card), pile=pile) if mine and pile is not None and card in view.hand:
            return after(Play(card, pile))
        case Event("play-turn", written) if mine and all(play.card in view.hand for play in read_turn(written)):
            return after(*read_turn(written))
        case Event("tap", card=int(card)) if not mine and card in unseen_cards(record):
            return replace(table, selected=None if card == table.selected else card)
        case Event("lay", letter) if not mine and letter in TOPS:
            if table.selected is None:
                raise GameError(phrase("Choose a card first, then a pile."))
            return after(Play(table.selected, PILES[TOPS.index(letter)]))
        case Event("stuck"):
            return after(STUCK)
        case Event("end-turn") if view.due or (mine and view.to_draw):
            view.check_turn_may_end()
            return replace(table, sheet="fire") if view.due else replace(table.showing(record), drawn=())
        case Event("end-turn" | "burn"):
            return after(END_TURN)
        case Event("ask", strength, pile=pile) if pile is not None and strength in tuple(Strength):
            return after(Request(view.seat, Strength(strength), pile))
        case Event("asked", written) if request := _requests(record).get(written):
            return after(request)
    return table


def _undone(record: Record) -> Record:
    """Without its last step, and the words about that step. The library keeps a copy that has them."""
    shorter = replace(record, seen=record.seen[:-1])
    played = {step.card for step in shorter.seen if isinstance(step, Play)}
    comments = {turn: text for turn, text in record.comments.items() if turn <= len(shorter.turns)}
    marks = {card: mark for card, mark in record.marks.items() if card in played}
    return replace(shorter, comments=comments, marks=marks)


def _requests(record: Record) -> dict[str, Request]:
    every = (Request(seat, strength, pile) for seat in record.rules.seats for strength in Strength for pile in PILES)
    return {str(request): request for request in every}

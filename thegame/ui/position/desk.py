"""The page's state as one frozen value, and how each event changes it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from thegame.engine.errors import GameError
from thegame.engine.following import Draw, SeenStep, cards_to_draw
from thegame.engine.notation import Record, from_link, read, read_turn
from thegame.engine.notation.record import cards_shown
from thegame.engine.rules import CARDS, END_TURN, PILES, Play, Request, Strength
from thegame.ui.board import Event
from thegame.ui.position.entries import BRUSHES, TOPS, Entries


@dataclass(frozen=True)
class Desk:
    """The editor is open while there are `entries`; otherwise `record` is on the table.

    `selected` is a card of the hand or the one that a partner plays, and `drawn` a draw that is being entered.
    """

    record: Record | None = None
    entries: Entries | None = None
    brush: str = "hand"
    selected: int | None = None
    drawn: tuple[int, ...] | None = None
    sheet: str = ""
    pasted: str = ""
    error: GameError | None = None

    @classmethod
    def arriving(cls, params: Mapping[str, str]) -> "Desk":
        """The desk that an address describes."""
        entries = Entries().typed(params)
        try:
            record = _seen_from_a_seat(from_link(params["g"])) if params.get("g") else None
        except GameError as error:
            return cls(entries=entries, error=error)
        return cls(record, entries if record is None or "memory" in params else None)

    @property
    def following(self) -> Record | None:
        """The record, unless the editor covers it."""
        return self.record if self.entries is None else None


def unseen_cards(record: Record) -> tuple[int, ...]:
    """The cards that may yet turn up. If the played ones are forgotten, that is all but those seen since."""
    if record.position is None or not record.guessing:
        return record.view.unseen
    known = {*record.position.hand, *record.position.tops, *cards_shown(record.seen)}
    return tuple(card for card in CARDS if card not in known)


def update(desk: Desk, event: Event) -> Desk:
    """The desk after an event. A refused one changes nothing but `error`."""
    calm = replace(desk, error=None)
    try:
        match event:
            case Event("open" | "share"):
                return replace(calm, sheet=event.action)
            case Event("close"):
                return replace(calm, sheet="")
            case Event("upload"):
                return Desk(_seen_from_a_seat(read(event.data)))
            case Event("paste", text) if text.strip():
                desk = replace(desk, pasted=text)
                return Desk(_seen_from_a_seat(read(text)))
        if desk.entries is not None:
            return _edit(calm, desk.entries, event)
        return _follow(calm, desk.record, event) if desk.record else desk
    except GameError as error:
        return replace(desk, error=error)


def _seen_from_a_seat(record: Record) -> Record:
    """A whole game becomes its mover's position, so that no hidden card comes along."""
    return Record.of(record.view, title=record.title) if record.game else record


def _edit(desk: Desk, entries: Entries, event: Event) -> Desk:
    match event:
        case Event("brush", brush) if brush in BRUSHES:
            return replace(desk, brush=brush)
        case Event("tap", card=int(card)):
            brush = brush_in_use(desk, entries)
            # A pile has one top, so the brush moves on.
            onward = BRUSHES[BRUSHES.index(brush) + 1] if brush in TOPS and card not in entries.cards(brush) else brush
            return replace(desk, entries=entries.tapped(brush, card), brush=onward)
        case Event("clear"):
            return Desk(desk.record, Entries(players=entries.players, rules=entries.rules, memory=entries.memory))
        case Event("cancel") if desk.record:
            return Desk(desk.record)
        case Event("study"):
            return Desk(_record_of(entries, desk.record))
    return desk


def brush_in_use(desk: Desk, entries: Entries) -> str:
    return "hand" if desk.brush == "gone" and entries.guessing else desk.brush


def _record_of(entries: Entries, before: Record | None) -> Record:
    if before is None:
        return Record.of(entries.position())
    view = before.view
    if entries == Entries.of(view, before.guessing):
        return before
    tops = entries.position().tops
    standing = [request for request in view.requests if tops[request.pile] == view.tops[request.pile]]
    return Record.of(entries.position(standing, view.rules.requests), title=before.title)


def _follow(desk: Desk, record: Record, event: Event) -> Desk:
    view = record.view
    mine = view.seat == view.mover

    def after(*steps: SeenStep) -> Desk:
        longer = record
        for step in steps:
            longer = longer.after(step)
        return Desk(longer)

    match event:
        case Event("edit"):
            return Desk(record, Entries.of(view, record.guessing))
        case Event("undo"):
            return Desk(record if desk.drawn is not None else replace(record, seen=record.seen[:-1]))
        case Event("tap", card=int(card)) if desk.drawn is not None and card in unseen_cards(record):
            return replace(desk, drawn=tuple(sorted(set(desk.drawn) ^ {card})))
        case Event("draw") if desk.drawn is not None:
            return after(Draw(desk.drawn))
        case _ if desk.drawn is not None:
            return desk
        case Event("select", card=card) if mine:
            return replace(desk, selected=card if card in view.hand else None)
        case Event("tap", card=int(card)) if not mine and card in unseen_cards(record):
            return replace(desk, selected=None if card == desk.selected else card)
        case Event("play", card=int(card), pile=pile) if mine and pile is not None and card in view.hand:
            return after(Play(card, pile))
        case Event("lay", pile=pile) if not mine and pile is not None and desk.selected is not None:
            return after(Play(desk.selected, pile))
        case Event("play-turn", turn) if mine:
            return after(*read_turn(turn))
        case Event("end-turn") if mine and cards_to_draw(view):
            view.check_turn_may_end()
            return Desk(record, drawn=())
        case Event("end-turn"):
            return after(END_TURN)
        case Event("ask", strength, pile=pile) if pile is not None and strength in tuple(Strength):
            return after(Request(view.seat, Strength(strength), pile))
        case Event("asked", written) if request := _requests(record).get(written):
            return after(request)
    return desk


def _requests(record: Record) -> dict[str, Request]:
    every = (Request(seat, strength, pile) for seat in record.rules.seats for strength in Strength for pile in PILES)
    return {str(request): request for request in every}

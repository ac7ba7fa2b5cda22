"""The people's side of a shared table: the invitation, the seats and the host's choices."""

from collections.abc import Iterator
from typing import NamedTuple

from thegame.engine.rules import MOST_PLAYERS
from thegame.language import Translator
from thegame.language.names import player_kind, rules_name
from thegame.language.variants import options_words
from thegame.ui.board.blocks import (
    Block,
    Box,
    Button,
    Choice,
    Field,
    Figure,
    Fold,
    Heading,
    Invitation,
    Item,
    Row,
    Text,
)
from thegame.ui.play.friends.state import SharedSeat, nickname
from thegame.ui.play.friends.update import BOT, alias
from thegame.ui.play.sheets import joining


class Access(NamedTuple):
    """How others get here. With no `outside` link, only this machine can."""

    link: str
    outside: list[str]
    code: str
    command: str
    """Starts this server again, open to the network."""


def lobby(say: Translator, guest: SharedSeat, access: Access) -> Iterator[Block]:
    shared = guest.shared
    if guest.hosts:
        step: Block = Button(say("Deal the cards"), "start", primary=True)
    elif guest.own_seat:
        step = Text(say("You have a seat. The host deals when everybody is here."), "good")
    else:
        step = Text(say("All seats are taken, so you will watch."), "warn")
    rules = shared.rules
    terms = [rules_name(say, rules.name), options_words(say, rules), "" if rules.requests else say("no requests")]
    seating = [_nickname(say, guest), *_seats(say, guest), *_choices(say, guest), step]
    inviting = list(_inviting(say, access))
    yield Heading(say("A table for friends"))
    yield Text(" · ".join(filter(None, terms)), "quiet")
    yield Box([Box(part, "stack") for part in ((inviting, seating) if guest.hosts else (seating, inviting))], "lobby")
    yield Row([_leave(say)])
    if guest.hosts and len(shared.people) == 1:
        yield Fold(say("I was given a code"), joining(say, guest.form))


def seats_sheet(say: Translator, guest: SharedSeat, access: Access) -> Iterator[Block]:
    yield Heading(say("At this table"))
    yield _nickname(say, guest)
    yield from _seats(say, guest)
    yield from _choices(say, guest)
    late = Text(
        say("Whoever comes now can watch. The host can give them a bot's seat, or an absent player's."), "quiet"
    )
    if not guest.shared.room:
        yield Fold(say("Link and code"), [late, *_inviting(say, access)])
    yield Row([Button(say("Back to the table"), "close", primary=True), _leave(say)])


def _leave(say: Translator) -> Block:
    return Button(say("Leave the table"), "leave")


def _nickname(say: Translator, guest: SharedSeat) -> Block:
    typed = guest.shared.people.get(guest.me, "") if guest.typed_name is None else guest.typed_name
    return Field(say("Your nickname"), "nickname", typed)


def _inviting(say: Translator, access: Access) -> Iterator[Block]:
    if not access.outside:
        closed = say(
            "Only this computer can reach the tutor now. To let in friends on your network, stop it and start it with "
            "“{command}”. This table will still be here.",
            command=access.command,
        )
        yield Text(closed, "warn")
    yield Invitation.to(say, next(iter(access.outside), access.link), scannable=bool(access.outside))
    yield Figure(f"{access.code[:3]} {access.code[3:]}", say("the table's code"))
    yield Text(say("Friends open the link, or type the code on Play, under New game."), "quiet")
    if len(access.outside) > 1:
        yield Fold(say("If the link does not open, try these"), [Text(link) for link in access.outside[1:]])


def _seats(say: Translator, guest: SharedSeat) -> Iterator[Block]:
    shared = guest.shared
    for seat in shared.rules.seats:
        holder, bot = shared.holder(seat), player_kind(say, shared.bots[seat - 1])
        name = nickname(say, shared, holder) if holder else bot if shared.table else say("Free seat")
        notes = [
            say("you") if holder == guest.me else "",
            say("host") if holder and holder == shared.host else "",
            say("away") if holder in shared.away else "",
            say("a bot plays this seat") if seat in shared.lent else "",
            say("if nobody comes: {bot}", bot=bot) if not holder and shared.table is None else "",
        ]
        about = [Text(f"{seat}. {name}"), Text(" · ".join(filter(None, notes)), "quiet")]
        yield Item([Row(about)], list(_handing(say, guest, seat)) if guest.hosts else [])
    if shared.watchers:
        watching = ", ".join(nickname(say, shared, person) for person in shared.watchers)
        yield Text(say("Watching: {names}", names=watching), "quiet")


def _handing(say: Translator, guest: SharedSeat, seat: int) -> Iterator[Block]:
    shared, action = guest.shared, f"seat-{seat}"
    holder = shared.holder(seat)
    if seat in shared.played and holder not in shared.away:
        return
    if seat in shared.played:
        yield Button(say("Hand to a bot") if shared.table else say("Free the seat"), action, BOT)
    elif holder:
        yield Button(say("Hand back"), action, alias(holder))
    for person in shared.watchers:
        yield Button(say("Hand to: {name}", name=nickname(say, shared, person)), action, alias(person))


def _choices(say: Translator, guest: SharedSeat) -> Iterator[Block]:
    shared = guest.shared
    if shared.room or not guest.hosts:
        yield from [] if shared.coaching else [Text(say("Coaching is off at this table."), "quiet")]
        return
    if shared.table is None:
        counts = [(str(count), str(count)) for count in range(2, MOST_PLAYERS + 1)]
        yield Choice(say("Players"), "players", counts, str(shared.rules.players))
    coaching = [("on", say("A coach for each")), ("off", say("No coaching"))]
    yield Choice(say("Coach"), "coaching", coaching, "on" if shared.coaching else "off")

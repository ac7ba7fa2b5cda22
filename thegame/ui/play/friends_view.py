"""A shared table as a scene: Play's own, with the other people, the invitation and the host's choices in it."""

import csv
import io
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from thegame.engine.notation import to_link
from thegame.engine.rules import MOST_PLAYERS
from thegame.language import Translator
from thegame.language.names import options_words, player_kind, rules_name
from thegame.store.tables import PULSE_SECONDS
from thegame.store.tables.state import Score
from thegame.ui.board import Scene
from thegame.ui.board.blocks import (
    Block,
    Box,
    Button,
    Choice,
    Command,
    Field,
    Figure,
    Fold,
    Heading,
    Item,
    Link,
    Paragraph,
    Row,
    Share,
)
from thegame.ui.play.coach_view import coach_choice, coached_scene
from thegame.ui.play.friends import BOT, FriendsState, alias, nickname
from thegame.ui.play.new_game import code_field
from thegame.ui.turn import Linker, score


class Access(NamedTuple):
    """How others get here. With no `outside` link, only this machine can."""

    link: str
    outside: list[str]
    code: str
    command: str
    """Starts this server again, open to the network."""


def scene_of(say: Translator, state: FriendsState, access: Access, link_to: Linker, game_name: str) -> Scene:
    """`game_name` is what the game on the table is called among its players' own, once it is over."""
    shared = state.shared
    if shared.table is None:
        scene = Scene(None, title=say("Play"), panel=list(_lobby(say, state, access)))
    else:
        link_to = _with_game(state, link_to, game_name)
        scene = coached_scene(say, state, link_to)
        scene = replace(
            scene,
            watching=state.covered,
            away=[seat for seat in state.table.people if shared.holder(seat) in shared.away],
            bar=list(_bar(say, state, link_to)),
            sheet=list(_sheet(say, state, access)) or scene.sheet,
        )
        scene = _over(say, state, scene, link_to) if state.table.over else _under_way(say, state, scene)
        scene = _wishing(say, state, scene)
    if shared.awaits_room(state.me):
        words = say(
            "Your finished game is not in My games, because there is no room. "
            "Delete some games while this table is open, and it will be saved."
        )
        scene = replace(scene, notice=[Paragraph(words, "warn")])
    return replace(scene, pulse=1000 * PULSE_SECONDS, revision=state.revision, tab=_tab(say, state))


def closed_scene(say: Translator, state: FriendsState, link_to: Linker) -> Scene:
    onward = (
        _way_back(say, state, link_to) if state.shared.room else Link(say("New game"), link_to("play"), primary=True)
    )
    return Scene(
        None, title=say("Play"), tab=say("The Game"), panel=[Heading(say("This table has closed.")), Row([onward])]
    )


def called_back(say: Translator, state: FriendsState, scene: Scene, link_to: Linker) -> Scene:
    """The game can go on, but the way to the class is in sight."""
    call = say("The teacher has moved on to something else.")
    return replace(scene, notice=[Row([Paragraph(call, "warn"), _way_back(say, state, link_to, primary=True)])])


def _way_back(say: Translator, state: FriendsState, link_to: Linker, *, primary: bool = False) -> Link:
    return Link(say("Back to the class"), link_to("classroom", room=state.shared.room), primary)


def _tab(say: Translator, state: FriendsState) -> str:
    shared, names = state.shared, state.names(say)
    if shared.table is None:
        now = say("Seats taken: {taken} of {seats}", taken=len(shared.played), seats=shared.rules.players)
    elif shared.wish and not state.covered and state.number not in shared.wish.agreed:
        now = f"● {say('Go back?')}"
    elif state.table.over:
        now = say("Game over")
    else:
        now = f"● {say('Your turn')}" if state.my_turn else say("To move: {name}", name=names[state.view.mover - 1])
    away = ", ".join(names[seat - 1] for seat in shared.played if shared.holder(seat) in shared.away)
    return " · ".join(filter(None, [now, away and say("Away: {names}", names=away), say("The Game")]))


def _under_way(say: Translator, state: FriendsState, scene: Scene) -> Scene:
    table, mover = state.table, state.view.mover
    name = scene.names[mover - 1]
    if state.covered:
        scene = _watching(say, state, scene, name)
    elif table.untouched and not state.coach_help.held:
        scene = _starting(say, state, scene, name)
    if mover in scene.away:
        scene = replace(scene, message=say("{name} is to move, but is away.", name=name))
        if state.hosts:
            scene = replace(scene, actions=[Button(say("Give to a bot"), f"seat-{mover}", BOT, primary=True)])
    if state.hosts and state.shared.watchers and (scene.away or table.record.bots):
        words = say("Watchers: {names}. You can give them a seat under Players.", names=_watchers(say, state))
        scene = replace(scene, panel=[Paragraph(words, "quiet"), *scene.panel])
    return scene


def _watching(say: Translator, state: FriendsState, scene: Scene, mover: str) -> Scene:
    message = say("You are watching. {name} is to move.", name=mover)
    scene = replace(scene, message=message, panel=[] if state.table.untouched else scene.panel)
    if state.own_seat:
        return replace(scene, actions=[Button(say("Take my seat back"), "take-seat", primary=True)])
    words = say("You will not see anybody's cards until the game ends. The host can give you a seat.")
    return replace(scene, panel=[Paragraph(words, "quiet"), *scene.panel])


def _starting(say: Translator, state: FriendsState, scene: Scene, mover: str) -> Scene:
    """Until the first card lies, anybody may take the start, and the host may give it to a bot."""
    if state.hosts:
        bots = [seat for seat in state.table.record.bots if seat != state.view.mover]
        starts = [Button(say("{name} starts", name=scene.names[seat - 1]), "first", str(seat)) for seat in bots]
        scene = replace(scene, panel=[Row(starts), *scene.panel])
    if state.my_turn:
        words = say("Give everyone time to look at their cards. If nobody else wants to start, play your first card.")
        return replace(scene, message=words)
    words = say("Look at your hand. {name} will start, unless you want to.", name=mover)
    return replace(scene, message=words, actions=[Button(say("I start"), "first", str(state.number), primary=True)])


def _watchers(say: Translator, state: FriendsState) -> str:
    return ", ".join(nickname(say, state.shared, person) for person in state.shared.watchers)


def _over(say: Translator, state: FriendsState, scene: Scene, link_to: Linker) -> Scene:
    shared, more = state.shared, list[Block]()
    again = [Button(say("Again"), "again", primary=True)] if state.hosts else []
    if not state.hosts:
        more.append(Paragraph(say("The host can deal again, with the same seats."), "quiet"))
    if state.own_seat in shared.lent:
        more.append(Row([Button(say("Take my seat back"), "take-seat")]))
    if not shared.deal_is_open:
        later = say("Other tables are still playing this deal. The hands and your review will appear when all finish.")
        return replace(
            scene, open_hands={}, actions=again, panel=[score(say, state.view.cards_left), Paragraph(later), *more]
        )
    if len(earnest := [str(each.cards_left) for each in shared.scores if not each.practice]) > 1:
        more.append(Paragraph(say("Cards left in this table's games so far: {scores}.", scores=", ".join(earnest))))
    files = [Button(say("Download this game"), "download"), Button(say("Download the scores"), "scores")]
    more.append(Fold(say("Files"), [Row(files)]))
    own = [Link(say("My review"), link_to("review"))] if state.own_turns else []
    team = Link(say("Team review"), link_to("review", seat="team"))
    return replace(scene, actions=[*own, team, *again], panel=[*scene.panel, *more])


def _with_game(state: FriendsState, link_to: Linker, game_name: str) -> Linker:
    """A shared table's address does not hold its game, so the links to Review must, once the deal is open."""
    if not state.may_see_deal:
        return link_to
    seat = state.table.turns[state.own_turns[-1] - 1].seat if state.own_turns else None
    game = {"g": to_link(state.record), "game": game_name if state.library[game_name] else None, "seat": seat}
    return lambda page, **params: link_to(page, **(game | params if page == "review" else params))


def _wishing(say: Translator, state: FriendsState, scene: Scene) -> Scene:
    """A wish to go back takes the place of the message and the buttons, so that a phone shows it too."""
    if (wish := state.shared.wish) is None:
        return scene
    names = state.names(say)
    if not state.covered and state.number not in wish.agreed:
        asking = say(
            "{name} asks to go back to their last card. The game would then count as practice.",
            name=names[wish.seat - 1],
        )
        actions = [Button(say("Play on"), "decline"), Button(say("Go back"), "agree", str(wish.seat), primary=True)]
    else:
        waited = ", ".join(names[seat - 1] for seat in state.shared.played if seat not in wish.agreed)
        asking = say("Going back needs everybody's consent. Still to answer: {names}.", names=waited)
        actions = [Button(say("Play on"), "decline")] if not state.covered else []
    return replace(scene, message=asking, tone="warn", gist="", actions=actions, playable=False, waiting=False)


def _sheet(say: Translator, state: FriendsState, access: Access) -> Iterator[Block]:
    if state.sheet == "seats":
        yield from _seats_sheet(say, state, access)
    elif state.sheet == "back":
        yield Heading(say("Go back to your last card?"))
        yield Paragraph(
            say(
                "Every card played since then will be taken back too. Everybody must agree, and the game will "
                "count as practice."
            )
        )
        yield Row([Button(say("Keep playing"), "close", primary=True), Button(say("Ask to go back"), "wish")])


def _bar(say: Translator, state: FriendsState, link_to: Linker) -> Iterator[Block]:
    shared = state.shared
    back = [_way_back(say, state, link_to)] if shared.room else []
    yield Row([Button(say("Players"), "sheet", "seats"), Button(say("Rules"), "sheet", "rules"), *back])
    if not state.covered:
        yield Button(say("Tracker"), "tracker", pressed=state.tracker)
    if state.hosts and state.table.record.bots:
        yield state.speed_choice(say)
    if not state.covered:
        yield coach_choice(say, state) if shared.coaching else _no_coach(say)


def _no_coach(say: Translator) -> Block:
    return Paragraph(say("The coach is off at this table."), "quiet")


def scores_csv(say: Translator, scores: Sequence[Score]) -> str:
    """One row for each game. A Russian spreadsheet expects semicolons, and every one needs the mark to read UTF-8."""

    def cell(seat: int, name: str | None) -> str:
        if not name:
            return say("Bot {seat}", seat=seat) if name is None else say("Player {seat}", seat=seat)
        # A spreadsheet would run it as a formula.
        return f"'{name}" if name[0] in "=+-@＝＋－＠" else name

    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if say.language == "ru" else ",", quoting=csv.QUOTE_NONNUMERIC)
    seats = [say("Seat {seat}", seat=seat) for seat in range(1, MOST_PLAYERS + 1)]
    writer.writerow([say("Deal"), say("Cards left"), say("Practice"), *seats])
    for deal, names, cards_left, practice in scores:
        players = [cell(seat, name) for seat, name in enumerate(names, 1)]
        writer.writerow([deal, cards_left, int(practice), *players, *[""] * (MOST_PLAYERS - len(names))])
    return "\ufeff" + text.getvalue()


def _lobby(say: Translator, state: FriendsState, access: Access) -> Iterator[Block]:
    shared = state.shared
    if state.hosts:
        step: Block = Button(say("Deal the cards"), "start", primary=True)
    elif state.own_seat:
        step = Paragraph(say("You have a seat. The host deals when everybody is here."), "good")
    else:
        step = Paragraph(say("All seats are taken, so you will watch."), "warn")
    rules = shared.rules
    terms = [rules_name(say, rules.name), options_words(say, rules), "" if rules.requests else say("no requests")]
    seating = [_nickname(say, state), *_seats(say, state), *_choices(say, state), step]
    inviting = list(_inviting(say, state, access))
    yield Heading(say("A table for friends"))
    yield Paragraph(" · ".join(filter(None, terms)), "quiet")
    yield Box([Box(part, "stack") for part in ((inviting, seating) if state.hosts else (seating, inviting))], "lobby")
    yield Row([_leave(say)])
    if state.hosts and len(shared.people) == 1:
        yield Fold(say("I was given a code"), code_field(say, state.code))


def _seats_sheet(say: Translator, state: FriendsState, access: Access) -> Iterator[Block]:
    yield Heading(say("At this table"))
    yield _nickname(say, state)
    yield from _seats(say, state)
    yield from _choices(say, state)
    late = Paragraph(
        say("Anyone who joins now will watch. The host can give them the seat of a bot, or of a player who is away."),
        "quiet",
    )
    if not state.shared.room:
        yield Fold(say("Link and code"), [late, *_inviting(say, state, access)])
    yield Row([Button(say("Back to the table"), "close", primary=True), _leave(say)])


def _leave(say: Translator) -> Block:
    return Button(say("Leave the table"), "leave")


def _nickname(say: Translator, state: FriendsState) -> Block:
    typed = state.shared.people.get(state.me, "") if state.typed_name is None else state.typed_name
    return Field(say("Your nickname"), "nickname", typed)


def _inviting(say: Translator, state: FriendsState, access: Access) -> Iterator[Block]:
    if state.hosts and not access.outside:
        closed = say(
            "Only this computer can reach the tutor now. To let in friends on your network, press Ctrl+C in its "
            "terminal and run this command. The table will still be here."
        )
        yield Paragraph(closed, "warn")
        yield Command(access.command)
    yield Share.of(say, next(iter(access.outside), access.link), scannable=bool(access.outside))
    yield Figure(f"{access.code[:3]} {access.code[3:]}", say("the table's code"))
    yield Paragraph(
        say("Send your friends the link. Or they can open Play, press New game, and type the code."), "quiet"
    )
    if len(access.outside) > 1:
        yield Fold(say("If the link does not open, try these"), [Paragraph(link) for link in access.outside[1:]])


def _seats(say: Translator, state: FriendsState) -> Iterator[Block]:
    shared = state.shared
    for seat in shared.rules.seats:
        holder, bot = shared.holder(seat), player_kind(say, shared.bots[seat - 1])
        name = nickname(say, shared, holder) if holder else bot if shared.table else say("Free seat")
        notes = [
            say("you") if holder == state.me else "",
            say("host") if holder and holder == shared.host else "",
            say("away") if holder in shared.away else "",
            say("a bot plays this seat") if seat in shared.lent else "",
            say("if nobody comes: {bot}", bot=bot) if not holder and shared.table is None else "",
        ]
        about = [Paragraph(f"{seat}. {name}"), Paragraph(" · ".join(filter(None, notes)), "quiet")]
        yield Item([Row(about)], list(_handing(say, state, seat)) if state.hosts else [])
    if shared.watchers:
        yield Paragraph(say("Watchers: {names}", names=_watchers(say, state)), "quiet")


def _handing(say: Translator, state: FriendsState, seat: int) -> Iterator[Block]:
    shared, action = state.shared, f"seat-{seat}"
    holder = shared.holder(seat)
    if seat in shared.played and holder not in shared.away:
        return
    if seat in shared.played:
        yield Button(say("Give to a bot") if shared.table else say("Free the seat"), action, BOT)
    elif holder:
        yield Button(say("Give back"), action, alias(holder))
    for person in shared.watchers:
        yield Button(say("Give to {name}", name=nickname(say, shared, person)), action, alias(person))


def _choices(say: Translator, state: FriendsState) -> Iterator[Block]:
    shared = state.shared
    if shared.room or not state.hosts:
        yield from [] if shared.coaching else [_no_coach(say)]
        return
    if shared.table is None:
        counts = [(str(count), str(count)) for count in range(2, MOST_PLAYERS + 1)]
        yield Choice(say("Players"), "players", counts, str(shared.rules.players))
    coaching = [("on", say("A coach for each")), ("off", say("No coach"))]
    yield Choice(say("Coach"), "coaching", coaching, "on" if shared.coaching else "off")

"""Playing as a class: voting on each turn of one game, one deal for every pupil, and one deal for every table."""

import secrets
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache, reduce
from typing import Final

from thegame.bots import load_bot, play_out
from thegame.coach import Option, advise
from thegame.engine.errors import GameError, phrase
from thegame.engine.game import Game, shuffled
from thegame.engine.notation import from_link, read_turn
from thegame.engine.rules import CARDS, Rules, Turn, write_turn
from thegame.engine.view import View
from thegame.store.rooms import Kind, Phase, Task
from thegame.store.tables import TableState, server_tables
from thegame.store.tables.seating import SIZES, TASK, Seating
from thegame.store.tables.state import Score
from thegame.ui.board import Scene
from thegame.ui.board.blocks import Block, Box, Button, Choice, Link, Paragraph, Tile
from thegame.ui.browser import Event, whole_number
from thegame.ui.classroom.activity import Activity, TeacherState
from thegame.ui.classroom.blocks import StyledText, coach_words, options, remote, verdict
from thegame.ui.classroom.charts import scores_plot
from thegame.ui.jobs import Call

_MOST_CHOICES: Final = 4
_OPENING: Final = (4, 14, 33, 45, 58, 64, 71, 80, 97, 87)
"""The hand offers a backward trick at once, and the next two cards prepare one on a falling pile."""
_OPENING_TURNS: Final = 3
"""A class that begins with the vote goes on to its demos after these."""
_RIVALS: Final = {"greedy": phrase("Greedy bot"), "planner": phrase("Planner bot"), "expert": phrase("Expert bot")}
_REFRESH_MS: Final = 1000


def write_turns(turns: Iterable[Turn]) -> str:
    """As the room keeps them."""
    return ",".join(map(write_turn, turns))


def read_turns(text: str) -> tuple[Turn, ...]:
    return tuple(read_turn(turn) for turn in text.split(",") if turn)


def after_turns(game: Game, played: str) -> Game:
    return reduce(Game.play_turn, read_turns(played), game)


@lru_cache(maxsize=64)
def prepared_game(played: str = "") -> Game:
    """A solo game whose first turns give a class something to discuss."""
    deck = [*_OPENING, *(card for card in shuffled(0) if card not in _OPENING)]
    return after_turns(Game.deal(Rules(players=1), deck=deck), played)


def turns_on_offer(view: View) -> tuple[Option, ...]:
    """The advisor's turn, then the simple bots' tempting ones, and other leading turns to fill the list."""
    advice = advise(view)
    tempting = [advise(view, load_bot(name).plan(view)).tried for name in ("greedy", "planner")]
    distinct: dict[object, Option] = {}
    for option in (advice.advised, *filter(None, tempting), *reversed(advice.options)):
        after = view.after(option.turn)
        distinct.setdefault((frozenset(after.tops[:2]), frozenset(after.tops[2:]), after.hand), option)
    return tuple(distinct.values())[:_MOST_CHOICES]


@dataclass(frozen=True)
class VotePlace:
    """The turns `played`, the option that the teacher has `picked`, and whether the grades are `shown`."""

    played: str = ""
    picked: int | None = None
    shown: bool = False


class Voting(Activity[VotePlace]):
    name, place_type = "vote", VotePlace
    starting_over = (
        phrase("Start this game over"),
        phrase("The game goes back to its first turn, and its votes are erased."),
    )

    @property
    def jobs(self) -> list[Call]:
        game = prepared_game(self.place.played)
        return [] if game.outcome else [Call.of(turns_on_offer, game.view())]

    @property
    def asked(self) -> tuple[Task | None, Phase]:
        return self._task if self._options else None, Phase.OPEN

    def update(self, event: Event) -> TeacherState:
        return replace(self.state, answers={}) if event.action == "again" else super().update(event)

    def after(self, event: Event) -> VotePlace:
        place, offered, played = self.place, self._options, read_turns(self.place.played)
        match event.action:
            case "choose" if event.value in map(str, range(len(offered))):
                return replace(place, picked=int(event.value))
            case "next" if offered and place.shown:
                return VotePlace(write_turns([*played, offered[self._choice or 0].turn]))
            case "next" if offered:
                self.room.reveal(self._task, [option.grade for option in offered])
                return replace(place, shown=True)
            case "back":
                return replace(place, shown=False) if place.shown else VotePlace(write_turns(played[:-1]))
            case "start-over":
                self.room.forget(lambda task: task.kind is Kind.TURN)
                return VotePlace()
            case "old-place" if not self.room.place(self.name):
                with suppress(GameError):
                    old = write_turns(turn.plays for turn in from_link(event.value).turns)
                    prepared_game(old)
                    return VotePlace(old)
        return place

    def scene(self) -> Scene:
        say, place, offered, choice = self.say, self.place, self._options, self._choice
        game, graded = prepared_game(place.played), offered if place.shown else []
        offers = options(
            say,
            [option.turn for option in offered],
            self.room.answers(self._task),
            chosen=choice,
            right=[index for index, option in enumerate(graded) if option.grade.is_right],
            verdicts=[verdict(say, option) for option in graded],
        )
        middle: list[Block] = []
        if graded and choice is not None:
            middle = [StyledText("note", coach_words(say, graded[choice]))]
        elif self.failure:
            middle = [StyledText("note", self.failure), Button(say("Try again"), "again")]
        elif not (offered or game.outcome):
            waiting = say("The coach is preparing the choices. The first time, this can take a minute.")
            middle = [StyledText("note", waiting)]
        back = Button(say("Back"), "back", enabled=place.shown or bool(place.played))
        label = say("Play it") if place.shown else say("Reveal")
        forward: Block = Button(label, "next", primary=True, enabled=bool(offered))
        if self.state.line_up and len(read_turns(place.played)) >= _OPENING_TURNS:
            forward = self.next_demo(self.state.line_up[0])
        if game.outcome:
            message = say("Game over. Cards left: {cards}.", cards=game.cards_left)
        elif game.deck:
            message = say("A prepared deal. Play at least two cards.")
        else:
            message = say("The deck is empty, so one card is enough for a turn.")
        title = StyledText("title", say("Which turn should we play?"), "h1")
        panel = [title, Box([offers], "slide vote", live=True), remote(back, middle, forward)]
        return Scene(game.view(), hinted=() if choice is None else offered[choice].turn, message=message, panel=panel)

    @cached_property
    def _advised_first(self) -> Sequence[Option]:
        return next((self.state.answer(job, tuple) for job in self.jobs), None) or ()

    @property
    def _options(self) -> list[Option]:
        """In an order that gives nothing away."""
        return sorted(self._advised_first, key=lambda option: option.turn)

    @property
    def _task(self) -> Task:
        return Task(Kind.TURN, 0, f"{self.place.played};{write_turns(option.turn for option in self._options)}")

    @property
    def _choice(self) -> int | None:
        """The teacher's pick, or else once revealed the class's, with the advisor breaking a tie."""
        offered = self._options
        if self.place.picked in range(len(offered)):
            return self.place.picked
        if not (offered and self.place.shown):
            return None
        votes = [answer.value for answer in self.room.answers(self._task).values()]
        return max(range(len(offered)), key=lambda at: (votes.count(at), offered[at] is self._advised_first[0]))


def _rival_score(bot: str, seed: int) -> int:
    """The cards that a bot leaves on the class's deal. It sees no more of them than a pupil does."""
    return play_out(Game.deal(Rules(players=1), seed), load_bot(bot)).cards_left


@dataclass(frozen=True)
class DealPlace:
    """The deal, and whether the bots' scores are `shown`."""

    seed: int = field(default_factory=lambda: secrets.randbelow(10**9))
    shown: bool = False


class OneDeal(Activity[DealPlace]):
    name, place_type = "deal", DealPlace
    starting_over = (
        phrase("Give the class a new deal"),
        phrase("Games in progress will stop. Their scores stay in the results."),
    )

    @cached_property
    def place(self) -> DealPlace:
        """A new deal is kept at once, because pupils begin to play before the teacher presses anything."""
        with self.room.lock:
            self.keep(place := super().place)
        return place

    @property
    def asked(self) -> tuple[Task, Phase]:
        return Task(Kind.DEAL, 0, str(self.place.seed)), Phase.OPEN

    @property
    def jobs(self) -> list[Call]:
        return [Call.of(_rival_score, bot, self.place.seed) for bot in _RIVALS if self.place.shown]

    def after(self, event: Event) -> DealPlace:
        match event.action:
            case "next":
                return replace(self.place, shown=True)
            case "start-over":
                return DealPlace()
            case "old-place" if (seed := whole_number(event.value)) is not None:
                return self.place if self.room.answers(self.asked[0]) else DealPlace(seed)
        return self.place

    def scene(self) -> Scene:
        say, state, games = self.say, self.state, self.room.answers(self.asked[0])
        scores = {pupil: int(game.value) for pupil, game in games.items() if game.finished}
        count = say("Finished: {done}. Still playing: {playing}.", done=len(scores), playing=len(games) - len(scores))
        if scores:
            best, pupils = _best(scores)
            count += " " + say("Best score: {cards} (pupil {pupils}).", cards=best, pupils=say.listing(pupils))
        invitation = say("Open a room so that pupils can play on their own devices.")
        words = [
            StyledText("question", say("The same cards, in the same order, for everybody. Who leaves the fewest?")),
            StyledText("class", count) if self.room.code else Paragraph(invitation),
        ]
        if self.place.shown:
            caution = say("One deal proves little: another could reverse the order. Demo 6 shows why.")
            words.append(Paragraph(caution))
        answers = zip(_RIVALS.values(), (state.answer(job, int) for job in self.jobs), strict=False)
        bots = {say(name): left for name, left in answers if left is not None}
        note = say("The bots are playing…") if len(state.answers) < len(self.jobs) else self.failure
        play = Link(say("Play this deal here"), self.visit.link("play", seed=self.place.seed, players=1))
        show = Button(say("Show the bots"), "next", primary=True, enabled=not self.place.shown)
        panel = [
            StyledText("title", say("One deal for all"), "h1"),
            Box(words, "slide", live=True),
            scores_plot(say, list(scores.values()), bots),
            remote(play, [StyledText("note", note)], show),
        ]
        return Scene(None, panel=panel)


class Teams(Activity[object]):
    """The projector follows every table, and shows no card. `Seating` keeps the place."""

    name = "tables"
    starting_over = (
        phrase("Clear the tables"),
        phrase("Games in progress will stop, and the tables' scores will be erased."),
    )

    @property
    def address(self) -> dict[str, object]:
        return {"table": "teams"}

    @property
    def asked(self) -> tuple[Task, Phase]:
        return TASK, Phase.OPEN

    def update(self, event: Event) -> TeacherState:
        seating = Seating(self.room, server_tables())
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
        return self.state

    def scene(self) -> Scene:
        say, seating = self.say, Seating(self.room, server_tables())
        tables = dict(enumerate((table.state for table in seating.tables), 1))
        coaching = [("on", say("A coach for each")), ("off", say("No coach"))]
        choices: list[Block] = [Choice(say("Coach"), "coaching", coaching, "on" if seating.coaching else "off")]
        if tables:
            teams = [self._team(number, table) for number, table in tables.items()]
            shown: list[Block] = [StyledText("class", self._standing(tables)), Box(teams, "teams")]
            if late := len(seating.latecomers):
                label = say.plural("Seat {n} latecomer", "Seat {n} latecomers", late)
                choices.append(Button(label, "seat-late", primary=True))
            if seating.contested and any(table.scores for table in tables.values()):
                choices.append(Button(say("Show the deal without waiting"), "show-deal"))
        else:
            question = say("One deal for every table. Which team leaves the fewest cards?")
            words: list[Block] = [StyledText("question", question)]
            if not self.room.code:
                words.append(Paragraph(say("Open a room so that pupils can play on their own devices.")))
            how = say("Each pupil sees only their own hand. Bots take the seats that are left.")
            shown = [Box([*words, Paragraph(how)], "slide seating")]
            choices.insert(0, Choice(say("At a table"), "size", [(str(n), str(n)) for n in SIZES], str(seating.size)))
        go = Button(say("Seat again"), "erasing") if tables else Button(say("Seat the class"), "next", primary=True)
        panel = [StyledText("title", say("Teams at tables"), "h1"), *shown, remote(None, choices, go)]
        return Scene(None, panel=panel, pulse=_REFRESH_MS)

    def _standing(self, tables: dict[int, TableState]) -> str:
        say = self.say
        done = {number: score for number, table in tables.items() if (score := _score(table))}
        count = say("Finished: {done}. Still playing: {playing}.", done=len(done), playing=len(tables) - len(done))
        if not (scores := {number: score.cards_left for number, score in done.items() if not score.practice}):
            return f"{count} {say('The numbers are the cards left.')}"
        best, numbers = _best(scores)
        return f"{count} {say('Best score: {cards} (table {tables}).', cards=best, tables=say.listing(numbers))}"

    def _team(self, number: int, state: TableState) -> Tile:
        assert state.table is not None
        say, score, game = self.say, _score(state), state.table.game
        left = game.cards_left if score is None else score.cards_left
        if score and score.practice:
            note = f"{say('finished')} · {say('practice')}"
        elif score:
            note = say("won") if left == 0 else say("finished")
        elif _waits_for_absent(state, game.mover):
            note = say("waits for somebody who is away")
        elif state.table.record.practice:
            note = say("practice")
        else:
            note = ", ".join(filter(None, (state.people.get(state.holder(seat)) for seat in state.played)))
        title = say("Table {number}", number=number)
        return Tile(str(left), title, note, share=1 - left / len(CARDS), done=score is not None)


def _waits_for_absent(state: TableState, mover: int) -> bool:
    """A bot waits too, once nobody is left whose page would move it."""
    needed = (mover,) if mover in state.played else state.played
    return all(state.holder(seat) in state.away for seat in needed)


def _score(state: TableState) -> Score | None:
    """How the common deal first ended. Going back after that, with the cards known, does not count."""
    return next((score for score in state.scores if score.deal == 1), None)


def _best(scores: dict[int, int]) -> tuple[int, list[int]]:
    """The fewest cards left, and who left them."""
    best = min(scores.values())
    return best, [number for number in sorted(scores) if scores[number] == best]

"""Live odds on the teacher's screen. The notebook `live_odds.py` supplies its mathematics and its charts."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from statistics import median
from typing import Final

import msgspec
import numpy as np

from thegame.bots import load_bot
from thegame.engine.errors import GameError, phrase
from thegame.engine.game import Game
from thegame.engine.notation import Record, from_link, read
from thegame.engine.rules import PILES, Rules, write_turn
from thegame.store.rooms import Phase, Task
from thegame.ui.board import Scene
from thegame.ui.board.blocks import Block, Box, Button, Field, Row
from thegame.ui.browser import Address, Event, whole_number
from thegame.ui.classroom.blocks import Deck, Formula, Plot, RevealedChance, StyledText, field_blocks, spread
from thegame.ui.classroom.content.chart import guesses_chart, picture_chart
from thegame.ui.classroom.content.demo import PERCENT, Picture, ResultsSoFar
from thegame.ui.classroom.content.experiment import CardRow, Numbers
from thegame.ui.classroom.content.odds import TRIALS, OddsPlace, OddsStep, ready_questions, start_of
from thegame.ui.classroom.content.steps import BuildUp
from thegame.ui.classroom.content.typed import Fields, guess_field
from thegame.ui.classroom.page import TeacherPage, TeacherState, remote
from thegame.ui.keeping import pasted_link
from thegame.ui.loop import State
from thegame.ui.routes import out_of_range
from thegame.ui.turn import Attempt

_TABS: Final = (
    phrase("Question"),
    phrase("Guesses"),
    phrase("One trial"),
    phrase("Many trials"),
    phrase("Answer"),
    phrase("Play"),
)
_MOST_FORKS: Final = 5
_MOST_BLANKS: Final = 8
_FEWEST_CHARTED: Final = 3
_LONGEST_GAME: Final = 100_000


@dataclass(frozen=True)
class Mathematics:
    """The first three take the cards in the deck, the wanted ones, the draws, and whether cards are put back."""

    misses: Callable[[int, int, int, bool], Sequence[tuple[int, int]]]
    chance: Callable[[int, int, int, bool], Fraction]
    explain: Callable[[int, int, int, bool], Sequence[tuple[str, str]]]
    trials: Callable[[np.random.Generator, Sequence[int], int, bool, int], Numbers]
    settling: Picture
    calibration: Picture


@dataclass(frozen=True, kw_only=True)
class OddsState(TeacherState):
    build_up: BuildUp = field(default_factory=BuildUp)
    pasted: str = ""
    refusal: GameError | None = None
    """Why the address's game did not open. It stays until the teacher presses something."""


@dataclass(frozen=True)
class OddsPage(TeacherPage[OddsState]):
    mathematics: Mathematics

    activity = "odds"

    def arrive(self, blank: State) -> OddsState:
        params, draws = self.visit.params, self.visit.number("draws")
        state = self.begun(OddsState())
        try:
            if "seed" in params or "g" in params:
                start = start_of(self._linked(params))
                # A link that is opened a second time must not restart the game in front of the class.
                if not (self.room.code and start == self.kept.start):
                    self._keep(OddsPlace(start, draws=draws or 2))
                state = OddsState()
            elif "prepared" in params and not state.unsure and not (self.room.code and not self.kept.start):
                self._keep(OddsPlace())
            if draws and not state.unsure and self.kept.step is OddsStep.ASK:
                self._keep(self.kept.asking(self.kept.wanted, draws))
                state = replace(state, error=out_of_range(params, draws=[self.kept.draws]))
        except GameError as error:
            state = replace(state, refusal=error)
        return replace(state, build_up=BuildUp(self.kept.trials, self.kept.trials))

    def address(self, state: OddsState) -> Address:
        """The room has the game now, so a reload goes on with it."""
        return {**super().address(state), **dict.fromkeys(("seed", "g", "prepared", "draws"))}

    def informed(self, state: OddsState, news: object) -> OddsState:
        return replace(state, build_up=state.build_up.towards(self.kept.trials))

    def asked(self, state: OddsState) -> tuple[Task | None, Phase]:
        place = self.kept
        task = place.question.task if place.wanted and place.step is not OddsStep.ASK else None
        is_open = task and (place.step is OddsStep.GUESS or self.room.is_revealed(task))
        return task, Phase.OPEN if is_open else Phase.CLOSED

    def menu(self, state: OddsState) -> list[Block]:
        say = self.visit.say
        own = say("Your own game: paste its link or text. Any partners' cards go back into the deck.")
        return [
            *super().menu(state),
            Row([Button(say("New game"), "new"), Button(say("The prepared position"), "prepared")]),
            Field(own, "pasted", state.pasted, lines=2),
            Button(say("Open this game"), "own", enabled=bool(state.pasted.strip())),
        ]

    def update(self, state: OddsState, event: Event) -> OddsState:
        if event.action == "pasted":
            return replace(state, pasted=event.value[:_LONGEST_GAME])
        return super().update(state, event)

    def acted(self, state: OddsState, event: Event) -> OddsState:
        if event.action == "tick":
            return replace(state, build_up=state.build_up.on())
        with self.room.lock:
            place = self.kept
            entry = self._entry(place)
            if entry and event.action in entry.actions:
                entry.type_in(self.room, event.action, event.value)
            elif event.action in ("new", "prepared", "own"):
                self._keep(replace(self._other_game(state, event.action), history=place.history))
            # A mistyped entry stays in sight, with its error, until it is mended or cleared.
            elif not (entry and entry.error):
                self._keep(self._playing(place, event) if place.step >= OddsStep.PLAY else self._moved(place, event))
        return replace(state, refusal=None)

    @property
    def kept(self) -> OddsPlace:
        with self.room.lock:
            if not self.room.place(self.activity):
                self._keep(OddsPlace())
            return msgspec.convert(self.room.place(self.activity), OddsPlace)

    def _keep(self, place: OddsPlace) -> None:
        self.room.move(self.activity, msgspec.json.decode(msgspec.json.encode(place)))

    def _linked(self, params: Mapping[str, str]) -> Record:
        if "g" in params:
            return from_link(params["g"])
        if (seed := whole_number(params.get("seed", ""), most_digits=20)) is None:
            raise GameError(phrase("This link names no game. Paste the game's own link, or its text."))
        return Record.of(Game.deal(Rules(players=1), seed))

    def _other_game(self, state: OddsState, which: str) -> OddsPlace:
        if which == "prepared":
            return OddsPlace()
        link = pasted_link(state.pasted) if which == "own" else {"seed": str(state.spare_seed)}
        return OddsPlace(start_of(self._linked(link) if link else read(state.pasted)), draws=2)

    def _moved(self, place: OddsPlace, event: Event) -> OddsPlace:
        """The place after a button of the steps before Play."""
        step, question, number = place.step, place.question, whole_number(event.value)
        ready = list(ready_questions(place.view).values())
        match event.action:
            case "pick" if number is not None and number in place.view.unseen:
                return place.asking(tuple(set(place.wanted) ^ {number}), place.draws)
            case "ready" if number is not None and number < len(ready):
                return place.asking(ready[number], place.draws)
            case "draws" if number:
                return place.asking(place.wanted, number)
            case "put-back":
                other = replace(place.reshuffled(), put_back=not place.put_back)
                is_new = step is OddsStep.EXACT and other.question.chance(self.room) is None
                return replace(other, step=OddsStep.GUESS) if is_new else other
            case "step" if number is not None and number in self._open_steps(place):
                return self._at(place, OddsStep(number))
            case "next" if not place.wanted:
                # The ready questions take turns, so that a clicker alone does not ask the same one every time.
                return place.asking(ready[len(place.history) % len(ready)], place.draws)
            case "reveal" if not place.wanted:
                raise GameError(phrase("First tap the cards of the deck that we hope to draw."))
            case "reveal" | "next" if event.action == "reveal" or self._reveals_next(place):
                self.room.reveal(question.task, str(self.mathematics.chance(*question.counts)))
                return self._at(place, OddsStep.EXACT)
            case "shuffle":
                return replace(place, trial=place.trial + 1, drawn=0, trials=min(place.trials, TRIALS[0]))
            case "trials" if number in TRIALS:
                return replace(place, trials=number)
            case "next" if step is OddsStep.DRAW and not self._trial_is_over(place):
                return replace(place, drawn=place.drawn + 1)
            case "next" if step is OddsStep.REPEAT and place.trials < TRIALS[-1]:
                return replace(place, trials=min(each for each in TRIALS if each > place.trials))
            case "next" | "back" if step is OddsStep.EXACT and place.formula == (event.action == "back"):
                return replace(place, formula=not place.formula)
            case "next" | "back":
                return self._at(place, OddsStep(max(step + (1 if event.action == "next" else -1), 0)))
        return place

    def _playing(self, place: OddsPlace, event: Event) -> OddsPlace:
        attempt, steps = Attempt(place.game.view(), place.turn), self._open_steps(place)
        if place.step is OddsStep.RESULT:
            return place.onward() if event.action == "next" and not place.game.outcome else place
        match event.action:
            case "step" if (number := whole_number(event.value)) is not None and number in steps:
                return self._at(place, OddsStep(number))
            case "back" if len(steps) > 1:
                return self._at(place, steps[-2])
            case "next" if attempt.view.owed or not attempt.turn:
                # No more cards than the question has draws left, so that each card laid fills one of its blanks.
                blanks = place.question.draws - len(place.real_cards) - len(attempt.turn)
                most = max(attempt.view.owed, blanks, 1) if place.wanted else None
                attempt = replace(attempt, turn=(*attempt.turn, *load_bot("planner").plan(attempt.view)[:most]))
            case action:
                action = {"next": "end-turn", "back": "undo"}.get(action, action)
                attempt = attempt.update(replace(event, action=action))
        if attempt.error:
            raise attempt.error
        if attempt.finished:
            return place.after_turn(attempt.turn)
        return replace(place, laid=write_turn(attempt.turn) if attempt.turn else "")

    def _at(self, place: OddsPlace, step: OddsStep) -> OddsPlace:
        # The real deck takes no card back.
        place = replace(place, step=step, formula=False, put_back=place.put_back and step < OddsStep.PLAY)
        return replace(place, trials=place.trials or TRIALS[0]) if step is OddsStep.REPEAT else place

    def _open_steps(self, place: OddsPlace) -> list[OddsStep]:
        """Once a card is played the question stands, or a class could change its guess as the real cards come."""
        if place.since or place.laid or len(place.view.unseen) < 2:
            return [OddsStep.PLAY]
        asked = [OddsStep.GUESS, OddsStep.DRAW, OddsStep.REPEAT] * bool(place.wanted)
        return [OddsStep.ASK, *asked, *[OddsStep.EXACT] * self.room.is_revealed(place.question.task), OddsStep.PLAY]

    def _reveals_next(self, place: OddsPlace) -> bool:
        return place.step is OddsStep.REPEAT and place.trials == TRIALS[-1]

    def _entry(self, place: OddsPlace) -> Fields | None:
        task = place.question.task
        is_guessing = place.step is OddsStep.GUESS and not self.room.is_revealed(task)
        return guess_field(self.visit.say, self.room, task, PERCENT) if is_guessing else None

    def _trials(self, place: OddsPlace) -> Numbers:
        """A view lists the deck's cards in rising order, so no trial can show their real order."""
        rng, question = np.random.default_rng(place.trial), place.question
        return self.mathematics.trials(rng, place.view.unseen, question.draws, question.put_back, TRIALS[-1])

    def _hits(self, place: OddsPlace, trials: int) -> Numbers:
        return np.asarray(np.isin(self._trials(place)[:trials], place.wanted).any(axis=1))

    def _turned_over(self, place: OddsPlace) -> list[int]:
        return list(map(int, self._trials(place)[0, : place.drawn]))

    def _trial_is_over(self, place: OddsPlace) -> bool:
        return place.drawn >= place.question.draws or not set(place.wanted).isdisjoint(self._turned_over(place))

    # What the screen shows

    def scene(self, state: OddsState) -> Scene:
        scene = super().scene(state)
        return replace(scene, error=self.visit.say.error(state.refusal)) if state.refusal else scene

    def content(self, state: OddsState) -> Scene:
        say, place = self.visit.say, self.kept
        step, steps = place.step, self._open_steps(place)
        tabs = [
            Button(say(name), "step", str(at), enabled=at in steps, pressed=at == min(step, OddsStep.PLAY))
            for at, name in enumerate(_TABS)
        ]
        top = Box(tabs, "steps plain")
        if step >= OddsStep.PLAY:
            scene = self._play(place) if step is OddsStep.PLAY else self._result(place)
            return replace(scene, title=say("Live odds"), panel=[top, *scene.panel])
        work, controls = (self._ask, self._guess, self._draw, self._repeat, self._exact)[step](state, place)
        question, chance = place.question, place.question.chance(self.room)
        words = (
            question.words(say)
            if place.wanted
            else say(
                "Soon we will draw from the deck. Which of its cards do we hope to get? Tap them, or use a button."
            )
        )
        switch = say("Put cards back: yes") if place.put_back else say("Put cards back: no")
        switches = [Button(switch, "put-back", pressed=place.put_back)] * bool(place.wanted)
        asked = Box([StyledText("asked", words), *switches], "asking", live=True)
        forward = Button(say("Next"), "next", primary=True)
        if chance is not None:
            exact = say("Exact: {value}", value=PERCENT.write(say, chance))
            controls.append(RevealedChance(f"{chance.numerator}/{chance.denominator}", exact))
        elif self._reveals_next(place):
            forward = Button(say("Reveal"), "reveal", primary=True)
        else:
            controls.append(Button(say("Reveal"), "reveal"))
        back = Button(say("Back"), "back", enabled=step > OddsStep.ASK)
        panel = [top, self._table(place), asked, Box(work, "work"), remote(back, controls, forward)]
        return Scene(None, title=say("Live odds"), panel=panel, tick=state.build_up.tick)

    def _table(self, place: OddsPlace) -> Box:
        say, view = self.visit.say, place.view
        piles = [
            CardRow(say("Pile {pile} {arrow}", pile=pile, arrow="↑" if pile.rises else "↓"), [view.tops[pile]])
            for pile in PILES
        ]
        out = self._turned_over(place) if place.step is OddsStep.DRAW and not place.put_back else []
        label = say.plural(
            "The deck has {n} card left.",
            "The deck has these {n} cards, in an unknown order.",
            len(view.unseen) - len(out),
        )
        if place.step is OddsStep.DRAW:
            label = say("A copy of the deck. Cards in it: {cards}.", cards=len(view.unseen) - len(out))
        if place.wanted:
            label += " " + say("The wanted cards are gold.")
        deck = Box([StyledText("label", label), Deck(view.unseen, place.wanted, out)], "group whole")
        return Box([*spread([*piles, CardRow(say("Our hand"), view.hand)]).blocks, deck], "laid-out odds")

    def _ask(self, state: OddsState, place: OddsPlace) -> tuple[list[Block], list[Block]]:
        say, question = self.visit.say, place.question
        ready = [
            Button(say(words), "ready", str(index), pressed=cards == place.wanted)
            for index, (words, cards) in enumerate(ready_questions(place.view).items())
        ]
        rule = say(
            "We try to lay every card on the four piles. A and B go up, and C and D go down. One exception helps: a "
            "card exactly 10 the wrong way fits too, and moves its pile back. That is a backward trick."
        )
        tops = {pile.backward_card(top): top for pile, top in zip(PILES, place.view.tops, strict=True)}
        if place.wanted and all(card in tops for card in place.wanted):
            tricks = (say("{card} on {top}", card=card, top=tops[card]) for card in place.wanted)
            rule += " " + say("Here that would be {tricks}.", tricks=say.listing(tricks))
        controls: list[Block] = [
            Button("−", "draws", str(question.draws - 1), enabled=question.draws > 1, spoken=say("Draw fewer cards")),
            StyledText("draws", say("Draws: {draws}", draws=question.draws)),
            Button(
                "+",
                "draws",
                str(question.draws + 1),
                enabled=question.draws < question.cards,
                spoken=say("Draw more cards"),
            ),
        ]
        return [StyledText("rule", rule), Box(ready, "ready")], controls

    def _guess(self, state: OddsState, place: OddsPlace) -> tuple[list[Block], list[Block]]:
        say, question, entry = self.visit.say, place.question, self._entry(place)
        chance, guesses = question.chance(self.room), self.room.guesses(question.task)
        chart = guesses_chart(
            say, PERCENT, guesses, None if chance is None else float(chance), large=self.visit.projector
        )
        return [Plot.of(chart)], field_blocks(say, entry) if entry else []

    def _draw(self, state: OddsState, place: OddsPlace) -> tuple[list[Block], list[Block]]:
        say, cards, is_over = self.visit.say, self._turned_over(place), self._trial_is_over(place)
        if not is_over:
            total = self.mathematics.misses(*place.question.counts)[place.drawn][1]
            counts = {"draw": place.drawn + 1, "wanted": len(place.wanted), "cards": total}
            if not cards:
                before = say("In a trial we draw from a shuffled copy of the deck, and leave the real one alone.")
            elif place.put_back:
                before = say("Card {card} is a miss. We put it back, and shuffle.", card=cards[-1])
            else:
                before = say("Card {card} is a miss, and stays out.", card=cards[-1])
            now = say(
                "Draw {draw}: we want {wanted} of the {cards} cards, so the chance is {wanted}/{cards}.", **counts
            )
            words = f"{before} {now}"
        elif cards[-1] in place.wanted:
            words = say("{card} is wanted! This trial is a success, whatever comes next, so we stop.", card=cards[-1])
        else:
            words = say("Every draw missed, so this trial failed. One wanted card would have made it a success.")
        forks = self._forks(place, cards)[: len(cards) + (not is_over)]
        work = [Box(forks[-_MOST_FORKS:], "tree"), Box([StyledText("latest", words)], "captions", live=True)]
        return list(work), [Button(say("Shuffle again"), "shuffle")]

    def _forks(self, place: OddsPlace, cards: Sequence[int] | None) -> list[Block]:
        """A fork for each draw: on along the line if it misses. With no `cards`, the way of all misses is marked."""
        say, forks = self.visit.say, list[Block]()
        for at, (missing, total) in enumerate(self.mathematics.misses(*place.question.counts)):
            card = cards[at] if cards and at < len(cards) else None
            went = (
                "missed"
                if cards is None
                else "open-fork"
                if card is None
                else "hit"
                if card in place.wanted
                else "missed"
            )
            parts = [
                StyledText("turn-number", say("Draw {draw}", draw=at + 1)),
                StyledText("drawn-card", str(card or "?")),
                StyledText("no", say("miss: {share}", share=f"{missing}/{total}")),
                StyledText("yes", say("wanted: {share}", share=f"{total - missing}/{total}")),
            ]
            forks.append(Box(parts, f"fork {went}"))
        return forks

    def _repeat(self, state: OddsState, place: OddsPlace) -> tuple[list[Block], list[Block]]:
        say, question = self.visit.say, place.question
        hits = self._hits(place, state.build_up.dealt)
        words = say(
            "A wanted card came in {hits} of {trials} trials: {share}",
            hits=say.number(hits.sum()),
            trials=say.number(len(hits)),
            share=PERCENT.write(say, hits.sum() / max(len(hits), 1)),
        )
        chance, moment = question.chance(self.room), ResultsSoFar(hits, self.room.guesses(question.task))
        answer = None if chance is None else float(chance)
        chart = picture_chart(say, self.mathematics.settling, moment, words, words, answer, large=self.visit.projector)
        batches = [Button(say.number(each), "trials", str(each), pressed=each == place.trials) for each in TRIALS]
        return [Plot.of(chart)], [*batches, Button(say("Shuffle again"), "shuffle")]

    def _exact(self, state: OddsState, place: OddsPlace) -> tuple[list[Block], list[Block]]:
        say, question = self.visit.say, place.question
        *product, formula = (
            Box([StyledText("reason", text), Formula(latex)], "line-of-sum")
            for text, latex in self.mathematics.explain(*question.counts)
        )
        forks = self._forks(place, None)
        if len(forks) > _MOST_FORKS:
            forks = [*forks[:3], StyledText("left-out", "…"), forks[-1]]
        notes = []
        if guesses := self.room.guesses(question.task):
            notes.append(say("Middle guess: {guess}", guess=PERCENT.write(say, median(guesses))))
        if place.trials:
            share = PERCENT.write(say, self._hits(place, place.trials).mean())
            notes.append(say("{trials} trials: {share}", trials=say.number(place.trials), share=share))
        if (other := question._replace(put_back=not question.put_back).chance(self.room)) is not None:
            value = PERCENT.write(say, other)
            notes.append(
                say("If cards stay out: {value}", value=value)
                if question.put_back
                else say("If cards go back: {value}", value=value)
            )
        work: list[Block] = [Box([formula], "short-cut")] if place.formula else [Box(forks, "tree whole"), *product]
        return work, [StyledText("note", "\n".join(notes))]

    def _play(self, place: OddsPlace) -> Scene:
        say = self.visit.say
        attempt = Attempt(place.game.view(), place.turn)
        words = say.plural(
            "Now the real game. We lay at least {n} card, and draw as many as we lay.",
            "Now the real game. We lay at least {n} cards, and draw as many as we lay.",
            place.game.rules.minimum(attempt.start.deck_size),
        )
        if not attempt.start.deck_size:
            words = say("The deck is empty, so one card is enough for a turn.")
        label = say("Let the computer lay cards") if attempt.view.owed or not attempt.turn else say("End turn")
        back = Button(say("Back"), "back", enabled=bool(place.laid) or len(self._open_steps(place)) > 1)
        panel = [Box(self._real_draws(place), "waiting"), remote(back, [], Button(label, "next", primary=True))]
        return attempt.scene(say, message=words, panel=panel, revision=attempt.start.cards_left)

    def _real_draws(self, place: OddsPlace) -> list[Block]:
        """The wanted cards beside the question's draws. Those not yet made are blanks, as far as there is room."""
        say, cards, draws = self.visit.say, place.real_cards, place.question.draws
        wanted = say(
            "We want {wanted} of the deck's {cards} cards", wanted=len(place.wanted), cards=place.question.cards
        )
        label = say.plural("Is the next card gold?", "Is one of the next {n} cards gold?", draws)
        blanks = [0] * (min(draws, _MOST_BLANKS) - len(cards))
        rows = [CardRow(wanted, place.wanted, place.wanted), CardRow(label, [*cards, *blanks], place.wanted)]
        return [spread(rows)] if place.wanted else []

    def _result(self, place: OddsPlace) -> Scene:
        say, game, words = self.visit.say, place.game, []
        if place.came is not None:
            words.append(say("Yes: a gold card came.") if place.came else say("No: no gold card came."))
        if guesses := self.room.guesses(place.question.task):
            words.append(say("Our middle guess was {guess}.", guess=PERCENT.write(say, median(guesses))))
        if (chance := place.question.chance(self.room)) is not None:
            words.append(say("The exact chance was {chance}.", chance=PERCENT.write(say, chance)))
        if game.outcome:
            words.append(say("Game over. Cards left: {cards}.", cards=game.cards_left))
        forward = (
            Button(say("New game"), "new", primary=True)
            if game.outcome
            else Button(say("Next question"), "next", primary=True)
        )
        verdict = Box([*self._real_draws(place), StyledText("latest", " ".join(words))], "outcome", live=True)
        return Scene(
            None, panel=[verdict, Box(self._so_far(place), "work so-far"), remote(Box([], "spacer"), [], forward)]
        )

    def _so_far(self, place: OddsPlace) -> list[Block]:
        say = self.visit.say
        past = [(median(said), came) for task, came in place.history if (said := self.room.guesses(Task.read(task)))]
        if len(past) < _FEWEST_CHARTED:
            words = say(
                "One result cannot show whether a guess was good, because it may be luck. When we have guessed at "
                "three questions, a chart here will compare our guesses with what happened."
            )
            return [StyledText("rule", words)]
        moment = ResultsSoFar(np.array([came for _, came in past]), tuple(said for said, _ in past))
        headline = say("Our middle guesses so far, and what happened")
        chart = picture_chart(say, self.mathematics.calibration, moment, headline, headline, large=self.visit.projector)
        return [
            Plot.of(chart),
            StyledText("rule", say("With only a few questions, luck can make the bars very different.")),
        ]

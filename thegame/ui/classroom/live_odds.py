"""Live odds on the teacher's screen. The notebook `live_odds.py` supplies its mathematics and its charts."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from statistics import median
from typing import Final, SupportsFloat

import numpy as np

from thegame.bots import load_bot
from thegame.engine.errors import GameError, phrase
from thegame.engine.game import Game
from thegame.engine.notation import Record, from_link, read
from thegame.engine.rules import PILES, Rules, write_turn
from thegame.store.rooms import Phase, Task
from thegame.ui.board import Scene
from thegame.ui.board.blocks import Block, Box, Button, Field, Paragraph, Row
from thegame.ui.browser import Event, whole_number
from thegame.ui.classroom.activity import Activity, TeacherState
from thegame.ui.classroom.blocks import Deck, Formula, Plot, RevealedChance, StyledText, remote, spread
from thegame.ui.classroom.charts import guesses_plot, picture_chart
from thegame.ui.classroom.demo import PERCENT, Guesses, Picture, ResultsSoFar
from thegame.ui.classroom.entries import TypedAnswers, guess_entry
from thegame.ui.classroom.experiment import CardRow, Numbers
from thegame.ui.classroom.odds import OddsPlace, OddsStep, ready_questions
from thegame.ui.keeping import pasted_link
from thegame.ui.routes import out_of_range

_TABS: Final = (
    phrase("Question"),
    phrase("Guesses"),
    phrase("One trial"),
    phrase("Many trials"),
    phrase("Answer"),
    phrase("Play"),
)
_TRIALS: Final = (10, 100, 1000)
_MOST_FORKS: Final = 5
_MOST_BLANKS: Final = 8
_FEWEST_CHARTED: Final = 3


@dataclass(frozen=True)
class Mathematics:
    """The first three take the cards in the deck, the wanted ones, the draws, and whether cards are put back."""

    misses: Callable[[int, int, int, bool], Sequence[tuple[int, int]]]
    chance: Callable[[int, int, int, bool], Fraction]
    explain: Callable[[int, int, int, bool], Sequence[tuple[str, str]]]
    trials: Callable[[np.random.Generator, Sequence[int], int, bool, int], Numbers]
    settling: Picture
    calibration: Picture


@dataclass(frozen=True)
class LiveOdds(Activity[OddsPlace]):
    mathematics: Mathematics

    place_type = OddsPlace

    @property
    def name(self) -> str:
        return "odds"

    @property
    def address(self) -> dict[str, object]:
        """The room has the game now, so a reload goes on with it."""
        return {"table": "odds", **dict.fromkeys(("seed", "g", "prepared", "draws"))}

    @property
    def deals(self) -> int:
        return self.place.trials

    @property
    def asked(self) -> tuple[Task | None, Phase]:
        place, task = self.place, self.place.question.task
        phase = self.room.phase_for(task, is_open=place.step is OddsStep.GUESS)
        return task if place.wanted and place.step is not OddsStep.ASK else None, phase

    @property
    def entry(self) -> TypedAnswers | None:
        is_guessing = self.place.step is OddsStep.GUESS and self._chance is None
        return guess_entry(self.say, self.room, self.place.question.task, PERCENT) if is_guessing else None

    @property
    def _chance(self) -> Fraction | None:
        return self.place.question.chance(self.room)

    @property
    def _guesses(self) -> Guesses:
        return self.room.guesses(self.place.question.task)

    @property
    def _open_steps(self) -> list[OddsStep]:
        """Once a card is played the question stands, or a class could change its guess as the real cards come."""
        place = self.place
        if place.since or place.laid or len(place.view.unseen) < 2:
            return [OddsStep.PLAY]
        asked = [OddsStep.GUESS, OddsStep.DRAW, OddsStep.REPEAT] if place.wanted else []
        return [OddsStep.ASK, *asked, *([] if self._chance is None else [OddsStep.EXACT]), OddsStep.PLAY]

    @property
    def _reveals_next(self) -> bool:
        return self.place.step is OddsStep.REPEAT and self.place.trials == _TRIALS[-1]

    @cached_property
    def _trials(self) -> Numbers:
        """A view lists the deck's cards in rising order, so no trial can show their real order."""
        place, rng = self.place, np.random.default_rng(self.place.trial)
        return self.mathematics.trials(rng, place.view.unseen, place.question.draws, place.put_back, _TRIALS[-1])

    def _hits(self, trials: int) -> Numbers:
        return np.asarray(np.isin(self._trials[:trials], self.place.wanted).any(axis=1))

    @property
    def _turned_over(self) -> list[int]:
        return list(map(int, self._trials[0, : self.place.drawn]))

    @property
    def _trial_is_over(self) -> bool:
        place = self.place
        return place.drawn >= place.question.draws or not set(place.wanted).isdisjoint(self._turned_over)

    # Where the links and the buttons lead

    def arrive(self) -> TeacherState:
        state, params, draws, place = self.state, self.visit.params, self.visit.number("draws"), self.place
        try:
            linked = None
            if "seed" in params or "g" in params:
                linked, state = OddsPlace.of(_named_game(params)), replace(state, unsure=False)
            elif "prepared" in params and not state.unsure:
                linked = OddsPlace()
            # A link that is opened a second time must not restart the game in front of the class.
            if linked and not (self.room.code and linked.start == place.start):
                self.keep(place := linked)
            if draws and not state.unsure and place.step is OddsStep.ASK:
                self.keep(place := place.asking(place.wanted, draws))
                return replace(state, error=out_of_range(params, draws=[place.draws]))
        except GameError as error:
            return replace(self.state, error=error)
        return state

    def update(self, event: Event) -> TeacherState:
        match event.action:
            case "prepared":
                other = OddsPlace()
            case "new":
                other = OddsPlace.of(_named_game({"seed": str(self.state.spare_seed)}))
            case "own":
                link = pasted_link(self.state.typed)
                other = OddsPlace.of(_named_game(link) if link else read(self.state.typed))
            case _:
                return super().update(event)
        self.keep(replace(other, history=self.place.history))
        return self.state

    def after(self, event: Event) -> OddsPlace:
        place, number = self.place, whole_number(event.value)
        if place.step is OddsStep.RESULT:
            return place.onward() if event.action == "next" and not place.game.outcome else place
        if event.action == "step" and number is not None and number in self._open_steps:
            return self._at(number)
        if place.step is OddsStep.PLAY:
            return self._played(event)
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
                is_new = place.step is OddsStep.EXACT and other.question.chance(self.room) is None
                return replace(other, step=OddsStep.GUESS) if is_new else other
            case "shuffle":
                return replace(place.reshuffled(), trials=min(place.trials, _TRIALS[0]))
            case "trials" if number in _TRIALS:
                return replace(place, trials=number)
            case "reveal":
                return self._reveal()
            case "next" if not place.wanted:
                # The ready questions take turns, so that a clicker alone does not ask the same one every time.
                return place.asking(ready[len(place.history) % len(ready)], place.draws)
            case "next":
                return self._next()
            case "back":
                return replace(place, formula=False) if place.formula else self._at(max(place.step - 1, 0))
        return place

    def _next(self) -> OddsPlace:
        place = self.place
        if self._reveals_next:
            return self._reveal()
        if place.step is OddsStep.DRAW and not self._trial_is_over:
            return replace(place, drawn=place.drawn + 1)
        if place.step is OddsStep.REPEAT:
            return replace(place, trials=min(each for each in _TRIALS if each > place.trials))
        if place.step is OddsStep.EXACT and not place.formula:
            return replace(place, formula=True)
        return self._at(place.step + 1)

    def _reveal(self) -> OddsPlace:
        question = self.place.question
        if not question.wanted:
            raise GameError(phrase("First tap the cards of the deck that we hope to draw."))
        self.room.reveal(question.task, str(self.mathematics.chance(*question.counts)))
        return self._at(OddsStep.EXACT)

    def _at(self, step: int) -> OddsPlace:
        place = self.place
        trials = place.trials or _TRIALS[0] if step == OddsStep.REPEAT else place.trials
        # The real deck takes no card back.
        put_back = place.put_back and step < OddsStep.PLAY
        return replace(place, step=OddsStep(step), formula=False, put_back=put_back, trials=trials)

    def _played(self, event: Event) -> OddsPlace:
        place, attempt = self.place, self.place.attempt
        if event.action == "back" and len(self._open_steps) > 1:
            return self._at(self._open_steps[-2])
        if event.action == "next" and (attempt.view.owed or not attempt.turn):
            # No more cards than the question has draws left, so that each card laid fills one of its blanks.
            blanks = place.question.draws - len(place.real_cards) - len(attempt.turn)
            most = max(attempt.view.owed, blanks, 1) if place.wanted else None
            attempt = replace(attempt, turn=(*attempt.turn, *load_bot("planner").plan(attempt.view)[:most]))
        else:
            action = {"next": "end-turn", "back": "undo"}.get(event.action, event.action)
            attempt = attempt.update(replace(event, action=action))
        if attempt.error:
            raise attempt.error
        if attempt.finished:
            return place.after_turn(attempt.turn)
        return replace(place, laid=write_turn(attempt.turn) if attempt.turn else "")

    # What the screen shows

    @property
    def menu(self) -> list[Block]:
        say, pasted = self.say, self.state.typed
        own = say("Your own game: paste its link or text. Any partners' cards go back into the deck.")
        return [
            Row([Button(say("New game"), "new"), Button(say("The prepared position"), "prepared")]),
            Field(own, "pasted", pasted, lines=2),
            Button(say("Open this game"), "own", enabled=bool(pasted.strip())),
        ]

    def scene(self) -> Scene:
        say, step, open_steps = self.say, self.place.step, self._open_steps
        tabs = [
            Button(say(name), "step", str(at), enabled=at in open_steps, pressed=at == min(step, OddsStep.PLAY))
            for at, name in enumerate(_TABS)
        ]
        scene = self._question() if step < OddsStep.PLAY else self._play() if step is OddsStep.PLAY else self._result()
        return replace(scene, title=say("Live odds"), panel=[Box(tabs, "steps plain"), *scene.panel])

    def _question(self) -> Scene:
        """The table and the question, and under them the work of a step."""
        say, place, chance = self.say, self.place, self._chance
        words = say("Soon we will draw from the deck. Which of its cards do we hope to get? Tap them, or use a button.")
        asked: list[Block] = [Paragraph(place.question.words(say) if place.wanted else words)]
        if place.wanted:
            switch = say("Put cards back: yes") if place.put_back else say("Put cards back: no")
            asked.append(Button(switch, "put-back", pressed=place.put_back))
        work, controls = (self._ask, self._guess, self._draw, self._repeat, self._exact)[place.step]()
        forward = Button(say("Next"), "next", primary=True)
        if chance is not None:
            exact = say("Exact: {value}", value=self._percent(chance))
            controls.append(RevealedChance(f"{chance.numerator}/{chance.denominator}", exact))
        elif self._reveals_next:
            forward = Button(say("Reveal"), "reveal", primary=True)
        else:
            controls.append(Button(say("Reveal"), "reveal"))
        back = Button(say("Back"), "back", enabled=place.step > OddsStep.ASK)
        panel = [self._table(), Box(asked, "asking", live=True), Box(work, "work"), remote(back, controls, forward)]
        return Scene(None, panel=panel)

    def _table(self) -> Box:
        say, place, view = self.say, self.place, self.place.view
        piles = [
            CardRow(say("Pile {pile} {arrow}", pile=pile, arrow="↑" if pile.rises else "↓"), [view.tops[pile]])
            for pile in PILES
        ]
        out = self._turned_over if place.step is OddsStep.DRAW and not place.put_back else []
        size = len(view.unseen) - len(out)
        label = say.plural("The deck has {n} card left.", "The deck has these {n} cards, in an unknown order.", size)
        if place.step is OddsStep.DRAW:
            label = say("A copy of the deck. Cards in it: {cards}.", cards=size)
        if place.wanted:
            label += " " + say("The wanted cards are gold.")
        deck = Box([StyledText("label", label), Deck(view.unseen, place.wanted, out)], "group whole")
        return Box([*spread([*piles, CardRow(say("Our hand"), view.hand)]).blocks, deck], "laid-out odds")

    def _ask(self) -> tuple[list[Block], list[Block]]:
        say, place, draws = self.say, self.place, self.place.question.draws
        ready = [
            Button(say(words), "ready", str(index), pressed=cards == place.wanted)
            for index, (words, cards) in enumerate(ready_questions(place.view).items())
        ]
        rule = say(
            "We try to play every card on the four piles. A and B go up, and C and D go down. One exception helps: a "
            "card exactly 10 the wrong way fits too, and moves its pile back. That is a backward trick."
        )
        tops = {pile.backward_card(top): top for pile, top in zip(PILES, place.view.tops, strict=True)}
        if place.wanted and all(card in tops for card in place.wanted):
            tricks = (say("{card} on {top}", card=card, top=tops[card]) for card in place.wanted)
            rule += " " + say("Here that would be {tricks}.", tricks=say.listing(tricks))
        fewer = Button("−", "draws", str(draws - 1), enabled=draws > 1, spoken=say("Draw fewer cards"))
        more = Button("+", "draws", str(draws + 1), enabled=draws < place.question.cards, spoken=say("Draw more cards"))
        count = StyledText("draws", say("Draws: {draws}", draws=draws))
        return [StyledText("rule", rule), Box(ready, "ready")], [fewer, count, more]

    def _guess(self) -> tuple[list[Block], list[Block]]:
        entry = self.entry
        return [guesses_plot(self.say, PERCENT, self._guesses, self._chance)], entry.blocks(self.say) if entry else []

    def _draw(self) -> tuple[list[Block], list[Block]]:
        say, place, cards = self.say, self.place, self._turned_over
        if self._trial_is_over and cards[-1] in place.wanted:
            words = say("{card} is wanted! This trial is a success, whatever comes next, so we stop.", card=cards[-1])
        elif self._trial_is_over:
            words = say("Every draw missed, so this trial failed. One wanted card would have made it a success.")
        else:
            if not cards:
                words = say("In a trial we draw from a shuffled copy of the deck, and leave the real one alone.")
            elif place.put_back:
                words = say("Card {card} is a miss. We put it back, and shuffle.", card=cards[-1])
            else:
                words = say("Card {card} is a miss, and stays out.", card=cards[-1])
            words += " " + say(
                "Draw {draw}: we want {wanted} of the {cards} cards, so the chance is {wanted}/{cards}.",
                draw=place.drawn + 1,
                wanted=len(place.wanted),
                cards=self.mathematics.misses(*place.question.counts)[place.drawn][1],
            )
        forks = [self._fork(at, "hit" if card in place.wanted else "missed", card) for at, card in enumerate(cards)]
        forks += [] if self._trial_is_over else [self._fork(len(cards), "open-fork")]
        caption = Box([Paragraph(words)], "captions", live=True)
        return [Box(forks[-_MOST_FORKS:], "tree"), caption], [Button(say("Shuffle again"), "shuffle")]

    def _fork(self, at: int, went: str, card: int | None = None) -> Block:
        """One draw of the tree: on along the line if it misses. `went` marks a way."""
        say, (missing, total) = self.say, self.mathematics.misses(*self.place.question.counts)[at]
        parts = [
            StyledText("turn-number", say("Draw {draw}", draw=at + 1)),
            StyledText("drawn-card", str(card or "?")),
            StyledText("no", say("miss: {share}", share=f"{missing}/{total}")),
            StyledText("yes", say("wanted: {share}", share=f"{total - missing}/{total}")),
        ]
        return Box(parts, f"fork {went}")

    def _repeat(self) -> tuple[list[Block], list[Block]]:
        say, hits = self.say, self._hits(self.state.build_up.dealt)
        words = say(
            "A wanted card came in {hits} of {trials} trials: {share}",
            hits=say.number(hits.sum()),
            trials=say.number(len(hits)),
            share=self._percent(hits.sum() / max(len(hits), 1)),
        )
        so_far = ResultsSoFar(hits, self._guesses)
        chart = picture_chart(self.visit, self.mathematics.settling, so_far, words, headline=words, answer=self._chance)
        batches = [Button(say.number(each), "trials", str(each), pressed=each == self.place.trials) for each in _TRIALS]
        return [Plot.of(chart)], [*batches, Button(say("Shuffle again"), "shuffle")]

    def _exact(self) -> tuple[list[Block], list[Block]]:
        say, place, question = self.say, self.place, self.place.question
        *product, formula = (
            Box([StyledText("reason", text), Formula(latex)], "line-of-sum")
            for text, latex in self.mathematics.explain(*question.counts)
        )
        forks = [self._fork(at, "missed") for at in range(len(self.mathematics.misses(*question.counts)))]
        if len(forks) > _MOST_FORKS:
            forks = [*forks[:3], StyledText("left-out", "…"), forks[-1]]
        notes = [say("Middle guess: {guess}", guess=self._percent(median(self._guesses)))] if self._guesses else []
        if place.trials:
            share = self._percent(self._hits(place.trials).mean())
            notes.append(say("{trials} trials: {share}", trials=say.number(place.trials), share=share))
        if (other := question._replace(put_back=not place.put_back).chance(self.room)) is not None:
            words = phrase("If cards stay out: {value}") if place.put_back else phrase("If cards go back: {value}")
            notes.append(say(words, value=self._percent(other)))
        work: list[Block] = [Box([formula], "short-cut")] if place.formula else [Box(forks, "tree whole"), *product]
        return work, [StyledText("note", "\n".join(notes))]

    def _play(self) -> Scene:
        say, place, attempt = self.say, self.place, self.place.attempt
        words = say.plural(
            "Now the real game. We play at least {n} card, and draw as many as we play.",
            "Now the real game. We play at least {n} cards, and draw as many as we play.",
            place.game.rules.minimum(attempt.start.deck_size),
        )
        if not attempt.start.deck_size:
            words = say("The deck is empty, so one card is enough for a turn.")
        label = say("Let the computer play") if attempt.view.owed or not attempt.turn else say("End turn")
        back = Button(say("Back"), "back", enabled=bool(place.laid) or len(self._open_steps) > 1)
        panel = [Box(self._real_draws(), "waiting"), remote(back, [], Button(label, "next", primary=True))]
        return attempt.scene(say, message=words, panel=panel, revision=attempt.start.cards_left)

    def _real_draws(self) -> list[Block]:
        """The wanted cards beside the question's draws. Those not yet made are blanks, as far as there is room."""
        question, cards = self.place.question, self.place.real_cards
        label = self.say.plural("Is the next card gold?", "Is one of the next {n} cards gold?", question.draws)
        blanks = [0] * (min(question.draws, _MOST_BLANKS) - len(cards))
        rows = [question.wanted_row(self.say), CardRow(label, [*cards, *blanks], question.wanted)]
        return [spread(rows)] if question.wanted else []

    def _result(self) -> Scene:
        say, place, words = self.say, self.place, []
        if place.came is not None:
            words.append(say("Yes: a gold card came.") if place.came else say("No: no gold card came."))
        if self._guesses:
            words.append(say("Our middle guess was {guess}.", guess=self._percent(median(self._guesses))))
        if self._chance is not None:
            words.append(say("The exact chance was {chance}.", chance=self._percent(self._chance)))
        forward = Button(say("Next question"), "next", primary=True)
        if place.game.outcome:
            words.append(say("Game over. Cards left: {cards}.", cards=place.game.cards_left))
            forward = Button(say("New game"), "new", primary=True)
        outcome = Box([*self._real_draws(), Paragraph(" ".join(words))], "outcome", live=True)
        return Scene(None, panel=[outcome, Box(self._so_far(), "work so-far"), remote(None, [], forward)])

    def _so_far(self) -> list[Block]:
        say, room = self.say, self.room
        past = [(median(said), came) for task, came in self.place.history if (said := room.guesses(Task.read(task)))]
        if len(past) < _FEWEST_CHARTED:
            words = say(
                "One result cannot show whether a guess was good, because it may be luck. When we have guessed at "
                "three questions, a chart here will compare our guesses with what happened."
            )
            return [StyledText("rule", words)]
        so_far = ResultsSoFar(np.array([came for _, came in past]), tuple(said for said, _ in past))
        headline = say("Our middle guesses so far, and what happened")
        chart = picture_chart(self.visit, self.mathematics.calibration, so_far, headline, headline=headline)
        caution = say("With only a few questions, luck can make the bars very different.")
        return [Plot.of(chart), StyledText("rule", caution)]

    def _percent(self, chance: SupportsFloat) -> str:
        return PERCENT.write(self.say, chance)


def _named_game(params: Mapping[str, str]) -> Record:
    if "g" in params:
        return from_link(params["g"])
    if (seed := whole_number(params.get("seed", ""), most_digits=20)) is None:
        raise GameError(phrase("This link names no game. Paste the game's own link, or its text."))
    return Record.of(Game.deal(Rules(players=1), seed))

"""The screen of a seat with its coach: hints, verdicts and advice on requests, and the summary at the end."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Final

from thegame.coach import Advice, Option, Review, advise_requests
from thegame.coach.forecasts import table_chance
from thegame.coach.grading import GradedTurn
from thegame.course.level import FEWEST_TURNS, level
from thegame.course.progress import game_name
from thegame.engine.errors import GameError
from thegame.language import Translator, coaching, reviewing
from thegame.language.course import level_words
from thegame.search.estimates import Method
from thegame.ui.board import Scene
from thegame.ui.board.blocks import (
    Block,
    Bullets,
    Button,
    Cards,
    Choice,
    Fold,
    Grid,
    Heading,
    Link,
    Paragraph,
    ProgressBar,
    Row,
)
from thegame.ui.play.coach import CoachedSeat, Mode
from thegame.ui.play.rules import first_words, rules_sheet
from thegame.ui.summary import folds, summary_blocks
from thegame.ui.turn import (
    WHOLE_TURN,
    Linker,
    grade_tone,
    hint_blocks,
    hint_button,
    looking_deeper,
    press_title,
    press_words,
    score,
    thinking,
    verdict_blocks,
    worded,
)

MOST_OPTIONS: Final = 5


def coached_scene(say: Translator, seat: CoachedSeat, link_to: Linker | None) -> Scene:
    """With no `link_to` there are no other pages to lead to."""
    scene = replace(seat.scene(say), title=say("Play") if link_to else "")
    if seat.sheet == "rules":
        scene = replace(scene, sheet=list(rules_sheet(say, seat.view.rules, link_to)))
    if seat.table.over:
        return _ended(say, seat, scene, link_to)
    asked, marks, faulted = seat.coach_help, seat.marks, seat.faulted
    practice = say("This game now counts as practice, because you have seen cards that were hidden.")
    panel: list[Block] = [Paragraph(practice, "quiet")] if seat.table.record.practice else []
    actions = list(scene.actions)
    if seat.seated and seat.coaching is not Mode.OFF:
        panel += _coach_blocks(say, seat, link_to)
        actions.insert(0, hint_button(say, asked.hint, enabled=seat.my_turn or seat.may_ask))
    if not (asked.hint or asked.held):
        panel += scene.panel or first_words(say, seat.view)
    scene = replace(
        scene,
        hinted=seat.hinted,
        compared=faulted.compared(say) if faulted else None,
        lit_cards=marks.cards,
        lit_piles=marks.piles,
        gist=_gist(say, seat),
        actions=actions,
        panel=panel,
    )
    return _held(say, seat, scene) if asked.held else scene


def coach_choice(say: Translator, seat: CoachedSeat) -> Choice:
    modes = zip(Mode, [say("Off"), say("When asked"), say("Watching")], strict=True)
    return Choice(say("Coach"), "coach", list(modes), seat.coach)


def _held(say: Translator, seat: CoachedSeat, scene: Scene) -> Scene:
    go_on = Button(say("Go on"), "go-on")
    if not seat.graded:
        return replace(scene, waiting=False, message=say("The coach is checking your turn…"), actions=[go_on])
    actions = [Button(say("Rethink"), "rethink", primary=True), Button(say("Show me"), "show-me"), go_on]
    return replace(scene, waiting=False, message=say("This turn is costly. Think again?"), tone="warn", actions=actions)


def _coach_blocks(say: Translator, seat: CoachedSeat, link_to: Linker | None) -> Iterator[Block]:
    asked, advice, graded = seat.coach_help, seat.advice, seat.graded
    if asked.hint:
        yield Heading(press_title(say, asked.hint))
        yield from _hint(say, seat, advice, link_to) if advice else [thinking(say, seat)]
    if asked.verdict:
        yield Heading(say("Wait a moment") if asked.held and graded else say("The coach on your turn"))
        yield from _verdict(say, seat, graded, link_to) if graded else [thinking(say, seat)]
    if requests := _requests(say, seat):
        yield Heading(say("What to ask for"))
        yield Bullets(requests)
    if not (advice and asked.hint == WHOLE_TURN):
        yield Row(_why(say, seat))


def _gist(say: Translator, seat: CoachedSeat) -> str:
    """The latest thing that the coach has said, in a line."""
    asked, advice, graded = seat.coach_help, seat.advice, seat.graded
    if advice:
        return press_words(say, advice, asked.hint)
    if asked.hint or (asked.verdict and not graded):
        return "" if seat.search_ready else thinking(say, seat).label
    if asked.requests:
        return _requests(say, seat)[0] if seat.may_ask else ""
    if graded and (asked.held or seat.coaching is not Mode.WATCHING or not graded.grade.is_right):
        return reviewing.verdict(say, graded)[0]
    return ""


def _hint(say: Translator, seat: CoachedSeat, advice: Advice, link_to: Linker | None) -> Iterator[Block]:
    step = seat.coach_help.hint
    if step < WHOLE_TURN:
        yield Paragraph(press_words(say, advice, step))
        yield Paragraph(say("Step {step} of 3. Ask again to see more.", step=step), "quiet")
        return
    if seat.coach_help.verdict is None:
        yield from hint_blocks(say, advice, link_to, _deeper(say, seat, advice))
    else:
        # After "Show me" the verdict below compares this turn with the one taken back.
        yield from worded(say, coaching.Words(coaching.hint(say, advice).steps), None)
        yield Row(_deeper(say, seat, advice))
    here = _chance_at_this_table(say, seat, advice)
    yield from _numbers(say, seat, advice, [Paragraph(f"{coaching.outlook(say, advice.advised)} {here}".strip())])


def _chance_at_this_table(say: Translator, seat: CoachedSeat, advice: Advice) -> str:
    """Nothing in an exact ending, where a formula has nothing to add to what the hint shows how to play."""
    level = seat.answer(seat.level, float)
    if level is None or advice.method == Method.EXACT:
        return ""
    chance = table_chance(advice.view, advice.best.win_chance, seat.table.record.bots, level)
    words = say.percent(min(max(chance, 1e-4), 1 - 1e-4))
    words = f"≈{words}" if words[0].isdigit() else words
    if not seat.finished_turns:
        return say(
            "That is with best play. If you are fairly new to the game, this table's chance is {chance}.", chance=words
        )
    return say("That is with best play. Going by your turns so far, this table's chance is {chance}.", chance=words)


def _verdict(say: Translator, seat: CoachedSeat, graded: GradedTurn, link_to: Linker | None) -> Iterator[Block]:
    words = reviewing.verdict_words(say, graded)
    if seat.coach_help.held or graded.grade.is_right:
        yield Cards(graded.played, say("You played"))
    if seat.coach_help.held:
        # The better turn stays hidden, or there would be nothing to rethink.
        yield Paragraph(words.remarks[0], grade_tone(graded.grade))
        yield Paragraph(" ".join(coaching.objections(say, graded.verdict, secret=True)))
        yield Paragraph(say("There is a clearly better turn. You can look for it, keep your own, or see the answer."))
        return
    beside = [] if seat.coach_help.hint else _deeper(say, seat, graded.advice)
    yield from verdict_blocks(say, graded.advice, words, link_to, beside)
    if not seat.coach_help.hint:
        yield from _numbers(say, seat, graded.advice)


def _deeper(say: Translator, seat: CoachedSeat, advice: Advice) -> list[Block]:
    deeper = [] if seat.coach_help.deep or advice.best.exact else [Button(say("Look deeper"), "deeper")]
    return [*deeper, *_why(say, seat)]


def _numbers(say: Translator, seat: CoachedSeat, advice: Advice, forecast: Sequence[Block] = ()) -> Iterator[Block]:
    method = Paragraph(coaching.method_label(say, advice), "quiet")
    if seat.coach_help.deep and (look := seat.deep_look) and look not in seat.answers:
        yield looking_deeper(say, seat, look, "cancel")
    elif seat.coach_help.deep:
        yield method
    grid = Grid([say("Turn"), say("Cards left at the end"), say("Chance to win")], list(_option_rows(say, advice)))
    yield Fold(say("Forecasts"), [*forecast, grid, method])


def _option_rows(say: Translator, advice: Advice) -> Iterator[list[str | Block]]:
    tried = [advice.tried] if advice.tried and not advice.tried.unplayed else []
    options: dict[object, Option] = {}
    for option in (advice.advised, *advice.options[:MOST_OPTIONS], *tried):
        options.setdefault(option.facts.position, option)
    for option in options.values():
        margin = f" ±{say.number(option.margin, 1)}" if round(option.margin, 1) else ""
        yield [
            Cards(option.turn) if option.turn else say("Stop here"),
            say.number(option.cards_left, 1) + margin,
            coaching.win_chance(say, option),
        ]


def _why(say: Translator, seat: CoachedSeat) -> list[Block]:
    unjudged = seat.own_last_turn and not seat.coach_help.verdict
    return [Button(say("Was my turn good?"), "why", key="W")] if unjudged else []


def _requests(say: Translator, seat: CoachedSeat) -> list[str]:
    asked = seat.coach_help.requests
    if not seat.may_ask or not (asked or seat.coaching is Mode.WATCHING):
        return []
    requests = [coaching.request_words(say, advice) for advice in advise_requests(seat.view)]
    return requests or ([say("There is nothing more that is worth asking for.")] if asked else [])


def _ended(say: Translator, seat: CoachedSeat, scene: Scene, link_to: Linker | None) -> Scene:
    panel: list[Block] = [score(say, seat.view.cards_left)]
    # The game is reviewed even with the coach off, for the player's progress.
    question, review = seat.final_review if seat.coaching is not Mode.OFF else None, None
    answer = question and seat.answers.get(question)
    if isinstance(answer, Review):
        review = own_part(seat, answer)
        panel += _summary(say, seat, review, link_to)
    elif isinstance(answer, GameError):
        panel.append(Paragraph(say.error(answer), "quiet"))
    elif question:
        panel.append(ProgressBar(say("The coach is going through your turns…"), seat.shares.get(question, 0.0)))
    if seat.may_undo:
        panel.append(Row([Button(say("Go back and practise"), "undo")]))
    panel.append(Fold(say("The whole deal"), list(_deal(say, seat))))
    return replace(scene, gist=reviewing.gist(say, scene.message, review), panel=panel)


def own_part(seat: CoachedSeat, review: Review) -> Review:
    """The review to praise or blame the owner by: without the turns that anybody else played."""
    entry = seat.library[seat.bookmark.name]
    return review.of_turns((entry and entry.mine) or seat.own_turns)


def _summary(say: Translator, seat: CoachedSeat, review: Review, link_to: Linker | None) -> Iterator[Block]:
    def opener(label: str, number: int, guided: bool) -> Block:
        assert link_to is not None
        address = link_to("review", turn=number, mode="moment" if guided else None)
        return Link(label, address, primary=guided, carry=True)

    yield from summary_blocks(say, review, seat.library.learned.hinted, link_to, opener if link_to else None)
    games = seat.library.progress.games
    # A level that this game does not count for would seem to be about it.
    if (this := games.get(game_name(review.record))) and this.own_turns >= FEWEST_TURNS:
        yield Paragraph(level_words(say, level(games.values(), team=this.players > 1)))
    yield from folds(say, review, opener if link_to else None)


def _deal(say: Translator, seat: CoachedSeat) -> Iterator[Block]:
    game = seat.table.game
    if game.seed is not None:
        yield Paragraph(
            say("This deal's seed is {seed}. The order of the cards was fixed before the first turn.", seed=game.seed),
            "quiet",
        )
    if game.deck:
        yield Cards(game.deck, say("Still in the deck"))
    yield Cards(game.order, say("As dealt"))

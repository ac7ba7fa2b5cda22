"""The screens of the path for one evening: its plan, real play, the habits before and after, and the short card."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from thegame.charts.situation import Compared
from thegame.coach.figures import TEAM, figures
from thegame.coach.habits import Chance, Diagnosis, Habit
from thegame.coach.themes import Theme
from thegame.course import evening as path
from thegame.course.evening import LEARNER, PLAY, Step
from thegame.course.progress import Tally
from thegame.course.strategy import saving
from thegame.engine.notation import to_link
from thegame.engine.rules import MOST_PLAYERS
from thegame.language import Translator, coaching
from thegame.language.habits import count_words, habit_name, miss_words, short_card, short_card_worth
from thegame.language.names import seat_names
from thegame.language.reviewing import outcome_words
from thegame.table import Table
from thegame.ui.board import Scene
from thegame.ui.board.blocks import (
    Block,
    Box,
    Button,
    Cards,
    Choice,
    Fold,
    Grid,
    Heading,
    Hero,
    Paragraph,
    Print,
    ProgressBar,
    Row,
    Tile,
    Tone,
)
from thegame.ui.learn.assignments import go
from thegame.ui.learn.state import Screen, section
from thegame.ui.learn.tonight import TONIGHT, Playing, back_to_plan


def tonight_screen(screen: Screen) -> Iterator[Block]:
    say, progress = screen.say, screen.progress
    if not progress.evening.begun:
        yield from _questions(screen)
        return
    if (found := path.before(progress)) is None:
        yield _first_look(screen)
    elif step := path.next_step(progress):
        yield from _plan(screen, found, step)
    else:
        yield from _result(screen, found)
    again = say("You will be asked the first questions again. Your lessons and My games stay as they are.")
    yield Fold(say("Start a new evening"), [Paragraph(again), Row([Button(say("Start again"), "new-evening")])])


def _questions(screen: Screen) -> Iterator[Block]:
    say = screen.say
    about = say(
        "Find the three or four habits that will save your table the most cards, practise them, and take a few simple "
        "rules to your next game. You can stop at any time, and go on later."
    )
    yield Hero(say("About 30 minutes"), say("Get better tonight"), [Paragraph(about)], (35, 45, 55))
    sizes = [(str(size), str(size)) for size in range(1, MOST_PLAYERS + 1)]
    answers = [Button(say("Yes, let us begin"), "begin", primary=True), Button(say("No, teach me"), "begin", "rules")]
    yield section(
        say("How many of you usually play?"),
        Choice(say("Players"), "players", sizes, str(path.table_size(screen.progress))),
        Heading(say("Do you know the rules?")),
        Row(answers),
    )


def _first_look(screen: Screen) -> Hero:
    say, step = screen.say, path.next_step(screen.progress)
    assert step is not None
    about = say("Play one turn in each of six positions, from tables of any size. They show which habits you lack.")
    label = say("Six quick positions") if step == path.QUIZ[0] else say("Go on")
    ways: list[Block] = [screen.link(label, step.params, primary=True)]
    if screen.learner.last_game:
        ways.append(Button(say("Look at my last game instead"), "use-game"))
    waiting = ProgressBar(say("The coach is going through your turns…"))
    body = [Paragraph(about), waiting if screen.learner.path_question else Row(ways)]
    return Hero(say("Get better tonight"), say("First, how do you play now?"), body, ("?", "?", "?"))


def _plan(screen: Screen, found: dict[Habit, Tally], step: Step) -> Iterator[Block]:
    say, progress, habits = screen.say, screen.progress, path.plan(screen.progress)
    about = say("Each habit has a short lesson, two exercises and a few turns of a real game.")
    if not any(found[habit].weak for habit in habits if habit in found):
        about = f"{say('The coach found no weak habit, so practise those that matter most at your table.')} {about}"
    title = habit_name(say, step.habit) if step.habit else say("A whole game")
    words = about if step.habit else say("Now use all your habits at once. The coach stays silent until the end.")
    start = Row([screen.link(say("Go on"), step.params, primary=True)])
    yield Hero(say("Next for you"), title, [Paragraph(words), start], (35, 45, 55))
    tiles = []
    for number, habit in enumerate(habits, 1):
        done = str(Step(habit, PLAY)) in progress.evening.done
        link = screen.link("", (path.practice(habit)[0] if done else path.resumed(progress.evening, habit)).params)
        words = f"{_finding(screen, found.get(habit))} {worth_at(say, habit.theme, path.table_size(progress))}"
        mark = say("Next") if habit == step.habit else "✓" * done
        tiles.append(Tile(str(number), habit_name(say, habit), words.strip(), link, mark, done=done))
    game = say("Then see your habits before and after.")
    tiles.append(Tile(str(len(tiles) + 1), say("A whole game"), game, screen.link("", path.LAST_GAME.params)))
    card = say("A few rules to print, or to keep on your phone.")
    tiles.append(Tile(str(len(tiles) + 1), say("Your card for the table"), card, screen.link("", {"tab": "short"})))
    yield Box(tiles, "tiles")


def _finding(screen: Screen, tally: Tally | None) -> str:
    say = screen.say
    if tally is None or not tally.chances:
        return ""
    if screen.progress.evening.before:
        return say("Chances taken in your game: {taken} of {count}.", taken=tally.taken, count=tally.chances)
    return say("Positions solved at the first try: {taken} of {count}.", taken=tally.taken, count=tally.chances)


def worth_at(say: Translator, theme: Theme, players: int) -> str:
    """What a lesson's habit saves at this table, or else at the nearest one for which it was measured."""
    found = figures().worth(theme, players) or figures().worth(theme, TEAM)
    if found is None:
        return ""
    if players == 1 < found.players:
        return say("You need this only in a team.")
    table = say("When you play alone") if players == 1 else say("With {players} players", players=found.players)
    if not (found.is_clear and round(found.cards)):
        return say("{table}, this makes little difference.", table=table)
    return say.plural(
        "{table}, this saves about {n} card a game.",
        "{table}, this saves about {n} cards a game.",
        round(found.cards),
        table=table,
    )


def _result(screen: Screen, found: dict[Habit, Tally]) -> Iterator[Block]:
    say, progress, evening = screen.say, screen.progress, screen.progress.evening
    card = Row([screen.link(say("Take your card for the table"), {"tab": "short"}, primary=True)])
    luck = say("One game's score is mostly luck, so look at your habits instead. Even they need a few games to judge.")
    yield Hero(say("Get better tonight"), say("You have finished the evening"), [Paragraph(luck), card], ["✓"])

    def share(tally: Tally | None) -> str:
        return say("{taken} of {count}", taken=tally.taken, count=tally.chances) if tally and tally.chances else "–"

    counts = (found, evening.practised, evening.after)
    rows = [[habit_name(say, habit), *(share(each.get(habit)) for each in counts)] for habit in path.plan(progress)]
    notes = [say("The numbers say how many of your chances you took. A dash means that there were none.")]
    if not evening.before:
        notes.append(say("“Before” counts the first positions, which were chosen to be tricky."))
    head = [say("Habit"), say("Before"), say("In practice"), say("Last game")]
    blocks: list[Block] = [Grid(head, rows), Paragraph(" ".join(notes), "quiet")]
    ways: list[Block] = [screen.link(say("The full course"), {"tab": "lessons"})]
    if weak := next((each for each in path.worth_teaching(path.table_size(progress)) if _lacks(screen, each)), None):
        label = say("Practise next: {habit}", habit=habit_name(say, weak))
        ways.insert(0, screen.link(label, path.practice(weak)[0].params))
    if (table := Playing(path.LAST_GAME).table(progress)) and table.over:
        ways.append(screen.link(say("Review the game"), {"page": "review", "g": to_link(table.record)}))
    yield section(say("Your habits, before and after"), *blocks, Row(ways))


def _lacks(screen: Screen, habit: Habit) -> bool:
    return (tally := screen.progress.evening.after.get(habit)) is not None and tally.weak


def short_card_sheet(screen: Screen) -> Block:
    say, players = screen.say, path.table_size(screen.progress)
    # The last rule is about requests.
    rules = short_card(say)[: -1 if players == 1 else None]
    table = say.plural("These figures are for {n} player.", "These figures are for {n} players.", players)
    sheet = [
        Row([Heading(say("The Game: rules of thumb")), Print(say("Print the card"))]),
        Box([Tile(str(number), "", rule) for number, rule in enumerate(rules, 1)], "rules"),
        Paragraph(f"{short_card_worth(say, players)} {table}", "quiet"),
    ]
    return Box(sheet, "section paper")


def playing_scene(screen: Screen, place: Playing) -> Scene:
    say, progress, habit = screen.say, screen.progress, place.step.habit
    if (table := place.table(progress)) is None:
        starting = say("The coach is starting up. The first time, this can take a minute.")
        waiting = ProgressBar(say("Dealing…") if screen.learner.search_ready else starting)
        return Scene(None, panel=[Box([back_to_plan(say), waiting], "page")])
    view, own, over = table.view(LEARNER), place.own_turns(progress, table), place.is_over(progress, table)
    since = list(takewhile(lambda turn: turn.seat != LEARNER, (turn for turn in reversed(table.turns) if turn.end)))
    names, counted = seat_names(say, table.record), screen.learner.answer(screen.learner.path_question, Diagnosis)
    turn = min(len(own) + (not table.moving_bot), path.TURNS)
    panel = list(_watched(screen, habit) if habit else _unwatched(say, table))
    scene = Scene(
        view,
        playable=not (over or table.moving_bot),
        waiting=not (over or table.moving_bot),
        may_ask=bool(table.moving_bot),
        laid=table.laid,
        last=tuple(play for each in reversed(since) for play in each.plays),
        fresh=set(view.hand).difference(own[-1].before.hand) if own else (),
        names=names,
        selected=screen.learner.selected,
        badge=f"{turn}/{path.TURNS}" if habit and not over else "",
        message=_prompt(say, table),
        actions=[Button(say("Let them play"), "go-on", primary=True, key="N")] * bool(table.moving_bot),
        bar=[back_to_plan(say)],
        charted=True,
        revision=table.revision,
    )
    if habit and not (own or table.laid or over):
        task = say("Play a few turns of this game. {rule}", rule=_rule(screen, habit))
        scene = replace(scene, message=task)
    if habit and own and counted:
        latest = [each for each in counted.count(habit).chances if each.number == own[-1].number]
        remark = _remark(say, latest)
        tone: Tone = "warn" if any(each.missed for each in latest) else "good" if latest else "quiet"
        panel[1:1] = [Cards(own[-1].plays, say("You played")), Paragraph(remark, tone)]
        missed = next((each for each in latest if each.missed and each.advice), None)
        if missed and missed.advice and not (table.laid or scene.selected or table.moving_bot):
            turns = {say("Your turn"): missed.played, say(coaching.COACHS): missed.advice.advised.turn}
            scene = replace(scene, compared=Compared(missed.view, turns))
        # A phone shows the gist in place of the message.
        scene = replace(scene, gist=f"{remark} {scene.message}" if latest and not (table.laid or over) else "")
    if since:
        panel.append(Grid((), [[names[each.seat - 1], Cards(each.plays)] for each in reversed(since)]))
    return replace(_ended(screen, scene, table, habit, counted) if over else scene, panel=panel)


def _ended(screen: Screen, scene: Scene, table: Table, habit: Habit | None, counted: Diagnosis | None) -> Scene:
    say = screen.say
    if counted is None and not screen.learner.error:
        return replace(scene, message=say("The coach is going through your turns…"))
    onward = go(say("Go on") if habit else say("See my habits"), primary=True, tab=TONIGHT)
    scene = replace(scene, actions=[Button(say("Play again"), "again"), onward])
    result = outcome_words(say, table.game.outcome) if table.over else ""
    if habit:
        summary = counted and count_words(say, counted.count(habit))
        return replace(scene, message=f"{result} {summary or say('That is the end of this practice.')}".strip())
    usual = say.number(saving(table.game.rules.players).smallest_steps)
    context = say("Players who only take the smallest step end with about {count}, on average.", count=usual)
    return replace(scene, message=f"{result} {context}")


def _rule(screen: Screen, habit: Habit) -> str:
    return screen.learner.syllabus.lesson(int(habit.theme)).rule.in_language(screen.say.language)


def _watched(screen: Screen, habit: Habit) -> Iterator[Block]:
    yield Heading(habit_name(screen.say, habit))
    yield Paragraph(_rule(screen, habit))
    yield Paragraph(screen.say("The coach watches only this habit."), "quiet")


def _unwatched(say: Translator, table: Table) -> Iterator[Block]:
    yield Heading(say("A whole game"))
    yield Paragraph(say("Now use all your habits at once. The coach stays silent until the end."))
    if table.record.bots:
        yield Paragraph(say("The bots at this table play like careful people, not like experts."), "quiet")


def _remark(say: Translator, chances: list[Chance]) -> str:
    if missed := [miss_words(say, each) for each in chances if each.missed]:
        return " ".join([say("You missed this in your last turn:"), *missed])
    if chances:
        return say("Good: your last turn used the habit.")
    return say("Your last turn did not test this habit.")


def _prompt(say: Translator, table: Table) -> str:
    view = table.view(LEARNER)
    if table.moving_bot:
        return say("Do you want to save a pile for your next turn? Press “Careful” or “Keep off” there.")
    if not view.owed:
        return say("Play on, or end your turn.") if view.legal else say("Nothing more to play: end your turn.")
    if view.played:
        return say.plural("Play at least {n} more card.", "Play at least {n} more cards.", view.owed)
    return say.plural("Your turn: play at least {n} card.", "Your turn: play at least {n} cards.", view.owed)

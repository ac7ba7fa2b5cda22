"""Play's pure steps, for tests that try several events on one state. `Tab` runs a whole page."""

from dataclasses import replace

from thegame import Game, Pile, Play, Rules
from thegame.bots import load_bot
from thegame.engine.notation import Record
from thegame.ui.board.scene import frame
from thegame.ui.browser import Event
from thegame.ui.jobs import JobAnswer
from thegame.ui.loop import State, advanced, open_questions
from thegame.ui.play.page import PlayPage
from thegame.ui.play.state import PlayState
from thegame.ui.visit import Visit

PAGE = PlayPage(Visit())


def seat_for(players=2, seed=42, *, bots=None, **settings):
    """Seed 42 deals seat 1 of two the cards 9 39 42 43 63 77 84."""
    bots = dict.fromkeys(range(2, players + 1), "planner") if bots is None else bots
    extras = {} if bots else {"hot-seat": "on"}
    return replace(PlayState.of(Record.of(Game.deal(Rules(players), seed), bots=bots, extras=extras)), **settings)


def arrive(params, spare_seed):
    return PlayPage(Visit(params)).first_state(State(spare_seed=spare_seed))


def reloaded(seat):
    return arrive({name: value for name, value in PAGE.address(seat).items() if value}, spare_seed=0)


def update(seat, message):
    return advanced(PAGE, seat, message)


def press(seat, action, value="", **fields):
    return update(replace(seat, spare_seed=7), Event(action, value, **{"revision": seat.table.revision, **fields}))


def lay(seat, turn):
    """Play cards written as in files: `9a 84c`."""
    for word in turn.split():
        seat = press(seat, "play", card=int(word[:-1]), pile=Pile[word[-1].upper()])
    return seat


def asking(seat):
    return open_questions(PAGE, seat)


def answered(seat):
    while questions := asking(seat):
        seat = update(seat, JobAnswer(questions[0], questions[0].work()))
    return seat


def after_bots(seat):
    while seat.table.moving_bot:
        seat = press(answered(seat), "tick")
    return seat


def played_out(seat, turns=200):
    """The people play as the greedy bot does."""
    for _ in range(turns):
        seat = after_bots(seat)
        if seat.table.over:
            break
        seat = press(seat, "look", str(seat.table.game.mover))
        while not seat.table.over and isinstance(step := load_bot("greedy").choose(seat.view), Play):
            seat = lay(seat, str(step))
        seat = press(seat, "end-turn")
    return seat


def drawn(seat, language="en"):
    page = PlayPage(Visit({"lang": language}))
    return frame(page.visit.say, page.whole_scene(seat))

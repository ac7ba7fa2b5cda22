"""Drives a Play table as its host and a browser would, with neither."""

from thegame import Game, Pile, Play, Rules
from thegame.bots import load_bot
from thegame.engine.notation import Record
from thegame.language import translator
from thegame.ui.board import Event
from thegame.ui.board.frame import frame
from thegame.ui.play.questions import Answer
from thegame.ui.play.seating import seat
from thegame.ui.play.staging import scene_of
from thegame.ui.play.state import Settings
from thegame.ui.play.update import update


def table_for(players=2, seed=42, *, bots=None, **settings):
    """Seed 42 deals seat 1 of two the cards 9 39 42 43 63 77 84."""
    bots = dict.fromkeys(range(2, players + 1), "planner") if bots is None else bots
    extras = {} if bots else {"hot-seat": "on"}
    return seat(Record.of(Game.deal(Rules(players), seed), bots=bots, extras=extras), Settings(**settings))


def press(table, action, value="", **fields):
    return update(table, Event(action, value, **{"revision": table.revision, **fields}), spare_seed=7)


def lay(table, turn):
    """Play cards written as in files: `9a 84c`."""
    for word in turn.split():
        table = press(table, "play", card=int(word[:-1]), pile=Pile[word[-1].upper()])
    return table


def answered(table):
    while table.open_questions:
        question = table.open_questions[0]
        table = update(table, Answer(question, question.work()))
    return table


def after_bots(table):
    while table.moving_bot:
        table = press(answered(table), "tick")
    return table


def played_out(table, turns=200):
    """The people play as the greedy bot does."""
    for _ in range(turns):
        table = after_bots(table)
        if table.over:
            break
        table = press(table, "look", str(table.game.mover))
        while not table.over and isinstance(step := load_bot("greedy").choose(table.view), Play):
            table = lay(table, str(step))
        table = press(table, "end-turn")
    return table


def drawn(table, language="en"):
    return frame(translator(language), scene_of(translator(language), table, lambda page, **_: f"?page={page}"))


def buttons(blocks):
    """Every button among blocks as the browser gets them."""
    for block in blocks:
        if block["kind"] == "Button":
            yield block
        yield from buttons(block.get("blocks", ()))

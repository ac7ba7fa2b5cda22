"""Seeded records of every kind that the pages can make."""

from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from random import Random

from thegame import END_TURN, Game, GameError, Pile, Play, Request, Rules, Strength
from thegame.bots import BOT_NAMES
from thegame.engine.notation import PlayedBy, Record, Text
from thegame.engine.positions import STUCK, Draw, may_be_stuck

AWKWARD = (
    *"#{}\\\n\r\t :=[]()>я😀\u200b\u200e\u202e\x00\u2028",
    *("\\n", " # ", "...", "```", "ru{", "\n\n", "\n2. 9a 39a", "seed: 1", "bot ", "expert", "?seed=3", "//", "<b>"),
)


def page_record(seed):
    """A dealt game, a position or a followed game, stopped anywhere, with all that people can add to it."""
    rng = Random(seed)
    game = _played(rng)
    record = rng.choice([_dealt, _dealt, _position, _followed])(rng, game)
    numbers = [turn.number for turn in record.turns]
    cards = [step.card for step in record.steps if isinstance(step, Play)]
    return replace(
        record,
        title=_text(rng),
        intro=_text(rng),
        comments={number: text for number in _some(rng, numbers) if (text := _text(rng))},
        marks={card: rng.choice(["!", "?!", "?", "??", "!!", "!?"]) for card in _some(rng, cards)},
        names={seat: _words(rng) for seat in _some(rng, game.rules.seats)},
        played_by={
            number: rng.choice([PlayedBy(rng.choice(BOT_NAMES), bot=True), PlayedBy(_words(rng))])
            for number in _some(rng, numbers)
        },
    )


def _played(rng):
    rules = Rules(
        rng.randint(1, 5),
        rng.choice(["standard", "expert", "expert-short"]),
        requests=rng.random() < 0.8,
        fire=rng.random() < 0.3,
        house_hand_size=rng.choice([None, None, None, 4, 8]),
        house_minimum=rng.choice([None, None, None, 1, 4]),
    )
    first, deck = rng.choice(rules.seats), rng.sample(range(2, 100), 98)
    # A sorted deck is played to its end, so that wins and empty hands occur.
    deal = rng.choice([{"seed": rng.randrange(2**63)}, {"deck": deck}, {"deck": sorted(deck)}])
    game = Game.deal(rules, first=first, **deal)
    for _ in range(rng.choice([0, rng.randrange(40), 300])):
        view = game.view()
        if view.outcome:
            break
        if rng.random() < 0.15:
            with suppress(GameError):
                game = game.play(Request(rng.choice(rules.seats), rng.choice(list(Strength)), Pile(rng.randrange(4))))
        elif view.owed or (view.legal and rng.random() < 0.2):
            game = game.play(min(view.legal, key=lambda play: abs(play.card - view.tops[play.pile])))
        else:
            game = game.play(END_TURN)
    return game


def _dealt(rng, game):
    bots = {seat: rng.choice(BOT_NAMES) for seat in _some(rng, game.rules.seats)}
    return Record.of(game, bots=bots, practice=rng.random() < 0.3, extras={} if bots else {"hot-seat": "on"})


def _position(rng, game):
    record = Record.of(game.rewound(rng.randint(0, max(0, len(game.steps) - 1))).view())
    if rng.random() < 0.3:
        return Record.of(replace(record.position, unseen=None))
    return Record.of(record.position, record.view.legal[: rng.randint(0, 1)])


def _followed(rng, game):
    moments = list(game.history())[rng.randint(0, max(0, len(game.steps) - 1)) :]
    seen = []
    for before, after in pairwise(moments):
        drawn = tuple(card for card in after.hands[0] if card not in before.hands[0])
        seen.append(Draw(drawn) if drawn else after.steps[-1])
    record = Record.of(moments[0].view(1), seen, following=True)
    return record.after(STUCK) if game.outcome and may_be_stuck(record.view) else record


def _some(rng, items):
    return rng.sample(list(items), rng.randint(0, min(len(items), rng.choice([0, 5]))))


def _words(rng):
    return "".join(rng.choices(AWKWARD, k=rng.randrange(7)))


def _text(rng):
    return Text(_words(rng), {"ru": _words(rng)})

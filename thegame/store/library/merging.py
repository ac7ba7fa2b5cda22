"""How two records of one deal relate: whether one goes on from the other, and how their words add up."""

from collections.abc import Mapping
from dataclasses import replace
from hashlib import sha256
from typing import Any, Final, TypeAlias

from thegame.engine.errors import GameError, phrase
from thegame.engine.notation import Record, Text, to_link, write
from thegame.engine.notation.record import split_turns
from thegame.table import PEOPLE_ONLY

LONGEST_WORDS: Final = 20_000

Words: TypeAlias = Mapping[tuple[str, Any], Any]
"""All that people wrote into a record, by its place."""


def checked_words(typed: str) -> str:
    """A title or comment as typed, or a refusal."""
    if len(typed) > LONGEST_WORDS:
        cause = phrase("A title or comment holds at most {most} characters, and this has {count}. It is not saved.")
        raise GameError(cause, most=LONGEST_WORDS, count=len(typed))
    return typed


def words_of(record: Record) -> Words:
    found: dict[tuple[str, Any], Any] = {("title", ""): record.title, ("intro", ""): record.intro}
    found |= {("comments", turn): text for turn, text in record.comments.items()}
    found |= {("marks", card): mark for card, mark in record.marks.items()}
    found |= {("extras", key): text for key, text in record.extras.items() if key not in PEOPLE_ONLY}
    return {place: said for place, said in found.items() if said}


def with_words(record: Record, words: Words) -> Record:
    if words == words_of(record):
        return record

    def part(name: str) -> dict[Any, Any]:
        return {key: said for (kind, key), said in words.items() if kind == name}

    seating = {key: text for key, text in record.extras.items() if key in PEOPLE_ONLY}
    title, intro = (words.get((name, ""), Text()) for name in ("title", "intro"))
    comments, marks, extras = part("comments"), part("marks"), seating | part("extras")
    return replace(record, title=title, intro=intro, comments=comments, marks=marks, extras=extras)


def bare(record: Record) -> Record:
    """The game and its seats, without a word about it."""
    return with_words(record, {})


def link_of(record: Record, *, worded: bool = True) -> str:
    """The record as a link, without its words if they would take it past the limit."""
    # A record never changes, so it holds its links as it holds its cached properties.
    links: dict[bool, str] = vars(record).setdefault("links", {})
    if worded not in links:
        try:
            links[worded] = to_link(record if worded else bare(record))
        except GameError:
            links[worded] = to_link(bare(record))
    return links[worded]


def setup_of(record: Record) -> str:
    """A name for the deal or the position, the rules and the seats: what all lines of one game share."""
    start = replace(bare(record), game=record.game and record.game.rewound(), seen=(), following=False, practice=False)
    return sha256(write(replace(start, names={}, played_by={})).encode()).hexdigest()[:12]


def leads_to(earlier: Record, later: Record) -> bool:
    """Whether the steps of one are the first steps of the other."""
    return earlier.steps == later.steps[: len(earlier.steps)]


def contains(whole: Record, part: Record) -> bool:
    """Whether no move and no word of `part` is missing from `whole`."""
    said = words_of(whole)
    return leads_to(part, whole) and all(said.get(place) == text for place, text in words_of(part).items())


def joined(first: Record, second: Record) -> Record | None:
    """Two states of one game as one: the longer line, the fuller of each comment, and the first one's title."""
    if not (leads_to(first, second) or leads_to(second, first)):
        return None
    words = dict(words_of(second))
    for place, said in words_of(first).items():
        other = words.get(place, said)
        if place[0] == "title" or _begins_with(said, other):
            words[place] = said
        elif not _begins_with(other, said):
            return None
    return with_words(max(first, second, key=lambda record: (len(record.steps), len(record.names))), words)


def _begins_with(said: object, start: object) -> bool:
    if not (isinstance(said, Text) and isinstance(start, Text)):
        return said == start
    languages = {"", *said.translations, *start.translations}
    return all(said.in_language(language).startswith(start.in_language(language)) for language in languages)


def merged(base: Record | None, ours: Record, theirs: Record) -> Record | None:
    """What two tabs made of one record, together. None if keeping both would take two records."""
    if base is not None and base.steps in (ours.steps, theirs.steps):
        line = theirs if ours.steps == base.steps else ours
    elif leads_to(ours, theirs) or leads_to(theirs, ours):
        line = max(theirs, ours, key=lambda record: len(record.steps))
    else:
        return None
    was, mine, other = words_of(base) if base else {}, words_of(ours), words_of(theirs)
    words = {}
    for place in {**other, **mine}:
        changed = [said.get(place) for said in (mine, other) if said.get(place) != was.get(place)]
        if len(changed) == 2 and changed[0] != changed[1]:
            return None
        if said := changed[0] if changed else was[place]:
            words[place] = said
    turns = len(split_turns(line.steps))
    if any(kind == "comments" and key > turns for kind, key in words):
        return None
    return with_words(line, words)

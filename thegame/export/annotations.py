"""A record with the coach's marks and comments in it."""

import re
from dataclasses import replace
from functools import cache
from typing import Final

from thegame.coach import Grade, Review
from thegame.engine.notation import Record, Text
from thegame.language import LANGUAGES, Translator, translator
from thegame.language.coaching import grade_name
from thegame.language.reviewing import verdict

MARKS: Final = {Grade.INACCURACY: "?!", Grade.MISTAKE: "?", Grade.BLUNDER: "??"}


def annotated(say: Translator, review: Review) -> Record:
    """People's comments stay, and the coach's follow them. Annotating again replaces the coach's."""
    record = review.record
    comments = {number: without_coach(text) for number, text in record.comments.items()}
    marks = dict(record.marks)
    for turn in review.turns:
        if turn.grade.is_right:
            continue
        remark = _signed(say, " ".join(verdict(say, turn)))
        own = comments.get(turn.number, Text())
        comments[turn.number] = rewritten(own, say.language, f"{own.in_language(say.language)}\n\n{remark}")
        if turn.played and not any(play.card in marks for play in turn.played):
            marks[turn.played[-1].card] = MARKS[turn.grade]
    return replace(record, comments={number: text for number, text in comments.items() if text}, marks=marks)


def rewritten(text: Text, language: str, words: str) -> Text:
    """The text with new words in the place of those that a reader of `language` sees."""
    if language in text.translations:
        return Text(text.original, {**text.translations, language: words})
    return Text(words, text.translations)


def without_coach(text: Text) -> Text:
    """A comment without the paragraphs that `annotated` added."""

    def kept(words: str) -> str:
        return "\n\n".join(paragraph for paragraph in words.split("\n\n") if not _remark().match(paragraph))

    return Text(kept(text.original), {language: kept(words) for language, words in text.translations.items()})


def as_own(typed: str) -> str:
    """A person's words, which may quote the coach. A no-break space after the signature tells them from a remark."""
    parts = typed.split("\n\n")
    return "\n\n".join(part.replace(" ", "\N{NO-BREAK SPACE}", 1) if _remark().match(part) else part for part in parts)


@cache
def _remark() -> re.Pattern[str]:
    """How every remark of every release begins: with the signature and the grade."""
    starts = (_signed(say, grade_name(say, grade)) for say in map(translator, LANGUAGES) for grade in MARKS)
    return re.compile(f"(?:{'|'.join(map(re.escape, starts))})[:.]")


def _signed(say: Translator, remark: str) -> str:
    return say("[Coach] {remark}", remark=remark)

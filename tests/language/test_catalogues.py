"""Every sentence in the source has exactly one Russian translation, and every translation has its sentence."""

import ast
import json
import re
from collections import defaultdict
from functools import cache
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.pofile import read_po

from thegame.language import translator

ROOT = Path(__file__).parents[2]
CATALOGUES = sorted((ROOT / "thegame/language/ru").glob("*.po"))
SOURCES = sorted([*ROOT.glob("thegame/**/*.py"), *ROOT.glob("notebooks/**/*.py"), *ROOT.glob("tutor.py")])
PARTS = sorted({path.parent.relative_to(ROOT).as_posix() for path in SOURCES})


def last_name(node):
    return node.id if isinstance(node, ast.Name) else getattr(node, "attr", None)


def literals(node):
    if isinstance(node, ast.IfExp):
        return literals(node.body) + literals(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []


@cache
def calls(path):
    """Each call of say, say.plural, phrase or wording, with its sentences: strings, or pairs for plurals."""
    found = []
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Call) and node.args:
            name = last_name(node.func)
            if name in ("say", "phrase") or (name == "wording" and len(node.args) == 1):
                found.append((node, literals(node.args[0])))
            elif name in ("plural", "wording") and literals(node.args[0]):
                found.append((node, list(zip(literals(node.args[0]), literals(node.args[1]), strict=True))))
    return found


@cache
def messages(catalogue):
    with catalogue.open("rb") as file:
        return [message for message in read_po(file, locale="ru", charset="utf-8", abort_invalid=True) if message.id]


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


def placeholders(text):
    return {name for form in forms(text) for _, name, _, _ in Formatter().parse(form) if name is not None}


def entry_to_add(sentence):
    quoted = [json.dumps(form, ensure_ascii=False) for form in forms(sentence)]
    if len(quoted) == 1:
        return f'msgid {quoted[0]}\nmsgstr ""'
    return f'msgid {quoted[0]}\nmsgid_plural {quoted[1]}\nmsgstr[0] ""\nmsgstr[1] ""\nmsgstr[2] ""'


def report(heading, faults):
    if faults:
        pytest.fail("\n\n".join([heading, *faults]), pytrace=False)


@pytest.mark.parametrize("part", PARTS)
def test_every_sentence_is_translated(part):
    translated = {message.id for catalogue in CATALOGUES for message in messages(catalogue)}
    missing = {
        sentence: f"#: {path.relative_to(ROOT)}:{node.lineno}\n{entry_to_add(sentence)}"
        for path in SOURCES
        if path.parent == ROOT / part
        for node, sentences in calls(path)
        for sentence in sentences
        if sentence not in translated
    }
    report("Add to a catalogue in thegame/language/ru (plural forms: 1 карта, 2 карты, 5 карт):", missing.values())


@pytest.mark.parametrize("catalogue", CATALOGUES, ids=lambda path: path.name)
def test_no_translation_is_stale(catalogue):
    used = {sentence for path in SOURCES for _, sentences in calls(path) for sentence in sentences}
    report(
        f"No source says these any more; delete them from {catalogue.name}:",
        [f"line {message.lineno}: {message.id}" for message in messages(catalogue) if message.id not in used],
    )


@pytest.mark.parametrize("catalogue", CATALOGUES, ids=lambda path: path.name)
def test_translations_are_complete(catalogue):
    faults = []
    for message in messages(catalogue):
        wanted, optional = placeholders(message.id), {"n"} if message.pluralizable else set()
        if message.fuzzy or not all(forms(message.string)):
            faults.append(f"line {message.lineno}: empty, fuzzy or short of three plural forms: {message.id}")
        elif any(placeholders(form) - optional != wanted - optional for form in forms(message.string)):
            faults.append(f"line {message.lineno}: each form needs exactly the placeholders {sorted(wanted)}")
    report(f"In {catalogue.name}:", faults)


def test_a_sentence_has_one_translation_overall():
    versions = defaultdict(dict)
    for catalogue in CATALOGUES:
        for message in messages(catalogue):
            versions[forms(message.id)[0]][message.string] = f"{catalogue.name}:{message.lineno}"
    report(
        "Agree on one translation, or reword the English where the senses differ:",
        [f"{english}: {found}" for english, found in versions.items() if len(found) > 1],
    )


def test_sentences_are_literal_and_get_their_facts():
    faults = []
    for path in SOURCES:
        for node, sentences in calls(path):
            place, given = f"{path.relative_to(ROOT)}:{node.lineno}", {word.arg for word in node.keywords}
            if isinstance(node.args[0], ast.JoinedStr | ast.BinOp):
                faults.append(f"{place}: a sentence must be one literal, with named placeholders")
            if last_name(node.func) not in ("phrase", "wording") and None not in given:
                given |= {"n"} if last_name(node.func) == "plural" else set()
                faults += [
                    f"{place}: no value for {lack}" for each in sentences if (lack := placeholders(each) - given)
                ]
    report("These calls cannot be translated:", faults)


@pytest.mark.parametrize(
    ("n", "form"), [(0, 2), (1, 0), (2, 1), (5, 2), (11, 2), (12, 2), (21, 0), (22, 1), (101, 0), (1.5, 1)]
)
def test_russian_numbers_choose_their_plural_form(n, form):
    message = next(each for catalogue in CATALOGUES for each in messages(catalogue) if each.pluralizable)
    facts = dict.fromkeys(placeholders(message.id) - {"n"}, "x")
    said = translator("ru").plural(*message.id, n, digits=int(n != int(n)), **facts)
    assert said == message.string[form].format(n=re.sub(r"\.", ",", str(n)), **facts)

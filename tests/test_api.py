"""The manual's list of public names is the promise, so the code must match it."""

import re
from collections import Counter
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SECTIONS = re.findall(r"^### `(\S+)`$(.*?)(?=^#|\Z)", (ROOT / "docs/api.md").read_text(encoding="utf-8"), re.M | re.S)
PUBLIC = {
    module: {name for row in re.findall(r"^\| (`.*?) \|", text, re.M) for name in re.findall(r"`(\w+)[^`]*`", row)}
    for module, text in SECTIONS
}


def unlisted(module, names):
    return {name for name in names.split(", ") if f"{module}.{name}" not in PUBLIC} - PUBLIC.get(module, set())


def test_the_manual_lists_modules():
    assert {"thegame", "thegame.coach", "thegame.ui"} <= set(PUBLIC)


@pytest.mark.parametrize("name", PUBLIC)
def test_a_public_module_exports_what_the_manual_lists(name):
    module = import_module(name)
    assert set(module.__all__) == PUBLIC[name] <= set(vars(module))


@pytest.mark.parametrize("page", ["docs/*.md", "tutor.py", "notebooks/*.py"])
def test_examples_import_only_public_names(page):
    text = "".join(file.read_text(encoding="utf-8") for file in ROOT.glob(page) if file.stem != "architecture")
    imports = re.findall(r"from (thegame\S*) import ([\w, ]+)", text)
    assert imports
    assert not [(module, names) for module, names in imports if unlisted(module, names)]


def test_notebooks_use_only_the_listed_parts_of_the_kit():
    text = "".join(file.read_text(encoding="utf-8") for file in ROOT.glob("notebooks/*.py"))
    assert {"play_table", "Chart"} <= set(re.findall(r"(?<![\w.])kit\.(\w+)", text)) <= PUBLIC["thegame.ui.kit"]


def test_a_public_class_name_has_one_meaning():
    source = "\n".join(file.read_text(encoding="utf-8") for file in ROOT.glob("thegame/**/*.py"))
    names = Counter(re.findall(r"^class ([A-Z]\w*)", source, re.M))
    assert names["View"] and not [name for name, count in names.items() if count > 1]

"""The shipped networks: one `.npz` each, named by its hash, and a manifest of how they were made."""

import json
from functools import cache
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import Any, Final

import numpy as np

from thegame.engine.errors import GameError, phrase
from thegame.engine.rules import Rules
from thegame.search.network import FEATURES, PLAIN_FEATURES, READER_SHAPES, SHAPES, Layers

FOLDER: Final = Path(__file__).parent
MANIFEST: Final = "manifest.json"
READER, COMPANY = "reader", "company"
"""The two small models beside the value networks: of what a turn says about a card, and of weaker players' chances."""
_SMALL_SHAPES: Final = {READER: READER_SHAPES, COMPANY: ((18,),)}
DESIGN: Final = 1
"""Counts the changes of features or outputs, after which older weights mean nothing."""


class BadWeights(GameError):
    """The network's files are missing, damaged, or made for another design."""


def network_for(rules: Rules) -> str:
    if rules.fire:
        return "solo-fire" if rules.players == 1 else "team-fire"
    if rules.players > 1 and rules.minimum(1) > 2:
        return "team-hard"
    return {1: "solo", 2: "pair", 3: "trio"}.get(rules.players, "team")


@cache
def manifest(folder: Path = FOLDER) -> dict[str, Any]:
    path = folder / MANIFEST
    try:
        content: dict[str, Any] = json.loads(path.read_text(encoding="utf-8"))
        design = content["design"]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise _damaged(path) from error
    if design != DESIGN:
        raise _mismatched(path)
    return content


def load(name: str, folder: Path = FOLDER) -> Layers:
    """A network's layers, checked against the manifest's hash and this code's shapes."""
    try:
        entry = manifest(folder)["networks"][name]
        path, digest = folder / entry["file"], entry["sha256"]
    except (KeyError, TypeError) as error:
        raise _damaged(folder / MANIFEST) from error
    content = path.read_bytes() if path.is_file() else b""
    if sha256(content).hexdigest() != digest:
        raise _damaged(path)
    with np.load(BytesIO(content), allow_pickle=False) as arrays:
        layers = [arrays[key].astype(np.float32) for key in sorted(arrays)]
    if layers and len(layers[0]) == PLAIN_FEATURES + 1:
        layers[0] = np.insert(layers[0], [PLAIN_FEATURES] * (FEATURES - PLAIN_FEATURES), 0, axis=0)
    shapes = _SMALL_SHAPES.get(name, SHAPES)
    if tuple(layer.shape for layer in layers) != shapes or not all(np.isfinite(layer).all() for layer in layers):
        raise _mismatched(path)
    return layers


def _damaged(path: Path) -> BadWeights:
    return BadWeights(phrase("The coach's file {file} is missing or damaged. Reinstall the tutor."), file=path.name)


def _mismatched(path: Path) -> BadWeights:
    return BadWeights(
        phrase("The coach's file {file} was made for another version. Reinstall the tutor."), file=path.name
    )

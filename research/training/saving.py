"""Writes trained weights as `thegame.search.weights` reads them."""

import json
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np

from thegame.search.network import Layers
from thegame.search.weights import DESIGN, MANIFEST, manifest


def save(name: str, layers: Layers, facts: dict[str, Any], folder: Path) -> Path:
    """Write a network in place of the one of that name, with facts about its training."""
    packed = BytesIO()
    np.savez_compressed(packed, *layers)
    digest = sha256(packed.getvalue()).hexdigest()
    path = folder / f"{name}-{digest[:12]}.npz"
    folder.mkdir(parents=True, exist_ok=True)
    path.write_bytes(packed.getvalue())
    manifest.cache_clear()
    networks = manifest(folder)["networks"] if (folder / MANIFEST).exists() else {}
    networks[name] = {"file": path.name, "sha256": digest, **facts}
    text = json.dumps({"design": DESIGN, "networks": dict(sorted(networks.items()))}, indent=2)
    (folder / MANIFEST).write_text(text + "\n", encoding="utf-8")
    manifest.cache_clear()
    for older in folder.glob(f"{name}-{'?' * 12}.npz"):
        if older != path:
            older.unlink()
    return path

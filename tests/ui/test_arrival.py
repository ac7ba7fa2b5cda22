import msgspec.structs
from marimo._config.manager import get_default_config_manager

from thegame.ui.patches import cache_settings_fields


def test_settings_are_read_again_without_evaluating_annotations(monkeypatch):
    manager = get_default_config_manager(current_path=None)
    before = manager.get_config().to_dict()
    cache_settings_fields()
    manager.get_config().to_dict()

    evaluated, evaluate = [], msgspec.structs._get_class_annotations
    monkeypatch.setattr(
        msgspec.structs, "_get_class_annotations", lambda kind: evaluated.append(kind) or evaluate(kind)
    )
    assert manager.get_config().to_dict() == before
    assert evaluated == []

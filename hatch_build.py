"""Puts the notebooks into a wheel. An editable install gets no copy, which would be a second `thegame` folder."""

from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Notebooks(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version != "editable":
            build_data["force_include"].update({name: f"thegame/app/{name}" for name in ("tutor.py", "notebooks")})

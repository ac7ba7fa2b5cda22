"""Running a page's notebook inside the tutor."""

import logging
import sys
from functools import lru_cache
from html import escape
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from threading import RLock
from types import ModuleType

import marimo as mo

from thegame.language import Translator
from thegame.ui import patches
from thegame.ui.jobs import warm_up_search
from thegame.ui.launching import APP_FOLDER, NOTEBOOKS, outdated
from thegame.ui.routes import READERS, credit, notebook_of
from thegame.ui.visit import Visit

log = logging.getLogger(__name__)
_loading = RLock()


def open_page(visit: Visit, folder: Path) -> mo.App:
    """The visitor's own copy of the addressed notebook. If that cannot be read, the cell stops and says so."""
    notebook = notebook_of(visit.params, folder)
    try:
        page = loaded(notebook)
    except Exception as error:
        raise mo.MarimoStopError(_apology(visit.say, notebook, error)) from None
    if mo.running_in_notebook():
        patches.replace_failures(page, lambda error: _apology(visit.say, notebook, error))
        if notebook.stem in READERS.values():
            patches.add_code(page, _under_its_code)
        patches.redraw_only_changes(page)
        if visit.bar is not None:
            visit.bar.clean_ups += patches.finalizers(page)
    return page


def _under_its_code(code: str, output: object) -> mo.Html:
    shown = "" if output is None else mo.as_html(output).text
    return mo.Html(f'<div class="tg-cell">{_highlighted(code)}<div class="tg-output">{shown}</div></div>')


@lru_cache(maxsize=256)
def _highlighted(code: str) -> str:
    # With a tabindex, the keyboard can scroll a long line.
    return mo.md(f"````python\n{code}\n````").text.replace("<pre>", '<pre tabindex="0">', 1)


def _apology(say: Translator, notebook: Path, error: Exception) -> mo.Html:
    """Log a notebook's error, and say what stands in its place on the page."""
    log.error("%s failed", notebook, exc_info=error)
    words = say("The notebook {name} has an error. The server's log shows it.", name=notebook.name)
    # These are the errors of code that uses a name, or a shape, which the package no longer has.
    if isinstance(error, ImportError | AttributeError | TypeError | LookupError):
        old = {file.name for file in outdated(notebook.parent.parent)}
        if name := next((each for each in (notebook.name, "charts.py") if each in old), None):
            words = say(
                "The notebook {name} is outdated: it was copied from an older version of the tutor. "
                "Run “thegame copy” on its folder again. That never overwrites your edits.",
                name=name,
            )
    return mo.Html(f'<div class="tg-notice" role="alert">{escape(words)}</div>')


def loaded(notebook: Path) -> mo.App:
    """A copy of the notebook that nobody else runs."""
    with _loading:
        app: mo.App = functions_of(notebook).app
        return app.clone()


def chart_designs(visit: Visit) -> ModuleType:
    """The functions of `charts.py`, the notebook beside the page's. A copy that is older than it gets ours."""
    here = visit.folder or APP_FOLDER
    own = (here / "notebooks" if (here / "tutor.py").is_file() else here) / "charts.py"
    return functions_of(own if own.is_file() else NOTEBOOKS / own.name)


def functions_of(notebook: Path) -> ModuleType:
    """A notebook as a module, which all visitors share. Its cells do not run."""
    with _loading:
        return _load(notebook, notebook.stat().st_mtime_ns)


@lru_cache(maxsize=32)
def _load(notebook: Path, _modified: int) -> ModuleType:
    """Compiled once, and again after a teacher has edited it."""
    spec = spec_from_file_location(f"notebooks.{notebook.stem}", notebook)
    assert spec is not None and spec.loader is not None
    module = module_from_spec(spec)
    # Only for a module that it can look up does marimo put the notebook's own file and line into a traceback.
    sys.modules[spec.name] = module
    try:
        spec.loader.exec_module(module)
    finally:
        del sys.modules[spec.name]
    return module


def framed(visit: Visit, output: mo.Html) -> mo.Html:
    """A page's output above the credit."""
    # Compiling the advisor any earlier would slow the first visitor's page.
    warm_up_search()
    return mo.Html(f'<main class="tg-body">{output.text}</main>{credit(visit.say).text}')

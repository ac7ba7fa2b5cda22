"""Running a page's notebook inside the tutor. It mends two faults of marimo's embedding, through marimo's internals."""

import logging
import weakref
from functools import lru_cache
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from threading import Lock
from typing import Any

import marimo as mo

from thegame.ui.pages import notebook_of
from thegame.ui.text import notice
from thegame.ui.visit import Visit

log = logging.getLogger(__name__)
_loading = Lock()


def open_page(visit: Visit, folder: Path) -> mo.App:
    """The visitor's own copy of the addressed notebook. If that cannot be read, the cell stops and says so."""
    notebook = notebook_of(visit.params, folder)
    say = visit.say
    apology = notice(say("The notebook {name} has an error. The server's log shows it.", name=notebook.name), "error")
    try:
        with _loading:
            page = _load(notebook, notebook.stat().st_mtime_ns).clone()
    except Exception:
        log.exception("%s cannot be read", notebook)
        raise mo.MarimoStopError(apology) from None
    if mo.running_in_notebook():
        runner = page._get_kernel_runner()
        _report_failures(runner, notebook, apology)
        _free_after(visit, runner)
    return page


@lru_cache(maxsize=32)
def _load(notebook: Path, _modified: int) -> mo.App:
    """Compiled once, and again after a teacher has edited it."""
    spec = spec_from_file_location(f"notebooks.{notebook.stem}", notebook)
    assert spec is not None and spec.loader is not None
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    app: mo.App = module.app
    return app


def _report_failures(runner: Any, notebook: Path, apology: mo.Html) -> None:
    """An embedded cell that raises would leave a blank, and nothing in the log."""

    def after_cell(cell: Any, _context: object, result: Any) -> None:
        if isinstance(result.exception, Exception):
            log.error("A cell of %s failed", notebook, exc_info=result.exception)
            runner.outputs[cell.cell_id] = apology

    runner._kernel._hooks.add_post_execution(after_cell)


def _free_after(visit: Visit, runner: Any) -> None:
    """marimo's finalizer for the notebook holds the very object that it waits for, so it would keep every visit."""
    callbacks = (reference.__callback__ for reference in weakref.getweakrefs(runner))
    if visit.frame is not None:
        visit.frame.clean_ups += [callback for callback in callbacks if isinstance(callback, weakref.finalize)]

"""Every use of marimo's Python internals. Each has a test that fails without it: run them before raising the pin."""

import ast
import sys
import weakref
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib import import_module
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

if TYPE_CHECKING:
    import marimo as mo
    from starlette.types import ASGIApp


@cache
def cache_settings_fields() -> None:
    """marimo reads its settings many times per arrival, and evaluates their type annotations anew each time.

    The answer depends on the class alone. Without this, an arrival takes 110 ms of processor time, and not 70.
    """
    for name in ("schema_utils", "secrets"):
        module: Any = import_module(f"marimo._config.{name}")
        if hasattr(module, "fields"):
            module.fields = _by_class(module.fields)


def _by_class(fields: Callable[[type], object]) -> Callable[[object], object]:
    cached = cache(fields)
    return lambda settings: cached(settings if isinstance(settings, type) else type(settings))


@cache
def parse_one_at_a_time() -> None:
    """Before Python 3.11.8, parsing code in two threads at once can fail, and marimo parses cells for each visitor.

    Without this, about one visitor in several thousand gets an empty page.
    """
    if sys.version_info >= (3, 11, 8):
        return
    lock = RLock()

    def locked(parse: Callable[..., object]) -> Callable[..., object]:
        def alone(*given: object, **named: object) -> object:
            with lock:
                return parse(*given, **named)

        return alone

    for module, name in ((ast, "parse"), (import_module("marimo._ast.compiler"), "ast_compile")):
        setattr(module, name, locked(getattr(module, name)))


def is_editor() -> bool:
    """Whether this runs under `marimo edit`. `mo.app_meta().mode` says so in any embedded notebook."""
    context = import_module("marimo._runtime.context.types").safe_get_context()
    while context is not None and context.parent is not None:
        context = context.parent
    return getattr(context, "session_mode", None) == "edit"


def forget_displayed(widget: object) -> None:
    """marimo's "weak" cache of displayed widgets holds each one strongly, and with it the whole visit.

    Without this, each review that has been opened holds 0.7 MB for good.
    """
    if (displayed := sys.modules.get("marimo._plugins.ui._impl.from_anywidget")) is not None:
        displayed._cache._cleanup(id(widget))


def replace_failures(notebook: "mo.App", apology: Callable[[Exception], "mo.Html"]) -> None:
    """An embedded cell that raises would leave a blank, and nothing in the log. No apology is shown twice."""
    runner: Any = notebook._get_kernel_runner()

    def after_cell(cell: Any, _context: object, result: Any) -> None:
        if isinstance(result.exception, Exception):
            runner.outputs[cell.cell_id] = None
            words = apology(result.exception)
            if all(getattr(output, "text", "") != words.text for output in runner.outputs.values()):
                runner.outputs[cell.cell_id] = words

    runner._kernel._hooks.add_post_execution(after_cell)


def add_code(notebook: "mo.App", joined: Callable[[str, object], "mo.Html"]) -> None:
    """An embedded notebook shows outputs only. This joins each cell's code to its output, unless the code is hidden."""
    runner: Any = notebook._get_kernel_runner()
    hidden = {cell.cell_id for cell in runner.app.cell_manager.cell_data() if cell.config.hide_code}

    def after_cell(cell: Any, _context: object, _result: object) -> None:
        if cell.cell_id not in hidden:
            runner.outputs[cell.cell_id] = joined(cell.code, runner.outputs[cell.cell_id])

    runner._kernel._hooks.add_post_execution(after_cell)


def redraw_only_changes(notebook: "mo.App") -> None:
    """Whenever embedded cells have run, marimo runs the embedding cell and sends the whole page, changed or not.

    Without this, a move on Play sends 8 more messages, and takes 15 ms of processor time and not 13.
    """
    runner: Any = notebook._get_kernel_runner()
    take = runner.set_ui_element_value

    def shown() -> list[object]:
        # What is not HTML yet may have changed in place, so it equals nothing.
        return [getattr(output, "text", object()) for output in runner.outputs.values() if output is not None]

    async def changes_the_page(*given: object, **named: object) -> bool:
        before = shown()
        return await take(*given, **named) and shown() != before

    runner.set_ui_element_value = changes_the_page


def finalizers(notebook: "mo.App") -> list[Callable[[], object]]:
    """marimo's finalizer for an embedded notebook holds the very object that it waits for, so we must call it.

    Without this, each page that has been opened holds 0.5 MB for good.
    """
    callbacks = (reference.__callback__ for reference in weakref.getweakrefs(notebook._get_kernel_runner()))
    return [callback for callback in callbacks if isinstance(callback, weakref.finalize)]


@cache
def asset_files() -> dict[str, Path]:
    """The files that marimo's page loads from /assets/, by name."""
    folder: Path = import_module("marimo._server.api.endpoints.assets").root / "assets"
    return {file.name: file for file in folder.iterdir() if file.is_file()}


@dataclass(frozen=True)
class Served:
    """A `marimo run` that is about to listen. `app` is its own ASGI application, and `base` its --base-url."""

    starlette: Any
    app: "ASGIApp"
    notebook: Path
    base: str
    host: str
    port: int

    def put_in_front(self, middleware: "ASGIApp") -> None:
        """Middleware that marimo lets us register would come after its check of the origin."""
        self.starlette.middleware_stack = middleware

    def allowed_names(self) -> set[str | None]:
        """The host names that marimo was given by --proxy and --allow-origins. `*` stands for any."""
        origins = [origin for each in self.starlette.user_middleware for origin in each.kwargs.get("allow_origins", ())]
        return {self.starlette.state.host, *(urlsplit(each).hostname if "//" in each else each for each in origins)}

    def set_limits(self, longest_address: int) -> None:
        """Let a long link through to our message about it, and nothing large through the socket, which only listens."""
        config = self.starlette.state.server.config
        config.ws_max_size = 2**16
        config.h11_max_incomplete_event_size = 2**21  # The longest address that Chrome sends.
        # The socket's address holds the page's, quoted once more.
        vars(import_module("websockets.http11"))["MAX_LINE_LENGTH"] = 4 * longest_address

    def stop(self) -> None:
        self.starlette.state.server.should_exit = True

    def has_session(self, session: str) -> bool:
        return session in self.starlette.state.session_manager.sessions

    def end_session(self, session: str) -> None:
        manager = self.starlette.state.session_manager
        _cancel_timer(manager.get_session(session))
        manager.close_session(session)

    @staticmethod
    def ends_run(message: Mapping[str, Any]) -> bool:
        """Whether it tells the page that its cells have all run."""
        return '"completed-run"' in (message.get("text") or "")[:80]

    @staticmethod
    def refuses_origin(message: Mapping[str, Any]) -> bool:
        return message["type"] == "websocket.close" and message.get("reason") == "Origin not allowed"


def served(starlette: Any) -> Served | None:
    """None for an editor, for a folder of notebooks, and for a notebook that is a part of another web application."""
    state = starlette.state
    file = state.session_manager.workspace.single_file() if state.session_manager.mode == "run" else None
    if file is None or getattr(state, "server", None) is None:
        return None
    socket = state.server.config
    return Served(starlette, starlette.middleware_stack, Path(file.path), state.base_url, socket.host, socket.port)


@cache
def note_session_timers() -> None:
    """marimo's timer would hold a visit for two minutes after it has been ended, so `end_session` must cancel it.

    Without this, 120 page loads in a row add 65 MB, and not 6.
    """
    handler: Any = import_module("marimo._server.api.endpoints.ws.session_handler").SessionHandler
    disconnect = handler._on_disconnect

    def noting(connection: Any) -> None:
        session = connection._session
        disconnect(connection)
        if session is not None and connection.cancel_close_handle is not None:
            _cancel_timer(session)
            session.timer = connection.cancel_close_handle

    handler._on_disconnect = noting


def _cancel_timer(session: object) -> None:
    if timer := getattr(session, "timer", None):
        timer.cancel()


def stop_without_asking() -> None:
    """At Ctrl+C marimo would ask, in English, and serve nobody until it had an answer. No stop loses anything."""
    import_module("marimo._config.settings").GLOBAL_SETTINGS.YES = True


@cache
def read_settings_once() -> None:
    """marimo merges its settings nine times for each arrival, and lists every installed package four times.

    Without this, an arrival takes 160 ms of processor time, and not 70. A change of settings needs a restart.
    """
    registry: Any = import_module("marimo._entrypoints.registry")
    registry.get_entry_points = cache(registry.get_entry_points)
    manager: Any = import_module("marimo._config.manager").MarimoConfigManager
    for name in ("get_config", "get_config_overrides", "get_user_config", "get_config_with_sources"):
        setattr(manager, name, _by_sources(getattr(manager, name)))


def _by_sources(read: Callable[..., object]) -> Callable[..., object]:
    known: dict[object, object] = {}

    def cached(manager: Any, *, hide_secrets: bool = True) -> object:
        # Readers are made anew for each visit. Their kinds and their fields say what they read.
        key = hide_secrets, repr([(type(each), vars(each)) for each in (*manager.partials, *manager.security_partials)])
        if key not in known:
            known[key] = read(manager, hide_secrets=hide_secrets)
        return known[key]

    return cached


@cache
def mute_embedded_statuses() -> None:
    """An embedded cell reports six times that it is planned, runs and is done, though no page can show that.

    Without this, a move sends 12 more messages to the browser, and an arrival 27 more.
    """
    cells: Any = import_module("marimo._messaging.notification_utils").CellNotificationUtils
    attempts: Any = import_module("marimo._runtime.execution")
    is_embedded = lru_cache(4096)(import_module("marimo._ast.cell_id").is_external_cell_id)
    broadcast_status, broadcast = cells.broadcast_status, attempts.broadcast_notification

    def status_unless_embedded(cell_id: str, *given: object, **named: object) -> None:
        if not is_embedded(cell_id):
            broadcast_status(cell_id, *given, **named)

    cells.broadcast_status = staticmethod(status_unless_embedded)
    attempts.broadcast_notification = lambda news: is_embedded(news.cell_id) or broadcast(news)

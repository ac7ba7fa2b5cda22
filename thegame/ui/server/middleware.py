"""Every request passes here first: who may come in, by which address, and what is freed when they leave."""

import asyncio
import json
import re
from contextlib import suppress
from typing import Final
from urllib.parse import quote, urlsplit

from starlette.datastructures import MutableHeaders
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.types import Message, Receive, Scope, Send

from thegame.language import Translator, translator
from thegame.language.translator import language_of
from thegame.store.tables import server_tables
from thegame.ui.addresses import (
    EVERYWHERE,
    HOME_HEADER,
    LOCAL_HEADER,
    LOCAL_PROOF,
    cookie,
    host_name,
    is_this_machine,
    new_secret,
    public_url,
    secret_in,
    sits_at_this_machine,
)
from thegame.ui.patches import Served
from thegame.ui.server import replies
from thegame.ui.server.capacity import Capacity, StartQueue, Visitor, most_visitors
from thegame.ui.server.replies import REFUSED, Refusal
from thegame.ui.visit import Visit, page_styles

MOST_REQUEST_BYTES: Final = 24 * 2**20
"""Above the largest file that a page reads, in base 64."""
LONGEST_ADDRESS: Final = 30_000
"""Far above any link that the tutor makes, so up to this length the page itself says what is wrong with one."""

_FAREWELLS: Final = (1000, 1001)
"""A socket that closes with one of these will not be back. Any other may be a phone that sleeps."""


class Middleware:
    """An ASGI application in front of marimo's."""

    def __init__(self, served: Served) -> None:
        self.served, self._bounded = served, RequestBodyLimitMiddleware(served.app, MOST_REQUEST_BYTES)
        self.capacity = Capacity(most_visitors(), lambda browser: server_tables().expects(browser))
        self.warm, self.ready = asyncio.Event(), asyncio.Event()
        """Visitors wait until a page is `warm`, and /health until all is `ready`."""
        self._public = urlsplit(public_url())
        self._starts = StartQueue()
        self._cut_off: dict[str, None] = {}
        self._owners: dict[str, str] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.served.app(scope, receive, send)
        # A proxy may pass the public address's path on, or cut it off.
        folder = "" if self.served.base else self._public.path.rstrip("/")
        if folder and scope["path"] == folder and scope["type"] == "http":
            query = scope["query_string"].decode("latin-1")
            return await RedirectResponse(f"{folder}/{query and f'?{query}'}")(scope, receive, send)
        if folder and scope["path"].startswith(f"{folder}/"):
            scope = {**scope, "path": scope["path"].removeprefix(folder), "raw_path": None}
        else:
            folder = ""
        request = HTTPConnection(scope)
        if not self._answers_to(host := request.headers.get("host", "")):
            replies.note(Refusal.ADDRESS, host)
            if scope["type"] == "websocket":
                return await send({"type": "websocket.close"})
            return await replies.page(_translator(request), Refusal.ADDRESS)(scope, receive, send)
        if scope["type"] == "websocket":
            return await self._socket(request, folder, receive, send)
        return await self._request(request, folder, receive, send)

    def _answers_to(self, host: str) -> bool:
        """Any web site can point a name of its own at 127.0.0.1, and would then pass for our own page."""
        if self.served.host in EVERYWHERE or not is_this_machine(self.served.host):
            return True
        given = {self._public.hostname, *self.served.allowed_names()}
        return is_this_machine(host_name(host)) or not given.isdisjoint({host_name(host), "*"})

    async def _request(self, request: HTTPConnection, folder: str, receive: Receive, send: Send) -> None:
        scope, route = request.scope, request.scope["path"].removeprefix(self.served.base)
        session = request.headers.get("marimo-session-id")
        takes_gzip = "gzip" in request.headers.get("accept-encoding", "")
        if scope["method"] == "GET" and takes_gzip and (asset := replies.asset(route.removeprefix("/assets/"))):
            return await asset(scope, receive, send)
        if scope["method"] == "GET" and route == "/":
            return await self._page(request, folder, receive, send)
        if route in ("/ws", "/sse"):
            replies.note(Refusal.SOCKET, "the page's connection")
            return await PlainTextResponse("This must be a WebSocket.", 426)(scope, receive, send)
        if session and self._owner_of(session) != secret_in(request.headers):
            # marimo would log a traceback for each try of a page that has outlived its visit.
            return await PlainTextResponse("The visit is over. Reload the page.", 410)(scope, receive, send)
        if route == "/health":
            await self.ready.wait()
        if route.startswith("/public/"):
            # marimo finds a notebook's pictures by its path, which the page is not told.
            path = (b"x-notebook-id", quote(str(self.served.notebook)).encode())
            scope = {**scope, "headers": [path, *scope["headers"]]}
        return await self._bounded(scope, receive, send)

    async def _page(self, request: HTTPConnection, folder: str, receive: Receive, send: Send) -> None:
        browser, say, refusal = secret_in(request.headers), _translator(request), None
        with suppress(ValueError):
            refusal = Refusal(int(request.query_params.get(REFUSED, "")[:4]))
        if len(request.scope["query_string"]) > LONGEST_ADDRESS:
            refusal = Refusal.LENGTH
        if refusal is None and not self.capacity.has_room_for(browser):
            replies.note(refusal := Refusal.FULL, self.capacity.most)
        if refusal is not None:
            return await replies.page(say, refusal)(request.scope, receive, send)
        # A control copies the page's styles when it is made, which may be before the cell that holds them is drawn.
        styles = page_styles(Visit(request.query_params).projector)
        secret = cookie(browser or new_secret(), *self._cookie_attributes(request, folder))

        async def rewritten(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                del headers["content-length"]
                headers.append("set-cookie", secret)
            else:  # marimo sends its page in one piece.
                html = _without_paths(message.get("body", b""), self.served.notebook.name)
                message["body"] = replies.watched(say, html, styles)
            await send(message)

        return await self.served.app(request.scope, receive, rewritten)

    def _cookie_attributes(self, request: HTTPConnection, folder: str) -> list[str]:
        name = host_name(request.headers.get("host", ""))
        public = name == self._public.hostname
        # A proxy that does not pass Host on calls us by this machine's name.
        encrypted = self._public.scheme == "https" and (public or is_this_machine(name))
        attributes = ["HttpOnly", *(["Secure"] if encrypted or request.scope["scheme"] == "https" else [])]
        if folder or self.served.base:
            return [*attributes, f"Path={folder}{self.served.base}/"]
        # A proxy may have cut a folder off, so only a public address tells the path. Else the browser works it out.
        at_public_address = request.headers.get("host", "").lower() == self._public.netloc
        return [*attributes, f"Path={self._public.path}"] if at_public_address else attributes

    async def _socket(self, request: HTTPConnection, folder: str, receive: Receive, send: Send) -> None:
        visitor = Visitor(secret_in(request.headers), request.query_params.get("session_id", ""))
        origin, farewell = request.headers.get("origin", ""), False
        headers = [each for each in request.scope["headers"] if each[0] != HOME_HEADER.encode()]
        if self._is_own(origin, request.headers.get("host", "")):
            # marimo knows no host name. Any other origin is for it to judge, by --allow-origins.
            home = f"{origin}{folder}{self.served.base}/".encode("latin-1")
            headers = [*(each for each in headers if each[0] != b"origin"), (HOME_HEADER.encode(), home)]
        if request.client and sits_at_this_machine(request.client.host, self.served.port, request.headers):
            headers.append((LOCAL_HEADER.encode(), LOCAL_PROOF.encode()))

        async def hear() -> Message:
            nonlocal farewell
            message = await receive()
            farewell |= message["type"] == "websocket.disconnect" and message.get("code") in _FAREWELLS
            return message

        async def answer(message: Message) -> None:
            if self.served.refuses_origin(message):
                return await _refuse(send, Refusal.ADDRESS, origin)
            if self.served.ends_run(message):
                self._starts.done(request)
            await send(message)
            # Not before the socket is open, or the browser would give up on it.
            if message["type"] == "websocket.accept" and not self.served.has_session(visitor.session):
                await self._starts.wait(request)
            return None

        if self._owner_of(visitor.session) not in (None, visitor.browser):
            # A visit's name is short, and whoever resumed it would see its hand.
            return await send({"type": "websocket.close"})
        if not visitor.browser and "framed" in request.query_params:
            # The browser keeps the cookie from another site's frame, so each reload would be a new person.
            return await _refuse(send, Refusal.FRAME, origin)
        if not self.capacity.enter(visitor):
            return await _refuse(send, Refusal.FULL, self.capacity.most)
        self._owners[visitor.session] = visitor.browser
        try:
            self._cut_off.pop(visitor.session, None)
            await self.warm.wait()
            await self.served.app({**request.scope, "headers": headers}, hear, answer)
            if not farewell:
                # If the page closed while it was being sent something, marimo gave up without reading its goodbye.
                with suppress(TimeoutError):
                    await asyncio.wait_for(hear(), 0.05)
        finally:
            self._starts.done(request)
            self.capacity.leave(visitor)
            self._left(visitor.session, farewell)

    def _owner_of(self, session: str) -> str | None:
        """The secret of the browser that began a visit; None if there is no such visit."""
        return self._owners.get(session) if self.served.has_session(session) else None

    def _is_own(self, origin: str, host: str) -> bool:
        """Whether a page that we served is calling, and not some other site's."""
        own = (f"http://{host}", f"https://{host}", f"{self._public.scheme}://{self._public.netloc}")
        return origin.lower() in map(str.lower, own)

    def _left(self, session: str, for_good: bool) -> None:
        """marimo keeps every visit for two minutes. Only those that were cut off need it, and not too many of them."""
        if for_good or not self.served.has_session(session):
            self._end(session)
        else:
            self._cut_off[session] = None
            if len(self._cut_off) > self.capacity.most:
                self._end(next(iter(self._cut_off)))

    def _end(self, session: str) -> None:
        self._cut_off.pop(session, None)
        if all(each.session != session for each in self.capacity.inside):
            self._owners.pop(session, None)
            self.served.end_session(session)


def _translator(request: HTTPConnection) -> Translator:
    language = request.query_params.get("lang") or language_of(request.headers.get("accept-language", ""))
    return translator(language.lower())


def _without_paths(html: bytes, name: str) -> bytes:
    """marimo writes the notebook's whole path into the page five times, and it often holds the user's name."""
    quoted = json.dumps(quote(name)).encode()
    for place, stand_in in (
        (rb'(?<="filename": )".*"', quoted),
        (rb'(?<="cwd": )".*"', b'""'),
        (rb'(?<="lspWorkspace": )\{.*\}', b"null"),
        (rb"(?<=<marimo-filename hidden>)[^<]*", quote(name).encode()),
        (rb'(?<=const notebookId = )".*"', quoted),
    ):
        html = re.sub(place, stand_in, html, count=1)
    return html


async def _refuse(send: Send, refusal: Refusal, detail: object) -> None:
    """A browser learns nothing from a refused handshake, so the socket is opened, and closed with a code."""
    replies.note(refusal, detail)
    await send({"type": "websocket.accept"})
    await send({"type": "websocket.close", "code": int(refusal)})

"""Every request passes here first: who may come in, by which address, and what is freed when they leave."""

import asyncio
from contextlib import suppress
from typing import Final
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.types import Message, Receive, Scope, Send

from thegame.language import translator
from thegame.language.translator import language_of
from thegame.shared.tables import server_tables
from thegame.ui.addresses import HOME_HEADER, LOCAL_HEADER, LOCAL_PROOF, public_url, sits_at_this_machine
from thegame.ui.bar import page_styles
from thegame.ui.patches import Served
from thegame.ui.server import refusals
from thegame.ui.server.places import Places, Visitor, most_visitors
from thegame.ui.server.refusals import REFUSED, Refusal
from thegame.ui.server.replies import Assets, reply_of
from thegame.ui.tickets import cookie, new_ticket, ticket_in
from thegame.ui.visit import Visit

MOST_REQUEST_BYTES: Final = 24 * 2**20
"""Above the largest file that a page reads, in base 64."""

_FAREWELLS: Final = (1000, 1001)
"""A socket that closes with one of these will not be back. Any other may be a phone that sleeps."""


class Door:
    """An ASGI application in front of marimo's."""

    def __init__(self, served: Served) -> None:
        self.served, self.assets = served, Assets(served.app)
        self.places = Places(most_visitors(), lambda browser: server_tables().expects(browser))
        self.warm, self.ready = asyncio.Event(), asyncio.Event()
        """Visitors wait until a page is `warm`, and /health until all is `ready`."""
        self._public = urlsplit(public_url())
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
        if scope["type"] == "websocket":
            return await self._socket(request, folder, receive, send)
        return await self._request(request, receive, send)

    async def _request(self, request: HTTPConnection, receive: Receive, send: Send) -> None:
        scope, route = request.scope, request.scope["path"].removeprefix(self.served.base)
        length, session = request.headers.get("content-length", ""), request.headers.get("marimo-session-id")
        if scope["method"] == "GET" and route.startswith("/assets/"):
            return await (await self.assets.reply(scope)).sent(send)
        if scope["method"] == "GET" and route == "/":
            return await self._page(request, receive, send)
        if route in ("/ws", "/sse"):
            refusals.note(Refusal.SOCKET, "the page's connection")
            return await PlainTextResponse("This must be a WebSocket.", 426)(scope, receive, send)
        if length.isdecimal() and int(length) > MOST_REQUEST_BYTES:
            return await PlainTextResponse("The request is too large.", 413)(scope, receive, send)
        if session and self._owner_of(session) != ticket_in(request.cookies):
            # marimo would log a traceback for each try of a page that has outlived its visit.
            return await PlainTextResponse("The visit is over. Reload the page.", 410)(scope, receive, send)
        if route == "/health":
            await self.ready.wait()
        return await self.served.app(scope, receive, send)

    async def _page(self, request: HTTPConnection, receive: Receive, send: Send) -> None:
        browser, refusal = ticket_in(request.cookies), None
        with suppress(ValueError):
            refusal = Refusal(int(request.query_params.get(REFUSED, "")[:4]))
        if refusal is None and not self.places.may_knock(browser):
            refusals.note(refusal := Refusal.FULL, self.places.most)
        language = request.query_params.get("lang") or language_of(request.headers.get("accept-language", ""))
        say = translator(language.lower())
        if refusal is not None:
            return await refusals.page(say, refusal)(request.scope, receive, send)
        reply = await reply_of(self.served.app, request.scope)
        # A control copies the page's styles when it is made, which may be before the cell that holds them is drawn.
        styles = page_styles(Visit(request.query_params).projector)
        body = refusals.watched(say, reply.body, styles)
        ticket = (b"set-cookie", cookie(browser or new_ticket()).encode())
        return await reply._replace(body=body, headers=[*reply.headers, ticket]).sent(send)

    async def _socket(self, request: HTTPConnection, folder: str, receive: Receive, send: Send) -> None:
        visitor = Visitor(ticket_in(request.cookies), request.query_params.get("session_id", ""))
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
            farewell = message["type"] == "websocket.disconnect" and message.get("code") in _FAREWELLS
            return message

        async def answer(message: Message) -> None:
            if self.served.refuses_origin(message):
                return await _refuse(send, Refusal.ORIGIN, origin)
            return await send(message)

        if self._owner_of(visitor.session) not in (None, visitor.browser):
            # A visit's name is short, and whoever resumed it would see its hand.
            return await send({"type": "websocket.close"})
        if not self.places.enter(visitor):
            return await _refuse(send, Refusal.FULL, self.places.most)
        self._owners[visitor.session] = visitor.browser
        try:
            self._cut_off.pop(visitor.session, None)
            await self.warm.wait()
            await self.served.app({**request.scope, "headers": headers}, hear, answer)
        finally:
            self.places.leave(visitor)
            self._left(visitor.session, farewell)

    def _owner_of(self, session: str) -> str | None:
        """The ticket of the browser that began a visit; None if there is no such visit."""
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
            if len(self._cut_off) > self.places.most:
                self._end(next(iter(self._cut_off)))

    def _end(self, session: str) -> None:
        self._cut_off.pop(session, None)
        if all(each.session != session for each in self.places.inside):
            self._owners.pop(session, None)
            self.served.end_session(session)


async def _refuse(send: Send, refusal: Refusal, detail: object) -> None:
    """A browser learns nothing from a refused handshake, so the socket is opened, and closed with a code."""
    refusals.note(refusal, detail)
    await send({"type": "websocket.accept"})
    await send({"type": "websocket.close", "code": int(refusal)})

"""marimo's answers to plain requests, as values. Those that never change are worked out once."""

import asyncio
from typing import NamedTuple

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Scope, Send


class Reply(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes

    async def sent(self, send: Send) -> None:
        headers = [each for each in self.headers if each[0] != b"content-length"]
        length = (b"content-length", b"%d" % len(self.body))
        await send({"type": "http.response.start", "status": self.status, "headers": [*headers, length]})
        await send({"type": "http.response.body", "body": self.body})


async def reply_of(app: ASGIApp, scope: Scope) -> Reply:
    """The answer to a request without a body."""
    messages: list[Message] = []
    requests = asyncio.Queue[Message]()
    requests.put_nowait({"type": "http.request"})

    async def keep(message: Message) -> None:
        messages.append(message)

    await app(scope, requests.get, keep)
    return Reply(messages[0]["status"], messages[0]["headers"], b"".join(each.get("body", b"") for each in messages))


class Assets:
    """marimo compresses its scripts and fonts anew for each browser: about a second for a new one, 30 for a class."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._replies: dict[tuple[str, bool], asyncio.Task[Reply]] = {}

    async def reply(self, scope: Scope) -> Reply:
        packed = "gzip" in Headers(scope=scope).get("accept-encoding", "")
        key = scope["path"], packed
        if key not in self._replies:
            plain = {**scope, "headers": [(b"accept-encoding", b"gzip")] if packed else [], "query_string": b""}
            self._replies[key] = asyncio.create_task(reply_of(self._app, plain))
        kept = False
        try:
            reply = await asyncio.shield(self._replies[key])
            # Only a file by its one true name, so that odd paths cannot fill the memory.
            kept = reply.status == 200 and "/" not in scope["path"].partition("/assets/")[2]
            return reply
        finally:
            if not kept:
                self._replies.pop(key, None)

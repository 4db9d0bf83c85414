"""The HTTP and WebSocket server, on a thread of its own. It knows keys and pages, and nothing of the fight."""

import asyncio
import contextlib
import hmac
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from functools import partial
from typing import Protocol

from aiohttp import WSCloseCode, WSMsgType, web
from aiohttp.typedefs import Handler

from tablecompanion.core.base.refusal import Refusal
from tablecompanion.sharing import Post
from tablecompanion.web import limits, messages
from tablecompanion.web.files import File, own_files

PING, PONG = "ping", "pong"
_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Server": "Table Companion",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self' ws://{host}; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


class Client:
    """One open page. `send` and `drop` can be called from any thread, and never wait."""

    def __init__(self, key: str, loop: asyncio.AbstractEventLoop, abort: Callable[[], None]) -> None:
        self.key, self._loop, self._abort = key, loop, abort
        self.unsent: asyncio.Queue[str | None] = asyncio.Queue(limits.UNSENT)

    def send(self, text: str | None) -> None:
        with contextlib.suppress(RuntimeError):  # The loop has just been closed.
            self._loop.call_soon_threadsafe(self.queue, text)

    def drop(self) -> None:
        """Once what is waiting has been sent."""
        self.send(None)

    def queue(self, text: str | None) -> None:
        try:
            self.unsent.put_nowait(text)
        except asyncio.QueueFull:
            self._abort()


class Host(Protocol):
    """Each of these is called on the session's thread."""

    def came(self, client: Client) -> None: ...

    def left(self, client: Client) -> None: ...

    def heard(self, client: Client, message: messages.FromPage) -> None: ...


class Server:
    def __init__(self, host: Host, post: Post) -> None:
        self._room, self._post = host, post
        self.keys: Mapping[str, int] = {}
        """Each key that is good, with how many pages may use it at once. The room replaces it whole."""
        self.pictures: Mapping[str, Mapping[str, File]] = {}
        """For each key, the pictures that its view names. The same goes for this."""
        self.host = ""
        self._files = own_files()
        self._clients: set[Client] = set()
        self._allowances: dict[str, limits.Allowance] = {}
        self._loop = asyncio.new_event_loop()
        self._stopping = asyncio.Event()
        self._thread = threading.Thread()

    def start(self, address: str, port: int) -> int:
        """Returns the port, or raises `OSError`."""
        started: Future[int] = Future()
        self._thread = threading.Thread(target=self._run, args=(address, port, started), name="sharing", daemon=True)
        self._thread.start()
        return started.result()

    def stop(self) -> None:
        self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join()

    def later(self, seconds: float, work: Callable[[], None]) -> None:
        self._loop.call_soon_threadsafe(self._loop.call_later, seconds, self._post, work)

    def _run(self, address: str, port: int, started: Future[int]) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve(address, port, started))

    async def _serve(self, address: str, port: int, started: Future[int]) -> None:
        app = web.Application(middlewares=[self._guard], client_max_size=limits.MESSAGE_BYTES)
        app.on_response_prepare.append(self._add_headers)
        app.router.add_get("/", self._page)
        app.router.add_get("/socket", self._socket)
        app.router.add_get("/app/{name}", self._file)
        app.router.add_get("/k/{key}/", self._page)
        app.router.add_get("/k/{key}/socket", self._socket)
        app.router.add_get("/k/{key}/picture/{name:.+}", self._picture)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1, keepalive_timeout=limits.SILENT_SECONDS)
        await runner.setup()
        try:
            await web.TCPSite(runner, address, port).start()
        except OSError as error:
            started.set_exception(error)
        else:
            port = runner.addresses[0][1]
            self.host = address if port == 80 else f"{address}:{port}"
            started.set_result(port)
            await self._stopping.wait()
        await runner.cleanup()

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """A page from elsewhere can make a browser call this address, but cannot give it our `Host` and `Origin`."""
        allowance = self._allowances.setdefault(request.remote or "", limits.Allowance(*limits.REQUESTS))
        if not allowance.take():
            raise web.HTTPTooManyRequests
        origin = f"http://{self.host}"
        if request.headers.get("Host") != self.host or request.headers.get("Origin", origin) != origin:
            raise web.HTTPForbidden(text="Use the address that Table Companion shows.")
        if "key" in request.match_info and not self._is_good(request.match_info["key"]):
            raise web.HTTPForbidden(text="This link no longer works. Scan the GM's code again.")
        return await handler(request)

    def _is_good(self, key: str) -> bool:
        return any(hmac.compare_digest(key.encode(errors="replace"), each.encode()) for each in self.keys)

    async def _add_headers(self, _: web.Request, response: web.StreamResponse) -> None:
        response.headers.update(_HEADERS | {"Content-Security-Policy": _POLICY.format(host=self.host)})
        response.headers.setdefault("Cache-Control", "no-cache")

    async def _page(self, _: web.Request) -> web.Response:
        return _response(self._files["index.html"])

    async def _file(self, request: web.Request) -> web.Response:
        return _response(self._files.get(request.match_info["name"]))

    async def _picture(self, request: web.Request) -> web.Response:
        response = _response(self.pictures.get(request.match_info["key"], {}).get(request.match_info["name"]))
        response.headers["Cache-Control"] = "private, max-age=3600"
        return response

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        key = request.match_info.get("key", "")
        most = self.keys.get(key, 0) if key else limits.PAIRINGS
        if len(self._clients) >= limits.CLIENTS or sum(each.key == key for each in self._clients) >= most:
            raise web.HTTPServiceUnavailable(text="Too many pages are open.")
        socket = web.WebSocketResponse(
            max_msg_size=limits.MESSAGE_BYTES, compress=False, receive_timeout=limits.SILENT_SECONDS, timeout=1
        )
        client = Client(key, self._loop, request.transport.abort if request.transport else lambda: None)
        self._clients.add(client)
        try:
            await socket.prepare(request)
            self._post(partial(self._room.came, client))
            await self._talk(socket, client)
        finally:
            self._clients.discard(client)
            self._post(partial(self._room.left, client))
        return socket

    async def _talk(self, socket: web.WebSocketResponse, client: Client) -> None:
        writing = asyncio.create_task(_write(socket, client))
        code, allowance = WSCloseCode.GOING_AWAY, limits.Allowance(*limits.MESSAGES)
        with contextlib.suppress(TimeoutError):
            async for received in socket:
                if received.type != WSMsgType.TEXT or not allowance.take() or not self._take(client, received.data):
                    code = WSCloseCode.POLICY_VIOLATION
                    break
        writing.cancel()
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(socket.close(code=code), 1)

    def _take(self, client: Client, text: str) -> bool:
        """Returns whether it could be read."""
        if text == PING:
            client.queue(PONG)
            return True
        try:
            self._post(partial(self._room.heard, client, messages.read(text)))
        except Refusal:
            return False
        return True


async def _write(socket: web.WebSocketResponse, client: Client) -> None:
    with contextlib.suppress(TimeoutError, ConnectionError):
        while (text := await client.unsent.get()) is not None:
            await asyncio.wait_for(socket.send_str(text), limits.SEND_SECONDS)
    with contextlib.suppress(TimeoutError):
        await asyncio.wait_for(socket.close(), 1)


def _response(file: File | None) -> web.Response:
    if file is None:
        raise web.HTTPNotFound
    return web.Response(body=file.data, content_type=file.kind)

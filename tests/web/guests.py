"""A shared fight with no window, and clients that speak to it as the pages do."""

import asyncio
import json

import aiohttp

from tablecompanion.web.room import Room
from tests.table import Table

PATIENCE = 20


class Host(Table):
    """The test's own thread is the session's, and serves the clients whenever the test waits for one of them."""

    def __init__(self, game="", lines="", session=None):
        super().__init__(game, lines, session=session)
        self.guests = []  # One that is collected would hang up.
        self.loop = asyncio.new_event_loop()
        self.room = Room(self.session, self.loop.call_soon_threadsafe)
        self.session.sharing = self.room.handle
        self.http = self.wait(self._client())
        self.link = self.do("share on port=0").split()[-1]
        self.root = self.link.partition("/k/")[0]

    async def _client(self):
        return aiohttp.ClientSession()

    def wait(self, work):
        return self.loop.run_until_complete(asyncio.wait_for(work, PATIENCE))

    def until(self, condition):
        async def polling():
            while not condition():
                await asyncio.sleep(0.002)

        self.wait(polling())

    def get(self, url, **headers):
        async def fetching():
            async with self.http.get(url, headers=headers) as response:
                return response.status, response.headers, await response.read()

        return self.wait(fetching())

    def open(self, link="", **headers):
        self.guests.append(Guest(self, self.wait(self.http.ws_connect(f"{link or self.link}socket", headers=headers))))
        return self.guests[-1]

    def seat_link(self, who):
        return self.do(f"seat {who}").split()[-1]

    def seat(self, who):
        return self.open(self.seat_link(who))

    @property
    def waiting(self):
        return self.room.status().waiting

    def close(self):
        self.room.close()
        self.wait(self.http.close())
        self.loop.close()


class Guest:
    """`heard` is every message that it was sent, as it came."""

    def __init__(self, host, socket):
        self.host, self.socket, self.heard = host, socket, []
        self.first = self.next()

    def next(self):
        """None once the server has closed the connection."""
        message = self.host.wait(self.socket.receive())
        if message.type != aiohttp.WSMsgType.TEXT:
            return None
        if message.data == "pong":
            return {"type": "pong"}
        self.heard.append(message.data)
        return json.loads(message.data)

    def next_of(self, kind):
        while (message := self.next())["type"] != kind:
            pass
        return message

    def send(self, message):
        self.host.wait(self.socket.send_str(message if isinstance(message, str) else json.dumps(message)))

    def catch_up(self):
        """Whatever was sent before a ping comes before its pong."""
        self.host.until(lambda: not self.host.room.is_due)
        self.send("ping")
        self.next_of("pong")

    def is_cut_off(self):
        while self.next() is not None:
            pass
        return self.socket.closed

    @property
    def shown(self):
        self.catch_up()
        return next(each["shown"] for each in map(json.loads, reversed(self.heard)) if each["type"] == "View")

    @property
    def sheet(self):
        return self.shown["seat"]["sheet"]

    def request(self, kind, /, **fields):
        """The message as the page would now write it."""
        shown = self.shown
        if kind in ("Deed", "TakeTurn", "EndTurn"):
            fields = {"turn": shown["fight"]["turn"]} | fields
        if kind == "Answer":
            fields = {"prompt": next((each["token"] for each in shown["seat"]["sheet"]["prompts"]), "")} | fields
        return {"type": "Request", "id": shown["seat"]["next_id"], "ask": {"type": kind, **fields}}

    def reply_to(self, message):
        self.send(message)
        return self.next_of("Said")["words"]

    def ask(self, kind, /, **fields):
        return self.reply_to(self.request(kind, **fields))

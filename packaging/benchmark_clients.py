"""The benchmark's twelve clients, in a process of their own: a TV and a seat in Chromium, and ten bare sockets.

A table's devices each have their own processor. Twelve pages on this one would measure Chromium against itself.
"""

import asyncio
import bisect
import json
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from select import select

import aiohttp

SOCKETS = 10
# A task that is queued from an animation frame runs once that frame is painted.
_WATCHING = """
window.painted = [];
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.addEventListener("message", ({ data }) => {
      const heard = Date.now();
      if (data !== "pong") requestAnimationFrame(() => setTimeout(() => painted.push([heard, Date.now()])));
    });
  }
};
"""
_WAKING = """async () => {
  const [began, before] = [Date.now(), painted.length];
  document.dispatchEvent(new Event("visibilitychange"));
  while (painted.length === before) await new Promise((go) => setTimeout(go, 2));
  return painted[before][1] - began;
}"""
_LOADED = """[...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
  .reduce((sum, each) => sum + each.transferSize, 0)"""


class Clients:
    """The app's side. `pause` keeps its event loop running."""

    def __init__(self, link: str, seats: list[str], pause: Callable[[int], None]) -> None:
        self._pause = pause
        command = [sys.executable, __file__, link, *seats]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self._read()

    def _read(self) -> str:
        assert self._process.stdout
        while not select([self._process.stdout], [], [], 0)[0]:
            self._pause(50)
        return self._process.stdout.readline()

    def figures(self, began: list[float]) -> dict[str, float]:
        """Each view is timed from the start of the last command before it."""
        print(file=self._process.stdin, flush=True)
        found = json.loads(self._read())
        self._process.wait()
        steps = sorted(done - began[bisect.bisect(began, heard) - 1] for heard, done in found["painted"])
        return {"step": steps[len(steps) * 95 // 100], "load": found["load"] / 1000, "woken": found["woken"]}


async def listen(http: aiohttp.ClientSession, link: str) -> None:
    socket = await http.ws_connect(f"{link}socket")
    while True:
        await socket.send_str("ping")
        try:
            async with asyncio.timeout(2):
                async for _ in socket:
                    pass
        except TimeoutError:
            continue


async def serve(link: str, seats: list[str]) -> None:
    from playwright.async_api import async_playwright

    async with async_playwright() as playwright, aiohttp.ClientSession() as http:
        browser = await playwright.chromium.launch(executable_path=shutil.which(os.environ.get("CHROMIUM", "chromium")))
        pages = []
        for address, width, height in ((link, 1920, 1080), (seats[0], 390, 844)):
            pages.append(page := await browser.new_page(viewport={"width": width, "height": height}))
            await page.add_init_script(_WATCHING)
            await page.goto(address)
        links = [*seats[1:], *[link] * SOCKETS][:SOCKETS]
        listening = [asyncio.create_task(listen(http, each)) for each in links]
        await asyncio.sleep(2)
        load = max([await page.evaluate(_LOADED) for page in pages])
        for page in pages:
            await page.evaluate("painted.length = 0")
        print(flush=True)
        await asyncio.to_thread(sys.stdin.readline)
        painted = [each for page in pages for each in await page.evaluate("painted")]
        woken = max([await page.evaluate(_WAKING) for page in pages])
        for task in listening:
            if task.done():
                sys.exit("A client was dropped")
            task.cancel()
        print(json.dumps({"painted": painted, "load": load, "woken": woken}), flush=True)


if __name__ == "__main__":
    asyncio.run(serve(sys.argv[1], sys.argv[2:]))

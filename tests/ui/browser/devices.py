"""Phones and TVs in a real Chromium, beside the real window."""

import os
import shutil
import time

from PySide6.QtTest import QTest

PHONE, TABLET, TV = (320, 640), (1024, 768), (1920, 1080)
PATIENCE = 30


def find_chromium():
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def launch(playwright):
    """With none on the PATH, as on Windows and macOS, Playwright looks for an installed Chrome."""
    path = find_chromium()
    return playwright.chromium.launch(executable_path=path, channel=None if path else "chrome", args=["--disable-quic"])


def until(condition):
    """The window's thread serves the pages, so it must run while a test waits for them."""
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "It never happened"
        QTest.qWait(10)


class Device:
    def __init__(self, browser, link, size=PHONE):
        self.context = browser.new_context(viewport={"width": size[0], "height": size[1]}, has_touch=True)
        self.page, self.errors = self.context.new_page(), []
        self.page.on("pageerror", lambda error: self.errors.append(error.message))
        self.page.add_init_script(
            "window.sockets = []; window.WebSocket = class extends WebSocket {"
            "constructor(url) { super(url); sockets.push(this); } };"
        )
        self.page.goto(link)

    def shows(self, words):
        return self.page.get_by_text(words).filter(visible=True).count() > 0

    def wait_for(self, words):
        until(lambda: self.shows(words))

    def control(self, name, role="button"):
        found = self.page.get_by_role(role, name=name, exact=len(name) < 4).first
        until(found.is_visible)
        return found

    def tap(self, *names):
        for name in names:
            self.control(name).tap()

    def use(self, deed, target):
        self.tap(deed)
        self.control(target, "radio" if self.page.get_by_role("radio").count() else "checkbox").check()
        self.tap("Do it")

    def send(self, asked, digits):
        self.wait_for(asked)
        self.tap(*digits, "Send")

    @property
    def overflows(self):
        return self.page.evaluate("document.documentElement.scrollWidth > window.innerWidth")

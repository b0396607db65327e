"""The real page in real Chromium, used as a player would use it."""

import os
import shutil
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright, expect

from tests.support.manual import ROOT
from tests.support.wire import PATIENCE

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
INSECURE_HOST = "bj-table.test"
"""It is mapped to loopback, and yet a browser treats it as any other machine: with no Web Crypto."""
AXE = ROOT / "tests/web/node_modules/axe-core/axe.min.js"
FLAGS = [
    f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
]

expect.set_options(timeout=PATIENCE * 1000)


def lacking(what):
    """Skip a test for want of a tool, except in CI, where every test must run."""
    (pytest.fail if os.environ.get("BJ_NO_SKIPS") else pytest.skip)(what)


@asynccontextmanager
async def chromium():
    path = os.environ.get("BJ_CHROMIUM") or next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    if not path:
        lacking("the page's tests need Chromium: put it on PATH, or name it in BJ_CHROMIUM")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield browser
        await browser.close()


class Tab:
    """`faults` are the script errors and the breaches of the Content-Security-Policy. `sent` are its frames."""

    def __init__(self, page):
        self.page, self.faults, self.sent = page, [], []
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", lambda line: "Content Security" in line.text and self.faults.append(line.text))
        page.on("websocket", lambda socket: socket.on("framesent", lambda frame: self.sent.append(frame)))

    def button(self, name):
        return self.page.get_by_role("button", name=name).filter(visible=True).first

    async def tap(self, *names):
        for name in names:
            await self.button(name).click()

    async def sign_in(self, name):
        await self.page.get_by_label("Your name").fill(name)
        await self.tap("Play")

    async def bet(self, typed):
        await self.page.get_by_label("Your bet").fill(typed)
        await self.page.locator("#bet").click()

    async def shows(self, text, within="body"):
        await expect(self.page.locator(within).get_by_text(text).filter(visible=True).first).to_be_visible()

    async def offers(self, name):
        await expect(self.button(name)).to_be_enabled()

    async def cards(self, within):
        return await self.page.locator(f"{within} .card").evaluate_all("cards => cards.map(card => card.ariaLabel)")

    async def at_rest(self):
        await self.page.evaluate("Promise.allSettled(document.getAnimations().map(each => each.finished))")

    async def serious_faults(self):
        """Return what axe finds serious or critical."""
        if not AXE.exists():
            lacking("this test needs axe, which `make lint` installs")
        await self.at_rest()
        await self.page.evaluate(AXE.read_text(encoding="utf-8") + ";0")
        found = await self.page.evaluate("axe.run({preload: false})")
        return [
            (each["id"], each["nodes"][0]["html"])
            for each in found["violations"]
            if each["impact"] in ("serious", "critical")
        ]

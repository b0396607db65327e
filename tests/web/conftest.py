import pytest

from tests.support.browser import PHONE, Tab, chromium


@pytest.fixture
async def open_tab(host):
    """Opens the page on a new device, or in another tab `beside` one. A script error fails the test."""
    tabs = []

    async def open_tab(fragment="", name=None, url=None, device=PHONE, beside=None, **options):
        context = beside.page.context if beside else await browser.new_context(**device, **options)
        tabs.append(tab := Tab(await context.new_page()))
        await tab.page.goto((url or host.url).replace("ws", "http", 1) + "/" + fragment)
        if name:
            await tab.sign_in(name)
        return tab

    async with chromium() as browser:
        yield open_tab
    assert [fault for tab in tabs for fault in tab.faults] == []

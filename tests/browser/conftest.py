"""Real Chromium, as found on PATH."""

import shutil
from dataclasses import dataclass, field
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome")


@dataclass
class Log:
    """What a page did that it should not."""

    errors: list[str] = field(default_factory=list)
    outside: list[str] = field(default_factory=list)


@pytest.fixture(scope="session")
def chromium():
    program = next(filter(None, map(shutil.which, NAMES)), None)
    assert program, "These tests need Chromium on PATH."
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=program, args=["--disable-gpu", "--disable-quic"]
        )
        yield browser
        browser.close()


@pytest.fixture
def page_log():
    """The console errors and outside requests of `page`."""
    return Log()


@pytest.fixture
def page(chromium, page_log):
    """A page in a new profile. Requests that would leave this machine are noted and stopped."""

    def stop(route):
        page_log.outside.append(route.request.url)
        route.abort()

    def note(message):
        if message.type == "error":
            page_log.errors.append(message.text)

    context = chromium.new_context(viewport={"width": 1400, "height": 900})
    context.set_default_timeout(90_000)
    context.route(is_outside, stop)
    opened = context.new_page()
    opened.on("console", note)
    opened.on("pageerror", lambda error: page_log.errors.append(str(error)))
    opened.on("websocket", lambda s: is_outside(s.url) and page_log.outside.append(s.url))
    yield opened
    context.close()


def is_outside(url):
    parts = urlsplit(url)
    is_local = parts.scheme in ("file", "data", "blob", "about")
    return not is_local and parts.hostname not in ("localhost", "127.0.0.1")

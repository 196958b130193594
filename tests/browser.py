"""Headless Chromium. While it is open, the thread has an event loop, so a `Club` cannot run."""

import os
import shutil
from contextlib import contextmanager

import pytest

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PHONE = {"width": 360, "height": 740}


@contextmanager
def browsing(**options):
    """A phone's page. It fails on a console error, a dialog, or a request for anything remote."""
    from playwright.sync_api import sync_playwright

    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs chromium on the PATH")
    faults = []

    def note_request(request):
        if not request.url.startswith(("file:", "data:", "http://127.0.0.1:")):
            faults.append(request.url)

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=QUIET)
        page = browser.new_page(viewport=PHONE, **options)
        page.on("console", lambda line: line.type == "error" and faults.append(line.text))
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("request", note_request)
        yield page
        browser.close()
    assert faults == []


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]

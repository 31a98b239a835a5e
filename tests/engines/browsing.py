"""Chromium, and a server on loopback, for the tests of the npm package and of the web page."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import sync_playwright

from distribution import js

OFFLINE = ["--disable-background-networking", "--disable-component-update", "--no-proxy-server"]


class _QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def served(folder):
    """Gives the address of a folder."""
    handler = partial(_QuietHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, ThreadPoolExecutor(1) as thread:
        thread.submit(server.serve_forever, 0.05)
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=js.chromium(), args=OFFLINE)


@contextmanager
def visit(browser, home, path="", stops_clock=False, **options):
    """Fails if the page logs an error, or asks for anything that is not under `home`."""
    faults = []
    with browser.new_context(**options) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("console", lambda line: line.type == "error" and faults.append(line.text))
        page.on("request", lambda sent: sent.url.startswith((home, "data:", "blob:")) or faults.append(sent.url))
        if stops_clock:
            page.clock.install(time=0)
            page.clock.pause_at(3600)
        page.goto(home + path)
        try:
            yield page
        finally:
            assert not faults, faults

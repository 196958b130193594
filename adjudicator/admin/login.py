"""Has the operator sign in at the mail provider."""

import os
import sys
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import Empty, SimpleQueue

from adjudicator.engine.game import Refusal
from adjudicator.mail.transport.oauth import Client, Login

PATIENCE = 900  # seconds, after which the provider's page has lapsed too
WITHOUT_BROWSER = """\
If the browser is on another machine, it ends on a page that cannot be loaded.
Copy that page's address from the address bar, and paste it here."""


def sign_in(client: Client, account: str, browser: bool) -> str:
    """Return a refresh token. The provider's answer comes from the browser, or is pasted."""
    answers: SimpleQueue[str] = SimpleQueue()

    def take(address: str) -> bool:
        if is_answer := attempt.is_answer(address):
            answers.put(address)
        return is_answer

    with ThreadingHTTPServer(("127.0.0.1", 0), _handler(take)) as server:
        attempt = Login(client, server.server_port)
        page = attempt.address(account)
        print(f"Open this address in a browser, and sign in as {account}:\n\n{page}\n")
        print(WITHOUT_BROWSER, flush=True)
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        threading.Thread(target=_read_pasted, args=[take], daemon=True).start()
        # Without a screen, a text browser would take over the terminal.
        has_screen = sys.platform == "darwin" or {"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ)
        if browser and (has_screen or "BROWSER" in os.environ):
            threading.Thread(target=webbrowser.open, args=[page], daemon=True).start()
        try:
            answer = answers.get(timeout=PATIENCE)
        except Empty:
            raise Refusal("No answer came from the browser, so nothing was changed.") from None
        finally:
            server.shutdown()
    return attempt.refresh_token(answer)


def _read_pasted(take: Callable[[str], bool]) -> None:
    """Read pasted lines without Python's buffer, whose lock a thread must not hold at exit."""
    with suppress(OSError), open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as typed:
        for line in typed:
            if take(line.decode(errors="replace")):
                return
            if line.strip():
                print(
                    "That is not the address that this login led to. It has 'state=' in it.",
                    flush=True,
                )


def _handler(take: Callable[[str], bool]) -> type[BaseHTTPRequestHandler]:
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            is_answer = take(self.path)
            self.send_response(200 if is_answer else 404)
            self.send_header("Content-Type", "text/plain")
            self.end_headers()
            if is_answer:
                self.wfile.write(b"You can close this page, and go back to the terminal.")

        def log_message(self, *_: object, **__: object) -> None:
            """Log nothing, since the address holds the code."""

    return Handler

"""`adjudicator login`."""

import os
import sys
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import Empty, SimpleQueue
from typing import Annotated

import typer

from adjudicator.cli.shared import command_line
from adjudicator.engine.game import Refusal

PATIENCE = 900  # seconds, after which the provider's page has lapsed too
WITHOUT_BROWSER = """\
If the browser is on another machine, it ends on a page that cannot be loaded.
Copy that page's address from the address bar, and paste it here."""


def login(
    context: typer.Context,
    browser: Annotated[bool, typer.Option(help="Open the provider's page here.")] = True,
) -> None:
    """Let the judge into its mailbox by OAuth, as Microsoft needs and Google allows."""
    from adjudicator.mail.transport.oauth import Login
    from adjudicator.settings import settings_file

    loaded = settings_file.load(context.obj)
    if loaded.oauth is None:
        raise Refusal("The settings have no [oauth]. It needs a provider and a client_id.")
    kept = loaded.oauth.stored_token(loaded.judge().database, loaded.address)
    account = (loaded.imap and loaded.imap.username) or loaded.address
    answers: SimpleQueue[str] = SimpleQueue()

    def take(address: str) -> bool:
        if is_answer := attempt.is_answer(address):
            answers.put(address)
        return is_answer

    with ThreadingHTTPServer(("127.0.0.1", 0), _handler(take)) as server:
        attempt = Login(loaded.oauth.client, server.server_port)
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
    kept.save(attempt.refresh_token(answer))
    print(f"\nThe token is in the database. Try it with '{command_line(context, 'check')}'.")
    for name, section in (("imap", loaded.imap), ("smtp", loaded.smtp)):
        if section and section.password:
            print(f"[{name}] has a password, which is used in its place. Take that out.")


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

"""`adjudicator init`."""

import json
import os
import re
import sys
import textwrap
from pathlib import Path
from typing import Annotated

import typer

from adjudicator.cli.shared import command_line
from adjudicator.engine.game import Refusal
from adjudicator.mail.addresses import is_address, normal
from adjudicator.mail.transport.providers import Provider, provider_of

Table = dict[str, object]

WARNING = (
    "The judge needs a mailbox of its own: it answers every mail that arrives there. If the "
    "provider keeps a Sent folder, that will hold every player's hand, so nobody who plays should "
    "look into the account."
)


def _say(text: str) -> None:
    print(f"\n{textwrap.fill(text, 78, break_long_words=False, break_on_hyphens=False)}\n")


def _ask(question: str, default: str | None = None, secret: bool = False) -> str:
    try:
        hidden = secret and sys.stdin.isatty()
        answer = typer.prompt(question, default, hide_input=hidden, show_default=bool(default))
    except typer.Abort:
        raise Refusal("Stopped before the last question, so nothing was written.") from None
    return str(answer).strip()


def _ask_address(question: str, default: str | None = None) -> str:
    while (answer := normal(_ask(question, default))) and not is_address(answer):
        print(f"'{answer}' is not a mail address.")
    return answer


def _ask_host(question: str, default: str) -> str:
    while not re.fullmatch(r"[\w.-]+", answer := _ask(question, default)):
        print("Give only the server's name. Another port can be set in the file afterwards.")
    return answer


def _ask_provider(address: str) -> Provider:
    domain = address.rpartition("@")[2]
    if known := provider_of(domain):
        return known
    imap = _ask_host("IMAP server, on port 993", f"imap.{domain}")
    if known := provider_of(imap):
        return known
    smtp = _ask_host("SMTP server", re.sub(r"^imap\.", "smtp.", imap))
    while (port := _ask("SMTP port, 465 or 587", "465")) not in ("465", "587"):
        print("For another port, choose either and then edit the file.")
    advice = "If the account has two-step login, it probably needs an app password."
    return Provider(domain, (), imap, smtp, advice, "tls" if port == "465" else "starttls")


def _toml(top: Table, sections: dict[str, Table]) -> str:
    def lines(table: Table) -> str:
        pairs = ((key, value) for key, value in table.items() if value is not None)
        return "".join(f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in pairs)

    return lines(top) + "".join(f"\n[{name}]\n{lines(table)}" for name, table in sections.items())


def init(
    context: typer.Context,
    address: Annotated[str | None, typer.Option(help="The judge's address, if not asked.")] = None,
) -> None:
    """Ask a few questions, and write a settings file that only you can read."""
    path: Path = context.obj
    if path.exists():
        raise Refusal(f"{path} exists already. Edit it, or name another file with --config.")
    if not os.access(path.parent, os.W_OK):
        raise Refusal(f"{path.parent} is not a folder that you can write in.")
    if address is not None and not is_address(address):
        raise Refusal(f"'{address}' is not a mail address.")
    _say(WARNING)
    address = normal(address or _ask_address("The judge's address"))
    provider = _ask_provider(address)
    _say(provider.advice)
    password, oauth = None, dict[str, Table]()
    if provider.needs_oauth:
        client = _ask("Client id")
        token = _ask("Refresh token (empty to sign in afterwards)", "", secret=True) or None
        oauth["oauth"] = {"provider": "microsoft", "client_id": client, "refresh_token": token}
    else:
        password = _ask("Password (empty to give it in the environment)", "", secret=True) or None
    while (master := _ask_address("The game master's own address (empty for none)", "")) == address:
        print("The judge ignores its own mail, so the master needs another address.")
    top: Table = {
        "address": address,
        "masters": [master] if master else [],
        "database": "sqlite:///judge.db",
        "plus_address": provider.plus_address and "+" not in address,
        "daily_budget": provider.mails_a_day,
    }
    servers: dict[str, Table] = {
        "imap": {"host": provider.imap, "security": "tls", "password": password},
        "smtp": {"host": provider.smtp, "security": provider.smtp_security, "password": password},
    }
    with open(path, "x", encoding="utf-8", opener=lambda at, how: os.open(at, how, 0o600)) as file:
        file.write(_toml(top, servers | oauth))
    if oauth and not token:
        print(f"\nWrote {path}. Now sign in with '{command_line(context, 'login')}'.")
    else:
        print(f"\nWrote {path}. Try it with '{command_line(context, 'check')}'.")
    if not (password or oauth):
        print("That needs ADJUDICATOR_IMAP__PASSWORD and ADJUDICATOR_SMTP__PASSWORD.")

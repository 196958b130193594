"""Keeps every mail of a demo in a folder, with a page from which to read them."""

from dataclasses import dataclass, field
from email.message import EmailMessage
from email.utils import parseaddr
from itertools import count
from pathlib import Path
from textwrap import shorten
from typing import NamedTuple

from adjudicator.demo.client import opened, text_of, with_pictures
from adjudicator.demo.players import JUDGE, TABLE
from adjudicator.reports.render import Renderer

ARCHIVE = f"archive/games/{TABLE}/index.html"
OPENING_LETTERS = 80


class IndexRow(NamedTuple):
    """One line of the list. `player` is whoever wrote to the judge or got the judge's mail."""

    stem: str
    sender: str
    to: str
    player: str
    title: str
    opening: str
    has_html: bool


def new_folder(parent: Path, name: str) -> Path:
    folder = next(path for n in count(1) if not (path := parent / f"{name}-{n}").exists())
    (folder / "mail").mkdir(parents=True)
    return folder


@dataclass
class SavedMail:
    folder: Path
    archive: str = ARCHIVE
    mails: list[IndexRow] = field(default_factory=list)

    def keep(self, recipient: str, raw: bytes) -> EmailMessage:
        """Save a mail, and return it opened."""
        mail = opened(raw)
        address = parseaddr(str(mail["From"]))[1]
        sender, to = _account(address), _account(recipient)
        stem = f"{len(self.mails) + 1:04}-{sender}-to-{to}"
        stem = "mail/" + "".join(letter for letter in stem if letter.isalnum() or letter == "-")
        (self.folder / f"{stem}.eml").write_bytes(raw)
        (self.folder / f"{stem}.txt").write_text(text := text_of(mail), encoding="utf-8")
        is_judges = address == JUDGE
        if html := text_of(mail, "html") if is_judges else "":
            html = with_pictures(html, mail)
            (self.folder / f"{stem}.html").write_text(html, encoding="utf-8")
        title = str(mail["X-Adjudicator-Status"] or mail["Subject"] or "(no subject)")
        player, opening = (to, "") if is_judges else (sender, _opening(text))
        self.mails.append(IndexRow(stem, sender, to, player, title, opening, bool(html)))
        return mail

    def write_index(self) -> Path:
        template = Renderer().templates.get_template("demo.html.j2")
        page = template.render(
            mails=self.mails,
            players=sorted({mail.player for mail in self.mails} - {""}),
            archive=self.archive if (self.folder / self.archive).exists() else None,
        )
        (index := self.folder / "index.html").write_text(page, "utf-8")
        return index


def _account(address: str) -> str:
    """Return the name before the @, without the key that a reply's address carries."""
    return address.partition("@")[0].partition("+")[0].lower()


def _opening(text: str) -> str:
    """Return a mail's first paragraph, since all of a player's replies have one subject."""
    lines = text.strip().partition("\n\n")[0].splitlines()
    return shorten("; ".join(lines), OPENING_LETTERS, placeholder=" ...")

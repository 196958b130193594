"""Writes down all that passes between a club and its judge, in a form that a diff can show."""

import re
from hashlib import sha256

from sqlalchemy import text

from tests.rig.club import Mail

HEADERS = ("X-Adjudicator-Game", "X-Adjudicator-Result", "X-Adjudicator-Waiting")
ROWS = {
    "game": "name, stage, era, paused, creator",
    "seat": "nick, address, epoch, reported, held, standing, misses, offered_to",
    "entry": 'position, "order", "by"',
    "clock": "seat_id, stage",
    "pending": "address, lines, answered",
    "correction": "kind, summary, reason",
    "press": "nick, turn, text",
    "alias": "address, owner",
    "inbound": "sender, outcome",
}
MOST_ROWS = 8  # of each table: the last ones


def short_hash(content):
    """Keys and the names of pictures differ from run to run."""
    return sha256(re.sub(r"key-\w{16}|cid:\w+", "", content).encode()).hexdigest()[:8]


class Transcript:
    """A paragraph is given in full once. Unless `whole`, a hash stands for each position."""

    def __init__(self, club):
        self.club, self.lines, self.whole = club, [], False
        self._seen = set()
        club.listeners.append(self.note)

    def note(self, raw, is_ours):
        mail = Mail(raw)
        if not is_ours:
            typed = mail.text.partition("\n\nOn ")[0].strip()
            self.lines += ["", f">>> {mail.message['From']}: {typed.replace(chr(10), ' / ')}"]
            return
        headers = " ".join(str(mail.message[name] or "-") for name in HEADERS)
        to = mail.message["To"].addresses[0].addr_spec
        pictures = sum(part.get_content_maintype() == "image" for part in mail.message.walk())
        parts = f"html {short_hash(mail.html.rstrip())}, {pictures} pictures {' '.join(mail.files)}"
        self.lines += ["", f"=== {to}: {mail.status} ({headers}; {parts.strip()})"]
        top, heading, position = re.sub(r"key-\w{16}", "KEY", mail.text).partition("\nPOSITION\n")
        for paragraph in (top + (heading + position) * self.whole).strip().split("\n\n"):
            lines = paragraph.split("\n")
            is_repeat = paragraph in self._seen and len(lines) > 1
            self.lines += [f"{lines[0][:50]} [as above]"] if is_repeat else lines
            self._seen.add(paragraph)
        if position and not self.whole:
            self.lines.append(f"POSITION {short_hash(position)}")

    def text(self):
        rows = []
        with self.club.judge.database.reading() as session:
            for table, columns in ROWS.items():
                cells = ", ".join(f"CAST({one} AS TEXT)" for one in columns.split(", "))
                found = session.execute(text(f"SELECT {cells} FROM {table} ORDER BY id")).all()
                rows += [f"{table}: {_row(row)}" for row in found[-MOST_ROWS:]]
        return "\n".join([*self.lines, "", *rows]).strip() + "\n"


def _row(row):
    """The same from SQLite and PostgreSQL."""
    return " | ".join({None: "-", "true": "1", "false": "0"}.get(cell, cell) for cell in row)

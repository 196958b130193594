"""Set-up that is made once in each process, and copied for every test that needs it."""

import sqlite3
from contextlib import closing
from functools import wraps
from hashlib import sha256

from tests.rig.club import Mail, Person

SQLITE_HEADER = 100  # bytes, among them a count of changes in which equal databases differ


class Copy:
    """A club as a fixture has left it, with the person or people that the fixture has returned."""

    def __init__(self, club, returned):
        self.now, self.posted = club.now, club.posted
        self.database = sqlite3.connect(":memory:")
        with closing(sqlite3.connect(club.judge.database.path)) as live:
            live.backup(self.database)
        self.files = {
            file.relative_to(club.folder): file.read_bytes()
            for folder in ("in", "archive")
            for file in (club.folder / folder).rglob("*")
            if file.is_file()
        }
        self.people = [
            (one.name, [mail.raw for mail in one.mails], one.seen) for one in club.people.values()
        ]
        is_one = isinstance(returned, Person)
        self.returned = returned.name if is_one else [one.name for one in returned]

    def put_into(self, club):
        club.now, club.posted = self.now, self.posted
        with closing(sqlite3.connect(club.judge.database.path)) as live:
            live.execute("PRAGMA synchronous=OFF")
            self.database.backup(live)
        for name, content in self.files.items():
            (club.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (club.folder / name).write_bytes(content)
        for name, mails, seen in self.people:
            club[name].mails, club[name].seen = [Mail(raw) for raw in mails], seen
        is_one = isinstance(self.returned, str)
        return club[self.returned] if is_one else [club[name] for name in self.returned]


def _state_of(club):
    with closing(sqlite3.connect(club.judge.database.path)) as live:
        stored = sha256(live.serialize()[SQLITE_HEADER:]).digest()
    return (club.folder / "adjudicator.toml").read_text(), club.has_archive, club.now, stored


def prepared_once(fixture):
    """Run a fixture once for each state of its `club`, and give later tests a copy of the outcome.

    It suits a fixture that only talks to the judge, and returns a person or a list of people. On
    PostgreSQL it runs every time.
    """
    copies = {}

    @wraps(fixture)
    def run_or_copy(club, **fixtures):
        if club.listeners or not club.judge.database.path:
            return fixture(club, **fixtures)
        if (state := _state_of(club)) in copies:
            return copies[state].put_into(club)
        copies[state] = Copy(club, returned := fixture(club, **fixtures))
        return returned

    return run_or_copy

"""Adds a database and records in today's formats to this folder, when a format has changed.

python -m tests.formats.make NAME
"""

import json
import lzma
import sys
import tempfile
from pathlib import Path

from adjudicator.store.backup import back_up
from tests.games.playing import GAMES, bot_record
from tests.rig.club import Club


def views(position):
    return [position.summary(seat) for seat in (None, *range(len(position.setup.players)))]


def make(club, target):
    for name in ("Ann", "Bob", "Cy", "GM"):
        club[name].write("hello")
        club[name].reply("set format text\nset timezone Europe/London")
    names = []
    for game in GAMES:
        record = bot_record(game, 3, "5eed").model_dump()
        for name, steps in ((f"{game}-over", None), (f"{game}-running", 20)):
            club.begin(record, steps, name)
            names.append(name)
    ann, bob, cy = club.begin("two-chains")
    for command in ("amend 8: buy 2 Tower because of a slip", "adjust Bob cash +100", "reshuffle"):
        club["GM"].write(f"game friday\n{command}")
        club["GM"].reply("yes")
    cy.reply("say: Hello.\nif Tower is taken over: sell all")
    bob.reply("play 1D or 3H\nbuy 1 Luxor")
    target.mkdir()
    (target / "prompt.eml").write_bytes(ann.last.raw)
    expected = {}
    for name in (*names, "friday"):
        with club.judge.transaction() as tx:
            table = tx.table_named(name)
            (target / f"{name}.json").write_text(table.record().dumps() + "\n")
            expected[name] = views(table.position)
    back_up(club.judge.database, club.folder / "backup.db")
    (target / "judge.db.xz").write_bytes(lzma.compress((club.folder / "backup.db").read_bytes()))
    (target / "expected.xz").write_bytes(lzma.compress(json.dumps(expected).encode()))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        make(Club(Path(folder)), Path(__file__).parent / sys.argv[1])

"""Stores a judge that was stopped with work of every kind half done.

python -m tests.formats.in_flight NAME
"""

import asyncio
import lzma
import sys
import tempfile
from pathlib import Path

from adjudicator.store.backup import back_up
from tests.club.helpers import about, master
from tests.rig.club import Club


def make(club, target):
    ann, bob, cy = club.begin("two-chains")
    di, gm = club["Di"], club["GM"]
    cy.reply("set reports mine")
    club["Ed"].write("hello")
    club["Ed"].reply("create sunday acquire players 2\ninvite di@example.org")
    cy.reply("play 5H\nbuy 1 Luxor")
    # The last mails are judged, but their answers are not sent, and Bob's is not even judged.
    invitation, prompt = di.last, bob.last
    ann.reply("play 7C\nbuy none\nsay: Over to you.")
    preview = gm.write("game friday\nadjust Ann cash +100 because of a slip")
    robot = bob.draft("play 3H")
    robot["X-Autoreply"] = "yes"
    bob.send(robot)
    club.judge.receive(ann.draft("press to Bob\nStill in the queue.\nendpress").as_bytes())
    asyncio.run(club.worker.judge_all())
    club.judge.receive(bob.draft("status", to=prompt).as_bytes())
    target.mkdir(parents=True)
    for name, mail in {"invitation": invitation, "preview": preview, "prompt": bob.last}.items():
        (target / f"{name}.eml").write_bytes(mail.raw)
    back_up(club.judge.database, club.folder / "backup.db")
    (target / "judge.db.xz").write_bytes(lzma.compress((club.folder / "backup.db").read_bytes()))


def make_waiting(club, target):
    """A move that is cooling, and a proposal."""
    ann, bob, _ = club.begin("two-chains", cooling="15m")
    ann.reply("set chat ignore")
    proposal = bob.reply("paly 1D\nbuy none")
    ann.reply("play 7C\nbuy none\nLovely weather today.")
    (target / "proposal.eml").write_bytes(proposal.raw)
    back_up(club.judge.database, club.folder / "backup.db")
    (target / "cooling.db.xz").write_bytes(lzma.compress((club.folder / "backup.db").read_bytes()))


def make_season(club, target):
    """A league with a holiday ahead, and a plan with a branch."""
    _, bob, _ = club.begin("two-chains")
    bob.reply("if Tower is safe\nplay 1D\nbuy none\nelse\nplay 1D\nbuy 1 Luxor")
    master(club, "league create spring acquire rounds 2 seats 3")
    for name in ("Di", "Ed", "Flo"):
        master(club, "join spring", name)
    master(club, "league start spring\nholiday 2031-03-20")
    (target / "first.eml").write_bytes(about(club["Ann"], "friday").raw)
    back_up(club.judge.database, club.folder / "backup.db")
    (target / "season.db.xz").write_bytes(lzma.compress((club.folder / "backup.db").read_bytes()))


if __name__ == "__main__":
    for maker in (make, make_waiting, make_season):
        with tempfile.TemporaryDirectory() as folder:
            maker(Club(Path(folder)), Path(__file__).parent / sys.argv[1] / "in-flight")

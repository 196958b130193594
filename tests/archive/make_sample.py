"""Writes archive/sample afresh: `python -m tests.archive.make_sample`. Bots play every seat."""

import shutil
import tempfile
from copy import deepcopy
from dataclasses import replace
from pathlib import Path

from adjudicator.judge.tables.autoplay import By
from adjudicator.record.position import Position
from tests.games.playing import GAMES, by_bot, opening, play, record_of
from tests.outside import ROOT
from tests.rig.club import Club

SEEDS = [f"sample-{number}" for number in range(30)]


def shortened(game, seed):
    """1630 is cut to three rounds, which keeps the sample small."""
    setup = opening(game, 3, seed).setup
    if game == "1630":
        data = deepcopy(setup.data)
        data["game"]["rounds"], data["table1"]["period_starts"] = 3, [1, 2, 3]
        setup = replace(setup, data=data)
    *_, end = play(Position.start(GAMES[game], setup), by_bot)
    return record_of(end)


def add(club, game):
    """The shortest of some games, with one press and one correction along the way."""
    name = f"bots-{game}"
    record = min((shortened(game, seed) for seed in SEEDS), key=lambda one: len(one.log))
    ann, *_ = club.begin(record.model_dump(), steps=14, name=name, deadline="none")
    ann.reply("say: We are three bots. This line shows how public press looks.")
    club.judge.run_command(name, "rollback 12 because this sample should show a correction", True)
    with club.judge.transaction() as tx:
        match = tx.table_named(name).match
        for entry in record.log[12:]:
            match.step(record.players.index(entry.player), entry.order, By.BOT)
    club.run()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        club = Club(Path(folder))
        for game in GAMES:
            add(club, game)
        shutil.rmtree(sample := ROOT / "archive/sample", ignore_errors=True)
        shutil.copytree(club.folder / "archive", sample, ignore=shutil.ignore_patterns(".*"))

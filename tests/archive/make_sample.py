"""Writes archive/sample afresh: `python -m tests.archive.make_sample`.

Bots play every seat, and each game is kept short, since every turn makes two files.
"""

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

SEEDS = [f"sample-{number}" for number in range(300)]
MOST_TURNS = 15
HASTE = {"merge": 0, "grow": 1, "loose": 2, "found": 3}


def in_haste(position, seat):
    """Play as the bot does, but merge two chains, and end the game as soon as it can."""
    view = position.view(seat)
    if view.decision == "buy" and view.board.can_end and not view.declared:
        return "end game"
    if view.decision == "play" and not view.placed:
        ranks = HASTE | {"found": 0} if len(view.board.sizes) < 2 and view.turn < 6 else HASTE
        tiles = [one for one in view.prospects if one.kind in ranks]
        return f"play {min(tiles, key=lambda one: ranks[one.kind]).tile}"
    return by_bot(position, seat)


def short_acquire():
    """Return the first game that has a merger and is over in time."""
    for seed in SEEDS:
        for now in play(opening("acquire", 3, seed, hand_extra="6"), in_haste):
            if now.turn > MOST_TURNS:
                break
        if now.over and any(one.kind == "merger" for step in now.steps for one in step.events):
            return record_of(now)
    raise SystemExit(f"No game ends within {MOST_TURNS} turns. Raise MOST_TURNS.")


def short_1630():
    """Return a game of three rounds."""
    setup = opening("1630", 3, SEEDS[0]).setup
    data = deepcopy(setup.data)
    data["game"]["rounds"], data["table1"]["period_starts"] = 3, [1, 2, 3]
    *_, end = play(Position.start(GAMES["1630"], replace(setup, data=data)), by_bot)
    return record_of(end)


def add(club, record):
    """Play the game, with one press and one correction along the way."""
    name = f"bots-{record.game}"
    ann, *_ = club.begin(record.model_dump(), steps=14, name=name, deadline="none")
    ann.reply("say: We are three bots. This line shows how public press looks.")
    club.judge.run_command(name, "rollback 12", True)
    with club.judge.transaction() as tx:
        match = tx.table_named(name).match
        for entry in record.log[12:]:
            match.step(record.players.index(entry.player), entry.order, By.BOT)
    club.run()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        club = Club(Path(folder))
        for record in (short_acquire(), short_1630()):
            add(club, record)
        shutil.rmtree(sample := ROOT / "archive/sample", ignore_errors=True)
        shutil.copytree(club.folder / "archive", sample, ignore=shutil.ignore_patterns(".*"))

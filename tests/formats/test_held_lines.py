"""Held orders that were stored line by line become the plans that the same mails make today.

`held_lines.jsonl` has what the release with migration 0008 stored, and is never made again.
"""

import json
import lzma
import sqlite3
from contextlib import closing
from importlib import import_module
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from adjudicator.engine.plans.held import Ahead, HeldPlan
from adjudicator.notices import Letter
from adjudicator.store import migrations
from tests.games.acquire.boards import Table
from tests.games.playing import NAMES
from tests.games.sixteen30 import tables
from tests.games.sixteen30.test_planning import Post
from tests.rig.club import Club

HERE = Path(__file__).parent
CASES = [json.loads(line) for line in (HERE / "held_lines.jsonl").read_text().splitlines()]
(SCRIPT,) = Path(migrations.__file__).parent.glob("versions/*_held_orders_as_plans.py")


def acquire(mails, **options):
    hands = ["3A 7A 9E 1I", "3I 5I 10E 8A", "7I 9I"]
    table = Table("TT.LLL", hands, ["T4", "T2 L1", "T3 L2"], **options)
    for name, mail in mails:
        table.mail(name, *mail.split(" / "))
    return table.match


def sixteen30(mails):
    post = Post(tables.Table.at_turn("POL1", "FRA3 POL1", "POL1"))
    for name, mail in mails:
        post.send(NAMES.index(name), *mail.split(" / "))
    return post.match


@pytest.mark.parametrize("case", CASES)
def test_old_lines_become_the_plans_of_the_same_mails(case):
    convert = import_module(f"{migrations.__name__}.versions.{SCRIPT.stem}")._plans
    match = (acquire if case["game"] == "acquire" else sixteen30)(case["mails"], **case["options"])
    for lines, said in zip(case["held"], match.seats, strict=True):
        plans = TypeAdapter(list[HeldPlan]).validate_python(convert(lines, case["game"]))
        assert Ahead().with_plans(plans) == said.ahead


@pytest.mark.parametrize("stored", ["0005", "0007"])
@pytest.mark.long
def test_letters_keep_their_held_orders(stored, tmp_path):
    def letters():
        with closing(sqlite3.connect(tmp_path / "judge.db")) as database:
            rows = database.execute("select letter from outbound where letter is not null")
            return [json.loads(letter) for (letter,) in rows]

    file = HERE / stored / "in-flight/judge.db.xz"
    (tmp_path / "judge.db").write_bytes(lzma.decompress(file.read_bytes()))
    seats = [one["envelope"]["seat"] for one in letters() if one["envelope"]["seat"]]
    before = [[held["order"] for held in seat["ahead"]["held"]] for seat in seats]
    Club(tmp_path)
    envelopes = [Letter.from_json(one).envelope for one in letters()]
    after = [[held.order for held in one.seat.ahead.held] for one in envelopes if one.seat]
    assert after == before and ["play 5H", "buy 1 Luxor"] in after

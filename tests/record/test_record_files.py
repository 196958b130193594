"""Records as people save and edit them."""

import json

import pytest

from adjudicator.engine.game import Refusal
from adjudicator.record import format
from tests.rig.club import position, shell

TEXT = json.dumps(position("two-chains"), indent=1)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_record_from_windows(tmp_path, encoding):
    (path := tmp_path / "game.json").write_text(TEXT + "\n\n", encoding, newline="\r\n")
    assert [format.parse(text) for text in format.texts(path)] == [format.parse(TEXT)]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (TEXT.replace('"log"', '"logs"'), "has 'logs' and no 'log'"),
        (TEXT.replace('"players"', '"Players "'), "has 'Players ' and no 'players'"),
        (TEXT.replace('"game"', "\u201cgame\u201d"), "straight"),
        (TEXT[:-2] + ",}", "No comma"),
        (TEXT[:-2], "cut short"),
        (TEXT.replace("Ann", "\\u001b[2J"), "control character"),
        ('{"format": ' + "9" * 5000 + "}", "too long"),
    ],
    ids=lambda value: value[:30],
)
def test_a_fault_is_named(text, why):
    with pytest.raises(Refusal, match=why):
        format.parse(text)


def test_a_record_cannot_steer_the_terminal(tmp_path):
    record = position("two-chains") | {"log": [{"player": "Ann", "order": "\x1b[2J"}]}
    (tmp_path / "games.jsonl").write_text(json.dumps(record))
    done = shell("replay", "games.jsonl", cwd=tmp_path)
    assert "'?[2J'" in done.stdout and "'?[2J'" in done.stderr

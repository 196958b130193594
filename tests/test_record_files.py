"""Records as people save and edit them."""

import json

import pytest

from adjudicator.games.protocol import Refusal
from adjudicator.record import format
from tests.club import position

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
        ('{"format": ' + "9" * 5000 + "}", "too long"),
    ],
    ids=lambda value: value[:30],
)
def test_a_fault_is_named(text, why):
    with pytest.raises(Refusal, match=why):
        format.parse(text)

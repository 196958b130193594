"""A record without data replays for ever by the built-in numbers of its rules version."""

import json
from pathlib import Path

import pytest

from adjudicator.record.format import parse
from adjudicator.record.position import replay
from tests.formats.test_formats import covers

RECORDS = sorted(Path(__file__).parent.glob("rules/*.json"))


@pytest.mark.parametrize("file", RECORDS, ids=lambda file: file.stem)
def test_it_ends_as_it_did(file):
    stored, found = json.loads(file.read_text()), replay(parse(file.read_text())).summary()
    assert found["over"] and found["scores"] == stored["scores"]
    assert covers(found["state"], stored["state"])

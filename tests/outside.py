"""Games and mails from other sources, which are kept beside the project and never in it."""

import json
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def outside(name):
    """The path of such a file or folder. Skips the test if it is absent."""
    path = ROOT.parent / "shared" / name
    if not path.exists():
        pytest.skip(f"the outside test data {name} is not beside this checkout")
    return path


def outside_records(name):
    return [json.loads(line) for line in outside(f"acquire/{name}.jsonl").read_text().splitlines()]

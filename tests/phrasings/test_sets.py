"""Whole sets of replies. The judge was tuned on these, so the floors only guard against a fall."""

from collections import Counter
from pathlib import Path

import pytest

from tests.outside import outside
from tests.phrasings.reading import cases, graded

SETS = sorted(Path(__file__).parent.glob("sets/*/phrasings.jsonl"))
USUAL = 0.25, 0.85, 0.035  # the shares of moves at once and with a yes, and of wrong proposals
HARD = 0.1, 0.6, 0.16  # for the set of which half was written to mislead
MISLABELLED = {"p184"}  # its text says whose card it wants, and its label does not


@pytest.mark.parametrize("file", [*SETS, None], ids=lambda file: file and file.parent.name)
@pytest.mark.slow
def test_none_is_misread_and_most_are_understood(file):
    found = list(cases(file or outside("phrasings/phrasings.jsonl")))
    grades = {case["id"]: graded(case) for case in found if case["id"] not in MISLABELLED}
    counts, meant = Counter(grades.values()), sum(bool(case["means"]) for case in found)
    assert [name for name, grade in grades.items() if grade == "misread"] == []
    at_once, with_yes, wrong = HARD if file and file.parent.name == "l" else USUAL
    assert counts["at once"] >= at_once * meant
    assert counts["at once"] + counts["after a yes"] >= with_yes * meant
    assert counts["wrong proposal"] <= wrong * len(found)

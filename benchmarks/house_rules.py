"""Searches Acquire's house rules for a set that serves the variant's aims at five and six players.

    python -m benchmarks.house_rules [GAMES]

Every set plays the same deals. `rules=large` was chosen because it helps most aims with only two
changes, and keeps the turn of warning that the author wanted the leaders to have.
docs/playtests.md confirms it on other deals.
"""

import sys
from itertools import product
from statistics import fmean

from adjudicator.engine.registry import find_game
from adjudicator.engine.study import Arm, Question
from adjudicator.lab.experiment import Experiment
from adjudicator.lab.play import cores

PLAYERS = (5, 6)
CHOICES = (
    ("", "cash_extra=500", "cash_extra=1000", "cash_extra=1500"),
    ("", "hand_extra=1", "hand_extra=3"),
    ("", "short_turns=1"),
    ("", "power_free=repeat"),
)
AIMS = ("nothing_to_do", "recovery", "spread", "early_founders", "sold_out")


def main(games: int) -> None:
    changes = [" ".join(filter(None, words)) for words in product(*CHOICES)]
    arms = [Arm(text or "variant", dict(w.split("=") for w in text.split())) for text in changes]
    question = Question("", "", AIMS, arms, PLAYERS)
    (answer,) = Experiment(find_game("acquire"), [question], {}, games, "search").run(cores())
    print("| set |", " | ".join(question.measures), "|")
    for arm in arms:
        cells = []
        for _, figures in answer.findings:
            own = [one.estimate.value for one in figures if one.label == arm.label]
            cells.append(f"{fmean(own):.2f}")
        print(f"| {arm.label} |", " | ".join(cells), "|")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)

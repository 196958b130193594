"""Grades sets of replies in people's own words, by mailing each one to a real judge.

Each text is mailed at a table with a cooling period, two hours pass, a proposal is confirmed, and
the log is compared with that of the meant orders. `tests/phrasings/README.md` has the format.
"""

import argparse
import json
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from tests.outside import ROOT
from tests.phrasings.reading import cases, effect, effect_in, grade, position_at
from tests.rig.club import Club

SETTINGS = 'defaults = {cooling = "15m", reports = "mine", format = "text", deadline = "none"}\n'


def by_mail(club: Club, name: str, case: dict[str, Any]) -> tuple[str, bool]:
    """Return the grade, and whether there was a proposal."""
    position = position_at(case["record"], case["steps"])
    seat, player = position.seat_of(case["player"]), club[case["player"]]
    club.begin(json.loads(case["record"].read_text()), case["steps"], name)

    def so_far() -> Any:
        with club.judge.transaction() as tx:
            return effect_in(tx.table_named(name).match, seat, len(position.steps))

    answer = player.reply(case["text"])
    club.wait(hours=2)
    made, proposed = so_far(), None
    if answer and answer.head["X-Adjudicator-Proposal"]:
        player.reply("confirm", answer)
        proposed = so_far()
    club.wait(days=1)  # so that the caps start afresh
    return grade(effect(position, seat, case["means"]), made, proposed), proposed is not None


def measure(file: Path, shown: list[str]) -> None:
    counts, meant, needless = Counter[str](), 0, 0
    with TemporaryDirectory() as folder:
        club = Club(Path(folder), SETTINGS, has_archive=False)
        for number, case in enumerate(cases(file)):
            found, was_proposed = by_mail(club, f"g{number}", case)
            counts[found] += 1
            meant += bool(case["means"])
            needless += was_proposed and not case["means"]
            if found in shown:
                print(f"{found}: {case['id']} {case['text']!r} means {case['means']}")
    at_once, total = counts["at once"], counts.total()
    with_yes = at_once + counts["after a yes"]
    print(
        f"{file.parent.name}: {total} replies, {meant} with a move. Misread {counts['misread']}; "
        f"at once {at_once / meant:.0%}; after a yes {with_yes / meant:.0%}; "
        f"wrong proposals {counts['wrong proposal'] / total:.1%}; "
        f"{needless} more proposals where nothing was meant yet."
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", type=Path, nargs="*", help="files of cases; else the project's own")
    parser.add_argument("--show", action="append", default=[], help="list the cases of a grade")
    arguments = parser.parse_args()
    for one in arguments.sets or sorted(ROOT.glob("tests/phrasings/sets/*/phrasings.jsonl")):
        measure(one, arguments.show)

"""Grades sets of replies in people's own words, by mailing each one to a real judge.

Each text is mailed by a new member, two hours pass, a proposal is confirmed, and the log is
compared with that of the meant orders. `tests/phrasings/README.md` has the format.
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

SETTINGS = 'defaults = {format = "text", deadline = "none"}\n'


def by_mail(club: Club, name: str, case: dict[str, Any]) -> tuple[str, bool]:
    """Return the grade, and whether there was a proposal."""
    position = position_at(case["record"], case["steps"])
    seat, player = position.seat_of(case["player"]), club[case["player"]]
    player.sender = f"{case.get('full_name', player.name)} <{player.address}>"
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
    with club.judge.transaction() as tx:  # so that no reply gains by an earlier one
        tx.person(player.address).signatures = []
    club.wait(days=1)  # so that the caps start afresh
    return grade(effect(position, seat, case["means"]), made, proposed), proposed is not None


def measure(file: Path, shown: list[str]) -> None:
    graded = list[tuple[dict[str, Any], str, bool]]()
    with TemporaryDirectory() as folder:
        club = Club(Path(folder), SETTINGS, has_archive=False)
        for number, case in enumerate(cases(file)):
            found, was_proposed = by_mail(club, f"g{number}", case)
            graded.append((case, found, was_proposed))
            if found in shown:
                print(f"{found}: {case['id']} {case['text']!r} means {case['means']}")
    print(f"{file.parent.name}: {summary(graded)}")
    for style in dict.fromkeys(case["style"] for case, _, _ in graded if "style" in case):
        print(f"  {style}: {summary([one for one in graded if one[0].get('style') == style])}")


def summary(graded: list[tuple[dict[str, Any], str, bool]]) -> str:
    counts = Counter(found for _, found, _ in graded)
    meant = sum(bool(case["means"]) for case, _, _ in graded)
    needless = sum(was_proposed and not case["means"] for case, _, was_proposed in graded)
    at_once, with_yes = counts["at once"], counts["at once"] + counts["after a yes"]
    return (
        f"{len(graded)} replies, {meant} with a move. Misread {counts['misread']}; "
        f"at once {at_once} ({at_once / (meant or 1):.0%}); "
        f"after a yes {with_yes} ({with_yes / (meant or 1):.0%}); "
        f"wrong proposals {counts['wrong proposal']}; "
        f"{needless} more proposals where nothing was meant yet."
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", type=Path, nargs="*", help="files of cases; else the project's own")
    parser.add_argument("--show", action="append", default=[], help="list the cases of a grade")
    arguments = parser.parse_args()
    for one in arguments.sets or sorted(ROOT.glob("tests/phrasings/sets/*/phrasings.jsonl")):
        measure(one, arguments.show)

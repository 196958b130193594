"""Grades a set of questions, requests and matters for a person, by mailing each to a real judge.

`tests/phrasings/README.md` has the format.
"""

import argparse
import json
import re
from collections import Counter, defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sqlmodel import update

from adjudicator.store.tables import Kind, OutboundRow, PendingRow
from tests.club.helpers import master
from tests.outside import ROOT
from tests.rig.club import Club, Mail

Case = dict[str, Any]

SETTINGS = 'defaults = {format = "text"}\n'
USUAL_RECORD = ROOT / "orders/positions/two-chains.json"


def _plain(text: object) -> str:
    return " ".join(str(text or "").lower().split())


def grade(case: Case, mail: Mail | None) -> str:
    if mail is None:
        return "no answer"
    read, proposed = (_plain(mail.message[f"X-Adjudicator-{one}"]) for one in ("Read", "Proposal"))
    is_sure = "ask" in read.split("; ")
    if case["kind"] == "question":
        top = _plain(" ".join(mail.text.splitlines()[:8]))
        if all(re.search(one, top, re.IGNORECASE) for one in case["has"]):
            return "right" if is_sure else "right, but unsure"
        return "wrong with confidence" if is_sure else "not answered"
    if case["kind"] == "request":
        if re.fullmatch(case["means"], proposed or read, re.IGNORECASE):
            return "right"
        return "asked for more" if "Reply with just that" in mail else "missed"
    if proposed.startswith("write to master:"):
        return "proposed to the master"
    return "offered to the master" if "write to master:" in mail else "missed"


def club_at(folder: Path, record: Path, steps: int | None) -> Club:
    club = Club(folder, SETTINGS, has_archive=False)
    master(club, "league create spring acquire")
    for name in ("Di", "Ed", "Flo"):
        master(club, "join spring", name)
    club.begin(json.loads(record.read_text()), steps)
    master(club, "game friday\nstatus")
    return club


def _state(club: Club) -> object:
    """Return what a mail without a yes must leave as it is."""
    with club.judge.database.reading() as session:
        names = ("game", "seat", "entry", "person", "league", "entrant", "press", "absence")
        tables = (table for name, table in OutboundRow.metadata.tables.items() if name in names)
        return [session.connection().execute(table.select()).all() for table in tables]


def measure(file: Path, shown: list[str]) -> None:
    by_position = defaultdict[tuple[Path, int | None], list[Case]](list)
    for case in map(json.loads, file.read_text().splitlines()):
        record = file.parent / case["record"] if "record" in case else USUAL_RECORD
        by_position[record, case.get("steps")].append(case)
    grades, changed = defaultdict[str, Counter[str]](Counter), 0
    for (record, steps), cases in by_position.items():
        with TemporaryDirectory() as folder:
            club = club_at(Path(folder), record, steps)
            latest = {one.name: one.last for one in club.people.values()}
            for case in cases:
                before, sender, text = _state(club), club[case["from"]], case["text"]
                to = latest.get(sender.name)
                mail = sender.reply(text, to) if to else sender.write(text)
                grades[case["kind"]][found := grade(case, mail)] += 1
                if is_changed := _state(club) != before:
                    changed += 1
                if found in shown or (is_changed and shown):
                    print(f"{found}{', changed' if is_changed else ''}: {text!r}")
                    print(mail and mail.text[:300], end="\n\n")
                with (
                    club.judge.database.transaction() as session
                ):  # so that no case affects another
                    session.exec(update(OutboundRow).values(gist=None, kind=Kind.PROVED))
                    session.exec(update(PendingRow).values(answered=True))
    for kind, counts in grades.items():
        parts = (f"{name} {n} ({n / counts.total():.0%})" for name, n in counts.most_common())
        print(f"{kind}, {counts.total()}: {'; '.join(parts)}.")
    print(f"Changed without a yes: {changed}.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", type=Path, nargs="*", help="files of cases; else the project's own")
    parser.add_argument("--show", action="append", default=[], help="list the cases of a grade")
    arguments = parser.parse_args()
    for one in arguments.sets or sorted(ROOT.glob("tests/phrasings/asking/*.jsonl")):
        measure(one, arguments.show)

"""Checks a finished game's record against what its players were told."""

import re
from typing import NamedTuple

from adjudicator.engine.chance import seed_hash
from adjudicator.engine.game import Refusal
from adjudicator.engine.words import counted
from adjudicator.record import seal
from adjudicator.record.format import Record
from adjudicator.record.position import RESHUFFLE, IllegalStep, replay


class Verdict(NamedTuple):
    """Each field is a list of sentences. The record is sound if there are no `faults`."""

    passed: list[str]
    faults: list[str]
    unchecked: list[str]
    changes: list[str]


def verify(record: Record, first_hash: str | None = None, digest: str | None = None) -> Verdict:
    """Check a record, and compare it with the hash in a first mail and the digest in a last."""
    verdict = Verdict([], [], [], _changes(record))
    _check_seed(record, _as_copied(first_hash, "hash"), verdict)
    _check_play(record, verdict)
    _check_digest(record, _as_copied(digest, "digest"), verdict)
    return verdict


def _as_copied(text: str | None, what: str) -> str | None:
    """Return a hash that may have come out of a mail wrapped, quoted or with its full stop."""
    if text is None:
        return None
    if not re.fullmatch("[0-9a-f]{64}", bare := re.sub(r"[\s>.]", "", text).lower()):
        raise Refusal(f"The {what} must be 64 characters from 0-9 and a-f. Copy it whole.")
    return bare


def _check_seed(record: Record, told: str | None, verdict: Verdict) -> None:
    if record.seed is None or record.deal is not None:
        dealt = "The draws come from a deal written into the record, not from a seed"
        if told:
            verdict.faults.append(f"{dealt}, so they are not those that the hash promised.")
        else:
            verdict.unchecked.append(f"{dealt}.")
    elif told not in (None, actual := seed_hash(record.seed)):
        verdict.faults.append(f"The seed's hash is {actual}, not the one from the first mail.")
    elif record.seed_hash not in (None, actual):
        verdict.faults.append("The seed does not fit the hash that the record itself gives.")
    elif told:
        verdict.passed.append("The seed is the one that the first mail promised.")
    else:
        verdict.unchecked.append("Whether the seed was fixed beforehand: give --hash.")


def _check_play(record: Record, verdict: Verdict) -> None:
    try:
        end = replay(record)
    except IllegalStep as illegal:
        verdict.faults.append(f"Step {illegal.step} is not legal with these draws: {illegal.why}")
        return
    steps, scores = counted(len(end.steps), "step"), end.summary()["scores"]
    if not end.over:
        verdict.faults.append(f"The game is not over after the record's {steps}.")
        return
    verdict.passed.append(f"All {steps} are legal with these draws, and end the game.")
    spelt = ", ".join(f"{name} {score:,}" for name, score in scores.items())
    if record.scores is None:
        verdict.unchecked.append(f"The record gives no scores. Its orders lead to: {spelt}.")
    elif record.scores == scores:
        verdict.passed.append(f"The scores follow from the orders: {spelt}.")
    else:
        verdict.faults.append(f"The record's scores are not those that its orders give: {spelt}.")


def _check_digest(record: Record, told: str | None, verdict: Verdict) -> None:
    if told not in (None, actual := seal.digest(record)):
        verdict.faults.append(f"The record's digest is {actual}, not the one from the last mail.")
    elif record.digest not in (None, actual):
        verdict.faults.append("The record has been changed since its own digest was written.")
    elif told:
        verdict.passed.append("The record is the one that the last mail described.")
    else:
        verdict.unchecked.append("Whether this is the record of the last mail: give --digest.")


def _changes(record: Record) -> list[str]:
    """List the corrections that the table was told of, and then each step that a master gave."""
    changes = [
        f"The game master{f' ({one.player})' if one.player else ''} {one.summary}"
        + (f" Reason: {one.reason}" if one.reason else "")
        for one in record.corrections
    ]
    for step, entry in enumerate(record.log, 1):
        if entry.order.startswith(RESHUFFLE):
            new = seed_hash(entry.order.removeprefix(RESHUFFLE))
            changes.append(f"Step {step}: a reshuffle, from a seed with the hash {new}")
        elif entry.by == "master" or entry.order.startswith("master: "):
            order = entry.order.removeprefix("master: ")
            changes.append(f"Step {step}: '{order}' for {entry.player}")
    return changes

"""Works out `remarks.tsv` from the labelled mails in `remarks/` and `sets/`.

The method is logistic regression. A label is for a whole mail, and any one of its sentences may be
the cause. So the chance that a mail's orders stand is the product of its sentences' chances of
being harmless.
"""

import argparse
import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from math import exp, expm1, log1p, sqrt
from pathlib import Path
from unittest.mock import patch

from adjudicator.engine.game import Refusal
from adjudicator.engine.language import remarks
from adjudicator.engine.language.passages import passages
from adjudicator.engine.language.sentence import LineReader
from adjudicator.engine.language.understand import Certainty
from adjudicator.judge.reading import free_text, lines
from adjudicator.judge.reading.typed import Typed
from adjudicator.record.position import every_position
from tests.games.playing import bot_record
from tests.phrasings.reading import cases, context, effect, outcome, position_at

TABLE = Path(remarks.__file__).with_suffix(".tsv")
FILES = sorted(Path(__file__).parent.glob("remarks/*.txt"))
FEWEST = 3  # sentences that have a sign, for it to be listed
SMALLEST = 8  # score that is listed
PASSES, STEP, SHRINKING = 12, 0.25, 1.0


def _at_a_turn(game, decision):
    positions = every_position(bot_record(game, 4, "remarks"))
    position = next(one for one in positions if one.view(one.awaited[0]).decision == decision)
    found = context(position=position, seat=position.awaited[0])
    return replace(found, own={"sam"}, others={"ann", "bob", "cy"})


def examples(files):
    """Yield each mail's label, the context in which it is read, and its lines."""
    contexts = {"A": _at_a_turn("acquire", "play"), "T": _at_a_turn("1630", "turn")}
    for file in files:
        for line in file.read_text(encoding="utf-8").splitlines():
            label, game, text = line.split(" ", 2)
            yield label, contexts[game], text.split(" / ")


def examples_in_sets():
    """A reply is labelled by whether its plain orders, without any remark, are what was meant."""

    def plain(_, sentence):
        return [one for one in sentence.clauses if one.kind in remarks.PLAIN]

    for file in sorted(Path(__file__).parent.glob("sets/*/phrasings.jsonl")):
        for case in cases(file):
            position = position_at(case["record"], case["steps"])
            seat = position.seat_of(case["player"])
            with patch.object(remarks.Remarks, "weighed", plain), suppress(Refusal):
                orders = outcome(position, case["player"], case["text"]).orders.split("; ")
                stand = effect(position, seat, orders) == effect(position, seat, case["means"])
                label = "W" if not case["means"] else "S" if stand else "C"
                typed = case["text"].partition("\n--")[0].split("\n")
                if any(orders):
                    yield label, context(position=position, seat=seat), typed


def signs_of(at, typed):
    """Return the signs of each sentence that the judge would score."""
    given = [Typed(line, lines.read_line(line, at.games)).line for line in typed]
    reader = LineReader(at.seat.interpreter, at.own, at.others)
    text, _ = passages(given, reader)
    found = remarks.Remarks.beside(given, text, reader)
    sentences = (one for passage in text for one in passage.sentences)
    return [sorted(found.signs_in(one)) for one in sentences if remarks.is_scored(one)]


def fitted(mails, counts, labels):
    """Return the weights for that a mail has one of the labels. The steps are AdaGrad's."""
    weights, squares = dict.fromkeys(counts, 0.0), dict.fromkeys(counts, 0.1)
    dice, mails = random.Random("remarks"), list(mails)
    for _ in range(PASSES):
        dice.shuffle(mails)
        for label, sentences in mails:
            odds = [exp(min(sum(weights[sign] for sign in signs), 30)) for signs in sentences]
            push = -1 / expm1(min(sum(map(log1p, odds)), 30) + 1e-9) if label in labels else 1
            for one, signs in zip(odds, sentences, strict=True):
                for sign in signs:
                    slope = push * one / (1 + one) + SHRINKING * weights[sign] / counts[sign]
                    squares[sign] += slope * slope
                    weights[sign] -= STEP * slope / sqrt(squares[sign])
    return weights


def table(given):
    mails = [(label, found) for label, *mail in given if (found := signs_of(*mail))]
    counts = Counter(sign for _, sentences in mails for signs in sentences for sign in signs)
    counts = {sign: count for sign, count in sorted(counts.items()) if count >= FEWEST}
    mails = [
        (label, [[sign for sign in signs if sign in counts] for signs in sentences])
        for label, sentences in mails
    ]
    bears, changes = fitted(mails, counts, "CW"), fitted(mails, counts, "C")
    rows = ((sign, round(100 * bears[sign]), round(100 * changes[sign])) for sign in counts)
    return "".join(f"{a}\t{b}\t{c}\n" for a, b, c in rows if max(abs(b), abs(c)) >= SMALLEST)


def measure():
    """Read each writer's mails with a table that is made from the other writers' alone."""
    counts = Counter()
    for file in FILES:
        rows = remarks.rows_of(table(examples(one for one in FILES if one != file)))
        for label, at, typed in examples([file]):
            for name, is_scored in (("with the table", remarks.is_scored), ("without", _never)):
                with patch.multiple(remarks, _table=lambda rows=rows: rows, is_scored=is_scored):
                    found = free_text.read(typed, at)
                goes_ahead = found.orders and found.leftover.certainty is Certainty.CHAT
                counts[name, label == "S", bool(goes_ahead)] += 1
    for name in ("with the table", "without"):
        shares = [
            counts[name, stands, True] / (counts[name, stands, True] + counts[name, stands, False])
            for stands in (True, False)
        ]
        print(f"{name}: {shares[0]:.1%} of harmless remarks pass, {shares[1]:.1%} of the others")


def _never(sentence):
    return False


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--measure", action="store_true", help=measure.__doc__)
    if parser.parse_args().measure:
        measure()
    else:
        TABLE.write_text(table([*examples(FILES), *examples_in_sets()]), encoding="utf-8")

"""Nothing is done without a yes unless every word of the mail is accounted for."""

import json
import random
from dataclasses import replace

import pytest
from bids import Bids

from adjudicator.engine.game import Setup, bot_mail, bot_move
from adjudicator.engine.language.frame import Writer
from adjudicator.engine.language.reader import Certainty
from adjudicator.engine.registry import all_games
from adjudicator.judge.commands import COMMANDS
from adjudicator.judge.reading import free_text
from adjudicator.judge.request import CommandCall, Fault
from adjudicator.record.position import Position
from tests.games.playing import GAMES, opening, play
from tests.outside import ROOT, outside
from tests.phrasings.reading import cases, context, effect, outcome, position_at

STRANGE = ["zorblat", "Zorblat", "ZORBLAT", "nicht", "qx7", "\u274c", "\U0001f914", "\u5426"]
TOPS, ENDS = ["", "Hi all,", "Good morning"], ["", "please", "Good luck everyone!"]


def positions(name):
    if name in GAMES:
        start = opening(name, 3, "promise")
    else:
        start = Position.start(Bids(), Setup(("Ann", "Bob", "Cy"), seed="promise"))
    game = list(play(start, lambda one, seat: bot_move(one.game, one.view(seat))))
    return game[: -1 : max(1, len(game) // 15)]


def with_word(text, word, dice):
    """Put the word at any gap, on that line or on one of its own."""
    gaps = [0, len(text), *(at for at, sign in enumerate(text) if sign in " \n")]
    at, (before, after) = dice.choice(gaps), dice.choices([" ", " ", "\n", ", "], k=2)
    return f"{text[:at]}{before}{word}{after}{text[at:]}".strip()


@pytest.mark.parametrize("name", [*GAMES, "bids"])
def test_an_unknown_word_anywhere_keeps_a_move_from_being_final(name, monkeypatch):
    monkeypatch.setitem(all_games().games, "bids", Bids())  # its examples are read only once
    dice, tried = random.Random(name), 0
    for position in positions(name):
        seat = position.awaited[0]
        player, lines = position.setup.players[seat], bot_mail(position.game, position.view(seat))
        for _ in range(12):
            text = "\n".join([dice.choice(TOPS), *lines, dice.choice(ENDS)]).strip()
            assert outcome(position, player, text).how == "final", text
            text = with_word(text, dice.choice(STRANGE), dice)
            assert outcome(position, player, text).how != "final", text
            tried += 1
    assert tried >= 150


@pytest.mark.parametrize("name", ["a", "k"])
def test_so_it_does_in_peoples_own_words(name):
    dice, tried = random.Random(name), 0
    for case in cases(ROOT / f"tests/phrasings/sets/{name}/phrasings.jsonl"):
        position, player = position_at(case["record"], case["steps"]), case["player"]
        if "\n" not in case["text"] and outcome(position, player, case["text"]).how == "final":
            text = with_word(case["text"], "zorblat", dice)
            assert outcome(position, player, text).how != "final", text
            tried += 1
    assert tried >= 30


@pytest.mark.parametrize(
    "plan",
    [
        "if Tower is safe\nplay 1D\nbuy none\nelse\nplay 3H\nbuy 1 Luxor",
        "play 1D\nbuy up to 3 Tower at most $400 each\nask me if Ann buys Luxor",
        "if Tower is taken over: trade all, sell rest",
    ],
)
def test_so_it_does_in_a_plan(plan):
    position, dice = position_at(ROOT / "orders/positions/two-chains.json", None), random.Random(1)
    assert outcome(position, "Bob", plan).how == "final"
    for _ in range(40):
        text = with_word(plan, dice.choice(STRANGE), dice)
        assert outcome(position, "Bob", text).how != "final", text


def test_no_command_changes_anything_beside_an_unknown_word():
    dice, at, tried = random.Random(2), context(is_master=True), 0
    for example in (one for command in COMMANDS if command.changes for one in command.examples):
        for word in dice.sample(STRANGE, 3):
            lines = dice.sample([example, word], 2)
            found = free_text.read(lines, at)
            changes = [x for x in found.items if isinstance(x, CommandCall) and x.command.changes]
            is_refused = any(isinstance(item, Fault) for item in found.items)
            assert is_refused or not changes or found.leftover.certainty is not Certainty.FINAL
            tried += bool(changes)
    assert tried >= 150


@pytest.mark.parametrize("name", GAMES)
def test_a_name_or_a_number_that_changes_nothing_makes_a_guess(name):
    dice = random.Random(name)
    for position in positions(name):
        seat = position.awaited[0]
        player, lines = position.setup.players[seat], bot_mail(position.game, position.view(seat))
        other = position.setup.players[seat - 1]
        for word in ("7", "$300", f"for {other}"):
            at = dice.randrange(len(lines))
            text = "\n".join([*lines[:at], f"{lines[at]} {word}", *lines[at + 1 :]])
            how, orders = outcome(position, player, text)
            if how == "final":
                assert effect(position, seat, orders.split("; ")) != effect(position, seat, lines)


def test_real_signatures_are_never_refused_and_seldom_cost_a_yes():
    position = position_at(ROOT / "orders/positions/two-chains.json", None)
    at = replace(context(position=position, seat=0), writer=Writer(["ann", "lee"], {"bob", "cy"}))
    rows = map(json.loads, outside("mail/real/cases.jsonl").read_text().splitlines())
    first, second = [], []
    for row in (row for row in rows if row["set"] == "a"):
        text = f"{row['head']}\nplay 7C\nbuy 1 Luxor\n\n{row['tail']}"
        found = free_text.read([line.strip() for line in text.split("\n")], at)
        assert [item.text for item in found.items] == ["play 7C", "buy 1 Luxor"], text
        first.append(found.leftover.certainty is Certainty.FINAL)
        taught = replace(at, writer=at.writer._replace(learnt=found.leftover.learnable))
        second.append(outcome(position, "Ann", text, taught).how == "final")
    assert sum(first) >= 0.75 * len(first) and sum(second) >= 0.95 * len(second)

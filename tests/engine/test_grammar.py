"""The language of forms, and the spellings that must keep their meaning."""

import pytest

from adjudicator.engine import Form, Grammar, OneOf, Refusal, Text, number
from adjudicator.judge.reading.lines import read_line
from tests.games.playing import GAMES

PIECES = {
    "n": number(),
    "fruit": OneOf({"fig": "fig", "star fruit": "star fruit"}),
    "name": Text(r"\w+(?: \w+)*"),
    "lot": {"<n> <fruit>": lambda n, fruit: [fruit] * n or None},
}


def values(pattern, line):
    return Grammar(Form(pattern, lambda *found: list(found)), pieces=PIECES).exactly(line)


@pytest.mark.parametrize(
    ("pattern", "line", "found"),
    [
        ("eat|bite <fruit>", "BITE Star  Fruit", ["star fruit"]),
        ("eat [<n>] <fruit>", "eat fig", [None, "fig"]),
        ("eat (all of it|<n>)", "eat all of it", [None]),
        ("eat [the|big]* <fruit>", "eat the big big fig", ["fig"]),
        ("eat <lot+[,] and>", "eat 2fig, and 1 fig", [(["fig", "fig"], ["fig"])]),
        ("eat <lot>", "eat 0 fig", None),
        ("eat <n>", "eat2", None),
        ("give <name> to <name>", "give Old Fig to Al to keep", ["Old Fig", "Al to keep"]),
        ("<n> '>' <n>", "2>1", [2, 1]),
    ],
)
def test_patterns(pattern, line, found):
    assert values(pattern, line) == found


@pytest.mark.parametrize("pattern", ["eat <nut>", "eat [fig", "eat fig]"])
def test_a_faulty_pattern_is_refused_when_the_grammar_is_made(pattern):
    with pytest.raises(ValueError, match="pattern"):
        values(pattern, "")


def test_a_line_with_two_readings_is_refused_with_both():
    forms = Form("eat <n>", lambda n: f"eat {n} figs"), Form("eat <name>", lambda x: f"eat '{x}'")
    with pytest.raises(Refusal, match="could mean 'eat 2 figs' or 'eat '2''"):
        Grammar(*forms, pieces=PIECES).parse("eat 2")


@pytest.mark.parametrize("frame", ["please {}", "{}, thanks", "- {}.", '"{}" please!', "*{}*"])
@pytest.mark.parametrize("line", ["play 5C", "war FRA SPA", "pause", "join friday"])
def test_one_rule_of_courtesy_serves_both_games_and_the_commands(frame, line):
    assert [item.text for item in read_line(frame.format(line), GAMES.values())] == [line]


@pytest.mark.parametrize(
    ("step", "meant"), [("buy Luxor", "buy 1 Luxor"), ("buy to T l", "buy 2 Tower, 1 Luxor")]
)
def test_a_loose_step_of_an_imported_log_is_still_read_though_no_mail_may_be_so(step, meant):
    game = GAMES["acquire"]
    assert [*map(str, game.read_step(step))] == [meant] and not game.grammar.parse(step)

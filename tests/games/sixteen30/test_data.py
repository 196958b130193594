import tomllib
from dataclasses import replace
from importlib.resources import files

import pytest

from adjudicator.engine.game import Refusal, Setup
from adjudicator.record.position import Position
from tests.games.playing import NAMES, at_random, by_bot, play
from tests.games.sixteen30.tables import GAME
from tests.rig.club import SETTINGS, Club, shell

TEXT = files("adjudicator.games.sixteen30.rules").joinpath("data.toml").read_text()


def corrected(*changes):
    text = TEXT
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return text


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("rounds = 10", "rounds = ", "not valid TOML"),
        ("rounds = 10", 'rounds = "ten"', "game.rounds: Input should be a valid integer"),
        ("rounds = 10", "round = 10", "there is no key game.round"),
        ("DRILL = 6", "", "specials.DRILL is missing"),
        ("die_sides = 6", "die_sides = 1", "war.die_sides"),
        ('["POL", "SWE"]', '["POL", "RUS"]', "map.borders names RUS"),
        ('["POL", "SWE"]', '["POL", "POL"]', "POL its own neighbour"),
        ("status = 5, army = 3", "status = 5, army = 4", "of AUS is outside"),
        ("most = 5 ", "most = 4 ", "sides.most must be over half of the 9 powers"),
        (
            "side_most = 6",
            "side_most = 10",
            "side_most must be over half of the 10 powers, but not",
        ),
        ("[0, 1, 2, 3]", "[0, 1, 2]", "vote.free_votes"),
        ("counters = 2, cards", "counters = 4, cards", "too many counters"),
        ("SWE", "ALL", "ALL is a word of the orders"),
        ("SWE", "HER", "HER is a word of the orders or of chatter"),
        ("ITA", "WAS", "WAS is a word of the orders or of chatter"),
        ("[13, 10, 6]", "[13, 10]", "table1.3.hand needs a limit for each"),
        ("[13, 10, 6]", "[60, 10, 6]", "too small to deal to 3"),
        ("[1, 5, 8]", "[2, 5, 8]", "must begin with 1"),
        ("counters = 2, cards", "counters = 1, cards", "could run out of counters for 3"),
        ('"ARMY", "LEADER"]', '"ARMY"]', "must name 11 cards"),
        ('"ARMY", "LEADER"]', '"ARMY", "SPY"]', "more SPY than the deck has"),
        ('power = "GER"', 'power = "HRE"', "HRE, which is not in"),
    ],
)
def test_a_faulty_file_is_refused_with_its_key(old, new, why):
    with pytest.raises(Refusal, match=why):
        GAME.info.data(corrected((old, new)))


def test_a_game_that_began_with_a_plain_word_as_a_code_still_opens():
    stored = tomllib.loads(corrected(("SWE", "HER")))
    start = Position.start(GAME.game, Setup(NAMES[:4], {}, "seed", data=stored))
    assert "HER" in start.after(0, "start none").state.board.powers


def test_other_powers_and_numbers_need_no_code():
    text = corrected(
        ("POL", "RUS"),
        ("Poland", "Russia"),
        ("rounds = 10", "rounds = 6"),
        ("shed_per_turn = 1", "shed_per_turn = 2"),
        ("stack_cards = 3", "stack_cards = 4"),
        ("dice = 1 ", "dice = 2 "),
        ("default = false\npower = {", "default = true\npower = {"),
    )
    start = Position.start(GAME.game, Setup(NAMES[:4], {}, "seed", data=GAME.info.data(text)))
    for choose in (at_random(0), by_bot):
        positions = list(play(start, choose))
        assert positions[-1].state.round == 6
        assert GAME.info.audit(positions[-1].state) == []
    turn = next(position for position in positions if position.state.phase == "turn")
    (line,) = GAME.read("war russia sweden")
    assert turn.after(turn.awaited[0], line).steps[-1].events[0].facts["attacker"] == "RUS"
    assert "ITA" in turn.state.board.powers


@pytest.mark.long
def test_new_games_use_the_operators_file_and_keep_it(tmp_path):
    (tmp_path / "box.toml").write_text(corrected(("rounds = 10", "rounds = 9")))
    club = Club(tmp_path, 'data.1630 = "box.toml"\n')
    assert "provides for 9 rounds" in club["Di"].write("rules 1630")
    players = [f"--player={name} <{name.lower()}@example.org>" for name in NAMES[:3]]
    assert shell("game", "create", "friday", "1630", *players, cwd=tmp_path).returncode == 0
    club.judge.database.close()
    club = Club(tmp_path)
    club.run()
    assert "before round 1 of 9" in club["Ann"].reply("status")
    assert "provides for 9 rounds" in club["Ann"].reply("rules")
    assert "provides for 10 rounds" in club["Di"].write("rules 1630")
    club.judge.database.close()


def test_a_file_of_version_1_still_loads_and_a_table_can_ask_for_either_version():
    old = files("adjudicator.games.sixteen30.rules").joinpath("data-1.toml").read_text()
    own = GAME.info.data(old.replace("rounds = 10", "rounds = 9"))
    for data, options, wanted in (
        (None, {}, (2, 10)),
        (None, {"version": 1}, (1, 10)),
        (own, {}, (1, 9)),
        (own, {"version": 1}, (1, 9)),
        (own, {"version": 2}, (2, 10)),
    ):
        setup = GAME.info.setup(NAMES[:3], options, "seed", data)
        rules = Position.start(GAME.game, setup).view(0).rules.data
        assert (setup.rules_version, rules.game.rounds) == wanted
        assert rules.version == setup.rules_version


def test_a_record_without_data_keeps_its_version(club):
    ann, *_ = club.begin("1630-first-turn")
    assert club.position().setup.rules_version == 1
    assert "This table's rules have no alliances" in ann.reply("ally DEN GER\ndiscard lowest")
    assert "1630 Something, version 1".upper() in ann.reply("rules")
    setup = replace(club.position().setup, options={"version": 2})
    with pytest.raises(Refusal, match="began under rules version 1"):
        Position.start(GAME.game, setup)


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ('1630 = "gone.toml"', "No such file"),
        ('1630 = "adjudicator.toml"', "there is no key"),
        ('acquire = "adjudicator.toml"', "That game has no data file"),
    ],
)
def test_a_file_that_cannot_be_used_stops_the_judge_with_the_reason(tmp_path, line, why):
    (tmp_path / "adjudicator.toml").write_text(f"{SETTINGS}[data]\n{line}\n")
    done = shell("game", "list", cwd=tmp_path)
    assert (done.returncode, why in " ".join(done.stderr.split())) == (1, True)

"""The game of docs/example-game, played by mail; and what happens when a game is missing."""

import json
import re
from dataclasses import replace
from importlib.metadata import EntryPoint

import pytest
from bids import Bids

from adjudicator.engine import Refusal, registry
from adjudicator.engine.conformance import CHECKS, Trial
from adjudicator.engine.registry import all_games
from tests.judge.commands.test_corrections import correct
from tests.rig.club import shell


@pytest.fixture
def players(club):
    all_games().games["bids"] = Bids()
    ann, bob = club["Ann"], club["Bob"]
    assert "Bids, for 2 to 6 players" in ann.write("hello")
    ann.reply("create friday bids players 2\ninvite bob@example.org")
    assert "Your bid 'bid 4' No bid 'pass'" in bob.reply("rules bids")
    bob.reply("yes")
    return ann, bob


@pytest.mark.archive
@pytest.mark.slow
def test_it_is_played_by_mail_from_hello_to_the_end(club, players):
    ann, bob = players
    assert "You have only 15 coins. This would be accepted" in ann.reply("bid 500")
    assert "Send one order" in ann.reply("bid 3\nbid 4")
    assert "I think that you mean: > bid 3" in ann.reply("bdi 3")
    assert "Your sealed bid is 4" in ann.reply("I'll bid four, thanks")
    assert "Your sealed bid is 5" in ann.reply("5")
    assert "Your sealed bid is 9" in ann.reply("Please offer 9 coins.")
    assert "9" not in bob.reply("status").text.partition("POSITION")[2].partition("key-")[0]
    ann.reply("pass")
    assert "Ann bids 0. Bob bids 1. Bob wins the prize." in bob.reply("bid 1")
    while mover := next((player for player in players if player.last.waiting), None):
        assert mover.reply(re.findall(r"    (bid \d+)", mover.last.text)[-1]).result == "accepted"
    assert all("Game over" in one.last.status and len(one.last.files) == 2 for one in players)
    assert shell("verify", "archive/games/friday/record.json", cwd=club.folder).returncode == 0


def test_deadlines_and_the_masters_commands_work_for_it(club, players):
    ann, bob = players
    ann.reply("bid 2")
    gm = club["GM"]
    assert "Ann bids" not in correct(gm, "override Bob: bid 1")
    assert "Ann wins the prize" in bob.last
    assert "nothing that a master can adjust" in gm.write("adjust Bob coins +1")
    preview = correct(gm, "rollback 0")
    assert "Ann's score would be 0" in preview and "Ann's coins would be 15 (now 13)." in preview
    ann.reply("bid 3")
    club.wait(hours=72)
    club.wait(hours=24)
    assert club.log() == ["bid 3", "bid 0"]


def test_it_answers_the_general_questions_and_its_own(club, players):
    ann, bob = players
    ann.reply("bid 4"), bob.reply("bid 1")
    assert "Ann leads" in bob.reply("who is winning?")
    assert "Ann has 11 coins" in bob.reply("How much money does Ann have?")


def test_the_lab_plays_it(tmp_path):
    all_games().games["bids"] = Bids()
    done = shell("playtest", "bids", "--games", 8, "--jobs", 1, cwd=tmp_path)
    assert "Bids: 8 games" in done.stdout


@pytest.mark.slow
def test_a_table_whose_game_is_gone_is_flagged_and_waits_for_it(club, players):
    (ann, bob), gm = players, club["GM"]
    prompt, club.expects_failures = ann.last, True
    club.begin("two-chains", name="sunday")
    del all_games().games["bids"]
    listed = shell("game", "list", cwd=club.folder)
    assert listed.returncode == 0 and "Bob; its game is not installed" in listed.stdout
    assert "'bids', which is not installed" in gm.write("status") and "sunday (Acquire" in gm.last
    assert "'bids', which is not installed" in bob.write("list")
    assert "not installed" in gm.write("game friday\npause")
    assert "not installed" in shell("game", "show", "friday", cwd=club.folder).stderr
    assert "friday needs 'bids'" in shell("check", cwd=club.folder).stdout
    assert ann.reply("play 7C\nbuy none\naway until 20 March").result == "accepted"
    assert ann.reply("bid 3", to=prompt) is None and "is not installed" in gm.last
    club.wait(hours=49)
    assert "not installed. Its clock stopped" in gm.last

    all_games().games["bids"] = Bids()
    (aside,) = json.loads(shell("mail", "list", "--failed", "--json", cwd=club.folder).stdout)
    shell("mail", "retry", aside["id"], cwd=club.folder)
    club.run()
    assert club.log() == ["bid 3"]


def test_an_entry_point_that_gives_no_game_stops_no_other(monkeypatch):
    points = {"bids": "bids:Bids", "lost": "no_such_module:Game", "odd": "builtins:dict"}
    points = [EntryPoint(name, value, registry.GROUP) for name, value in points.items()]
    found = [*points, *registry.entry_points(group=registry.GROUP, name="acquire")]
    monkeypatch.setattr(registry, "entry_points", lambda group: found)
    games = registry.Installed()
    assert "bids" in games and not games.broken, "no game is loaded before it is needed"
    assert list(games) == ["acquire", "bids"] and sorted(games.broken) == ["lost", "odd"]


class ShowsBids(Bids):
    def view(self, state, seat):
        return replace(super().view(state, seat), bid=max(state.bids.values(), default=None))


class ChangesItsState(Bids):
    def apply(self, state, seat, move):
        result = super().apply(state, seat, move)
        state.bids[seat] = 0
        return result


class RefusesBySecret(Bids):
    def apply(self, state, seat, move):
        if move[0].coins > state.coins[seat]:
            raise Refusal(f"Too much, and next come {state.prizes}.")
        return super().apply(state, seat, move)


class UsesAnIdAgain(Bids):
    def prompts(self, state):
        return [one._replace(id=str(self.turn(state) % 2)) for one in super().prompts(state)]


class HidesNothing(Bids):
    def disguise(self, state, seat, seed):
        return state


@pytest.mark.parametrize(
    ("game", "found"),
    [
        (ShowsBids, "a view shows"),
        (ChangesItsState, "changed the state"),
        (RefusesBySecret, "by a secret"),
        (UsesAnIdAgain, "used again"),
        (HidesNothing, "never changes anything"),
    ],
)
def test_the_conformance_checks_find_a_fault(game, found):
    faults = []
    for check in CHECKS:
        for seed in "123":
            try:
                check(Trial(game(), 3, seed))
            except (AssertionError, IndexError) as fault:
                faults.append(str(fault))
    assert any(found in fault for fault in faults), faults

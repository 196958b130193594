"""Reviews of short games."""

import json
from dataclasses import replace

import pytest
from bids import Bid, Bids

from adjudicator.engine.conformance import Trial
from adjudicator.engine.search import review as of_search
from adjudicator.engine.search.guide import Guide
from adjudicator.engine.search.playouts import Gap
from adjudicator.engine.search.review import review
from adjudicator.games.acquire.bot.guide import AcquireGuide
from tests.games.playing import bot_record
from tests.rig.club import shell


def reviewed(monkeypatch, bids, **changes):
    """Review the sale of the last prize, for which the second seat bids first."""
    monkeypatch.setattr(Guide, "effort", 40)
    game, log = Bids(), [(seat, (Bid(coins),)) for seat, coins in bids]
    states = [replace(Trial(game, 2).opening(), prizes=(5,), **changes)]
    for seat, move in log:
        states.append(game.apply(states[-1], seat, move).state)
    work = review(game, states, log)
    with pytest.raises(StopIteration) as end:
        while 0 <= next(work) < 1:
            pass
    return end.value.value


def test_a_win_that_was_thrown_away_is_a_mistake_and_no_bad_luck(monkeypatch):
    made = reviewed(monkeypatch, [(1, 2), (0, 0)], coins=(15, 2), points=(0, 4))
    (mistake,) = made.mistakes
    assert (mistake.step, mistake.seat, mistake.chance, mistake.other_chance) == (2, 0, 0, 1)
    assert [one.chances for one in made.moments] == [[1, 0], [0, 1]]
    assert vars(made.accounts[0]) == {"own_choices": -1, "others_choices": 0, "luck": 0}
    assert vars(made.accounts[1]) == {"own_choices": 0, "others_choices": 1, "luck": 0}


def test_a_decision_is_judged_without_what_its_player_could_not_see(monkeypatch):
    low, high = (reviewed(monkeypatch, [(1, bid), (0, 5)], points=(0, 4)) for bid in (1, 9))
    assert low.moments[-1] != high.moments[-1]
    seen = [[one for one in made.mistakes if one.seat == 0] for made in (low, high)]
    assert seen[0] == seen[1] != []


def test_an_answer_that_was_replaced_is_not_judged(monkeypatch):
    made = reviewed(monkeypatch, [(0, 0), (0, 9), (1, 2)], coins=(15, 2), points=(0, 4))
    assert made.mistakes == []


def test_a_seat_is_told_its_largest_mistakes_and_each_look_must_beat_the_least(monkeypatch):
    losses, bars = [0.05, 0.2, 0.1, 0.3, 0.04], []

    def second_look(guide, look, seed, effort, to_beat):
        bars.append(to_beat)
        return of_search.Verdict(len(bars), 1, 0, "a", 0, "b", losses[len(bars) - 1], 0)

    monkeypatch.setattr(of_search, "_second_look", second_look)
    findings, look = of_search._Findings(), of_search._Look(None, (), Gap(-0.1, 0), False)
    for _ in losses:
        findings.examine(None, look, "seed", 1)
    assert [one.loss for one in findings.mistakes] == [0.3, 0.2, 0.1]
    assert bars == [0, 0, 0, 0.05, 0.1] and findings.best == []


@pytest.mark.parametrize("other, is_told", [(9, True), (1, False)])
def test_a_second_look_ends_as_soon_as_its_result_is_plain(monkeypatch, other, is_told):
    guide, samples = Guide(Bids()), []
    state = replace(Trial(Bids(), 2).opening(), prizes=(5,), coins=(15, 2), points=(0, 4))
    state = Bids().apply(state, 1, (Bid(2),)).state
    monkeypatch.setattr(guide, "sample", lambda *given: samples.append(given) or state)
    decision = of_search.Decision(2, state, 0, (Bid(0),))
    look = of_search._Look(decision, (Bid(other),), Gap(-0.5, 0.1), False)
    assert bool(of_search._second_look(guide, look, "seed", 1, 0)) == is_told
    assert len(samples) == 2 * of_search.STAGE_SAMPLES


@pytest.mark.slow
def test_the_shell_gives_the_same_review_every_time(tmp_path, monkeypatch):
    monkeypatch.setattr(AcquireGuide, "effort", 10)
    record = bot_record("acquire", 3, "golden")
    (tmp_path / "game.json").write_text(record.dumps())
    one, other = (shell("review", "game.json", "--json", cwd=tmp_path).stdout for _ in range(2))
    *earlier, last = json.loads(one)["chances"]
    assert one == other and last["step"] == len(record.log) and max(last["chances"].values()) == 1
    assert all(sum(row["chances"].values()) == pytest.approx(1, abs=0.001) for row in earlier)
    assert "a bot's estimates" in shell("review", "game.json", cwd=tmp_path).stdout

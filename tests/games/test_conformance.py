"""What every built-in game must do. CONFORMANCE_SEEDS=250 makes a long run of it."""

import json
import os

import pytest

from adjudicator.engine.conformance import CHECKS, Trial
from adjudicator.engine.game import Ahead, Refusal, bot_mail
from adjudicator.judge.tables.autoplay import Match, SeatAhead
from adjudicator.record.format import parse
from adjudicator.record.position import ADJUST, RESHUFFLE, replay
from adjudicator.reports.render import Renderer
from tests.games.playing import GAMES, at_random, by_bot, opening, play, record_of
from tests.rig.club import real_shell

SEEDS = range(int(os.environ.get("CONFORMANCE_SEEDS", 3)))
TABLES = [
    pytest.param(name, count, marks=[pytest.mark.slow] * (count != 3))
    for name, game in GAMES.items()
    for count in game.info.seats
]
OPTIONS = {
    "acquire": [{}, {"rules": "classic"}, {"starting_cash": "1500", "powers_at_end": "true"}],
    "1630": [
        {},
        {"strict": "true", "italy": "true"},
        {"germany": "true", "voting": "open"},
        {"version": "1"},
    ],
}
"""Sets of options to take turns with. A game that has none here is played with its defaults."""

every_table = pytest.mark.parametrize(("name", "count"), TABLES)


def openings(name, count):
    sets = OPTIONS.get(name, [{}])
    for seed in SEEDS:
        yield seed, opening(name, count, f"{count}-{seed}", **sets[seed % len(sets)])


@every_table
@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.__name__)
def test_it_conforms(check, name, count):
    sets = OPTIONS.get(name, [{}])
    for seed in SEEDS:
        check(Trial(GAMES[name], count, f"{count}-{seed}", sets[seed % len(sets)]))


@every_table
def test_a_record_replays_and_a_log_takes_only_orders(name, count):
    for seed, start in openings(name, count):
        *_, end = play(start, at_random(seed))
        assert replay(parse(record_of(end).dumps())).state == end.state
        with pytest.raises(Refusal, match="is not an order of"):
            start.after(start.awaited[0], "do as you please")
        for position in (start, end):
            for seat in (None, 0):
                state = json.loads(json.dumps(position.summary(seat)))["state"]
                assert set(state["hand_sizes"]) == set(start.setup.players)


@every_table
def test_a_game_of_the_bots_mails_ends_with_nothing_held(name, count):
    for _, start in openings(name, count):
        match = Match(start, [SeatAhead() for _ in range(count)])
        match.play_on()
        while not match.position.over:
            game, seat = start.game, match.position.awaited[0]
            lines = bot_mail(game, match.position.view(seat))
            plan = match.plan(seat, [order for line in lines for order in game.grammar.read(line)])
            assert plan.now
            match.follow(seat, plan)
            match.play_on()
        assert all(said.ahead == Ahead() for said in match.seats)


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.slow
def test_every_position_can_be_shown(name):
    renderer, count = Renderer(), GAMES[name].info.seats[-1]
    for step, position in enumerate(play(opening(name, count, "shown"), at_random(0))):
        facts = position.facts([None, *range(count)][step % (count + 1)])
        text = renderer.text(renderer.page("position.j2", steps=step, **facts))
        assert max(map(len, text.splitlines())) <= 72
        assert all(player in text for player in position.setup.players)


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_games_replay_the_same_under_another_hash_seed(name, tmp_path):
    ends = [
        list(play(start, choose))[-1]
        for count in GAMES[name].info.seats
        for seed, start in list(openings(name, count))[:3]
        for choose in (at_random(seed), by_bot)
    ]
    (tmp_path / "games.jsonl").write_text("".join(record_of(end).dumps() + "\n" for end in ends))
    expected = "".join(json.dumps(end.summary(0)) + "\n" for end in ends)
    for hash_seed in ("1", "2"):
        env = os.environ | {"PYTHONHASHSEED": hash_seed}
        done = real_shell("replay", "games.jsonl", "--json", "--as", "Ann", cwd=tmp_path, env=env)
        assert done.stdout == expected


@pytest.mark.parametrize("name", GAMES)
def test_a_reshuffle_changes_nothing_in_sight_and_adjustments_keep_the_invariants(name):
    game, count = GAMES[name], GAMES[name].info.seats[-1]
    positions = list(play(opening(name, count, "corrected"), by_bot))
    position = positions[len(positions) // 3]
    shuffled = position.after(0, f"{RESHUFFLE}another")
    assert shuffled.state != position.state
    assert all(shuffled.view(seat) == position.view(seat) for seat in range(count))
    adjusted = shuffled.after(0, ADJUST + game.corrections.examples[0])
    assert adjusted.view(None) != shuffled.view(None)
    with pytest.raises(Refusal):
        adjusted.after(0, f"{ADJUST}everything")
    *_, end = play(adjusted, by_bot)
    assert game.info.audit(end.state) == []
    assert replay(record_of(end)).state == end.state

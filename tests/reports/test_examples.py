"""A prompt's first example answers its question, and no button decides what was not asked."""

import random

from adjudicator.engine.game import Setup
from adjudicator.record.position import Position
from tests.games.playing import GAMES, NAMES
from tests.reports.test_mails import buttons, tapped


def reach(club, is_wanted):
    """Import the first position of seeded random games that is wanted, and return its mover."""
    game, names = GAMES["acquire"], NAMES[:3]
    for seed in map(str, range(200)):
        dice, position = random.Random(seed), Position.start(game, Setup(names, {}, seed))
        while not position.over:
            view = position.view(seat := position.awaited[0])
            if is_wanted(view):
                log = [{"player": names[one.seat], "order": one.order} for one in position.steps]
                record = {"game": "acquire", "players": names, "seed": seed, "log": log}
                return club.begin(record)[seat], view
            position = position.after(seat, dice.choice(game.choices(view)))
    raise AssertionError("No game came to such a position.")


def allowing_the_end(view):
    grows = (one for one in view.prospects if one.allows_end and one.kind == "grow")
    return next(grows, None) if view.decision == "play" else None


def test_a_tile_that_allows_the_end_says_so_and_its_button_leaves_the_choice(club):
    mover, view = reach(club, allowing_the_end)
    assert "you could then add 'end game'" in mover.last
    tapped(mover, dict(buttons(mover.last))[tile := allowing_the_end(view).tile])
    assert club.log()[-1] == f"play {tile}" and mover.last.waiting
    tapped(mover, dict(buttons(mover.last))["End the game"])
    assert "end game" in club.log()[-1]


def test_the_first_example_names_the_chain_that_is_settled_first(club):
    mover, _ = reach(club, lambda view: view.decision == "defunct" and view.to_dispose)
    example = mover.last.text.partition("for example:")[2].split()
    assert example[0] == "defunct"

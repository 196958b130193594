"""Whether a review's chances come true, and whether another seed finds the same mistakes.

The games are unseen simulations for four, in which an easy bot plays against usual ones.
"""

import argparse
import json
import time
from statistics import fmean

from adjudicator.engine.registry import find_game
from adjudicator.engine.search import review
from adjudicator.engine.search.guide import guide_of
from adjudicator.engine.search.playouts import Playouts
from adjudicator.lab import play

RULES = {"acquire": [{"rules": "variant"}, {"rules": "classic"}]}


def table_for(name: str, number: int, bot: str) -> play.Table:
    rules = RULES.get(name, [{}])
    options = find_game(name).info.options.typed(rules[number // 4 % len(rules)])
    return play.Table(name, 4, json.dumps(options), bot)


def calibration(name: str, games: int, bot: str) -> None:
    """Judge three moments of each game, and compare each tenth of the chances with the results."""
    game, pairs = find_game(name), []
    for number in range(games):
        played = play.play(table_for(name, number, bot), "unseen", number)
        starts = list({game.turn(one): one for one in reversed(played.states[:-1])}.values())
        for state in starts[number % (third := -(-len(starts) // 3)) :: third]:
            chances = review.as_watched(guide_of(game), state, "review")
            pairs += zip(chances, played.wins, strict=True)
    gaps = 0.0
    for tenth in range(10):
        if own := [pair for pair in pairs if min(int(pair[0] * 10), 9) == tenth]:
            said, won = map(fmean, zip(*own, strict=True))
            gaps += abs(said - won) * len(own)
            print(f"said {said:4.0%}, won {won:4.0%} ({len(own)})")
    brier = fmean((said - won) ** 2 for said, won in pairs)
    print(f"mean gap {gaps / len(pairs):.1%}; Brier score {brier:.3f}, against 0.188 for guessing")


def reviewed(game, states, log, seed):
    work = review.review(game, states, log, seed)
    try:
        while True:
            next(work)
    except StopIteration as end:
        return end.value


def agreement(name: str, number: int, playouts: int) -> dict[str, object]:
    """Review a game twice. Also try each mistake on whole games, which need no evaluation."""
    start, bots = play.opening(table_for(name, number, "easy"), "unseen", number)
    game, position, states, log = start.game, start, [start.state], []
    while not position.over:
        log.append((seat := position.awaited[0], bots[seat](position.state, seat)))
        states.append((position := position.after(*log[-1])).state)
    began = time.process_time()
    first, second = (reviewed(game, states, log, seed) for seed in ("review", "another"))
    seconds, whole = (time.process_time() - began) / 2, []
    for one in first.mistakes if playouts else ():
        (guide := guide_of(game)).rounds = None
        moves = [game.read_step(one.other), game.read_step(one.order)]
        (check := Playouts(guide, states[one.step - 1], one.seat, "check", 0)).run(moves, playouts)
        whole.append((round(one.loss, 3), round(check.gap(*moves).size, 3)))
    steps = [{one.step for one in made.mistakes} for made in (first, second)]
    return {
        "seconds": round(seconds),
        "mistakes": sum(map(len, steps)),
        "in both": 2 * len(steps[0] & steps[1]),
        "said and found in whole games": whole,
        "luck differs by": [
            round(abs(a.luck - b.luck), 2)
            for a, b in zip(first.accounts, second.accounts, strict=True)
        ],
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("--calibrate", type=int, default=0, metavar="GAMES")
    parser.add_argument("--bot", default="easy", help="the odd one out, when calibrating")
    parser.add_argument("--agree", type=int, nargs="*", default=[], metavar="GAME_NUMBER")
    parser.add_argument("--playouts", type=int, default=60, help="whole games for each mistake")
    given = parser.parse_args()
    if given.calibrate:
        calibration(given.game, given.calibrate, given.bot)
    for number in given.agree:
        print(json.dumps(agreement(given.game, number, given.playouts)), flush=True)

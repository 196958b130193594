"""Fits the weights of a game's `FittedGuide` to games between its usual bots.

    python -m benchmarks.fit acquire acquire.pickle --play 11200 --passes 5

Games are added to the file, so they can be played in several goes. The network learns by temporal
differences: each position is drawn toward what the later ones, and at last the result, make of it.
"""

import argparse
import json
import pickle
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import numpy as np

from adjudicator.engine.chance import Chance
from adjudicator.engine.conformance import Trial
from adjudicator.engine.registry import find_game
from adjudicator.engine.search.fitted import (
    WEIGHTS_FILE,
    Array,
    FittedGuide,
    Inputs,
    Layers,
    Weights,
    judge,
)
from adjudicator.engine.search.guide import guide_of, wins

PLAYERS = (4, 3, 4, 5, 4, 2, 4, 6, 4, 3, 4, 5, 4)
OPTIONS = {
    "acquire": [{"rules": "variant"}, {"rules": "classic"}],
    "1630": [{}, {}, {"italy": "true"}, {}, {"germany": "true"}, {"version": "1"}],
}
AT_RANDOM = 16  # one move in so many, so that the network also sees what the bot would not do
TRACE = 0.85  # how much of a target comes from beyond the next position
WIDTHS = (40, 16, 48)
GAMES_IN_A_BATCH, FIRST_RATE, DECAY = 4, 0.003, 0.02


class Played(NamedTuple):
    """`facts` are those at the start of each turn, and `is_odd` marks turns with a random move."""

    facts: Array
    is_odd: Array
    result: Array
    """Each seat's lead over the average, and then each seat's part of the win."""


def play(name: str, number: int) -> Played:
    game, options = find_game(name), OPTIONS.get(name, [{}])
    players = max(PLAYERS[number % len(PLAYERS)], game.info.seats[0])
    trial = Trial(game, players, f"fit/{number}", options[number % len(options)])
    guide, chance, state = (
        guide_of(game := trial.game),
        Chance(trial.seed + "/odd"),
        trial.opening(),
    )
    facts, is_odd, turn = [], [], None
    while after := guide.step(state):
        if game.turn(state) != turn:
            turn = game.turn(state)
            facts.append(guide.measure(state))
            is_odd.append(False)
        seat = None if chance.below(AT_RANDOM) else trial.awaited(state)[0]
        if seat is not None and (moves := guide.candidates(game.view(state, seat))):
            after = game.apply(state, seat, moves[chance.below(len(moves))]).state
            is_odd[-1] = True
        state = after
    points = np.array([score.points for score in game.scores(state)]) / guide.unit
    result = np.concatenate([points - points.mean(), wins(game, state)], dtype=np.float32)
    return Played(np.array(facts, np.float32), np.array(is_odd), result)


def targets(games: list[Played], layers: Layers) -> Array:
    """Return what each position should have been judged. A random move teaches nothing."""
    values = np.concatenate([layers.leads, layers.chances], axis=1)
    wanted, at = values.copy(), len(values)
    for game in reversed(games):
        later = game.result
        for is_odd in game.is_odd[::-1]:
            at -= 1
            if not is_odd:
                wanted[at] = later
            later = values[at] + TRACE * (wanted[at] - values[at])
    return wanted


def gradients(weights: Weights, inputs: Inputs, layers: Layers, wanted: Array) -> Weights:
    """The leads learn from their squared error, and their sureness from the chances' log loss."""
    found, seats = {}, inputs.scores.shape[1]

    def back(name: str, given: Array, error: Array) -> Array:
        given, error = given.reshape(-1, given.shape[-1]), error.reshape(-1, error.shape[-1])
        found[name], found[f"{name} bias"] = given.T @ error, error.sum(axis=0)
        return error if name == "first" else error @ weights[name].T

    sureness = ((layers.chances - wanted[:, seats:]) * layers.logits).mean(axis=1, keepdims=True)
    error = np.stack(np.broadcast_arrays(layers.leads - wanted[:, :seats], sureness / 5), axis=2)
    error = back("last", layers.third, error).reshape(layers.third.shape) * (layers.third > 0)
    error = back("third", layers.joined, error)[:, : -inputs.seats.shape[2]]
    error = inputs.amounts @ error.reshape(len(wanted), seats, inputs.amounts.shape[3], -1)
    error = back("second", layers.first, error * (layers.second > 0))
    back("first", inputs.stakes, error.reshape(layers.first.shape) * (layers.first > 0))
    return found


def batches(games: list[Played], dice: np.random.Generator) -> list[list[Played]]:
    by_size: dict[tuple[int, int], list[Played]] = {}
    for at in dice.permutation(len(games)):
        by_size.setdefault((len(games[at].result), games[at].facts.shape[1]), []).append(games[at])
    made = [
        alike[at : at + GAMES_IN_A_BATCH]
        for alike in by_size.values()
        for at in range(0, len(alike), GAMES_IN_A_BATCH)
    ]
    return [made[at] for at in dice.permutation(len(made))]


def first_weights(inputs: Inputs, dice: np.random.Generator) -> Weights:
    first, second, third = WIDTHS
    shapes = {
        "first": (inputs.stakes.shape[3], first),
        "second": (first, second),
        "third": (second * inputs.amounts.shape[3] + inputs.seats.shape[2], third),
        "last": (third, 2),
    }
    weights = {}
    for name, (given, made) in shapes.items():
        spread = 0.01 if name == "last" else given**-0.5
        weights[name] = dice.normal(0, spread, (given, made)).astype(np.float32)
        weights[f"{name} bias"] = np.full(made, 0.1, np.float32)
    return weights


def fit(guide: FittedGuide, games: list[Played], passes: int) -> Weights:
    """Use Adam, with a rate that falls to nothing."""
    dice = np.random.default_rng(1)
    weights = first_weights(guide.describe(games[0].facts), dice)
    means, squares = dict.fromkeys(weights, 0.0), dict.fromkeys(weights, 0.0)
    work, errors = [batch for _ in range(passes) for batch in batches(games, dice)], []
    for done, batch in enumerate(work, 1):
        inputs = guide.describe(np.concatenate([game.facts for game in batch]))
        wanted = targets(batch, layers := judge(weights, inputs))
        rate = FIRST_RATE * min(done / 100, 1 - done / len(work))
        for name, gradient in gradients(weights, inputs, layers, wanted).items():
            means[name] += (gradient - means[name]) * 0.1
            squares[name] += (gradient * gradient - squares[name]) * max(0.002, 1 / done)
            step = means[name] / (np.sqrt(squares[name]) + 1e-6)
            weights[name] -= rate * (step + DECAY * weights[name])
        errors.append(np.mean((layers.leads - wanted[:, : layers.leads.shape[1]]) ** 2))
        if done % (len(work) // passes) == 0:
            print(f"leads are off by {np.mean(errors) ** 0.5 * guide.unit:,.2f}", flush=True)
            errors = []
    return weights


def stored(file: Path) -> Iterator[Played]:
    with file.open("rb") as games:
        while games.peek():
            yield Played(*pickle.load(games))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("file", type=Path, help="where the games are kept")
    parser.add_argument("--play", type=int, default=0, help="games to add")
    parser.add_argument("--passes", type=int, default=0, help="times to go through all of them")
    given = parser.parse_args()
    with given.file.open("ab") as file:
        known = sum(1 for _ in stored(given.file))
        for number in range(known, known + given.play):
            pickle.dump(tuple(play(given.game, number)), file)
    if given.passes:
        guide = guide_of(find_game(given.game))
        weights = fit(guide, list(stored(given.file)), given.passes)
        rounded = {name: values.astype(float).round(3).tolist() for name, values in weights.items()}
        text = json.dumps(rounded, separators=(",", ":")).replace("],", "],\n")
        Path(str(files(guide.package) / WEIGHTS_FILE)).write_text(text + "\n")


if __name__ == "__main__":
    main()

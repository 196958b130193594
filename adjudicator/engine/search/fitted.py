"""A guide that judges a state by a small network, which `benchmarks/fit.py` fits to bots' games.

A game describes each seat by its stakes, such as its shares in each chain. Every stake goes through
the same two layers, and every seat through one more, so one set of weights serves any number of
players. Out comes each seat's likely final score, and how sure that is.
"""

import json
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from adjudicator.engine.game import S, V
from adjudicator.engine.search.guide import Chances, Guide

Array = NDArray[Any]
Weights = dict[str, Array]
WEIGHTS_FILE = "weights.json"


class Inputs(NamedTuple):
    """A batch of states with the same number of seats, in numbers of about the size of 1."""

    stakes: Array
    """By state, seat, stake and feature."""
    amounts: Array
    """By state, seat, stake and kind: the sizes by which a stake's judgement is multiplied."""
    seats: Array
    """By state, seat and feature."""
    scores: Array
    """By state and seat: what it would score now. The network adds what is still to come."""


class Layers(NamedTuple):
    """What the network has worked out. Fitting needs all of it, and playing only the chances."""

    first: Array
    second: Array
    joined: Array
    third: Array
    leads: Array
    """By state and seat: its likely final score, less the table's average."""
    logits: Array
    chances: Array


def features(*columns: Array) -> Array:
    """Return the columns side by side in a new last axis, each spread over the axes it lacks."""
    joined = np.empty((len(columns), *np.broadcast(*columns).shape), np.float32)
    for at, column in enumerate(columns):
        joined[at] = column
    return np.ascontiguousarray(np.moveaxis(joined, 0, -1))


def of_rivals(values: Array) -> Array:
    """Return the other seats' values for each seat, in a new first axis. Seats are axis 1."""
    seats = np.arange(values.shape[1])
    return np.stack([values[:, seats - step] for step in seats[1:]])


def judge(weights: Weights, inputs: Inputs) -> Layers:
    def layer(values: Array, name: str) -> Array:
        summed: Array = values @ weights[name]
        summed += weights[f"{name} bias"]
        return summed if name == "last" else np.maximum(summed, 0, out=summed)

    count, seats, stakes, _ = inputs.stakes.shape
    first = layer(inputs.stakes.reshape(count, seats * stakes, -1), "first")
    second = layer(first, "second").reshape(count, seats, stakes, -1)
    pooled = inputs.amounts.swapaxes(2, 3) @ second
    joined = np.concatenate([pooled.reshape(count, seats, -1), inputs.seats], axis=2)
    last = layer(third := layer(joined, "third"), "last")
    scores = inputs.scores + last[..., 0]
    leads = scores - scores.mean(axis=1, keepdims=True)
    logits = leads * np.exp(1 + last[..., 1].mean(axis=1, keepdims=True).clip(-3, 3))
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    return Layers(first, second, joined, third, leads, logits, odds / odds.sum(1, keepdims=True))


@cache
def _weights(package: str) -> Weights:
    stored = json.loads((files(package) / WEIGHTS_FILE).read_text())
    return {name: np.array(values, np.float32) for name, values in stored.items()}


class FittedGuide(Guide[S, V]):
    """Its weights are in a file beside the subclass."""

    caution = 0.0
    unit: float
    """The points that count as 1 in `Inputs.scores`."""

    def measure(self, state: S) -> list[int]:
        """Return the facts of a state, always as many at the same table."""
        raise NotImplementedError

    def describe(self, facts: Array) -> Inputs:
        """Return the network's inputs, from the facts of one state in each row."""
        raise NotImplementedError

    @property
    def package(self) -> str:
        return type(self).__module__.rpartition(".")[0]

    def chances(self, states: Sequence[S]) -> Sequence[Chances]:
        facts = np.array([self.measure(state) for state in states], np.float32)
        chances: list[Chances] = judge(
            _weights(self.package), self.describe(facts)
        ).chances.tolist()
        return chances

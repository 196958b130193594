"""Estimates with 95% intervals. The game is the unit of chance, since its turns hang together."""

from collections.abc import Sequence
from math import fsum, sqrt
from statistics import NormalDist
from typing import NamedTuple

Z = NormalDist().inv_cdf(0.975)
FEWEST_GAMES = 5

Sample = Sequence[tuple[float, float]]
"""For each game an amount, and what it is out of."""


class Estimate(NamedTuple):
    """It has no interval when there were too few games, or when all of them said the same."""

    value: float
    low: float | None = None
    high: float | None = None

    def scaled(self, factor: float) -> "Estimate":
        """Rounded too, so that the last bits of a float never show."""
        low, high = (None if end is None else round(end * factor, 4) for end in self[1:])
        return Estimate(round(self.value * factor, 4), low, high)


def student(freedom: int) -> float:
    """Return the 97.5% point of Student's t, within 0.01 from 4 degrees on (Fisher)."""
    terms = (Z**3 + Z) / 4, (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96
    last = (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384
    return Z + terms[0] / freedom + terms[1] / freedom**2 + last / freedom**3


def counting(sample: Sample) -> int:
    """Count the games in which the measure had anything to count."""
    return sum(out_of != 0 for _, out_of in sample)


def _ratio(sample: Sample) -> tuple[float, list[float]]:
    """Return the ratio of the sums, and each game's pull on it (the delta method)."""
    whole = fsum(out_of for _, out_of in sample)
    value = fsum(amount for amount, _ in sample) / whole
    return value, [(amount - value * out_of) / whole for amount, out_of in sample]


def _variance(pulls: Sequence[float], games: int) -> float:
    variance = fsum(pull * pull for pull in pulls) * games / (games - 1)
    return variance if variance > 1e-20 else 0.0


def _around(value: float, pulls: Sequence[float], games: int) -> Estimate:
    if games < FEWEST_GAMES or not (variance := _variance(pulls, games)):
        return Estimate(value)
    margin = student(games - 1) * sqrt(variance)
    return Estimate(value, value - margin, value + margin)


def mean(sample: Sample) -> Estimate:
    estimate = _around(*_ratio(sample), counting(sample))
    if estimate.low is not None and all(amount >= 0 for amount, _ in sample):
        return estimate._replace(low=max(estimate.low, 0))
    return estimate


def share(sample: Sample) -> Estimate:
    """Return Wilson's interval, for as many independent trials as would give the variance seen."""
    (value, pulls), games = _ratio(sample), counting(sample)
    if games < FEWEST_GAMES:
        return Estimate(value)
    variance = _variance(pulls, games)
    pad = Z**2 / (value * (1 - value) / variance if variance else games)
    middle, margin = value + pad / 2, sqrt(pad * value * (1 - value) + pad**2 / 4)
    return Estimate(value, max(middle - margin, 0) / (1 + pad), (middle + margin) / (1 + pad))


def change(before: Sample, after: Sample) -> Estimate:
    """Estimate the difference between two samples of the same deals, so that their luck cancels."""
    (old, old_pulls), (new, new_pulls) = _ratio(before), _ratio(after)
    pulls = [second - first for first, second in zip(old_pulls, new_pulls, strict=True)]
    return _around(new - old, pulls, min(counting(before), counting(after)))

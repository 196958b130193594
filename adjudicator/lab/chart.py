"""The axis that the figures of one measure are drawn on."""

from math import ceil, floor, log10
from typing import NamedTuple

from adjudicator.lab.experiment import Finding

MOST_STEPS = 5


class Axis(NamedTuple):
    ticks: list[float]

    @classmethod
    def of(cls, finding: Finding) -> "Axis":
        """Round ticks that take in zero, every interval, and the fair share of wins."""
        values = [0.0, *(x for figure in finding.figures for x in figure.estimate if x is not None)]
        if finding.measure.kind == "win":
            values += [100 / figure.table.players for figure in finding.figures]
        low, high = min(values), max(values) if any(values) else 1
        least = (high - low) / MOST_STEPS
        power = 10.0 ** floor(log10(least))
        step = next(power * times for times in (1, 2, 5, 10) if power * times >= least)
        return cls([at * step for at in range(floor(low / step), ceil(high / step) + 1)])

    def at(self, value: float) -> str:
        """Return where a value lies, as a part of the chart's width."""
        return f"{(value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0]):.2%}"

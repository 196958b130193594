"""Seats a league's rounds, with few repeated opponents and a fair share of first seats.

It is pure, and the same players and past give the same tables.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate, combinations, pairwise
from math import comb
from random import Random

Round = list[list[int]]
"""Tables of players, each in seat order."""

MOST_TRIES = 400_000  # exchanges that are weighed, which takes about a second
PATIENCE = 1500  # exchanges that are made without finding a better seating
APART = 1000  # meetings that two players who are to be kept apart count as having had
LOOKED_AT = 6  # repeats from which each exchange is chosen


def table_sizes(count: int, wanted: int, allowed: range) -> list[int]:
    """Return sizes as near to `wanted` as the game allows, the smaller where that is as near."""
    ways = [
        [count // tables + (at < count % tables) for at in range(tables)]
        for tables in range(count, 0, -1)
    ]
    fitting = [sizes for sizes in ways if sizes[0] in allowed and sizes[-1] in allowed]

    def misfit(sizes: list[int]) -> tuple[int, bool, int]:
        gaps = [abs(size - wanted) for size in sizes]
        return max(gaps), sizes[0] > wanted, sum(gaps)

    return min(fitting, key=misfit, default=[])


def meetings(rounds: Iterable[Round]) -> Counter[tuple[int, int]]:
    return Counter(
        pair for one in rounds for table in one for pair in combinations(sorted(table), 2)
    )


def seat_rounds(
    players: Sequence[int],
    sizes: Sequence[int],
    count: int,
    past: Sequence[Round] = (),
    apart: Iterable[tuple[int, int]] = (),
) -> list[Round]:
    """Return `count` further rounds. They are planned together, since each limits the others."""
    index, tables = {player: at for at, player in enumerate(players)}, len(sizes)
    met = [[0] * len(players) for _ in players]
    for (one, other), times in [*meetings(past).items(), *((pair, APART) for pair in apart)]:
        if one in index and other in index:
            met[index[one]][index[other]] = met[index[other]][index[one]] = times
    rounds = [_shifted(sizes, len(past) + number) for number in range(count)]
    if tables > 1:
        rounds = _Search(rounds, met).best()
    return _in_seat_order([[[players[at] for at in t] for t in one] for one in rounds], past)


def _shifted(sizes: Sequence[int], step: int) -> Round:
    """Stand the players in rows, and shift each further than the last. That is often best."""
    tables, count = len(sizes), sum(sizes)
    if step == tables and count == tables * sizes[0] == tables**2:
        return [[*range(start, end)] for start, end in pairwise([0, *accumulate(sizes)])]
    seated: Round = [[] for _ in sizes]
    for player in range(count):
        row, column = divmod(player, tables)
        seated[(column + row * step) % tables].append(player)
    return sorted(seated, key=len, reverse=True)


class _Search:
    """A tabu search. A pair that meets m times costs m choose 2, so repeats are also spread out."""

    def __init__(self, rounds: list[Round], met: list[list[int]]) -> None:
        self.rounds, self.met, self.dice = rounds, met, Random(0)
        for (one, other), times in meetings(rounds).items():
            met[one][other] = met[other][one] = met[one][other] + times
        counts = [met[one][other] for one, other in combinations(range(len(met)), 2)]
        self.cost = sum(comb(times, 2) for times in counts)
        even, extra = divmod(sum(counts), len(counts))
        self.least = len(counts) * comb(even, 2) + extra * even
        self.barred: dict[tuple[int, int, int], int] = {}

    def best(self) -> list[Round]:
        best, lowest, found_at = self._copy(), self.cost, 0
        for step in range(MOST_TRIES // (LOOKED_AT * len(self.met))):
            if (
                lowest == self.least
                or step > found_at + PATIENCE
                or not self._exchange(step, lowest)
            ):
                break
            if self.cost < lowest:
                best, lowest, found_at = self._copy(), self.cost, step
        return best

    def _copy(self) -> list[Round]:
        return [[table.copy() for table in one] for one in self.rounds]

    def _exchange(self, step: int, lowest: int) -> bool:
        """Make the best exchange of two players that has not just been made."""
        met, moves = self.met, []
        repeats = [
            (number, table, one)
            for number, tables in enumerate(self.rounds)
            for table in tables
            for one in table
            if max(map(met[one].__getitem__, table)) > 1
        ]
        for number, table, one in self.dice.sample(repeats, min(len(repeats), LOOKED_AT)):
            here = sum(map(met[one].__getitem__, table)) - len(table) + 1
            for there in (other for other in self.rounds[number] if other is not table):
                joins = sum(map(met[one].__getitem__, there))
                for other in there:
                    theirs = met[other].__getitem__
                    change = joins - here + sum(map(theirs, table)) - 2 * theirs(one)
                    change -= sum(map(theirs, there)) - len(there) + 1
                    key = (number, min(one, other), max(one, other))
                    if self.barred.get(key, -1) < step or self.cost + change < lowest:
                        moves.append((change, self.dice.random(), key, (table, one, there, other)))
        if moves:
            change, _, key, (table, one, there, other) = min(moves)
            self._replace(table, one, other)
            self._replace(there, other, one)
            self.cost, self.barred[key] = self.cost + change, step + self.dice.randint(4, 12)
        return bool(repeats)

    def _replace(self, table: list[int], leaving: int, coming: int) -> None:
        table.remove(leaving)
        for player, change in ((leaving, -1), (coming, 1)):
            for other in table:
                self.met[player][other] = self.met[other][player] = self.met[player][other] + change
        table.append(coming)


def _in_seat_order(rounds: list[Round], past: Sequence[Round]) -> list[Round]:
    """Even out the first seats, and let whoever has sat late so far sit early among the rest."""
    tables = [table for one in rounds for table in one]
    firsts = _first_seats(tables, Counter(table[0] for one in past for table in one))
    lateness: Counter[int] = Counter()
    for table, first in (
        *((t, None) for one in past for t in one),
        *zip(tables, firsts, strict=True),
    ):
        if first is not None:
            table.sort(key=lambda player: (player != first, -lateness[player], player))
        lateness.update({player: 2 * at - len(table) + 1 for at, player in enumerate(table)})
    return rounds


def _first_seats(tables: Sequence[Sequence[int]], counts: Counter[int]) -> list[int]:
    """Give each table's to whoever has had fewest, if need be by passing others' first seats on."""
    led: dict[int, list[int]] = {}
    for number in range(len(tables)):
        # For each player who could take a first seat: at which table, and from whom.
        ways: dict[int, tuple[int, int | None]] = dict.fromkeys(tables[number], (number, None))
        for player in (queue := list(ways)):
            for at in led.get(player, ()):
                queue += (new := [other for other in tables[at] if other not in ways])
                ways |= dict.fromkeys(new, (at, player))
        counts[fewest := min(ways, key=counts.__getitem__)] += 1
        taker: int | None = fewest
        while taker is not None:
            at, giver = ways[taker]
            led.setdefault(taker, []).append(at)
            if giver is not None:
                led[giver].remove(at)
            taker = giver
    firsts = {at: player for player, some in led.items() for at in some}
    return [firsts[at] for at in range(len(tables))]

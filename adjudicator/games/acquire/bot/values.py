"""What cash and shares are worth to one seat, in dollars at the end of the game. The bot's eyes."""

from dataclasses import dataclass
from math import sqrt

from adjudicator.games.acquire.bot.shapes import Shape, shape_of, shapes_on, widened
from adjudicator.games.acquire.rules import market
from adjudicator.games.acquire.rules.board import END_SIZE, SAFE_SIZE, Chain
from adjudicator.games.acquire.rules.state import State

USUAL_LENGTH = 72  # tiles on the board when a game ends
ALL_BONUSES = 15  # in share prices


@dataclass(frozen=True, slots=True)
class Temper:
    """The bot's weights, fitted in self-play. Those in the hundreds are dollars."""

    # Cash in hand is worth more than its face early on, and the more so the less one has.
    thrift: float = 2.5
    comfort: float = 3800  # the cash at which a quarter of that premium is left
    broke: float = 0  # the worth of failing the cash test, to one who courts the powers

    # The chance that a small chain is soon taken over, and what that adds to its shares' worth.
    soon: float = 0.2
    soon_if_near: float = 0.43
    soon_if_next: float = 0.47
    soon_if_mine: float = 0.3
    recycling: float = 0.75

    # How far prices should rise over a whole game.
    small_rise: float = 400
    safe_rise: float = 385

    # The race for a majority.
    ambition: float = 0.6  # bonuses, against the shares themselves
    doubt: float = 0.34  # how unsure each share left in the bank makes a lead
    rivals_reach: float = 0.24  # the part that a rival will buy, of what he can afford

    # Tiles.
    founding: float = 1500
    cheap_chain: float = 1.6  # a cheap chain is easier to hold on to
    bonus_now: float = 0.87  # how far a payout now counts, beside the one expected later
    relief: float = 1.3  # cash from a merger, for oneself
    rivals_relief: float = 1.65  # and for the others
    growing: float = 0.9
    nursing: float = 60  # growing a small chain before it pays out
    opening: float = 95  # a loose tile lets the next player found a chain
    pairing: float = 210  # or oneself, with its neighbour

    # Mergers and powers.
    keeping: float = 2.7  # a defunct share early on, in the prices of a small chain
    more_tiles: float = 600  # power A
    several_tiles: float = 300  # what power C must gain, since it works only once
    reluctance: float = 50  # what powers D and E must gain


@dataclass(slots=True)
class Race:
    """The contest for one chain. `unit` is what each share price of a holding should bring."""

    unit: float
    soon: float
    mine: int
    left: int
    doubt: float
    rivals: list[tuple[float, int]]
    """The two most dangerous: the shares that each may reach, and the shares that he has."""
    edge: float | None = None


class Outlook:
    """One seat's judgement of a position. It uses no hand but that seat's.

    A search spends most of its time here, so each thing is worked out once, and only if needed.
    """

    def __init__(self, state: State, seat: int, temper: Temper) -> None:
        self.state, self.seat, self.temper = state, seat, temper
        self.board, self.others = state.board, state.players.copy()
        self.me = self.others.pop(seat)
        largest = max(self.board.sizes.values(), default=0)
        played = max(len(self.board.cells) / USUAL_LENGTH, largest / END_SIZE)
        self.remaining = 0.0 if self.board.can_end else max(1 - played, 0.05)
        self._thrift = temper.thrift * self.remaining * temper.comfort
        spite = 1 + 1 / len(self.others)  # a bonus won is also one that the others lose
        self._ambition = temper.ambition * spite
        self._races: dict[Chain, Race] = {}
        self._shapes: dict[Chain, Shape] = {}

    def relief(self, cash: float, income: float) -> float:
        """Return what a change in cash is worth beyond its face, for the shares that it buys."""
        comfort, after = self.temper.comfort, cash + income
        return self._thrift * (after / (after + comfort) - cash / (cash + comfort))

    def income(self, cash: float, amount: float) -> float:
        """Return what it is worth to this seat to get `amount`, or to pay it if it is negative."""
        worth = amount + self.relief(cash, amount)
        return worth + self.lure(cash + amount) - self.lure(cash) if self.temper.broke else worth

    def lure(self, cash: float) -> float:
        """Return the pull of the powers on one who wants to be out of cash."""
        if not (self.temper.broke and self.state.options.tests_cash and self.remaining):
            return 0.0
        test = market.cheapest(self.state, self.state.options.short_shares)
        return 0.0 if test is None else self.temper.broke * test / max(cash + 100, test)

    def holding(self, chain: Chain, more: int = 0) -> float:
        """Return the worth of this seat's shares in an active chain, with `more` from the bank."""
        race = self.race(chain)
        return race.unit * (race.mine + more + self._ambition * self._bonus(race, more))

    def holdings(self, chain: Chain, most: int) -> list[float]:
        """Return the `holding` with no more shares, with one more, and so on up to `most`."""
        race, bonus, ambition = self.race(chain), self._bonus, self._ambition
        unit, mine = race.unit, race.mine
        return [unit * (mine + more + ambition * bonus(race, more)) for more in range(most + 1)]

    def edge(self, chain: Chain) -> float:
        """Return by how many share prices this seat's stake exceeds the average of the others'."""
        race = self.race(chain)
        if race.edge is None:
            bonus = self._bonus(race, 0)
            theirs = sum([other.shares[chain] for other in self.others]) + ALL_BONUSES - bonus
            race.edge = race.mine + bonus - theirs / len(self.others)
        return race.edge

    def _bonus(self, race: Race, more: int) -> float:
        """Return five share prices for each of the two best rivals that the seat stays ahead of."""
        if not (mine := race.mine + more):
            return 0.0
        left, bonus = 0 if self.state.declared else race.left - more, 0.0
        for reach, held in race.rivals:
            if mine > (most := held + left):
                bonus += 5
            elif mine + left >= held:
                lead = mine - (reach if reach < most else most)
                bonus += 2.5 + 2.5 * lead / sqrt(lead * lead + 0.3 + race.doubt * left)
        return bonus if len(race.rivals) > 1 else bonus + 5

    def race(self, chain: Chain) -> Race:
        return self._races.get(chain) or self._races.setdefault(chain, self._race(chain))

    def _race(self, chain: Chain) -> Race:
        temper, price, left = self.temper, self.board.prices[chain], self.state.bank[chain]
        premium = self.board.premiums[chain]
        if chain in self.board.safe:
            soon, rise = 0.0, temper.safe_rise * (1000 + premium - price) / 300
        else:
            soon, rise = self._soon(chain), temper.small_rise * (900 + premium - price) / 500
        later = price + rise * sqrt(self.remaining)
        unit = later * (1 + temper.recycling * soon * self.remaining)
        rivals, most = [], min(left, 9)
        for other in self.others:
            held, can_buy = other.shares[chain], other.cash // price
            reach = held + temper.rivals_reach * (can_buy if can_buy < most else most)
            rivals.append((reach, held))
        rivals.sort(reverse=True)
        doubt = temper.doubt * (1.2 - soon) * (0.3 + self.remaining)
        return Race(unit, soon, self.me.shares[chain], left, doubt, rivals[:2])

    def _soon(self, chain: Chain) -> float:
        """Return roughly the chance that a chain is taken over in time for the money to be used."""
        temper, size = self.temper, self.board.sizes[chain]
        shapes = self._shapes = self._shapes or shapes_on(self.board)
        rivals = takers = 0
        for other, its_size in self.board.sizes.items():
            if its_size >= size and other != chain:
                rivals |= shapes[other]
                if its_size > size or other < chain:
                    takers |= shapes[other]
        chance, one_away = temper.soon, widened(shapes[chain])
        two_away = widened(one_away)
        if rivals & widened(two_away):
            chance += temper.soon_if_near
        if rivals & two_away:
            chance += temper.soon_if_next
            if one_away & widened(takers) & shape_of(self.me.hand):
                chance += temper.soon_if_mine
        return min(chance, 1.1) * (1 - (size - 2) / (2 * SAFE_SIZE))

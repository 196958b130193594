"""What cash and shares are worth to one seat, in dollars at the end of the game. The bot's eyes."""

from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

from adjudicator.games.acquire.rules import market
from adjudicator.games.acquire.rules.board import (
    END_SIZE,
    LOOSE,
    NEIGHBOURS,
    SAFE_SIZE,
    Chain,
    Tile,
)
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


def _around(tiles: set[Tile]) -> set[Tile]:
    return tiles.union(*(NEIGHBOURS[tile] for tile in tiles))


_TWO_AWAY = {tile: _around(_around({tile})) for tile in NEIGHBOURS}
_THREE_AWAY = {tile: _around(_TWO_AWAY[tile]) for tile in NEIGHBOURS}


class Race(NamedTuple):
    """The contest for one chain. `unit` is what each share price of a holding should bring."""

    unit: float
    soon: float
    left: int
    doubt: float
    rivals: list[tuple[float, int]]
    """The two most dangerous: the shares that each may reach, and the shares that he has."""


class Outlook:
    """One seat's judgement of a position. It uses no hand but that seat's."""

    def __init__(self, state: State, seat: int, temper: Temper) -> None:
        self.state, self.seat, self.temper = state, seat, temper
        self.board, self.me = state.board, state.players[seat]
        self.others = [player for player in state.players if player is not self.me]
        largest = max(self.board.sizes.values(), default=0)
        played = max(len(self.board.cells) / USUAL_LENGTH, largest / END_SIZE)
        self.remaining = 0.0 if self.board.can_end else max(1 - played, 0.05)
        self._races: dict[Chain, Race] = {}

    def relief(self, cash: float, income: float) -> float:
        """Return what a change in cash is worth beyond its face, for the shares that it can buy."""
        comfort, after = self.temper.comfort, cash + income
        eased = after / (after + comfort) - cash / (cash + comfort)
        return self.temper.thrift * self.remaining * comfort * eased

    def income(self, cash: float, amount: float) -> float:
        """Return what it is worth to this seat to get `amount`, or to pay it if it is negative."""
        return amount + self.relief(cash, amount) + self.lure(cash + amount) - self.lure(cash)

    def lure(self, cash: float) -> float:
        """Return the pull of the powers on one who wants to be out of cash."""
        if not (self.temper.broke and self.state.options.tests_cash and self.remaining):
            return 0.0
        test = market.cheapest(self.board, self.state.bank, self.state.options.short_shares)
        return 0.0 if test is None else self.temper.broke * test / max(cash + 100, test)

    def holding(self, chain: Chain, more: int = 0) -> float:
        """Return the worth of this seat's shares in an active chain, with `more` from the bank."""
        race, mine = self.race(chain), self.me.shares[chain] + more
        spite = 1 + 1 / len(self.others)  # a bonus won is also one that the others lose
        return race.unit * (mine + self.temper.ambition * spite * self._bonus(race, mine, more))

    def edge(self, chain: Chain) -> float:
        """Return by how many share prices this seat's stake exceeds the average of the others'."""
        mine = self.me.shares[chain]
        bonus = self._bonus(self.race(chain), mine, 0)
        theirs = sum([other.shares[chain] for other in self.others]) + ALL_BONUSES - bonus
        return mine + bonus - theirs / len(self.others)

    def _bonus(self, race: Race, mine: int, more: int) -> float:
        """Return five share prices for each of the two best rivals that it stays ahead of."""
        if not mine:
            return 0.0
        left, bonus = 0 if self.state.declared else race.left - more, 0.0
        for reach, held in race.rivals:
            if mine > held + left:
                bonus += 5
            elif mine + left >= held:
                lead = mine - min(reach, held + left)
                bonus += 2.5 + 2.5 * lead / sqrt(lead * lead + 0.3 + race.doubt * left)
        return bonus + 5 * (len(race.rivals) < 2)

    def race(self, chain: Chain) -> Race:
        if chain not in self._races:
            self._races[chain] = self._race(chain)
        return self._races[chain]

    def _race(self, chain: Chain) -> Race:
        temper, price, left = self.temper, self.board.prices[chain], self.state.bank[chain]
        premium = self.board.premiums[chain]
        if chain in self.board.safe:
            soon, rise = 0.0, temper.safe_rise * (1000 + premium - price) / 300
        else:
            soon, rise = self._soon(chain), temper.small_rise * (900 + premium - price) / 500
        later = price + rise * sqrt(self.remaining)
        unit = later * (1 + temper.recycling * soon * self.remaining)
        rivals = []
        for other in self.others:
            held, can_buy = other.shares[chain], min(left, other.cash // price, 9)
            rivals.append((held + temper.rivals_reach * can_buy, held))
        doubt = temper.doubt * (1.2 - soon) * (0.3 + self.remaining)
        return Race(unit, soon, left, doubt, sorted(rivals, reverse=True)[:2])

    def _soon(self, chain: Chain) -> float:
        """Roughly the chance that a chain is taken over in time for the money to be used."""
        board, temper, size = self.board, self.temper, self.board.sizes[chain]
        own, rivals = [], set()
        for tile, owner in board.cells.items():
            if owner == chain:
                own.append(tile)
            elif owner != LOOSE and board.sizes[owner] >= size:
                rivals.add(tile)
        chance = temper.soon
        if any(not rivals.isdisjoint(_THREE_AWAY[tile]) for tile in own):
            chance += temper.soon_if_near
            if any(not rivals.isdisjoint(_TWO_AWAY[tile]) for tile in own):
                chance += temper.soon_if_next
                if any(chain in board.effect(tile).chains[1:] for tile in self.me.hand):
                    chance += temper.soon_if_mine
        return min(chance, 1.1) * (1 - (size - 2) / (2 * SAFE_SIZE))

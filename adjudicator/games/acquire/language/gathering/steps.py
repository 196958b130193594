"""Gathers the first part of a turn: its power, its tiles, and what they found or merge."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from adjudicator.engine import Order, Unclear
from adjudicator.games.acquire.rules import mergers
from adjudicator.games.acquire.rules.board import Chain, Tile
from adjudicator.games.acquire.rules.orders import Choose, Play, Power
from adjudicator.games.acquire.rules.view import View


@dataclass
class Steps:
    """The steps that the mail has `given` so far. The orders `before` are being corrected."""

    view: View
    before: Sequence[Order]
    later_tile: Tile | None
    """The tile that the mail names, unless it speaks of a power. Its merger may come before it."""
    given: list[Order] = field(default_factory=list)
    used: Power | None = None
    touched: set[Chain] | None = None
    """The chains that the player says the tile touches."""
    is_sure: bool = True
    """It holds for the whole turn."""

    # What follows from them

    @property
    def tile(self) -> Tile | None:
        plays = [one for one in (*self.before, *self.given) if isinstance(one, Play) and one.tiles]
        return plays[-1].tiles[0] if plays else None

    def chosen(self, decision: str) -> Chain | None:
        choices = [one for one in (*self.before, *self.given) if isinstance(one, Choose)]
        return next((one.chain for one in reversed(choices) if one.decision == decision), None)

    @property
    def takeover(self) -> mergers.Takeover:
        """The merger that the mail is about, with the survivor that the mail chooses."""
        view, merger = self.view, mergers.under_way(self.view.imagined)
        if (tile := self.tile or self.later_tile) and not view.to_dispose:
            merger = mergers.merger_of(view.board, tile)
        survivor = view.merger.survivor if view.merger else self.chosen("survivor")
        return merger._replace(survivors=(survivor,)) if survivor else merger

    @property
    def owed(self) -> list[Chain]:
        """The defunct chains that the player holds."""
        held = [chain for chain in self.takeover.at_risk if self.view.me.shares[chain]]
        return self.view.to_dispose or held

    @property
    def founds(self) -> bool:
        founds = self.tile and self.view.board.effect(self.tile).kind == "found"
        return bool(founds) or self.view.decision == "found"

    @property
    def buy_limit(self) -> int:
        return self.view.options.buy_limit(self.used.name if self.used else self.view.power)

    # The power

    def use(self, power: Power) -> None:
        if self.used not in (None, power):
            raise Unclear
        self.used = power

    def power(self, *values: Any) -> None:
        (name,) = (value for value in dict.fromkeys(values) if isinstance(value, str))
        if name == "tiles":
            counts = {value for value in values if isinstance(value, int)}
            self.is_sure &= counts <= {self.view.options.extra_tiles}
        if name == self.view.power and self.view.mover == self.view.seat:
            return  # it is in use already
        if self.view.may_use_any_power or name != "none":
            self.use(Power(name))

    def draw(self, count: int | None) -> None:
        """Read a number of tiles as the power to take them, or to play them."""
        options = self.view.options
        is_taken, is_played = count == options.extra_tiles, count in (4, options.power_play_tiles)
        self.is_sure &= is_taken != is_played
        self.use(Power("play" if is_played and not is_taken else "tiles"))

    def several(self, count: int) -> None:
        self.use(Power("play"))

    # The tiles, and what they found or merge

    def tiles(self, count: int | None, choices: Sequence[tuple[Tile, ...]]) -> None:
        last = self.view.last
        for tiles in choices:
            is_placed = last and tiles == (last.tile,) and self.view.decision != "play"
            if Play(tiles) not in self.given and not is_placed:
                self.given.append(Play(tiles))
        if count and count > 1:
            self.several(count)

    def stop(self) -> None:
        """Place no more tiles, under the power to play several."""
        if "play" not in (self.view.power, self.used and self.used.name):
            raise Unclear
        self.given.append(Play(()))

    def choose(self, decision: Any, chain: Chain) -> None:
        if Choose(decision, chain) not in self.given:
            self.given.append(Choose(decision, chain))

    def found(self, chain: Chain) -> None:
        self.choose("found", chain)

    def founders(self, chain: Chain | None) -> None:
        """Read a mention of the founder's free share, which is no purchase."""
        if not self.founds:
            raise Unclear
        if chain:
            self.found(chain)

    def survivor(self, chain: Chain) -> None:
        if self.view.decision == "survivor" or self.takeover.survivors != (chain,):
            self.choose("survivor", chain)

    def defunct(self, chain: Chain) -> None:
        tied, chains = self.takeover.survivors, self.takeover.chains
        if len(tied) == 2 and chain in tied:
            self.survivor(tied[1 - tied.index(chain)])
        elif len(chains) != 2 or chain not in chains or (chain,) == tied:
            self.choose("defunct", chain)

    def merger(self, defunct: Chain, survivor: Chain) -> None:
        if not {defunct, survivor} <= set(self.takeover.chains):
            raise Unclear
        self.survivor(survivor)

    def swallows(self, survivor: Chain, defunct: Chain) -> None:
        self.merger(defunct, survivor)

    def touches(self, *chains: Chain | None) -> None:
        self.touched = {*(self.touched or ()), *filter(None, chains)}

    def check_touched(self) -> None:
        """Check that the tile does what it is said to do, which may also tell which tile it is."""
        if (chains := self.touched) is None:
            return
        effect = self.view.board.effect
        if self.tile is None and self.view.decision == "play":
            tiles = [t for t in self.view.hand if chains and chains <= set(effect(t).chains)]
            self.is_sure = False
            if len(tiles) == 1:
                self.given.insert(0, Play((tiles[0],)))
        touched = effect(self.tile).chains if self.tile else self.takeover.chains
        if not touched or not chains <= set(touched):
            raise Unclear

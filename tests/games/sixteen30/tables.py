"""Positions of 1630 Something made to order."""

from itertools import count

import pytest

from adjudicator.engine.chance import Chance
from adjudicator.engine.game import Refusal
from adjudicator.games.sixteen30.rules.board import Stack
from adjudicator.games.sixteen30.rules.cards import in_order
from tests.games.playing import GAMES, InText, opening

GAME = InText(GAMES["1630"])
ANN, BOB, CY, DI = range(4)


def cards(text):
    return in_order(text.split())


class Table:
    """A game whose pieces a test may set. `events` are those of the last order."""

    version = 1

    def __init__(self, players=3, seed="table", **options):
        options = {"version": self.version} | options
        start = opening("1630", players, seed, **{key: str(on) for key, on in options.items()})
        self.state, self.events = start.state.copy(), start.opening

    @classmethod
    def at_turn(cls, *hands, round=1, first=ANN, mover=ANN, **options):
        """The mover has drawn, and nobody has a stack."""
        table = cls(max(3, len(hands)), **options)
        state = table.state
        for player, hand in zip(state.players, [*hands, "", "", ""], strict=False):
            player.hand = cards(hand)
        state.round, state.first, state.mover, state.turn = round, first, mover, 2
        state.ask("turn", mover)
        return table

    @classmethod
    def at_markets(cls, hands, markets, first=ANN, **options):
        """The last turn of round 1 has just ended, with an empty vote and no discard."""
        last = (first - 1) % len(hands)
        table = cls.at_turn(*[""] * len(hands), first=first, mover=last, **options)
        for player, hand, market in zip(table.state.players, hands, markets, strict=True):
            player.hand, player.hidden = cards(hand), cards(market)
        # The last player's one discard is a card taken back from their market.
        player = table.state.players[last]
        discard = f"; discard {player.hidden[0]}" if player.hidden else ""
        player.hand, player.hidden = in_order(player.hand + player.hidden[:1]), player.hidden[1:]
        return table.do(last, "war FRA SPA" + discard)

    def stack(self, seat, text, descendant=False):
        stack = Stack(cards(text), descendant)
        self.state.board = self.board.with_stack(seat, text[:3], stack)
        return self

    def power(self, code, **changes):
        self.state.board = self.board.with_power(code, self.board.powers[code]._replace(**changes))
        return self

    def dice(self, *pips):
        """Find a seed whose next rolls are these."""
        for seed in map(str, count()):
            chance = Chance(seed)
            if all(chance.below(6) + 1 == wanted for wanted in pips):
                self.state.seed, self.state.draws = seed, 0
                break
        return self

    def do(self, seat, order):
        self.state, self.events = GAME.apply(self.state, seat, order)
        return self

    def refuses(self, seat, order):
        with pytest.raises(Refusal) as caught:
            GAME.apply(self.state, seat, order)
        return caught.value.why

    def defaults_until(self, reached):
        while not reached(self.state):
            seat = self.awaited[0]
            self.do(seat, GAME.default(self.view(seat)))
        return self

    def view(self, seat):
        return GAME.view(self.state, seat)

    def told(self, kind):
        return [event.facts for event in self.events if event.kind == kind]

    def hand(self, seat):
        return self.state.players[seat].hand

    def market(self, seat):
        return self.view(seat).players[seat].market

    @property
    def board(self):
        return self.state.board

    @property
    def awaited(self):
        return [prompt.seat for prompt in GAME.prompts(self.state) if prompt.awaited]


class Table2(Table):
    version = 2

"""Positions drawn by hand."""

from collections import Counter

from adjudicator.engine.game import Setup
from adjudicator.games.acquire.rules import flow
from adjudicator.games.acquire.rules.board import LOOSE, ROWS, TILES, Board, in_order
from adjudicator.games.acquire.rules.boxes import FIRST_BOX as CHAINS
from adjudicator.games.acquire.rules.options import Options
from adjudicator.games.acquire.rules.state import Player, State
from adjudicator.judge.tables.autoplay import Match, SeatAhead
from adjudicator.record.position import Position
from tests.games.playing import GAMES, NAMES, InText

ACQUIRE = InText(GAMES["acquire"])
MARKS = {chain[0]: chain for chain in CHAINS} | {"#": LOOSE}


class Table:
    """`rows` draws the board from row A down. Hands are like "5C 7F", holdings like "T3 L1"."""

    def __init__(self, rows, hands, shares=(), cash=6000, bag=None, streaks=(), **options):
        cells = {
            f"{column}{row}": MARKS[mark]
            for row, marks in zip(ROWS, rows.split(), strict=False)
            for column, mark in enumerate(marks, 1)
            if mark != "."
        }
        players = []
        for seat, hand in enumerate(hands):
            held = {MARKS[w[0]]: int(w[1:]) for w in [*shares, *[""] * 6][seat].split()}
            money = cash[seat] if isinstance(cash, tuple) else cash
            tiles, streak = in_order(hand.split()), [*streaks, *[0] * 6][seat]
            holding = dict.fromkeys(CHAINS, 0) | held
            players.append(Player(NAMES[seat], money, holding, tiles, len(tiles), streak))
        used = {*cells, *" ".join(hands).split()}
        tiles = [t for t in reversed(TILES) if t not in used] if bag is None else bag.split()
        bank = {chain: 25 - sum(player.shares[chain] for player in players) for chain in CHAINS}
        board = Board.empty(CHAINS).holding(cells, Counter(cells.values()))
        state = State(Options(**options), board, bank, players=players, bag=tuple(tiles))
        flow.begin_turn(state, [])
        position = Position(
            ACQUIRE.game.with_options(options), Setup(NAMES[: len(hands)]), state, []
        )
        self.match = Match(position, [SeatAhead() for _ in hands])

    @property
    def state(self):
        return self.match.position.state

    @property
    def asked(self):
        return NAMES[self.state.asked], self.state.decision

    @property
    def cash(self):
        return [player.cash for player in self.state.players]

    @property
    def log(self):
        return [step.order for step in self.match.position.steps]

    def order(self, *orders):
        """Steps of a record, each by whoever is asked."""
        for order in orders:
            self.match.step(self.state.asked, order, "player")
        return self

    def mail(self, name, *lines):
        seat = NAMES.index(name)
        plan = self.match.plan(seat, ACQUIRE.orders(*lines))
        self.match.follow(seat, plan)
        self.match.play_on()
        return plan

    def notes(self, name):
        return " ".join(self.match.seats[NAMES.index(name)].notes)

    def held(self, name):
        return [held.order for held in self.match.seats[NAMES.index(name)].ahead.held]

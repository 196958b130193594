"""What the search needs to play Acquire out quickly, and to judge a position part of the way."""

import numpy as np

from adjudicator.engine.search.fitted import Array, FittedGuide, Inputs, features, of_rivals
from adjudicator.games.acquire.bot import decisions
from adjudicator.games.acquire.bot.shapes import shape_of, shapes_on, widened
from adjudicator.games.acquire.bot.values import USUAL_LENGTH
from adjudicator.games.acquire.rules import steps
from adjudicator.games.acquire.rules.board import CHAIN_COUNT, END_SIZE, LOOSE, SAFE_SIZE
from adjudicator.games.acquire.rules.state import State
from adjudicator.games.acquire.rules.view import View

POWERS = ("free", "tiles", "play")
OF_GAME, OF_CHAIN, OF_SEAT, OF_STAKE = 7, 10, 9, 4  # how many facts `measure` gives of each


class AcquireGuide(FittedGuide[State, View]):
    effort, rounds, unit = 600, 2, 10_000

    def step(self, state: State) -> State | None:
        """Make the bot's move without a view, since it looks at no hand but its own."""
        if state.decision is None:
            return None
        return steps.apply(state, state.asked, decisions.decide(state)).state

    def measure(self, state: State) -> list[int]:
        board, options, count = state.board, state.options, len(state.players)
        shapes = shapes_on(board)
        placed, loose = sum(shapes.values()), shapes.pop(LOOSE)
        borders = {chain: widened(shape) & ~placed for chain, shape in shapes.items()}
        sites = widened(loose) & ~placed
        for border in borders.values():
            sites &= ~border
        facts = [len(board.cells), len(state.bag), sites.bit_count(), board.can_end]
        facts += options.powers, options.championship_tiles, count

        # For each chain, the squares on which it would be taken over, take over, or just grow.
        squares = []
        for chain, premium in board.premiums.items():
            if chain not in borders:
                facts += 0, board.price_at(chain, 2), state.bank[chain], premium, 0, 0, 0, 0, 0, 0
                squares.append((chain, 0, 0, 0))
                continue
            size, border = board.sizes[chain], borders[chain]
            near = widened(border | widened(border) & loose)
            larger = smaller = any_other = takers_price = 0
            for other, its_border in borders.items():
                if other != chain:
                    any_other |= its_border
                    if size <= board.sizes[other] and size < SAFE_SIZE:
                        larger |= its_border
                        if near & its_border and state.bank[other]:
                            takers_price = max(takers_price, board.prices[other])
                    if board.sizes[other] <= size and other not in board.safe:
                        smaller |= its_border
            squares.append((chain, border & larger, border & smaller, border & ~any_other))
            facts += size, board.prices[chain], state.bank[chain], premium, takers_price
            facts += (border & larger).bit_count(), (near & larger).bit_count()
            facts += (widened(near) & larger).bit_count(), (near & smaller).bit_count()
            facts.append((border & ~any_other).bit_count())

        for seat, player in enumerate(state.players):
            hand, left = shape_of(player.hand), state.powers_left(seat)
            facts += player.cash, (seat - state.mover) % count, len(player.hand), player.streak
            facts += (hand & sites).bit_count(), player.hand_limit
            facts += [power in left for power in POWERS]
            for chain, ends, takes, grows in squares:
                facts += player.shares[chain], hand & ends > 0, hand & takes > 0
                facts.append((hand & grows).bit_count())
        return facts

    def describe(self, facts: Array) -> Inputs:
        """Make the inputs, from arrays by state, seat and chain. An axis can have length 1."""
        count, seats = len(facts), int(facts[0, OF_GAME - 1])
        of_game, of_chains, of_seats = np.split(
            facts, [OF_GAME, OF_GAME + CHAIN_COUNT * OF_CHAIN], 1
        )
        of_seats = of_seats.reshape(count, seats, -1)
        tiles, bag, sites, can_end, has_powers, shrinks, players = of_game.T[..., None, None]
        size, price, bank, premium, takers_price, exposed, near, within_reach, prey, room = (
            np.moveaxis(of_chains.reshape(count, 1, CHAIN_COUNT, OF_CHAIN), 3, 0).copy()
        )
        cash, wait, hand, streak, founders, _, *powers = np.moveaxis(
            of_seats[..., None, :OF_SEAT], 3, 0
        ).copy()
        shares, can_end_it, can_take, can_grow = np.moveaxis(
            of_seats[..., OF_SEAT:].reshape(count, seats, CHAIN_COUNT, OF_STAKE), 3, 0
        ).copy()

        def total(values: Array) -> Array:
            summed: Array = values.sum(axis=2, keepdims=True)
            return summed

        def up_to(values: Array, most: float) -> Array:
            part: Array = np.minimum(values, most) / most
            return part

        largest = size.max(axis=2, keepdims=True)
        played = up_to(np.maximum(tiles / USUAL_LENGTH, largest / END_SIZE), 1)
        is_active, is_safe, holds = np.sign(size), size >= SAFE_SIZE, np.sign(shares)
        rivals = np.sort(of_rivals(shares), axis=0)
        first, second = shares - rivals[-1], shares - (rivals[-2] if seats > 2 else 0)
        affords = np.minimum(cash // price, bank)
        soon, later = shares + np.minimum(affords, 3), shares + np.minimum(affords, 9)
        rivals_soon = np.sort(of_rivals(soon), axis=0)
        grip = [lead / np.sqrt(lead * lead + 0.3 + 0.25 * bank) for lead in (first, second)]
        bonus = holds * (5 + 2.5 * (np.sign(first) + np.sign(second)) + 5 * (first == shares))
        likely_bonus = holds * (5 + 2.5 * (grip[0] + grip[1]))
        stake = price * (shares + bonus) * is_active
        edge = (stake - stake.mean(axis=1, keepdims=True)) / 5000
        worth = (cash + total(stake)) / self.unit
        on_sale = total(bank * is_active) / 100
        stakes = features(
            *(is_active, is_safe, up_to(size, SAFE_SIZE), up_to(size, 5), size / END_SIZE),
            *(size == largest, premium / 200, takers_price / price / 2, bank / 25, up_to(bank, 4)),
            *(up_to(exposed, 1), up_to(exposed, 4), up_to(near, 1), up_to(near, 6)),
            *(up_to(within_reach, 6), up_to(prey, 6), room / 12),
            *(shares / 8, holds, *grip, bonus / 10, first.clip(-4, 4) / 4, second.clip(-4, 4) / 4),
            *(first > bank, -first > bank, second > bank, -second > bank),
            (soon - rivals_soon[-1]).clip(-4, 4) / 4,
            (soon - rivals_soon[max(seats - 3, 0)]).clip(-4, 4) / 4,
            (later - of_rivals(later).max(axis=0)).clip(-6, 6) / 6,
            *(can_end_it, can_take, up_to(can_grow, 3), up_to(founders, 1)),
            of_rivals(can_end_it * (edge > 0)).max(axis=0),
            of_rivals(can_end_it).max(axis=0),
            *(played, can_end, up_to(cash, 3000), wait / players, 2 / players),
            total(is_active) / CHAIN_COUNT,
        )
        amounts = features(holds / 4 + 0.1, price * shares / 5000, price * likely_bonus / 5000)
        of_seat = features(
            *(cash / 10_000, up_to(cash, 1000), up_to(cash, 2500), up_to(cash, 6000)),
            up_to(of_rivals(cash), 3000).mean(axis=0),
            *(wait / players, wait == 0, hand / 8, up_to(streak, 2), *powers),
            *(up_to(founders, 1), up_to(founders, 3), up_to(sites, 20), has_powers, shrinks),
            *(played, bag / 60, can_end, largest / END_SIZE, on_sale, 2 / players),
            *(total(is_active) / CHAIN_COUNT, total(is_active) == CHAIN_COUNT),
            total(is_active - is_safe) / CHAIN_COUNT,
            worth - worth.mean(axis=1, keepdims=True),
        )
        return Inputs(stakes, amounts, of_seat[:, :, 0], worth[..., 0])

"""What the search needs for 1630: likely secrets, a few good moves, and a judgement."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from adjudicator.engine import Chance, Move
from adjudicator.engine.search.fitted import Array, FittedGuide, Inputs, features, of_rivals
from adjudicator.engine.search.levels import FINALISTS
from adjudicator.games.sixteen30.bot.decisions import Bot
from adjudicator.games.sixteen30.rules import checking, flow
from adjudicator.games.sixteen30.rules.cards import SPECIALS, value
from adjudicator.games.sixteen30.rules.orders import Play, Vote
from adjudicator.games.sixteen30.rules.state import Answer, State
from adjudicator.games.sixteen30.rules.view import View

GUESSES = 16  # at a rival's counters, of which the likeliest is taken
OF_GAME, OF_POWER, OF_SEAT, OF_STAKE = 5, 7, 6, 6  # how many facts `measure` gives of each


class Sixteen30Guide(FittedGuide[State, View]):
    effort, rounds, unit, caution = 400, 0, 30, 0.5

    def sample(self, state: State, seat: int | None, seed: str) -> State:
        """Give the rivals counters that fit their play, and let the bot answer for them."""
        state, chance = self.game.disguise(state, seat, seed), Chance(f"{seed} counters")
        others = [at for at in chance.shuffled(range(len(state.players))) if at != seat]
        bag = Counter(state.rules.bag) - Counter(
            () if seat is None else state.players[seat].counters
        )
        bag |= Counter(code for at in others for code in state.players[at].counters)
        for at in others:
            state.players[at].counters = _likely_counters(state, at, bag, chance)
            bag -= Counter(state.players[at].counters)
            if state.sealed.pop(at, None) and at == state.mover and state.motion:
                cards = state.board.best_placings(at, [state.motion.first], state.players[at].hand)
                state.sealed[at] = Answer(side="yes", placings=cards)
        return state

    def step(self, state: State) -> State | None:
        """Make the bot's move, and check it on the same view. It names nothing loosely."""
        if not (awaited := state.awaited):
            return None
        view = View.of(state, awaited[0])
        return flow.advance(state, view.me, checking.answer(view, Bot(view).decide())).state

    def candidates(self, view: View) -> Sequence[Move]:
        if view.decision == "turn":
            return [tuple(order) for order in Bot(view).turns(FINALISTS)]
        if view.decision == "vote":
            cards = {side: view.best_cards(side) for side in ("yes", "no")}
            with_cards = [(Vote(side), Play(best)) for side, best in cards.items() if best]
            return [*with_cards, *((Vote(side),) for side in (*cards, "abstain"))]
        return self.game.choices(view) if view.decision in ("start", "shed") else ()

    def measure(self, state: State) -> list[int]:
        board, rules, count = state.board, state.rules, len(state.players)
        codes, is_scored = list(board.powers), state.mover is None and state.turn > 1
        order = state.order_of_play
        to_move = order[order.index(state.mover) :] if state.mover is not None else []
        scorings = rules.data.game.rounds - state.round + (0 if is_scored else 1)
        facts = [count, len(codes), scorings, len(to_move), state.turn == 1]
        strengths = {code: board.strength(code) for code in codes}
        for code, power in board.powers.items():
            near = [strengths[one] for one in rules.neighbours[code]] or [0]
            facts += power.status, board.scoring_status(code), strengths[code]
            facts += min(near), max(near), power.side is not None, power.truce
        for seat, player in enumerate(state.players):
            specials, in_hand = 0, dict.fromkeys(codes, 0)
            for card in player.hand:
                if card in SPECIALS:
                    specials += 1
                else:
                    in_hand[card[:-1]] += value(card)
            facts += player.points, specials, len(player.hand), len(board.descending(seat))
            facts += seat in to_move, seat == state.mover
            counters = player.counters + rules.open_counters
            for code in codes:
                stack = board.stack(seat, code)
                facts += counters.count(code), stack.influence, stack.descendant, len(stack.cards)
                facts += in_hand[code], value(stack.cards[0]) if stack.cards else 0
        return facts

    def describe(self, facts: Array) -> Inputs:
        """Make the inputs, from arrays by state, seat and power. An axis can have length 1."""
        count, seats, powers = len(facts), int(facts[0, 0]), int(facts[0, 1])
        of_game, of_powers, of_seats = np.split(facts, [OF_GAME, OF_GAME + powers * OF_POWER], 1)
        of_seats = of_seats.reshape(count, seats, -1)
        players, _, scorings, movers, is_set_up = of_game.T[..., None, None]
        status, scoring, strength, weakest, strongest, has_side, truce = np.moveaxis(
            of_powers.reshape(count, 1, powers, OF_POWER), 3, 0
        )
        points, specials, hand, falling, will_move, moves_now = np.moveaxis(
            of_seats[..., None, :OF_SEAT], 3, 0
        )
        counters, influence, descends, cards, in_hand, lowest = np.moveaxis(
            of_seats[..., OF_SEAT:].reshape(count, seats, powers, OF_STAKE), 3, 0
        )
        earns, to_come = np.minimum(scoring, influence), scorings / self.unit
        income = (counters * earns).sum(axis=2, keepdims=True)
        stakes = features(
            *(counters / 2, influence / 6, descends, cards / 3, in_hand / 4, lowest / 3, earns / 6),
            *((status - influence).clip(-5, 5) / 4, np.minimum(status, influence + in_hand) / 6),
            *(status / 6, (status - scoring) / 2, (strength - weakest) / 4, has_side, truce / 2),
            *((strength - strongest) / 4, of_rivals(influence).sum(axis=0) / 10),
            of_rivals(influence * np.sign(counters)).sum(axis=0) / 10,
            *(scorings / 8, scorings == 1, will_move, falling / 4, 3 / players),
        )
        amounts = features(
            np.sign(cards) * to_come, counters * to_come, counters * earns * to_come / 3
        )
        score = points / self.unit + income * to_come * 0.7
        of_seat = features(
            *(specials / 3, hand / 8, falling / 4, will_move, moves_now, movers / players),
            *(scorings / 8, scorings == 1, scorings == 2, is_set_up, 3 / players),
            score - score.mean(axis=1, keepdims=True),
        )
        return Inputs(stakes, amounts, of_seat[:, :, 0], score[..., 0])


def _likely_counters(state: State, seat: int, bag: Counter[str], chance: Chance) -> tuple[str, ...]:
    """Draw counters that go with the seat's stacks, and that earn about what it last scored."""
    board, player, pile = state.board, state.players[seat], sorted(bag.elements())
    earns = {code: board.earns(seat, code) for code in board.powers}
    influence = {code: min(board.influence(seat, code), 5) for code in board.powers}
    owed = player.last_score - sum(earns[code] for code in state.rules.open_counters)

    def fit(counters: list[str]) -> float:
        miss = abs(sum(earns[code] for code in counters) - owed) if state.round > 1 else 0
        return sum(influence[code] for code in counters) / 2 - miss

    guesses = []
    for _ in range(GUESSES):
        left = pile.copy()
        guesses.append([left.pop(chance.below(len(left))) for _ in player.counters])
    return tuple(sorted(max(guesses, key=fit)))

"""A player that looks one vote ahead. It prices everything in points by the end of the game."""

from collections.abc import Iterable
from functools import cached_property

from adjudicator.games.sixteen30.rules import choices
from adjudicator.games.sixteen30.rules.board import Board, Placing, Stack
from adjudicator.games.sixteen30.rules.cards import SPECIALS, Card, Cards, of_power, value, without
from adjudicator.games.sixteen30.rules.choices import Order
from adjudicator.games.sixteen30.rules.orders import (
    Discard,
    Part,
    Play,
    Shed,
    Special,
    Start,
    Swap,
    Take,
    Vote,
    Want,
    War,
)
from adjudicator.games.sixteen30.rules.view import View

GROWTH = 0.3  # the status that a power is expected to gain in a round
RIVALRY = 0.6  # how much a point for every rival weighs against a point of one's own
SUPPORT = 0.55  # the chance that another voter says yes to an even war
SPECIAL_WORTH = {"ASSASSIN": 2.2, "LEADER": 1.8, "UNREST": 1.6, "DRILL": 1.2, "ARMY": 1.1}
LIST_LENGTH = 4


class Bot:
    def __init__(self, view: View) -> None:
        self.view, self.me, self.interests = view, view.me, view.interests
        self.rounds_left = view.rules.data.game.rounds - view.round + 1
        self._known: dict[tuple[int, Stack, int, int], float] = {}

    def decide(self) -> Order:
        view = self.view
        match view.decision:
            case "start":
                cards = [card for card in self.best_first(view.hand) if card not in SPECIALS]
                return [Start(tuple(cards[: view.rules.data.game.setup_cards]))]
            case "shed":
                cards = list(view.board.descending(self.me))
                return [Shed((max(cards, key=self._worth_without),))]
            case "turn":
                return self.turns()[0]
            case "vote":
                return self._ballot()
            case "discard":
                return [self._discard(view.board, view.hand, view.due)]
        return [
            *(self._swaps() if view.decision != "take" else []),
            *([self._take()] if view.decision != "swap" else []),
        ]

    # What a position is worth

    def _yield(self, status: int, influence: float) -> float:
        """What one counter earns until the end. Influence above the status pays as that grows."""
        hoped = status + GROWTH * (self.rounds_left - 1)
        return self.rounds_left * (min(status, influence) + min(hoped, influence)) / 2

    def _stake(self, stack: Stack, status: int, unrest: int) -> float:
        """What a stack is worth for each counter. `unrest` is the status lost in this round."""
        influence = stack.influence
        fading = 0.55 if stack.descendant and self.rounds_left > 1 else 1
        # Unused status is worth a little, since more cards may come.
        spare = 0.15 * (self.rounds_left - 1) * max(0, min(status - influence * fading, 3))
        lost = min(status, influence) - min(status - unrest, influence)
        return self._yield(status, influence * fading) + spare - lost

    def _share(self, seat: int, code: str) -> float:
        """The weight of a seat's stake. A rival's large stack betrays an interest."""
        view = self.view
        if seat == self.me:
            return self.interests[code] + 0.05
        usual = view.rules.column.counters / len(view.board.powers)
        guess = min(1.3, usual + 0.12 * view.board.influence(seat, code))
        counters = view.players[seat].counters.count(code) or guess
        return -RIVALRY * counters / (len(view.players) - 1)

    def worth(self, board: Board, code: str, gain: int = 0, turned: bool | None = None) -> float:
        """Of one power, if it gains status and if one's own stack is `turned` descendant or not."""
        limits, status = self.view.rules.data.limits, board.powers[code].status
        unrest, total = status - board.scoring_status(code), 0.0
        status = max(limits.status_min, min(limits.status_max, status + gain))
        for seat, stacks in enumerate(board.stacks):
            if stack := stacks.get(code):
                if seat == self.me and turned is not None:
                    stack = Stack(stack.cards, turned)
                if (key := (seat, stack, status, unrest)) not in self._known:
                    self._known[key] = self._share(seat, code) * self._stake(stack, status, unrest)
                total += self._known[key]
        return total

    def _worth_without(self, card: Card) -> float:
        board, code = self.view.board, card[:-1]
        return self.worth(board.lose(self.me, card), code) - self.worth(board, code)

    def card_worth(self, board: Board, card: Card) -> float:
        if card in SPECIALS:
            return SPECIAL_WORTH[card]
        code, stack = card[:-1], board.stack(self.me, card[:-1])
        gain: float = value(card)
        if len(stack.cards) == self.view.rules.data.limits.stack_cards:
            gain = max(0.2 * gain, gain - value(stack.cards[0]))
        needed = 1.0 if stack.influence < board.powers[code].status + 2 else 0.6
        return gain * needed * (1.5 * self.interests[code] + 0.1)

    def best_first(self, cards: Iterable[Card], board: Board | None = None) -> list[Card]:
        return sorted(cards, key=lambda card: -self.card_worth(board or self.view.board, card))

    # Votes

    def _prospect(self, board: Board, war: War, side: str) -> float:
        """The expected worth of the two powers after the vote, with own cards already placed."""
        attacker, defender, data = war.attacker, war.defender, self.view.rules.data
        odds, gain = board.odds(attacker, defender), data.war.winner_status
        passes = self._chance_to_pass(board, attacker, side, odds)
        plunder = data.options.germany.plunder_status * board.would_plunder(attacker, defender)
        if_won, if_not = (None, None) if side == "abstain" else (side == "no", side == "yes")
        won, lost = passes * odds, passes * (1 - odds)
        return (
            won * self.worth(board, attacker, gain + plunder, if_won)
            + (1 - won) * self.worth(board, attacker, 0, if_not)
            + won * self.worth(board, defender, -plunder)
            + lost * self.worth(board, defender, gain)
            + (1 - passes) * self.worth(board, defender)
        )

    def _chance_to_pass(self, board: Board, attacker: str, side: str, odds: float) -> float:
        sign = {"yes": 1, "no": -1, "abstain": 0}[side]
        lead, mover = sign * board.influence(self.me, attacker), self.view.mover
        if mover is not None and mover != self.me:
            lead += board.influence(mover, attacker) + 2  # a mover has usually played a card
        leads, agrees = [(lead, 1.0)], min(0.95, SUPPORT + odds - 0.5)
        for seat in set(board.holders(attacker)) - {self.me, mover}:
            votes = board.influence(seat, attacker) + 1
            ways = ((votes, agrees), (-votes, 1 - agrees))
            leads = [(so_far + more, p * q) for so_far, p in leads for more, q in ways]
        return sum(chance for so_far, chance in leads if so_far > 0)

    def _ballot(self) -> Order:
        view, war = self.view, self.view.motion
        assert war
        best = view.board.best_placings(self.me, war.attacker, of_power(view.hand, war.attacker))
        ballots: list[tuple[str, tuple[Placing, ...]]] = [("abstain", ())]
        ballots += [(side, cards) for side in ("yes", "no") for cards in dict.fromkeys(((), best))]
        side, cards = max(
            ballots, key=lambda b: self._prospect(view.board.place(self.me, b[1]), war, b[0])
        )
        return [Vote(side), *([Play(cards)] if cards else [])]

    # Turns

    def turns(self, count: int = 1) -> list[Order]:
        """The best whole turns, each with another attacker."""
        board, rated = self.view.board, []
        for attacker, neighbours in self.view.rules.neighbours.items():
            cards = board.best_placings(self.me, attacker, of_power(self.view.hand, attacker))
            placed, wars = board.place(self.me, cards), [War(attacker, code) for code in neighbours]
            gains = [
                self._prospect(placed, war, "yes") - self._now[attacker] - self._now[war.defender]
                for war in wars
            ]
            rated.append((max(gains), wars[gains.index(max(gains))], cards))
        rated.sort(key=lambda one: -one[0])
        return [self._turn(war, cards) for _, war, cards in rated[:count]]

    @cached_property
    def _now(self) -> dict[str, float]:
        return {code: self.worth(self.view.board, code) for code in self.view.board.powers}

    def _turn(self, war: War, cards: tuple[Placing, ...]) -> Order:
        view, order = self.view, list[Part]()
        board, hand = view.board.place(self.me, cards), without(view.hand, (p.card for p in cards))
        for _ in range(view.rules.data.game.specials_per_turn):
            if not (special := self._special(board, hand, war)):
                break
            order.append(special)
            board = board.after_special(special.card, special.power, special.victim_seat)
            hand = without(hand, [special.card])
        order += [war, *([Play(cards)] if cards else [])]
        due = view.rules.discards_due(view.round, len(hand))
        # In a strict game, discards wait for the result of the vote.
        return [*order, self._discard(board, hand, due)] if due and not view.rules.strict else order

    def _special(self, board: Board, hand: Cards, war: War) -> Special | None:
        at_war, before = (war.attacker, war.defender), self._prospect(board, war, "yes")
        best, most = None, 0.05
        for card in (card for card in SPECIALS if card in hand):
            for special in choices.targets(self.view, card):
                code = special.power
                if code not in at_war and card == "LEADER":
                    continue
                after = board.after_special(card, code, special.victim_seat)
                if code in at_war:
                    gain = self._prospect(after, war, "yes") - before
                else:
                    gain = self.worth(after, code) - self.worth(board, code)
                if card in ("ARMY", "DRILL") and after != board:
                    gain += 0.04 * self.interests[code] * (self.rounds_left - 1)
                if gain > most:
                    best, most = special, gain
        return best

    def _discard(self, board: Board, hand: Cards, due: int) -> Discard:
        return Discard(tuple(reversed(self.best_first(hand, board)))[:due])

    # Markets

    def _swaps(self) -> Order:
        view = self.view
        if not view.can_swap:
            return [Swap()]
        give = self.best_first(view.hand)[-1]
        least = self.card_worth(view.board, give)
        offered = self.best_first(view.on_offer(own_too=False))
        wanted = [card for card in offered if self.card_worth(view.board, card) > least]
        length = 1 if view.rules.strict else LIST_LENGTH - 1
        return [Swap(give, Want(card)) for card in wanted[:length]] or [Swap()]

    def _take(self) -> Take:
        cards = self.best_first(self.view.on_offer(own_too=True))
        return Take(tuple(map(Want, cards[: 1 if self.view.rules.strict else LIST_LENGTH + 2])))

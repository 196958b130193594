"""A player that looks one vote ahead."""

from adjudicator.games.sixteen30.bot.politics import Prospect, rough_chance, setbacks
from adjudicator.games.sixteen30.bot.values import Values
from adjudicator.games.sixteen30.rules import choices, motions
from adjudicator.games.sixteen30.rules.board import Board, Placing
from adjudicator.games.sixteen30.rules.cards import SPECIALS, Card, Cards, without
from adjudicator.games.sixteen30.rules.choices import Order
from adjudicator.games.sixteen30.rules.orders import (
    Ally,
    Discard,
    Motion,
    Part,
    Play,
    Shed,
    Special,
    Start,
    Swap,
    Take,
    Vote,
    Want,
)

SHORT_LIST = 5  # of motions, whose votes are counted
MOST_SETBACKS = 2  # after which a motion is given up
GOODWILL = 0.1  # the points that a no must gain, to be worth making an enemy
LIST_LENGTH = 4


class Bot(Values):
    def decide(self) -> Order:
        view = self.view
        match view.decision:
            case "start":
                cards = [card for card in self.best_first(view.hand) if card not in SPECIALS]
                return [Start(tuple(cards[: view.rules.data.game.setup_cards]))]
            case "shed":
                return [Shed((max(view.board.descending(self.me), key=self._worth_without),))]
            case "turn":
                return self.turns()[0]
            case "vote":
                return self._ballot()
            case "discard":
                return [self._discard(view.board, view.hand, view.due)]
            case "swap":
                return self._swaps()
            case "take":
                return [self._take()]
        return [*self._swaps(), self._take()]

    def _worth_without(self, card: Card) -> float:
        board, code = self.view.board, card[:-1]
        return self.worth(board.lose(self.me, card), code) - self.worth(board, code)

    def _ballot(self) -> Order:
        view, motion, mover = self.view, self.view.motion, self.view.mover
        assert motion and mover is not None
        cards = {side: view.best_cards(side) for side in ("abstain", "yes", "no")}
        worths = dict.fromkeys(cards, 0.0)
        for placings in set(cards.values()):
            sides = [side for side in cards if cards[side] == placings]
            prospect = Prospect(self, view.board.place(self.me, placings), motion)
            worths.update(zip(sides, prospect.worths(sides, mover), strict=True))
        worths["no"] -= GOODWILL
        side = max(worths, key=worths.__getitem__)
        return [Vote(side), Play(cards[side])] if cards[side] else [Vote(side)]

    # Turns

    def turns(self, count: int = 1) -> list[Order]:
        """Return the best whole turns, each with another first power."""
        board, me = self.view.board, self.me
        now = {code: self.worth(board, code) for code in board.powers}
        cards = {code: board.best_placings(me, [code], self.view.hand) for code in board.powers}
        own = [code for code in board.powers if cards[code] or code in board.stacks[me]]
        hopes = self._hopes({code: cards[code] for code in own}) or self._hopes(cards)

        def gain(one: Prospect) -> tuple[bool, float]:
            before = now[one.motion.first] + now[one.motion.second]
            return setbacks(self, one.motion) < MOST_SETBACKS, one.worth() - before

        best: dict[str, Motion] = {}
        for one in sorted(hopes[: SHORT_LIST * count], key=gain, reverse=True):
            best.setdefault(one.motion.first, one.motion)
        return [self._turn(motion, cards[motion.first]) for motion in list(best.values())[:count]]

    def _hopes(self, cards: dict[str, tuple[Placing, ...]]) -> list[Prospect]:
        """Return the motions of those powers, with their cards played, the most hopeful first."""
        board, aid, rated = self.view.board, self._aid(), []
        for first, placings in cards.items():
            placed = board.place(self.me, placings)
            by_cards = self.worth(placed, first) - self.worth(board, first) if placings else 0
            for motion in motions.legal(board, first):
                prospect = Prospect(self, placed, motion, aid)
                hope = prospect.hope(rough_chance(placed, motion, self.me))
                rated.append((by_cards + hope, prospect))
        return [prospect for _, prospect in sorted(rated, key=lambda one: -one[0])]

    def _aid(self) -> int:
        """Return roughly how much the specials in hand can add to an attacker's lead."""
        data, hand = self.view.rules.data, self.view.hand
        aids = {
            "LEADER": data.effects.leader_strength,
            "UNREST": -data.effects.unrest_strength,
            "ARMY": data.effects.army_card,
            "DRILL": data.effects.drill_card,
        }
        held = sorted((aid for card, aid in aids.items() if card in hand), reverse=True)
        return sum(held[: data.game.specials_per_turn])

    def _turn(self, motion: Motion, cards: tuple[Placing, ...]) -> Order:
        view, order = self.view, list[Part]()
        board, hand = view.board.place(self.me, cards), without(view.hand, (p.card for p in cards))
        for _ in range(view.rules.data.game.specials_per_turn):
            if not (special := self._special(board, hand, motion)):
                break
            order.append(special)
            board = board.after_special(special.card, special.power, special.victim_seat)
            hand = without(hand, [special.card])
        order += [motion, Play(cards)] if cards else [motion]
        due = view.rules.discards_due(view.round, len(hand))
        # In a strict game, discards wait for the result of the vote.
        return [*order, self._discard(board, hand, due)] if due and not view.rules.strict else order

    def _special(self, board: Board, hand: Cards, motion: Motion) -> Special | None:
        """Return the special that gains most, if any gains."""
        held = [card for card in SPECIALS if card in hand]
        before = Prospect(self, board, motion).worth() if held else 0
        best, most, might = None, 0.05, self.might(board)
        for card in held:
            for special in choices.targets(self.view, card, self._worth_aiming_at(card, motion)):
                code = special.power
                after = board.after_special(card, code, special.victim_seat)
                if code in motion.powers:
                    gain = Prospect(self, after, motion).worth() - before
                else:
                    gain = self.worth(after, code) - self.worth(board, code)
                if card in ("ARMY", "DRILL"):
                    gain += self.might(after) - might
                if gain > most:
                    best, most = special, gain
        return best

    def _worth_aiming_at(self, card: Card, motion: Motion) -> list[str]:
        at_war = () if isinstance(motion, Ally) else motion.powers
        if card == "LEADER":
            return list(at_war)
        if card in ("ARMY", "DRILL"):
            return list(dict.fromkeys((*at_war, *self.interests)))
        return list(self.view.board.powers)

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

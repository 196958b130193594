"""Gathers what a player said into orders of 1630 Something, by what is asked and what they hold."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from adjudicator.engine import Order
from adjudicator.engine.language.loose_forms import Gatherer, Unclear
from adjudicator.games.sixteen30.language import spelling
from adjudicator.games.sixteen30.language.loose_forms import MARKET_DECISIONS, OWN, Some
from adjudicator.games.sixteen30.rules.board import Placing
from adjudicator.games.sixteen30.rules.cards import SPECIALS, Card, Cards, power_of
from adjudicator.games.sixteen30.rules.orders import (
    Ally,
    Discard,
    Motion,
    Play,
    Shed,
    Special,
    Stance,
    Start,
    Swap,
    Take,
    Vote,
    Want,
    War,
    seat_word,
)
from adjudicator.games.sixteen30.rules.orders import Part as Line
from adjudicator.games.sixteen30.rules.view import View

_HELPS = frozenset(("ARMY", "DRILL", "LEADER"))
_ONCE = (Swap(), Take((), "none"), Discard(lowest=True))
Named = Sequence[Card | Some]


@dataclass
class Reply(Gatherer):
    """It has a method for each of the loose forms. The orders `before` are being corrected."""

    view: View
    before: Sequence[Order]
    is_sure: bool = True
    lines: list[Line] = field(default_factory=list)
    hints: list[type] = field(default_factory=list)

    @property
    def _is_market(self) -> bool:
        return self.view.decision in MARKET_DECISIONS

    @property
    def _motion(self) -> Motion | None:
        """The one that the writer proposes, or else votes on."""
        own = [one for one in (*self.before, *self.lines) if isinstance(one, Motion)]
        return own[-1] if own else self.view.motion if self.view.decision == "vote" else None

    @property
    def _first(self) -> str | None:
        return self._motion.first if self._motion else None

    def _held(self, named: Named) -> Cards:
        """Work out the like of 'both Danish cards', from what has not been played."""
        plays = (line for line in self.lines if isinstance(line, Play))
        left, cards = list(self.view.hand), list[Card]()
        for card in (placing.card for line in plays for placing in line.placings):
            if card in left:
                left.remove(card)
        for one in named:
            if isinstance(one, str):
                cards.append(one)
                continue
            held = [card for card in left if card.startswith(one.start)]
            is_any = len(set(held)) == 1 and (one.count_ or 0) <= len(held)
            if not (is_any or (held and one.count_ in (None, len(held)))):
                raise Unclear
            cards += held[: one.count_]
        return tuple(cards)

    def order(self, order: Order) -> None:
        assert isinstance(order, Line)
        if isinstance(order, Play) and self.view.decision == "start" and order.placings:
            self.opening([placing.card for placing in order.placings])
        elif isinstance(order, Swap) and order.give and order.want and not order.want.owner:
            self.swap(order.give, [order.want])
        else:
            self.lines.append(order)

    def assassin(self, count: int | None, victim: str, target: str) -> None:
        self.lines += [Special("ASSASSIN", target[:3], victim)] * (count or 1)

    def assassin_after(self, target: str, victim: str) -> None:
        self.assassin(1, victim, target)

    def special(self, card: Card, power: str) -> None:
        if card == "ASSASSIN":
            rivals = [seat for seat in self.view.board.holders(power) if seat != self.view.seat]
            if len(rivals) != 1:
                raise Unclear
            self.assassin(1, seat_word(rivals[0]), power)
        else:
            self.lines.append(Special(card, power))

    def specials(self, cards: Cards, power: str) -> None:
        """Give the cards to one power, unless the list seems to run from one order into the next.

        It does where some cards help and others harm, or where a war is named just above and the
        help is not for its attacker, as in 'France attacks Spain with a leader, army in Sweden'.
        """
        helps = {card in _HELPS for card in cards}
        last = self.lines[-1] if self.lines else None
        is_for_other = isinstance(last, Motion) and True in helps and power != last.first
        if len(helps) > 1 or (is_for_other and len(cards) > 1):
            raise Unclear
        for card in cards:
            self.special(card, power)

    def spread(self, card: Card, *powers: str) -> None:
        for power in powers:
            self.specials((card,), power)

    def specials_after(self, power: str, cards: Cards) -> None:
        self.specials(cards, power)

    def another(self, power: str) -> None:
        if not (self.lines and isinstance(last := self.lines[-1], Special)):
            raise Unclear
        self.special(last.card, power)

    def with_specials(self, cards: Cards) -> None:
        """Read the like of 'Poland attacks Austria with a leader'."""
        given = [line.power for line in self.lines if isinstance(line, Special)]
        power = self._first or next(iter(given), None)
        if power is None or not _HELPS.issuperset(cards):
            raise Unclear
        self.is_sure &= set(given) <= {power}
        self.specials(cards, power)

    def reinforce(self, power: str) -> None:
        self.special("ARMY", power)

    def _propose(self, motion: Motion) -> None:
        """Add the motion, unless a voter only names what they vote on."""
        if not (self.view.decision == "vote" and motion == self.view.motion):
            self.lines.append(motion)

    def war(self, attacker: str, defender: str) -> None:
        self._propose(War(attacker, defender))

    def ally(self, first: str, second: str) -> None:
        self._propose(Ally(first, second))

    def ally_unclear(self, one: str, other: str) -> None:
        """Guess that the lesser power joins the greater, where the words do not say."""
        powers = self.view.board.powers
        if self.view.decision == "vote" and self.view.motion in (
            Ally(one, other),
            Ally(other, one),
        ):
            return
        if one not in powers or other not in powers:
            raise Unclear
        self.is_sure = False
        self.ally(*sorted((one, other), key=lambda code: powers[code].status))

    def ally_with(self, second: str) -> None:
        """Guess at the like of 'Play DEN3 and join Sweden', or a voter's 'I side with Spain'."""
        self.is_sure, war = False, self.view.motion
        if self.view.decision == "vote" and isinstance(war, War) and second in war.powers:
            self.vote("yes" if second == war.first else "no")
            return
        plays = (line for line in self.lines if isinstance(line, Play))
        played = {one.card[:-1] for line in plays for one in line.placings}
        if len(firsts := played or {self._first} - {None}) != 1:
            raise Unclear
        self.ally(str(*firsts), second)

    def defend(self, power: str) -> None:
        if not isinstance(self.view.motion, War):
            raise Unclear
        self.vote_on("no", power)

    def war_by(self, defender: str, attacker: str) -> None:
        self.war(attacker, defender)

    def war_on(self, defender: str) -> None:
        """Read the like of 'Give France a leader and attack Spain'."""
        helped = {
            one.power for one in self.lines if isinstance(one, Special) and one.card in _HELPS
        }
        if len(attackers := helped or {self._first} - {None}) != 1:
            raise Unclear
        self.war(str(*attackers), defender)

    def war_unclear(self, attacker: str, defender: str) -> None:
        self.is_sure = False
        self.war(attacker, defender)

    def vote(self, side: str, kind: str | None = None) -> None:
        if kind and self._motion and kind != self._motion.kind:
            raise Unclear
        if self.view.decision == "vote":
            self.lines.append(Vote(side))
        elif side == "yes" and self._motion:
            pass  # the mover votes for the motion anyway
        elif side == "no" and self._is_market and not self.lines:
            self.is_sure = False
            self.pass_()
        else:
            raise Unclear

    def vote_on(self, side: str, defender: str) -> None:
        if not self.view.motion or self.view.motion.second != defender:
            raise Unclear
        self.vote(side)

    def vote_on_alliance(self, side: str, one: str, other: str) -> None:
        if self.view.motion not in (Ally(one, other), Ally(other, one)):
            raise Unclear
        self.vote(side)

    def stance(self, stance: Stance) -> None:
        """Propose it, since 'I always vote no' may be meant for this ballot alone."""
        self.is_sure = False
        self.lines.append(stance)

    def for_(self, kind: str | None) -> None:
        self.is_sure &= not self.lines
        self.vote("yes", kind)

    def against(self, kind: str | None) -> None:
        self.vote("no", kind)

    def best(self, power: str | None) -> None:
        """Play the best cards. A voter with two stacks may name just one of them."""
        view = self.view
        is_ballot = view.decision == "vote" and self._motion == view.motion
        powers = view.playable("no") if is_ballot else (self._first,)
        if power not in (None, *powers):
            raise Unclear
        if power is None or powers == (self._first,):
            self.lines.append(Play(best=True))
        else:
            self.lines.append(Play(view.board.best_placings(view.me, [power], view.hand)))

    def everything(self) -> None:
        self.is_sure = False
        self.best(None)

    def replace(self, old: Card, new: Card) -> None:
        self.placing(new, old)

    def placing(self, new: Card, old: Card) -> None:
        if new not in self.view.hand and old in self.view.hand:
            new, old, self.is_sure = old, new, False
        self.lines.append(Play((Placing(new, old),)))

    def nothing(self, verb: str) -> None:
        if verb == "start" or self.view.decision == "start":
            self.lines.append(Start(()))
        elif verb != "play":
            self.lines.append(Swap() if verb == "swap" else Take((), "none"))

    def idle(self, *kinds: type) -> None:
        """Note a verb that stands alone. It asks for nothing, but the rest must bear it out."""
        self.hints += kinds

    def kept(self, named: Named) -> None:
        """Doubt a mail that keeps a card, since 'discard lowest' might not honour that."""
        self.is_sure = False

    def pass_(self) -> None:
        decision = self.view.decision
        if self._is_market and self.lines and isinstance(self.lines[-1], Take):
            self.otherwise("none")
        elif self.lines and decision == "turn":
            pass  # as in 'Cards: none'
        elif self.lines or decision not in ("start", "vote", "market", "swap", "take"):
            raise Unclear
        elif self._is_market:
            if decision != "take":
                self.lines.append(Swap())
            if decision != "swap":
                self.lines.append(Take((), "none"))
        else:
            self.lines.append(Vote("abstain") if decision == "vote" else Start(()))

    def discard(self, named: Named, lowest: bool | None = None) -> None:
        is_shed = self.view.decision == "shed"
        powers = (one if isinstance(one, str) else one.start for one in named)
        cards = tuple(powers) if is_shed else self._held(named)
        self.lines.append(Shed(cards) if is_shed else Discard(cards, bool(lowest)))

    def discard_lowest(self, *counts: int | None) -> None:
        self.lines.append(Shed() if self.view.decision == "shed" else Discard(lowest=True))

    def swap_with(self, owner: str | None, own: Card | Some, wants: Sequence[Want]) -> None:
        """Take the player whom the card is given to for the owner of what is wanted."""
        self.swap(own, [Want(one.card, one.owner or owner) for one in wants])

    def swap(self, own: Card | Some, wants: Sequence[Want]) -> None:
        hand, (give,) = self.view.hand, self._held([own])
        if give not in hand and len(wants) == 1 and wants[0].card in hand:
            give, wants, self.is_sure = wants[0].card, [Want(give)], False
        self.lines += [Swap(give, self._plain(want)) for want in wants]

    def _plain(self, want: Want) -> Want:
        """Name the owner of a card that the player calls their own."""
        if want.owner == OWN and self.view.seat is not None:
            return Want(want.card, seat_word(self.view.seat))
        return want

    def swap_after(self, want: Want, give: Card | Some) -> None:
        self.swap(give, [want])

    def take(self, wants: Sequence[Want] | None, otherwise: str | None) -> None:
        last = self.lines[-1] if self.lines else None
        if isinstance(last, Take) and (not last.otherwise if wants else otherwise):
            self.lines[-1] = Take((*last.wants, *map(self._plain, wants or ())), otherwise)
        elif wants or otherwise:
            self.lines.append(Take(tuple(map(self._plain, wants or ())), otherwise))
        else:
            raise Unclear

    def wanted(self, wants: Sequence[Want]) -> None:
        self.is_sure &= self.view.decision == "take" or any(isinstance(x, Swap) for x in self.lines)
        self.take(wants, None)

    def otherwise(self, word: str) -> None:
        self.take((), word)

    def opening(self, named: Named) -> None:
        self.lines.append(Start(self._held(named)))

    def play(self, named: Named, power: str | None = None) -> None:
        cards, is_named = self._held(named), all(isinstance(one, str) for one in named)
        if any(card in SPECIALS or power not in (None, power_of(card)) for card in cards):
            raise Unclear
        ranked = cards if is_named else sorted(cards, reverse=True)
        self.lines.append(Play(tuple(map(Placing, ranked))))

    def more_cards(self, lots: Sequence[Cards], power: str | None) -> None:
        """Add cards without a verb to the discards above them, or else play them."""
        cards = [card for lot in lots for card in lot]
        if self.lines and isinstance(last := self.lines[-1], Discard) and not power:
            self.lines[-1] = Discard((*last.cards, *cards), last.lowest)
        else:
            self.play(cards, power)

    def orders(self) -> tuple[Order, ...]:
        """Return the lines, with opening cards in one, and nothing said twice that counts once."""
        starts = [line for line in self.lines if isinstance(line, Start)]
        lines = [Start(tuple(card for one in starts for card in one.cards))] if starts else []
        rest = list[Line]()
        for line in self.lines:
            is_once = isinstance(line, Vote | Motion) or line in _ONCE
            if not isinstance(line, Start) and not (is_once and line in rest):
                rest.append(line)
        if len({line.side for line in rest if isinstance(line, Vote)}) > 1:
            raise Unclear
        if any(
            _count(new) < _count(old)
            for new in (*lines, *rest)
            for old in self.before
            if type(old) is type(new)
        ):
            raise Unclear  # a correction that names fewer cards may mean all of them, or only some
        unmet = set(self.hints) - set(map(type, self.lines))
        if unmet & {Swap, Take} and not self._is_market:
            raise Unclear  # the cards that follow are wanted, and not played or discarded
        self.is_sure &= not unmet
        if self.view.decision != "vote":  # where a ballot stays above a turn that is sent ahead
            rest.sort(key=lambda line: not isinstance(line, Special))
        return tuple(spelling.spoken(self.view, line) for line in (*lines, *rest))


def _count(line: Order) -> int:
    """Return how many cards the order names."""
    if isinstance(line, Start | Discard):
        return len(line.cards)
    if isinstance(line, Play):
        return len(line.placings)
    return len(line.wants) if isinstance(line, Take) else 0

"""What a prompt offers its reader."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from adjudicator.engine.game import Event
from adjudicator.games.sixteen30.ahead import standing
from adjudicator.games.sixteen30.bot.decisions import Bot
from adjudicator.games.sixteen30.language import spelling
from adjudicator.games.sixteen30.rules import choices
from adjudicator.games.sixteen30.rules.board import Placing
from adjudicator.games.sixteen30.rules.cards import SPECIALS, Card, of_power
from adjudicator.games.sixteen30.rules.checking import of_kind
from adjudicator.games.sixteen30.rules.choices import Order
from adjudicator.games.sixteen30.rules.orders import Shed, Special, Start, Swap, Take, War
from adjudicator.games.sixteen30.rules.rounds import Rounds
from adjudicator.games.sixteen30.rules.view import View

TURNS_SHOWN = 2


class Example(NamedTuple):
    """A whole reply, legal as it stands. A turn has its `war`, and the odds after its specials."""

    lines: list[str]
    war: War | None = None
    odds: float = 0


class Chances(NamedTuple):
    """An attacker's odds against some defenders: now, and with the best specials in hand."""

    now: float
    best: float
    defenders: list[str]


class Use(NamedTuple):
    """One way to play a special, and the odds of a war after it."""

    card: Card
    line: str | None
    odds: float


@dataclass(frozen=True)
class Menu:
    view: View

    @cached_property
    def examples(self) -> list[Example]:
        """For the open request, best first. A ballot needs none."""
        examples = map(self._example, self._orders())
        return list({tuple(one.lines): one for one in examples}.values())

    def _orders(self) -> list[Order]:
        view, bot = self.view, Bot(self.view)
        match view.decision:
            case "start":
                return [bot.decide(), [Start(())]]
            case "shed":
                return [bot.decide(), *([Shed((card,))] for card in view.board.descending(view.me))]
            case "turn":
                return bot.turns(TURNS_SHOWN)
            case "swap":
                return [bot.decide(), [Swap()]]
            case "take":
                return [bot.decide(), [Take((), "none")]]
        return [bot.decide(), choices.default(view)]

    def _example(self, order: Order) -> Example:
        lines = [str(part) for part in spelling.as_mail(self.view, order)]
        for war in of_kind(War, order):
            return Example(lines, war, self._odds(war, of_kind(Special, order)))
        return Example(lines)

    def _odds(self, war: War, specials: Iterable[Special]) -> float:
        board = self.view.board
        for special in specials:
            board = board.after_special(special.card, special.power, special.victim_seat)
        return board.odds(war.attacker, war.defender)

    def _aids(self, war: War) -> list[Special]:
        """Each card in hand that changes a strength, played on the attacker's side of the war."""
        most, hand = self.view.rules.data.game.specials_per_turn, self.view.hand
        return [
            Special(card, war.defender if card == "UNREST" else war.attacker)
            for card in SPECIALS
            if card != "ASSASSIN"
            for _ in range(min(most, hand.count(card)))
        ]

    def chances(self, attacker: str) -> list[Chances]:
        """Against each neighbour, the best first."""
        most = self.view.rules.data.game.specials_per_turn
        alike: dict[tuple[float, float], list[str]] = {}
        for defender in self.view.rules.neighbours[attacker]:
            aids = self._aids(war := War(attacker, defender))
            sets = (some for size in range(most + 1) for some in combinations(aids, size))
            odds = [self._odds(war, some) for some in sets]
            alike.setdefault((odds[0], max(odds)), []).append(defender)
        return [Chances(*odds, alike[odds]) for odds in sorted(alike, reverse=True)]

    def uses(self, war: War) -> list[Use]:
        """For each special in hand, a line that aids the war, or else any line that plays it."""
        view, aids, uses = self.view, self._aids(war), []
        for card in (card for card in SPECIALS if card in view.hand):
            ways = choices.targets(view, card)
            if card == "ASSASSIN":
                ways.sort(key=lambda way: way.power != war.attacker)
            else:
                ways.sort(key=lambda way: (way not in aids, -self._odds(war, [way])))
            line = str(spelling.spoken(view, ways[0])) if ways else None
            uses.append(Use(card, line, self._odds(war, ways[:1])))
        return uses

    def rounds(self, history: Iterable[Event]) -> Rounds:
        return Rounds(self.view, history)

    def best(self, power: str) -> tuple[Placing, ...]:
        view = self.view
        return view.board.best_placings(view.me, power, of_power(view.hand, power))

    def placings(self, power: str) -> list[Placing]:
        """Without replacing a card by its like, which is legal but idle."""
        return [one for one in choices.placings(self.view, power) if one.card != one.old]

    def next_shed(self, orders: Sequence[str]) -> Card | None:
        """The card that would go unasked at the reader's next turn, if there is a choice."""
        view = self.view
        no_turn_left = view.round == view.rules.data.game.rounds and not view.turns_to_go
        if no_turn_left or len(view.board.descending(view.me)) < 2:
            return None
        return standing.card_to_shed(view, orders)

    @property
    def influence_cards(self) -> list[Card]:
        return sorted(card for card in self.view.hand if card not in SPECIALS)

    # A club's own prompt.j2 may use these two.

    @property
    def replies(self) -> list[list[str]]:
        if self.view.decision == "vote":
            return [["yes"], ["no"], ["abstain"]]
        return [example.lines for example in self.examples]

    @property
    def specials(self) -> dict[Card, list[str]]:
        """Each special in hand, with the lines that would play it."""
        view = self.view
        return {
            card: [str(spelling.spoken(view, way)) for way in choices.targets(view, card)]
            for card in SPECIALS
            if card in view.hand
        }

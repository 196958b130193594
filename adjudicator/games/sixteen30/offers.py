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
from adjudicator.games.sixteen30.rules import choices, motions
from adjudicator.games.sixteen30.rules.board import Placing
from adjudicator.games.sixteen30.rules.cards import SPECIALS, Card
from adjudicator.games.sixteen30.rules.checking import of_kind
from adjudicator.games.sixteen30.rules.choices import Order
from adjudicator.games.sixteen30.rules.orders import (
    Ally,
    Motion,
    Shed,
    Special,
    Start,
    Swap,
    Take,
    War,
)
from adjudicator.games.sixteen30.rules.rounds import Rounds
from adjudicator.games.sixteen30.rules.view import Effect, View

TURNS_SHOWN = 2
# With these, a voter is asked only where a scoring stack is at risk and no points are.
READY_STANCES = (
    "stance all no best if I lose points",
    "stance all yes best if I gain points",
    "stance all no best if the odds are less than 50%",
    "stance all ask if I score in the first power",
    "stance all no best",
)


class Example(NamedTuple):
    """A whole reply, legal as it stands. A war has its odds after the turn's specials."""

    lines: list[str]
    motion: Motion | None = None
    odds: float = 0


class Chances(NamedTuple):
    """An attacker's odds against some defenders: now, and with the best specials in hand."""

    now: float
    best: float
    defenders: list[str]


class Use(NamedTuple):
    """One way to play a special."""

    card: Card
    line: str


class Ballot(NamedTuple):
    """One way to vote. `points` is what its cards add to the reader's score in each round."""

    side: str
    placings: tuple[Placing, ...]
    votes: int
    points: int


@dataclass(frozen=True)
class Menu:
    view: View
    stances = READY_STANCES

    @cached_property
    def examples(self) -> list[Example]:
        """Return replies to the open request, best first. A ballot needs none."""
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
        for motion in of_kind(Motion, order):
            return Example(lines, motion, self._odds(motion, of_kind(Special, order)))
        return Example(lines)

    def _odds(self, war: Motion, specials: Iterable[Special]) -> float:
        return self.view.board.after_specials(specials).odds(*war.powers)

    def chances(self, attacker: str) -> list[Chances]:
        """Return the wars that a power can begin, the best first."""
        most = self.view.rules.data.game.specials_per_turn
        alike: dict[tuple[float, float], list[str]] = {}
        for war in of_kind(War, list(motions.legal(self.view.board, attacker))):
            aids = war.aids(self.view.hand)
            sets = (some for size in range(most + 1) for some in combinations(aids, size))
            odds = [self._odds(war, some) for some in sets]
            alike.setdefault((odds[0], max(odds)), []).append(war.second)
        return [Chances(*odds, alike[odds]) for odds in sorted(alike, reverse=True)]

    def alliances(self, first: str) -> dict[str, bool]:
        """Return the powers that one can join, and for each whether that raises its status."""
        board = self.view.board
        possible = of_kind(Ally, list(motions.legal(board, first)))
        return {one.second: motions.outcomes(board, one)[0].first > 0 for one in possible}

    def uses(self, motion: Motion) -> list[Use]:
        """Return for each special in hand a line that aids the motion, or else any legal one."""
        view, aids = self.view, motion.aids(self.view.hand)

        def merit(way: Special) -> tuple[bool, bool]:
            return way in aids, way.power in ([motion.second] if way.victim else view.interests)

        ways = (choices.targets(view, card) for card in SPECIALS if card in view.hand)
        best = (max(some, key=merit) for some in ways if some)
        return [Use(way.card, str(spelling.spoken(view, way))) for way in best]

    def rounds(self, history: Iterable[Event]) -> Rounds:
        return Rounds(self.view, history)

    def most_votes(self, power: str) -> int:
        """Return the reader's influence in a power after `play best`."""
        board, me = self.view.board, self.view.me
        best = board.best_placings(me, [power], self.view.hand)
        return board.place(me, best).influence(me, power)

    @property
    def ballots(self) -> list[Ballot]:
        """Return a yes and a no, each also with the best cards if there are any."""
        view, me, found = self.view, self.view.me, []
        assert view.motion
        for side in ("yes", "no"):
            for placings in dict.fromkeys(((), view.best_cards(side))):
                board = view.board.place(me, placings)
                votes = motions.votes(board, view.motion, me, side)
                points = view.income(board) - view.income(view.board)
                found.append(Ballot(side, placings, votes, points))
        return found

    @property
    def with_cards(self) -> list[Effect]:
        """Return what the open motion would do, with the reader's best cards for a yes in play."""
        view = self.view
        assert view.motion
        return view.effects(view.motion, view.board.place(view.me, view.best_cards("yes")))

    def next_shed(self, orders: Sequence[str]) -> Card | None:
        """Return the card that the reader would shed unasked next turn, if there is a choice."""
        view = self.view
        no_turn_left = view.round == view.rules.data.game.rounds and not view.turns_to_go
        if no_turn_left or len(view.board.descending(view.me)) < 2:
            return None
        return standing.card_to_shed(view, orders)

    @property
    def influence_cards(self) -> list[Card]:
        return sorted(card for card in self.view.hand if card not in SPECIALS)

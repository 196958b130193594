"""What the judge asks of a game.

Everything here is pure. A seat is an index into the players, who are in seat order. Whatever takes
a view cannot leak a secret, which is why planners, defaults and bots take views.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from importlib.resources.abc import Traversable
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Protocol, TypeVar

from adjudicator.engine.language.grammar import Grammar
from adjudicator.engine.options import Options
from adjudicator.engine.plans.held import Ahead as Ahead
from adjudicator.engine.refusal import Refusal as Refusal

if TYPE_CHECKING:
    from adjudicator.engine.language.dictionary import Language
    from adjudicator.engine.plans.planner import Planner
    from adjudicator.engine.search.guide import Guide

Json = dict[str, Any]


class Order:
    """One line of a player's. `str` gives its proper spelling, which the grammar must read back."""

    __slots__ = ()

    @property
    def answers(self) -> str:
        """The `decision` of the prompts that it answers. By default, the name of its class."""
        return type(self).__name__.lower()

    @property
    def is_standing(self) -> bool:
        """Whether it is kept for later prompts. Such an order never comes too late."""
        return False

    @property
    def is_secret(self) -> bool:
        """Whether trying it for a seat could tell anything about that seat's secrets."""
        return True

    @property
    def is_pass(self) -> bool:
        """Whether it does nothing, so that a corrected log can do without it."""
        return False


Move = tuple[Order, ...]
"""The orders that make one step of a game's log."""


def spell(move: Sequence[Order]) -> str:
    """Return a move as a log has it."""
    return "; ".join(map(str, move))


@dataclass(frozen=True)
class Setup:
    """All that fixes a game before its first order. It has a `seed` or an explicit `deal`.

    `data` is whatever `Info.data` gave when the game began.
    """

    players: tuple[str, ...]
    options: Json = field(default_factory=dict)
    seed: str | None = None
    deal: Json | None = None
    rules_version: int = 1
    data: Json | None = None


class Event(NamedTuple):
    """Something that happened, as facts for a template. `only` is the one seat that may know.

    `chance` marks one that tells nothing but a draw or a die, so that a correction can see whether
    it deals the same. `urgent` marks one that is reported at once, even if its turn goes on. Every
    game marks the start of a turn with the kind `turn`, whose facts have its number `turn`.
    """

    kind: str
    facts: Json
    only: int | None = None
    chance: bool = False
    urgent: bool = False


def seen_by(events: Sequence[Event], seat: int | None) -> list[Event]:
    """Return the events that a seat, or with None a watcher, may know of."""
    return [event for event in events if event.only is None or event.only == seat]


class Prompt(NamedTuple):
    """A question that is open to one seat: a turn, a disposal, a ballot.

    `id` is never used again later in the same game. `decision` names what is wanted just now.
    An open prompt is not `awaited` while others come first, or once it has a sealed answer that
    may still be replaced.
    """

    seat: int
    id: str
    decision: str
    awaited: bool = True


class Score(NamedTuple):
    """How a seat stands, from public facts.

    `place` is its rank if the game ended now: 1 is best, and equals share a place. `worth` is what
    a chart of the game shows, where that is more than the `points`.
    """

    points: int
    place: int
    worth: int | None = None

    @property
    def charted(self) -> int:
        return self.points if self.worth is None else self.worth


@dataclass(frozen=True)
class Plan:
    """What to do with a seat's orders.

    `now` is sure to be legal if applied at once and in sequence, and ends at the first move that
    reveals something. `ahead` replaces the seat's. `forecast` is what all the orders would do, as
    far as the seat can foresee. `by_standing` tells that `now` comes from a standing order.
    """

    now: tuple[Move, ...] = ()
    ahead: Ahead = field(default_factory=Ahead)
    forecast: tuple[Event, ...] = ()
    notes: tuple[str, ...] = ()
    by_standing: bool = False


class View(Protocol):
    """What one seat, or with `seat` None a watcher, may know. Each game adds its own fields."""

    @property
    def seat(self) -> int | None: ...

    @property
    def names(self) -> tuple[str, ...]: ...

    def to_json(self) -> Json:
        """Return the position, for programs."""


S = TypeVar("S")
V = TypeVar("V", bound=View)


class Result(NamedTuple, Generic[S]):
    state: S
    events: list[Event]


def _no_data(text: str | None) -> Json | None:
    if text is not None:
        raise Refusal("That game has no data file. Its numbers are options of each table.")
    return None


@dataclass(frozen=True)
class Info:
    """What there is to know of a game before it is played."""

    name: str
    """What players type, as in `create friday NAME`: small letters and digits."""
    title: str
    seats: range
    rules_version: int = 1
    """The newest. Raise it only when a stored log would replay differently, and branch on it."""
    templates: Traversable | None = None
    """The folder of the game's templates."""
    options: type[Options] = Options
    data: Callable[[str | None], Json | None] = _no_data
    """Gives the numbers for a new table to store: built in, or from an operator's file."""
    edition: Callable[[Setup], Setup] = lambda setup: setup
    """Gives a setup the rules version and the data that its options ask for."""
    seating: Callable[[int, str], list[int]] = lambda count, seed: list(range(count))
    """Gives the seat order, as indexes into the order in which the players joined."""
    audit: Callable[[Any], list[str]] = lambda state: []
    """Names the invariants that a state breaks, for the conformance checks."""
    study: Callable[[], Any] | None = None
    """Gives the game's `study.Study`, for `adjudicator playtest`."""
    round_of: Callable[[int, int], int] = lambda turn, players: turn
    """Gives the round of a turn. Public reports go out once a round."""

    def setup(
        self, players: Sequence[str], options: Json, seed: str, data: Json | None = None
    ) -> Setup:
        """Return a new game's setup. `data` is the club's own, if it has any."""
        return self.fixed(Setup(tuple(players), options, seed, None, self.rules_version, data))

    def fixed(self, setup: Setup) -> Setup:
        """Return the setup with the numbers that its game is to keep."""
        setup = self.edition(setup)
        return replace(setup, data=setup.data or self.data(None))


class Bot(ABC, Generic[V]):
    """A sensible player."""

    @abstractmethod
    def choose(self, view: V) -> Move:
        """Return a move for a seat that is awaited."""

    def choose_simply(self, view: V) -> Move | None:
        """Return a beginner's move for `bot=easy`. With None, that level slips at random."""
        return None

    def draft(self, view: V) -> Sequence[Order]:
        """Return the orders of one mail, as far ahead as the bot can see."""
        return self.choose(view)


class Corrections(ABC, Generic[S]):
    """What the game master's `adjust` and `reshuffle` do. `examples` are what `adjust` takes."""

    examples: Sequence[str] = ()

    @abstractmethod
    def adjust(self, state: S, seat: int, words: str) -> Result[S]:
        """Change a seat's public holdings, within the invariants, or raise `Refusal`."""

    @abstractmethod
    def reshuffle(self, state: S, seed: str) -> S:
        """Return the state with all that is undrawn, and all later chance, from a new seed."""


class Game(ABC, Generic[S, V]):
    """The rules of one game, with states of type S and views of type V.

    No method changes its arguments. Without a `language`, free text is read by the grammar and the
    legal moves. Without a `planner`, a mail holds one order and nothing is sent ahead. Without a
    `bot`, bots give the default. Without `corrections`, a master cannot adjust or reshuffle.
    """

    info: Info
    grammar: Grammar[Any]
    language: "type[Language] | None" = None
    planner: "Planner[Any] | None" = None
    bot: Bot[V] | None = None
    corrections: Corrections[S] | None = None

    def with_options(self, options: Json) -> "Game[S, V]":
        """Return the game for a table. Only one whose options change its grammar needs this."""
        return self

    def guide(self) -> "Guide[S, V] | None":
        """Return a new guide for the search, if the game has a kind of its own."""
        return None

    def read_step(self, text: str) -> Move:
        """Return the move in a step of a log, or none if the text is no move."""
        return self.grammar.parse(text)

    @abstractmethod
    def start(self, setup: Setup) -> Result[S]:
        """Return the opening position, or raise `Refusal` for a setup that the rules forbid."""

    @abstractmethod
    def apply(self, state: S, seat: int, move: Move) -> Result[S]:
        """Make one move and every automatic step after it, or raise `Refusal` if it is illegal."""

    @abstractmethod
    def turn(self, state: S) -> int:
        """Return the number of the turn in progress. Players get a report each time it rises."""

    @abstractmethod
    def prompts(self, state: S) -> Sequence[Prompt]:
        """Return all that are open. One at least is awaited, until the end; then there is none."""

    @abstractmethod
    def scores(self, state: S) -> Sequence[Score]:
        """Return each seat's."""

    @abstractmethod
    def view(self, state: S, seat: int | None) -> V:
        """Return what the seat may know. Build it from those facts; never copy and delete."""

    @abstractmethod
    def choices(self, view: V) -> Sequence[Move]:
        """Return an awaited seat's legal moves: all, or a spread where there are too many."""

    @abstractmethod
    def default(self, view: V) -> Move:
        """Return the move for a missed deadline."""

    @abstractmethod
    def disguise(self, state: S, seat: int | None, seed: str) -> S:
        """Return the state with all that `seat` may not know dealt afresh.

        The judge tries orders on such a state, so that a refusal or a preview shows no secret.
        """


AnyGame = Game[Any, Any]


def bot_move(game: AnyGame, view: View) -> Move:
    return game.bot.choose(view) if game.bot else game.default(view)


def bot_mail(game: AnyGame, view: View) -> list[str]:
    """Return the lines that a bot would send from this view."""
    return [str(order) for order in (game.bot.draft(view) if game.bot else game.default(view))]

"""What a mail asks for and who asks it, as values. `inbox` makes them, and commands read them."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from adjudicator.engine.game import AnyGame, Order, Refusal
from adjudicator.engine.language.reader import Certainty
from adjudicator.notices import Notice
from adjudicator.notices.asking import Response
from adjudicator.store.tables import OutboundRow, PendingRow

if TYPE_CHECKING:
    from adjudicator.judge.commands.registry import Command

FOR_ONESELF = ("create", "join", "watch", "leave")
"""Commands of a friend to whom a mail was forwarded, who speaks for nobody else."""


@dataclass(frozen=True)
class Sender:
    """`key` is a mail that we sent to `address` and whose key has come back, from it or its alias.

    Without one, `address` is only a claim. `borrowed` is a key that we sent to someone else.
    `quoted` are the mails of ours that the reply may quote. The operator's `address` is empty.
    """

    address: str
    name: str = ""
    key: OutboundRow | None = None
    borrowed: OutboundRow | None = None
    quoted: tuple[bytes, ...] = ()

    @property
    def is_at_a_table(self) -> bool:
        """Whether they reply to a mail that was about a table."""
        return bool(self.key and self.key.game_id)


@dataclass(frozen=True)
class Item:
    """`text` is how it would be written alone on a line, and `typed` the line that it came from."""

    text: str
    typed: str


@dataclass(frozen=True)
class CommandCall(Item):
    command: "Command"
    arguments: tuple[Any, ...] = ()


@dataclass(frozen=True)
class GameOrder(Item):
    order: Order


@dataclass(frozen=True)
class Fault(Item):
    """A line that was meant as an order or a command, and cannot be read as one."""

    refusal: Refusal


@dataclass(frozen=True)
class Leftover:
    """What a mail holds beside its items, and how sure that leaves them.

    `skipped` is all the text that is left out. Of that, `chat` is harmless and `unread` may bear on
    the items. `notes` tell the sender why there is doubt. `shown` has the digests of the left-out
    lines, and `learnable` those that a yes makes the sender's own.

    The other fields come from `asking`, and its `Heard` explains them.
    """

    certainty: Certainty = Certainty.FINAL
    skipped: tuple[str, ...] = ()
    chat: tuple[str, ...] = ()
    unread: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    shown: tuple[str, ...] = ()
    learnable: tuple[str, ...] = ()
    responses: tuple[Notice, ...] = ()
    unmatched: tuple[str, ...] | None = None
    for_master: str = ""
    table: str | None = None
    is_amendment: bool = False

    @property
    def has_response(self) -> bool:
        """Whether the mail gets an answer of its own, though it may have no items."""
        return any(isinstance(one, Response) for one in self.responses)


@dataclass(frozen=True)
class Request:
    """The `items` are in the order in which they were typed, and are orders of one of `games`.

    `question` is what the mail that this one replies to asked, if that is still open. After the
    `answer` yes, its lines are among the items. A request with a `refusal` has no items, and one
    that is a `greeting` is a mail with nothing in it, about no table. One that
    `is_courtesy` has nothing else. A mail with a borrowed key may have been read on the view of
    the key's `owner`, who alone may then get the answer.
    """

    table_id: int | None
    items: tuple[Item, ...] = ()
    leftover: Leftover = Leftover()
    games: tuple[AnyGame, ...] = ()
    question: PendingRow | None = None
    answer: Literal["yes", "no"] | None = None
    refusal: str = ""
    is_greeting: bool = False
    is_courtesy: bool = False
    owner: str | None = None

    @property
    def commands(self) -> list["Command"]:
        return [item.command for item in self.items if isinstance(item, CommandCall)]

    @property
    def orders(self) -> list[Order]:
        return [item.order for item in self.items if isinstance(item, GameOrder)]

    @property
    def gives_move(self) -> bool:
        """Whether it has more than standing orders."""
        return not all(order.is_standing for order in self.orders)

    @property
    def is_only_press(self) -> bool:
        """Whether all of it is for another player, and so has no bearing on the sender's move."""
        words = [command.word for command in self.commands]
        return words == ["press"] and not (self.orders or self.leftover.unread)

    @property
    def is_preview(self) -> bool:
        return any(command.word == "preview" for command in self.commands)

    @property
    def confirmed(self) -> PendingRow | None:
        return self.question if self.answer == "yes" else None

"""Sorts the orders of one mail into the parts of a turn, whatever their place in the mail."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from adjudicator.engine.game import Refusal
from adjudicator.games.acquire.rules import mergers
from adjudicator.games.acquire.rules.options import Options
from adjudicator.games.acquire.rules.orders import (
    Buy,
    Choose,
    Dispose,
    EndGame,
    Play,
    Power,
    gather,
    total,
)
from adjudicator.games.acquire.rules.view import View

OrderType = TypeVar("OrderType")


@dataclass(frozen=True)
class Wish(Generic[OrderType]):
    """An order, and where it stood in the mail or among the held orders."""

    order: OrderType
    lines: tuple[int, ...]

    def refuse(self, why: str, *fix: object) -> Refusal:
        return Refusal(why, fix, self.lines)


@dataclass
class Placing:
    """One tile and what follows from it. Without `play`, the tile that is being settled now."""

    play: Wish[Play] | None = None
    choices: list[Wish[Choose]] = field(default_factory=list)
    disposals: list[Wish[Dispose]] = field(default_factory=list)

    def __iter__(self) -> Iterator[Wish[Any]]:
        if self.play:
            yield self.play
        yield from self.choices
        yield from self.disposals


@dataclass
class Script:
    current: Placing = field(default_factory=Placing)
    power: Wish[Power] | None = None
    tiles: list[Placing] = field(default_factory=list)
    end: Wish[EndGame] | None = None
    buy: Wish[Buy] | None = None

    @property
    def turn(self) -> list[Wish[Any]]:
        """Every wish but those about the current tile, in the order of a turn."""
        placings = (wish for placing in self.tiles for wish in placing)
        return [wish for wish in (self.power, *placings, self.end, self.buy) if wish]


def collect(view: View, wishes: Sequence[Wish[Any]]) -> Script:
    """Sort the wishes into a turn. Raise `Refusal` where two lines contradict each other."""
    script = Script()
    for wish in wishes:
        placing = script.tiles[-1] if script.tiles else script.current
        match wish.order:
            case Play():
                script.tiles.append(Placing(wish))
            case Choose():
                _add_choice(placing.choices, wish)
            case Dispose(str(chain), int(count), None, None) if _means_power(view, script):
                why = "To sell shares to the bank before your tile is a power."
                raise wish.refuse(why, Power("sell", ((chain, count),)))
            case Dispose():
                _add_disposal(placing.disposals, wish)
            case Buy() if script.buy and len(script.tiles) > 1 and not script.power:
                why = f"That makes two turns. {how_to_divide(view.options)}"
                raise Refusal(why, lines=wish.lines)
            case Buy():
                most = view.options.buy_limit(
                    script.power.order.name if script.power else view.power
                )
                script.buy = _join_buys(script.buy, wish, most) if script.buy else wish
            case EndGame():
                script.end = wish
            case Power() if script.power:
                raise wish.refuse("You may use only one power in a turn.")
            case Power():
                script.power = wish
    if script.tiles:
        _sort_out(view, script.current, script.tiles)
    return script


def how_to_divide(options: Options) -> str:
    second = ", and 'next turn' before a second turn" if options.pace == "postal" else ""
    return f"Put 'else' between alternatives{second}."


def _means_power(view: View, script: Script) -> bool:
    return view.may_use("sell") and not (script.power or script.tiles)


def _add_choice(choices: list[Wish[Choose]], wish: Wish[Choose]) -> None:
    for other in choices:
        if other.order.decision == wish.order.decision != "defunct" and other.order != wish.order:
            raise wish.refuse(f"The mail also says '{other.order}'. Send one of the two.")
    choices.append(wish)


def _add_disposal(disposals: list[Wish[Dispose]], wish: Wish[Dispose]) -> None:
    """Add a disposal, or join it to the last, as with `sell 2` and `trade 4` on two lines."""
    if disposals:
        before, after = disposals[-1].order, wish.order
        same_chain = after.chain in (None, before.chain) or before.chain is None
        if same_chain and not before.parts.keys() & after.parts.keys():
            joined = Dispose(before.chain or after.chain, **before.parts, **after.parts)
            wish = Wish(joined, disposals.pop().lines + wish.lines)
    disposals.append(wish)


def _join_buys(first: Wish[Buy], second: Wish[Buy], most: int) -> Wish[Buy]:
    """Join two lines that buy different chains. Refuse others, which may be a change of mind."""
    why = f"The mail also says '{first.order}'. Put all that you buy on one line."
    if first.order.by_aim or second.order.by_aim:
        raise Refusal(why, lines=second.lines)
    lots = first.order.lots + second.order.lots
    both, are_two = gather(lots[0] + lots[1]), len(lots) == 2 and all(lots)
    if are_two and dict(lots[0]).keys().isdisjoint(dict(lots[1])):
        return Wish(Buy((both,)), first.lines + second.lines)
    fix = Buy((both,)) if are_two and total(both) <= most else second.order
    raise Refusal(why, [fix], second.lines + first.lines)


def _sort_out(view: View, current: Placing, tiles: list[Placing]) -> None:
    """Move lines that stand on the wrong side of a `play` line to the tile that they are about."""
    owed = view.to_dispose
    if view.mover == view.seat and view.decision in ("survivor", "defunct"):
        owed = [*mergers.under_way(view.imagined).chains]  # which of them go is not settled yet
    if not (view.mover == view.seat and view.placed):
        tiles[0].choices[:0], current.choices = current.choices, []
    for wish in list(current.disposals):
        if not owed or wish.order.chain not in (None, *owed):
            current.disposals.remove(wish)
            tiles[0].disposals.append(wish)
    first = tiles[0]
    assert first.play
    merges = any(view.board.effect(tile).kind == "merge" for tile in first.play.order.tiles)
    for wish in list(first.disposals):
        chain, taken = wish.order.chain, [other.order.chain for other in current.disposals]
        if (chain in owed and chain not in taken) or (owed and not (chain or taken or merges)):
            first.disposals.remove(wish)
            current.disposals.append(wish)

"""Which motions can be proposed, who votes on one, and what it does if it passes."""

from collections.abc import Iterator
from typing import NamedTuple

from adjudicator.engine.words import listed
from adjudicator.games.sixteen30.rules.board import Board
from adjudicator.games.sixteen30.rules.orders import Ally, Motion, War
from adjudicator.games.sixteen30.rules.rulebook import Rulebook


class Outcome(NamedTuple):
    """One way that a passed motion can end. An alliance `is_won`, as if by an attacker.

    `first` and `second` are added to the status of those powers, which stops at its bounds.
    """

    chance: float
    is_won: bool
    first: int
    second: int


def why_never(
    rules: Rulebook, kind: str | None, first: str | None, second: str | None
) -> str | None:
    """Return why no board allows such a motion, or None. A part that is None can be any."""
    if kind == "ally" and not rules.side_most:
        return "This table's rules have no alliances."
    if first and second and second not in rules.neighbours[first]:
        verb = "attack" if kind == "war" else "join"
        return f"{first} can {verb} only a neighbour: {listed(rules.neighbours[first], 'or')}."
    return None


def why_not(board: Board, motion: Motion) -> str | None:
    """Return why the motion cannot be proposed, or None if it can."""
    first, second = motion.powers
    rules, target = board.rules, board.powers[second]
    if why := why_never(rules, motion.kind, first, second):
        return why
    if target.side and target.side == board.powers[first].side:
        rule = "Allies never fight each other" if isinstance(motion, War) else "They are allies"
        return f"{rule}: {first} and {second} are both {target.side}."
    if isinstance(motion, War) and target.truce:
        until = {1: "this round", 2: "the next round"}.get(target.truce, "a later round")
        return f"{second} is under truce until the end of {until}, so it cannot be attacked."
    if isinstance(motion, Ally):
        side = colour(board, motion)
        joining = (board.powers[first].side != side) + (target.side != side)
        if board.sides[side] + joining > rules.side_most:
            return f"That would give the {side} side more than {rules.side_most} powers."
    return None


def legal(board: Board, first: str) -> Iterator[Motion]:
    """Yield the wars of a power and then its alliances, each in alphabetical order."""
    for kind in (War, Ally) if board.rules.side_most else (War,):
        for second in board.rules.neighbours[first]:
            if why_not(board, motion := kind(first, second)) is None:
                yield motion


def colour(board: Board, alliance: Motion) -> str:
    """Return the side that both powers would be on."""
    smaller = "blue" if board.sides["blue"] < board.sides["red"] else "red"
    return board.powers[alliance.second].side or smaller


# The vote


def counted_powers(board: Board, motion: Motion, side: str) -> tuple[str, ...]:
    """Return the powers in which a ballot counts its voter's influence."""
    if side == "abstain":
        return ()
    return motion.powers if side == "no" and board.rules.data.vote else (motion.first,)


def voters(board: Board, motion: Motion, mover: int | None) -> list[int]:
    """Return who is asked, beside the mover."""
    powers, is_open = counted_powers(board, motion, "no"), board.rules.open_voting
    return [
        seat
        for seat, stacks in enumerate(board.stacks)
        if seat != mover and (is_open or not stacks.keys().isdisjoint(powers))
    ]


def votes(board: Board, motion: Motion, seat: int, side: str) -> int:
    """Return what a ballot counts, without the mover's free votes."""
    total = 0
    for power in counted_powers(board, motion, side):
        total += board.influence(seat, power)
    return total


def playable(board: Board, motion: Motion, seat: int, side: str) -> tuple[str, ...]:
    """Return the powers whose cards go with a ballot. The mover's are the first power's."""
    powers, stacks = counted_powers(board, motion, side), board.stacks[seat]
    return tuple(power for power in powers if board.rules.open_voting or power in stacks)


# What comes of it


def outcomes(board: Board, motion: Motion) -> tuple[Outcome, ...]:
    """Return an alliance's one outcome, or a war's two: the attacker's win first."""
    first, second = motion.powers
    rules, gap = board.rules, board.powers[second].status - board.powers[first].status
    if sides := isinstance(motion, Ally) and rules.data.sides:
        return (Outcome(1, True, sides.join_status if gap >= sides.join_gap else 0, 0),)
    war, odds = rules.data.war, board.odds(first, second)
    if_won, if_lost = (war.upset_status if gap > 0 else 0), (war.upset_status if gap < 0 else 0)
    if gap > 0 and second == rules.battleground:
        if_won += rules.data.options.germany.plunder_status
    return (
        Outcome(odds, True, war.winner_status + if_won, -war.loser_status - if_won),
        Outcome(1 - odds, False, -war.loser_status - if_lost, war.winner_status + if_lost),
    )


def after(board: Board, motion: Motion, outcome: Outcome) -> Board:
    """Return the board with the powers as that outcome leaves them."""
    first, second = motion.powers
    if isinstance(motion, Ally):
        side = colour(board, motion)
        for code, change in ((first, outcome.first), (second, outcome.second)):
            joined = board.powers[code]._replace(side=side, status=board.status_after(code, change))
            board = board.with_power(code, joined)
        return board
    war = board.rules.data.war
    board = board.changed(first, status=outcome.first).changed(second, status=outcome.second)
    board = board.changed(second if outcome.is_won else first, army=-war.loser_army)
    return board.with_power(second, board.powers[second]._replace(truce=war.truce_rounds))

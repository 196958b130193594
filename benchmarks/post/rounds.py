"""Plays a game in rounds of the post, between writers who see only what a player does."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from adjudicator.engine.game import Ahead, AnyGame, Refusal
from adjudicator.judge.inbox.items import MOST_ITEMS
from adjudicator.judge.tables.autoplay import By, Match, SeatAhead
from adjudicator.record.position import Position

CANCEL_STANDING = "cancel standing"


class Mail(NamedTuple):
    """What the judge's last mail has told a seat. It `is_own` if it asks or answers that seat."""

    view: Any
    ahead: Ahead
    is_awaited: bool
    is_own: bool


Writer = Callable[[Mail], Sequence[str]]
"""Gives the lines of a reply, or none."""


class Outcome(NamedTuple):
    """`mails` are those that the players wrote, and `wins` each seat's share of the win.

    `defaults` counts the turns that began with a default order.
    """

    waits: int
    mails: int
    defaults: int
    wins: list[float]


def play(game: AnyGame, options: dict[str, str], writers: Sequence[Writer], seed: int) -> Outcome:
    """A wait is one round: whoever has new mail replies to it, and the judge then plays on."""
    setup = game.info.setup("ABCDEF"[: len(writers)], game.info.options.typed(options), str(seed))
    openers = dict[int, str]()

    def note_step(before: Position, seat: int, order: str, by: str) -> None:
        openers.setdefault(before.turn, by)

    match = Match(Position.start(game, setup), [SeatAhead() for _ in writers], note_step)
    waits, mails, told = 0, 0, set(range(len(writers)))
    while not (position := match.position).over:
        waits, awaited, asked = waits + 1, match.awaited, {one.seat for one in match.prompts}
        replies = {
            seat: write(
                Mail(position.view(seat), said.ahead, seat in awaited, seat in told | asked)
            )
            for seat, (write, said) in enumerate(zip(writers, match.seats, strict=True))
        }
        # The awaited mails go last, so that no other is checked against a later position.
        for seat in sorted(replies, key=awaited.__contains__):
            mails += bool(replies[seat])
            _judge(match, seat, replies[seat], must_pass=seat in awaited)
        match.play_on()
        told = set(awaited) | {s for s, one in enumerate(match.seats) if one.has_word}
        for said in match.seats:
            said.notes, said.has_word = [], False
    places = [score.place for score in match.position.scores]
    return Outcome(
        waits,
        mails,
        sum(by == By.DEFAULT for by in openers.values()),
        [(place == 1) / places.count(1) for place in places],
    )


def _judge(match: Match, seat: int, lines: Sequence[str], must_pass: bool) -> None:
    said, grammar = match.seats[seat], match.position.game.grammar
    read = [grammar.parse(line) for line in lines if line != CANCEL_STANDING]
    assert all(read) and len(lines) <= MOST_ITEMS, lines
    ahead = replace(said.ahead, standing=()) if CANCEL_STANDING in lines else said.ahead
    try:
        if read:
            orders = [order for line in read for order in line]
            match.follow(seat, match.position.plan(seat, orders, ahead))
    except Refusal as refusal:
        if must_pass:
            raise AssertionError(f"{lines}: {refusal.why}") from None

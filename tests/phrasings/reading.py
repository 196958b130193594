"""Reads a mail's text as the judge would, without a database, and grades the outcome."""

import json
from dataclasses import replace
from datetime import UTC, datetime
from functools import cache
from typing import NamedTuple

from adjudicator.engine.game import Refusal
from adjudicator.engine.language.frame import Writer
from adjudicator.engine.language.reader import Certainty
from adjudicator.judge.asking.asker import Asker
from adjudicator.judge.asking.pieces import Word
from adjudicator.judge.commands.grammar import Names
from adjudicator.judge.reading import free_text
from adjudicator.judge.reading.values import Context, Seat
from adjudicator.judge.request import Fault, Request
from adjudicator.judge.tables.autoplay import Match, SeatAhead
from adjudicator.record.format import Record
from adjudicator.record.position import replay
from adjudicator.reports.render import BUILT_IN

HOW = {Certainty.FINAL: "final", Certainty.CHAT: "chat", Certainty.GUESS: "proposed"}


class Outcome(NamedTuple):
    how: str
    orders: str = ""


def context(games=(), position=None, seat=None, is_master=False):
    names = Names(lambda name: name == "friday")
    asker = Asker(
        (BUILT_IN,), datetime(2031, 3, 14, tzinfo=UTC), may_use=lambda one: is_master or not one.who
    )
    asker = replace(asker, table="friday", only={"NAME": "t1"}.get)
    if position is None:
        return Context(tuple(games), names, asker)
    players = {name.lower(): Word(name, "MEMBER") for name in position.setup.players}
    own = [position.setup.players[seat].lower()]
    asker = replace(
        asker,
        game=position.game.info.name,
        position=position,
        seat=seat,
        has_master=True,
        names_in=lambda text: players,
    )
    writer = Writer(own, set(players) - set(own))
    return Context((position.game,), names, asker, Seat(position, seat), writer)


def outcome(position, player, text, at=None):
    """Return "final", "chat", "proposed" or "nothing", with the orders."""
    at = at or context(position=position, seat=position.seat_of(player))
    typed = [line.strip() for line in text.replace("\u2019", "'").split("\n")]
    found = free_text.read(typed[: typed.index("--")] if "--" in typed else typed, at)
    is_faulty = any(isinstance(item, Fault) for item in found.items)
    if is_faulty or not found.orders or Request(None, found.items).is_preview:
        return Outcome("nothing")
    how, orders = HOW[found.leftover.certainty], found.orders
    try:
        position.plan(at.seat.number, orders, at.seat.ahead)
    except Refusal:
        how, orders = "proposed", free_text.loosely(found.items, at)
    return Outcome(how, "; ".join(map(str, orders))) if orders else Outcome("nothing")


@cache
def position_at(record, steps):
    """The position as a hosted game shows it, after any choice that needs no asking."""
    position = replay(Record(**json.loads(record.read_text())), steps)
    match = Match(position, [SeatAhead() for _ in position.setup.players])
    match.play_on()
    return match.position


def cases(file):
    for line in file.read_text().splitlines():
        case = json.loads(line)
        yield case | {"record": file.parent / case["record"]}


def effect(position, seat, text):
    """Return what the orders leave behind. Other spellings of one move leave the same."""
    match = Match(position, [SeatAhead() for _ in position.setup.players])
    if orders := [order for line in text for order in position.game.grammar.parse(line)]:
        match.follow(seat, match.plan(seat, orders))
        match.play_on()
    return effect_in(match, seat, len(position.steps))


def effect_in(match, seat, before):
    steps = [step.order for step in match.position.steps[before:] if step.order != "power none"]
    said = match.seats[seat].ahead
    later = [held.order for held in said.held] + list(said.standing)
    return [_in_any_order(text) for text in steps], sorted(map(_in_any_order, later))


def _in_any_order(step):
    """The order of the lines in a step, and of the cards or chains in a line, is no other move."""
    words = {}
    for line in step.replace(",", "").split("; "):
        verb, *rest = line.split()
        is_ranked = verb in ("war", "swap", "take", "dispose", "power")
        rest = [" ".join(rest)] if is_ranked else rest
        pairs = zip(rest[::2], rest[1::2], strict=False) if verb == "buy" else rest
        words.setdefault(verb, []).extend(map(str, pairs))
    if "war" in words:
        words.pop("yes", None)  # the mover votes for the motion anyway
    return sorted((verb, sorted(rest)) for verb, rest in words.items())


def grade(meant, made, proposed):
    """Each is an `effect`, and `proposed` is None if there was no proposal."""
    nothing = ([], [])

    def is_part(some):
        return some[0] == meant[0][: len(some[0])] and all(one in meant[1] for one in some[1])

    if made == meant:
        return "at once" if meant != nothing else "left alone"
    if made[0] and not is_part(made):
        return "misread"
    if proposed is None or (proposed != meant and is_part(proposed)):
        return "asked"
    return "after a yes" if proposed == meant else "wrong proposal"


def graded(case):
    position = position_at(case["record"], case["steps"])
    seat, (how, orders) = (
        position.seat_of(case["player"]),
        outcome(position, case["player"], case["text"]),
    )
    done = effect(position, seat, orders.split("; ") if orders else [])
    meant, nothing = effect(position, seat, case["means"]), ([], [])
    return grade(meant, nothing, done) if how != "final" else grade(meant, done, None)

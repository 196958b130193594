"""Gathers the rows of a sheet of results into games."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from adjudicator.club.sheets import cells
from adjudicator.club.sheets.files import Line
from adjudicator.engine.game import Refusal
from adjudicator.engine.registry import all_games
from adjudicator.engine.words import listed, ranks
from adjudicator.times import spell_day

MOST_PLAYERS, LONGEST_LABEL = 12, 60
_OF_THE_GAME = ("game", "date", "kind", "league")


class Player(NamedTuple):
    line: Line
    place: int
    score: int | None


@dataclass
class Game:
    """Its `kind` and `league` are empty where the sheet does not say."""

    label: str
    day: date
    kind: str
    league: str
    lines: list[Line] = field(default_factory=list)

    def __str__(self) -> str:
        return f"{self.label} of {spell_day(self.day)}"

    def fault(self, why: str) -> Refusal:
        return self.lines[0].fault(why)

    @property
    def players(self) -> list[Player]:
        """Return each row with its place, which comes from the scores unless all rows have one."""
        if not 1 < len(self.lines) <= MOST_PLAYERS:
            count = f"{len(self.lines)} rows" if self.lines[1:] else "only this row"
            raise self.fault(
                f"{self} has {count}. A game needs its own label, and a row for each player."
            )
        scores = [_number(line, "score") for line in self.lines]
        places = [_number(line, "place") for line in self.lines]
        if None not in places:
            keys = [(-place,) for place in places if place is not None]
        elif None not in scores:
            keys = [(score,) for score in scores if score is not None]
        else:
            column, values = ("place", places) if any(places) else ("score", scores)
            raise self.lines[values.index(None)].fault(f"It has no {column}.")
        return list(map(Player, self.lines, ranks(keys), scores))


def _number(line: Line, column: str) -> int | None:
    if (text := line.cells.get(column)) is None:
        return None
    if (number := (cells.score if column == "score" else cells.place)(text)) is None:
        raise line.fault(f"The {column} '{text}' is not a whole number.")
    return number


def kind_named(text: str) -> str | None:
    """Return the game with that name or title."""
    word = re.sub(r"[.,]0*$", "", text.lower()).replace(",", "")
    names = ((name, game.info.title.lower()) for name, game in all_games().items())
    return next((pair[0] for pair in names if word in pair), None)


def _days(lines: Sequence[Line], order: str) -> dict[str, date]:
    """Read a column of dates in the one order that fits them all, or in the `order` given."""
    firsts = {line.cells["date"]: line for line in reversed(lines) if "date" in line.cells}
    read = {text: cells.dates(text) for text in reversed(firsts)}
    orders = {order} if order else {"day", "month"}
    for text, ways in read.items():
        if not ways:
            raise firsts[text].fault(f"'{text}' is not a date. Write it like 2026-03-14.")
        if "" not in ways and not (orders := orders & set(ways)):
            raise firsts[text].fault(
                f"'{text}' has its day and month in another order than the rest."
            )
    for text, ways in read.items() if len(orders) > 1 else ():
        if len(set(ways.values())) > 1:
            raise Refusal(
                f"{firsts[text].where}: is '{text}' {listed(map(spell_day, ways.values()), 'or')}? "
                "Answer 'day first' or 'month first'."
            )
    return {text: ways.get("") or ways[min(orders)] for text, ways in read.items()}


def gather(lines: Sequence[Line], order: str) -> list[Game]:
    """Return the games. What is written only in a game's first row counts for its other rows."""
    days, games, above = _days(lines, order), dict[object, Game](), dict[str, str]()
    for line in lines:
        own = {key: line.cells[key] for key in _OF_THE_GAME if key in line.cells}
        if all(own[key] == above.get(key) for key in ("game", "date") if key in own):
            own = above | own
        if not ("date" in own and "player" in line.cells):
            raise line.fault(f"It has no {'player' if 'date' in own else 'date'}.")
        above, label, kind = own, own.get("game", "game")[:LONGEST_LABEL], own.get("kind", "")
        if kind and not kind_named(kind):
            raise line.fault(
                f"There is no game called '{kind}'. This judge hosts {listed(all_games())}."
            )
        kind = kind_named(kind or label) or ""
        new = Game(label, days[own["date"]], kind, own.get("league", ""))
        game = games.setdefault((label.casefold(), new.day, new.kind), new)
        if new.league.casefold() != game.league.casefold():
            raise line.fault(f"{game} has another league in its first row.")
        game.lines.append(line)
    return list(games.values())

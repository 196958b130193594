"""Opens a league, and changes its shape, its points and the options of its tables."""

import re
from collections.abc import Mapping

from sqlmodel import col, update

from adjudicator import times
from adjudicator.club import leagues
from adjudicator.engine.game import Refusal
from adjudicator.engine.registry import find_game
from adjudicator.engine.words import capital, counted, listed
from adjudicator.judge.jobs import seasons
from adjudicator.judge.tables import lobby
from adjudicator.judge.transaction import Transaction
from adjudicator.notices.club import LeagueRules
from adjudicator.settings.rule_sets import spelt_out
from adjudicator.settings.table_options import TableOptions
from adjudicator.store import games, upkeep
from adjudicator.store.tables import GameRow, LeagueRow, Stage

LONGEST_PAST_NAME = 60  # a past season has no tables, whose names would begin with its own

_NAME = re.compile(r"[a-z0-9][a-z0-9_-]*")
_POINTS = re.compile(r"\d{1,4}(?:\.\d\d?)?(?: ?[,/-] ?\d{1,4}(?:\.\d\d?)?){0,11}")
_COPIED = {"rounds", "seats", "has_final", "options", "master", "is_closed", "points"}


def new_league(
    tx: Transaction,
    name: str,
    kind: str,
    like: LeagueRow | None = None,
    most: int = leagues.LONGEST_NAME,
) -> LeagueRow:
    """Store a league with the usual shape, or with that of an earlier season."""
    info, name = find_game(kind).info, name.lower()
    if not _NAME.fullmatch(name) or len(name) > most or name in lobby.FOR_ALL:
        raise Refusal(f"'{name}' cannot be a league's name: use up to {most} letters and digits.")
    if leagues.named(tx.session, name) or games.named(tx.session, name):
        raise Refusal(f"There is already a league or a game named {name}. Choose another name.")
    seats = min(max(4, info.seats[0]), info.seats[-1])
    league = LeagueRow(name=name, kind=info.name, rounds=3, seats=seats, created_at=tx.now)
    if like and like.rounds:
        league.sqlmodel_update(like.model_dump(include=_COPIED))
    tx.session.add(league)
    tx.session.flush()
    return league


def past_season(tx: Transaction, name: str, kind: str) -> LeagueRow:
    """Store a league that is known only from its results."""
    league = new_league(tx, name, kind, most=LONGEST_PAST_NAME)
    league.stage, league.rounds = Stage.OVER, 0
    return league


def configure(tx: Transaction, league: LeagueRow, options: Mapping[str, str], zone: str) -> None:
    """Set the league's own options, and keep the rest for its later tables."""
    given = spelt_out(tx.config.rule_sets, find_game(league.kind), options)
    shape = league.rounds, league.seats, league.has_final
    league.rounds = _number(given, "rounds", league.rounds)
    league.seats = _number(given, "seats", league.seats)
    league.has_final = _switch(given, "final", league.has_final)
    league.is_closed = _switch(given, "closed", league.is_closed)
    if "points" in given:
        _set_points(tx, league, given.pop("points"))
    if "master" in given:
        _set_master(tx, league, given.pop("master"))
    if "start" in given:
        set_start(tx, league, given.pop("start"), zone)
    league.options = league.options | given
    is_past = league.rounds == shape[0] == 0  # a season that is known only from its results
    if not (is_past or 1 <= league.rounds <= leagues.MOST_ROUNDS):
        raise Refusal(f"A league has 1 to {leagues.MOST_ROUNDS} rounds, not {league.rounds}.")
    is_listed = TableOptions(**_next_table(tx, league).table_rules).listed
    if league.round and is_listed != league.is_listed:
        raise Refusal("listed cannot be changed once a league has begun.")
    league.is_listed = is_listed
    if league.round and shape != (league.rounds, league.seats, league.has_final):
        _reshape(tx, league, rounds_before=shape[0])
    upkeep.note_club_change(tx.session)


def _next_table(tx: Transaction, league: LeagueRow) -> GameRow:
    return lobby.new_row(tx, league.name, find_game(league.kind), league.seats, league.options)


def _number(options: dict[str, str], key: str, default: int) -> int:
    if not ((value := options.pop(key, str(default))).isdecimal() and len(value) <= 3):
        raise Refusal(f"The number of {key} is a whole number below 1,000, not '{value}'.")
    return int(value)


def _switch(options: dict[str, str], key: str, default: bool) -> bool:
    if (value := options.pop(key, str(default)).lower()) not in ("true", "yes", "false", "no"):
        raise Refusal(f"{key} is true or false, not '{value}'.")
    return value in ("true", "yes")


def _set_points(tx: Transaction, league: LeagueRow, text: str) -> None:
    points = [*map(float, re.findall(r"[\d.]+", text))] if _POINTS.fullmatch(text) else []
    if text.lower() != "none" and not (any(points) and points == sorted(points, reverse=True)):
        raise Refusal(
            f"Give the points from first place down, as in points=10,6,3,1, not '{text}'."
        )
    league.points = points
    seasons.wake(tx, league, "The game master has changed the league's points.")


def _set_master(tx: Transaction, league: LeagueRow, text: str) -> None:
    its_own = col(GameRow.league_id) == league.id, col(GameRow.master) == league.master
    league.master = None if text.lower() == "none" else lobby.read_address(tx, text)
    tx.session.exec(update(GameRow).where(*its_own).values(master=league.master))
    if league.master:
        told = f"You are the master of the league {league.name}. 'help club' lists your commands."
        tx.note(league.master, told)


def set_start(tx: Transaction, league: LeagueRow, text: str, zone: str) -> None:
    """Have the league start by itself on the morning of that day."""
    if league.stage != Stage.FORMING:
        raise Refusal(f"The league {league.name} has begun already.")
    today = times.day_in(zone, tx.now)
    day = None if text.lower() == "none" else times.near_day(text, today)
    if day and not today < day <= today + times.LONGEST:
        raise Refusal(
            f"A start lies between tomorrow and a year from now, unlike {times.spell_day(day)}. "
            f"'league start {league.name}' starts it at once."
        )
    league.wake_at = times.next_morning(times.start_of(day, zone), zone) if day else None


def _reshape(tx: Transaction, league: LeagueRow, rounds_before: int) -> None:
    """Seat the rounds to come again. A league that was over goes on if it has more to play."""
    if league.round > rounds_before:
        raise Refusal("Rounds, seats and the final are fixed once the final has begun.")
    if league.rounds < league.round:
        raise Refusal(f"Round {league.round} has begun, so the league cannot have fewer.")
    league.stage = Stage.RUNNING
    leagues.plan(tx.session, league)
    seasons.wake(tx, league, f"The league {league.name} now has {_shape(league)}.")


def _shape(league: LeagueRow) -> str:
    final = " and a final" if league.has_final else ""
    return f"{counted(league.rounds, 'round')}{final}, at tables of {league.seats}"


def in_words(tx: Transaction, league: LeagueRow, zone: str) -> str:
    """Say what a league's players should know of it. This goes on from "It has"."""
    timing = TableOptions(**_next_table(tx, league).table_rules).timing
    said = [_shape(league), capital(timing)]
    if league.points:
        said.append(f"The places score {listed(f'{one:g}' for one in league.points)}")
    if league.is_closed:
        said.append("It is closed to strangers")
    if league.stage == Stage.FORMING and league.wake_at:
        said.append(f"It starts on {times.spell_moment(league.wake_at, zone)}")
    return ". ".join(said) + "."


def rules_of(tx: Transaction, league: LeagueRow) -> LeagueRules:
    row = _next_table(tx, league)
    return LeagueRules(league.name, row.kind, row.size, row.options, row.data)

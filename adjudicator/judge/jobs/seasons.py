"""Runs a league: takes its entrants, starts each round when the last has ended, and mails
standings.
"""

import re
from collections.abc import Mapping, Sequence
from datetime import datetime

from adjudicator.club import leagues, members, results
from adjudicator.engine.game import Refusal
from adjudicator.engine.registry import find_game
from adjudicator.engine.words import counted, listed
from adjudicator.judge.tables import announce, lobby, pauses, seats
from adjudicator.judge.tables.table import Table
from adjudicator.judge.transaction import Transaction
from adjudicator.notices import News
from adjudicator.notices.club import Standings
from adjudicator.settings.rule_sets import spelt_out
from adjudicator.settings.table_options import TableOptions
from adjudicator.store import games, upkeep
from adjudicator.store.erasures import LONG_AGO
from adjudicator.store.tables import EntrantRow, GameRow, LeagueRow, Pause, PersonRow, Stage

_NAME = re.compile(rf"[a-z0-9][a-z0-9_-]{{0,{leagues.LONGEST_NAME - 1}}}")


def open_league(
    tx: Transaction,
    name: str,
    kind: str,
    rounds: int,
    seats: int,
    has_final: bool,
    options: Mapping[str, str],
) -> LeagueRow:
    game, name = find_game(kind), name.lower()
    if not _NAME.fullmatch(name) or name in lobby.FOR_ALL:
        most = leagues.LONGEST_NAME
        raise Refusal(f"'{name}' cannot be a league's name: use up to {most} letters and digits.")
    if leagues.named(tx.session, name) or games.named(tx.session, name):
        raise Refusal(f"There is already a league or a game named {name}. Choose another name.")
    league = LeagueRow(
        name=name, kind=game.info.name, rounds=rounds, seats=seats, created_at=tx.now
    )
    league.has_final = has_final
    set_options(tx, league, options)
    league.is_listed = rules(tx, league).listed
    tx.session.add(league)
    tx.session.flush()
    upkeep.note_club_change(tx.session)
    return league


def set_options(tx: Transaction, league: LeagueRow, options: Mapping[str, str]) -> None:
    given = spelt_out(tx.config.rule_sets, find_game(league.kind), options)
    if master := given.pop("master", None):
        league.master = None if master.lower() == "none" else lobby.read_address(tx, master)
    league.options = league.options | given


def rules(tx: Transaction, league: LeagueRow) -> TableOptions:
    """Return those of its next tables, or raise `Refusal` if they cannot be played."""
    if not 1 <= league.rounds <= leagues.MOST_ROUNDS:
        raise Refusal(f"A league has 1 to {leagues.MOST_ROUNDS} rounds, not {league.rounds}.")
    row = lobby.new_row(tx, league.name, find_game(league.kind), league.seats, league.options)
    return TableOptions(**row.table_rules)


def enter(tx: Transaction, league: LeagueRow, address: str, wish: str) -> PersonRow:
    """Someone who comes late plays from the next round."""
    if league.stage not in leagues.OPEN or league.round >= league.rounds:
        raise Refusal(f"The league {league.name} has no round left to join.")
    person, players = tx.member(address), leagues.players(tx.session, league)
    name = members.admit(tx.session, person, wish)
    if person in players:
        raise Refusal(f"{name} is in the league {league.name} already.")
    if person.is_banned:
        raise Refusal(f"{name} is banned from the club.")
    if len(players) >= leagues.MOST_PLAYERS:
        raise Refusal(f"A league has at most {leagues.MOST_PLAYERS} players.")
    before = (one for one in leagues.entrants(tx.session, league) if one.person_id == person.id)
    entrant = next(before, EntrantRow(league_id=league.id, person_id=person.id))
    entrant.has_left = False
    tx.session.add(entrant)
    _seat_again(tx, league)
    return person


def drop(tx: Transaction, league: LeagueRow, person: PersonRow) -> list[str]:
    """Their results stand. Return the games in which they have given up a seat."""
    own = (one for one in leagues.entrants(tx.session, league) if one.person_id == person.id)
    if (entrant := next(own, None)) is None or entrant.has_left or league.stage not in leagues.OPEN:
        raise Refusal(
            f"{person.name or person.address} is not playing in the league {league.name}."
        )
    entrant.has_left, left = True, []
    if league.stage == Stage.FORMING:
        tx.session.delete(entrant)
    for row in games.running_with(tx.session, [person.address]):
        if row.league_id == league.id and (seat := tx.table(row.id).seat_of(person.address)):
            news = News(f"{seat.nick} has left the league.")
            announce.to_table(tx, tx.table(row.id), news, but=person.address)
            seats.resign(tx, tx.table(row.id), seat)
            left.append(row.name)
    _seat_again(tx, league)
    return left


def _seat_again(tx: Transaction, league: LeagueRow) -> None:
    if league.stage == Stage.RUNNING:
        leagues.plan(tx.session, league)
    upkeep.note_club_change(tx.session)


def start(tx: Transaction, league: LeagueRow) -> None:
    is_due = league.stage == Stage.RUNNING and not leagues.waits_for(tx.session, league)
    if is_due or league.news:
        for row in leagues.tables(tx.session, league):  # an error has stopped it
            row.needs_tally = row.stage == Stage.OVER and row.ended_at is None
        return wake(tx, league)
    if league.stage != Stage.FORMING:
        raise Refusal(f"The league {league.name} has begun already.")
    count = len(leagues.players(tx.session, league))
    if count < leagues.FEWEST_PLAYERS or not leagues.sizes(league, count):
        least = max(leagues.FEWEST_PLAYERS, find_game(league.kind).info.seats[0])
        why = f"needs {least}" if count < least else "cannot seat just so many"
        raise Refusal(f"The league {league.name} has {counted(count, 'player')}, and {why}.")
    league.stage = Stage.RUNNING
    leagues.plan(tx.session, league)
    return _next_round(tx, league)


def end(tx: Transaction, league: LeagueRow, news: str = "") -> None:
    """Games that are running go on, and still count."""
    league.stage, league.schedule = Stage.OVER if league.round else Stage.ABANDONED, []
    _tell(tx, league, f"{news} {_outcome(tx, league)}")


def _outcome(tx: Transaction, league: LeagueRow) -> str:
    if names := listed(row.name for row in leagues.waits_for(tx.session, league)):
        return f"The title of the league {league.name} waits for the end of {names}."
    return f"The league {league.name} is over. {leagues.season(tx.session, league).verdict}"


def _next_round(
    tx: Transaction, league: LeagueRow, news: str = "", last: GameRow | None = None
) -> None:
    """If all games were paused when the `last` game of the round ended, so are the new ones."""
    players = {person.id: person for person in leagues.players(tx.session, league)}
    has_final_next = league.has_final and league.round == league.rounds
    ranked = leagues.season(tx.session, league).standings if has_final_next else []
    finalists = [one.person_id for one in ranked if one.person_id in players][: league.seats]
    if league.schedule:
        (tables, *league.schedule), begun = league.schedule, f"Round {league.round + 1}"
    elif leagues.sizes(league, len(finalists)):
        tables, begun = [finalists], "The final"
    else:
        return end(tx, league, news + " Too few players are left." * (league.round < league.rounds))
    league.round += 1
    for number, table in enumerate(tables, 1):
        begun_table = _start_table(tx, league, number, [players[one] for one in table])
        if last and last.paused == Pause.ALL:
            pauses.pause_with_all(begun_table, last.resume_at)
    return _tell(tx, league, f"{news} {begun} of the league {league.name} has begun.")


def _start_table(
    tx: Transaction, league: LeagueRow, number: int, players: Sequence[PersonRow]
) -> Table:
    name = lobby.free_name(tx, leagues.table_name(league, league.round, number))
    options = league.options | ({"master": league.master} if league.master else {})
    table = lobby.open_table(tx, name, find_game(league.kind), len(players), options)
    table.row.league_id, table.row.round = league.id, league.round
    for person in players:
        lobby.seat(tx, table, lobby.Person(str(person.name), person.address))
    lobby.start(tx, table, keep_order=True)
    return table


def _tell(tx: Transaction, league: LeagueRow, news: str) -> None:
    season, news = leagues.season(tx.session, league), " ".join(news.split())
    readers: dict[str, int | None] = dict.fromkeys(tx.config.masters)
    readers |= {person.address: person.id for person in leagues.players(tx.session, league)}
    for address, person_id in readers.items():
        tx.tell(address, None, Standings(season, person_id, news))
    upkeep.note_club_change(tx.session)


def tally(tx: Transaction, row: GameRow, moment: datetime) -> None:
    """Note the result of a game that has ended or been corrected.

    Its league goes on in a transaction of its own, so that no failure there loses the result.
    """
    table = tx.table(row.id)
    row.needs_tally, was_counted, has_changed = False, row.ended_at is not None, False
    if row.stage == Stage.OVER:
        has_changed = results.tally(tx.session, row.id, table.position)
        row.ended_at = row.ended_at or games.live_line(tx.session, row)[-1].at
    elif was_counted:
        has_changed = results.withdraw(tx.session, row.id)
    if row.stage == Stage.RUNNING:
        _free_seats_of_the_gone(tx, table)
    upkeep.note_club_change(tx.session)
    if row.league_id is None:
        return
    league = leagues.held(tx.session, row.league_id)
    league.last_game_id, news = row.id, ""
    if was_counted and has_changed:
        how = (
            "corrected"
            if row.stage == Stage.OVER
            else "withdrawn, since the game has been reopened"
        )
        news = f"The result of {row.name} has been {how}."
        if league.round > league.rounds >= (row.round or 0):
            news += " The final keeps its players."
    elif league.stage == Stage.OVER and not leagues.waits_for(tx.session, league):
        news = f"{row.name} has ended." if has_changed or row.stage == Stage.ABORTED else ""
    wake(tx, league, news)


def _free_seats_of_the_gone(tx: Transaction, table: Table) -> None:
    """Give a bot each seat of a reopened game whose player has since been erased or banned."""
    for seat in table.seats:
        person = tx.person(seat.address) if seat.address else None
        if person and (person.is_erased or person.is_banned or person.erase_at):
            seats.vacate(tx, table, seat)
            told = f"{seat.nick} has left the club, so a bot has that seat for now."
            announce.to_masters(tx, table, told)


def wake(tx: Transaction, league: LeagueRow, news: str = "") -> None:
    """Have a league go on if it can, and mail its standings if there is `news`."""
    league.wake_at = LONG_AGO
    league.news = [*league.news, news] if news else league.news


def go_on(tx: Transaction, league: LeagueRow, moment: datetime) -> None:
    league = leagues.held(tx.session, league.id)
    news, league.news, league.wake_at = " ".join(league.news), [], None
    if league.stage == Stage.RUNNING and not leagues.waits_for(tx.session, league):
        last = tx.session.get(GameRow, league.last_game_id) if league.last_game_id else None
        _next_round(tx, league, news, last)
    elif news:
        _tell(tx, league, f"{news} {_outcome(tx, league)}" if league.stage == Stage.OVER else news)

"""Runs a league: takes its entrants, starts each round when the last has ended, and tells all."""

from collections.abc import Sequence
from datetime import datetime

from sqlmodel import col

from adjudicator.club import leagues, members
from adjudicator.engine.game import Refusal
from adjudicator.engine.registry import find_game
from adjudicator.engine.words import counted, listed
from adjudicator.judge.tables import announce, lobby, pauses, seats
from adjudicator.judge.tables.table import Table
from adjudicator.judge.transaction import Transaction
from adjudicator.notices import News
from adjudicator.notices.club import Standings
from adjudicator.store import games, upkeep
from adjudicator.store.erasures import LONG_AGO
from adjudicator.store.tables import EntrantRow, GameRow, LeagueRow, Pause, PersonRow, Stage


def organisers(tx: Transaction, league: LeagueRow) -> Sequence[str]:
    """Return those who look after a league: its own master, or else the club's."""
    return [league.master] if league.master else tx.config.masters


def check_open(league: LeagueRow) -> None:
    if league.stage not in leagues.OPEN or league.round >= league.rounds:
        raise Refusal(f"The league {league.name} has no round left to join.")


def enter(tx: Transaction, league: LeagueRow, address: str, wish: str) -> PersonRow:
    """Enter someone in a league. One who comes late plays from the next round."""
    check_open(league)
    person, players = tx.member(address), leagues.players(tx.session, league)
    name = members.admit(tx.session, person, wish)
    if person in players:
        raise Refusal(f"{name} is in the league {league.name} already.")
    if person.is_banned:
        raise Refusal(f"{name} is banned from the club.")
    if len(players) >= leagues.MOST_PLAYERS:
        raise Refusal(f"A league has at most {leagues.MOST_PLAYERS} players.")
    entrant = leagues.entrant(tx.session, league, person)
    entrant = entrant or EntrantRow(league_id=league.id, person_id=person.id)
    entrant.has_left = False
    tx.session.add(entrant)
    seat_again(tx, league)
    return person


def drop(tx: Transaction, league: LeagueRow, person: PersonRow) -> list[str]:
    """Their results stand. Return the games in which they have given up a seat."""
    entrant = leagues.entrant(tx.session, league, person)
    if entrant is None or entrant.has_left or league.stage not in leagues.OPEN:
        raise Refusal(
            f"{person.name or person.address} is not playing in the league {league.name}."
        )
    entrant.has_left, left = True, []
    if league.stage == Stage.FORMING:
        tx.session.delete(entrant)
    for row in games.played_by(tx.session, person.address, Stage.RUNNING):
        if row.league_id == league.id and (seat := tx.table(row.id).seat_of(person.address)):
            news = News(f"{seat.nick} has left the league.")
            announce.to_table(tx, tx.table(row.id), news, but=person.address)
            seats.resign(tx, tx.table(row.id), seat)
            left.append(row.name)
    seat_again(tx, league)
    return left


def seat_again(tx: Transaction, league: LeagueRow) -> None:
    if league.stage == Stage.RUNNING:
        leagues.plan(tx.session, league)
    upkeep.note_club_change(tx.session)


def start(tx: Transaction, league: LeagueRow) -> None:
    is_due = league.stage == Stage.RUNNING and not leagues.waits_for(tx.session, league)
    if is_due or league.news:
        untallied = GameRow.stage == Stage.OVER, col(GameRow.ended_at).is_(None)
        for row in leagues.tables(tx.session, league, *untallied):  # an error has stopped it
            row.needs_tally = True
        return wake(tx, league)
    if league.stage != Stage.FORMING:
        raise Refusal(f"The league {league.name} has begun already.")
    count = len(leagues.players(tx.session, league))
    if count < leagues.FEWEST_PLAYERS or not leagues.sizes(league, count):
        least = max(leagues.FEWEST_PLAYERS, find_game(league.kind).info.seats[0])
        why = f"needs {least}" if count < least else "cannot seat just so many"
        raise Refusal(f"The league {league.name} has {counted(count, 'player')}, and {why}.")
    league.stage, league.wake_at = Stage.RUNNING, None
    leagues.plan(tx.session, league)
    return _next_round(tx, league)


def end(tx: Transaction, league: LeagueRow, news: str = "") -> None:
    """End a league and announce its winners. Games that are running go on, and still count."""
    league.stage, league.schedule = Stage.OVER if league.round else Stage.ABANDONED, []
    tell(tx, league, f"{news} {_outcome(tx, league)}")


def _outcome(tx: Transaction, league: LeagueRow) -> str:
    if names := listed(row.name for row in leagues.waits_for(tx.session, league)):
        return f"The title of the league {league.name} waits for the end of {names}."
    return f"The league {league.name} is over. {leagues.ranking(tx.session, league).verdict}"


def _next_round(
    tx: Transaction, league: LeagueRow, news: str = "", last: GameRow | None = None
) -> None:
    """Begin a league's next round. If all games were paused when `last` ended, so are the new."""
    players = {person.id: person for person in leagues.players(tx.session, league)}
    has_final_next = league.has_final and league.round == league.rounds
    ranked = leagues.ranking(tx.session, league).standings if has_final_next else []
    finalists = [one.person_id for one in ranked if one.person_id in players][: league.seats]
    if league.schedule:
        (tables, *league.schedule), begun = league.schedule, f"Round {league.round + 1}"
    elif leagues.sizes(league, len(finalists)):
        tables, begun = [finalists], "The final"
    elif league.round < league.rounds:
        return end(tx, league, f"{news} Too few players are left.")
    else:
        return end(tx, league, news)
    league.round += 1
    for number, table in enumerate(tables, 1):
        begun_table = _start_table(tx, league, number, [players[one] for one in table])
        if last and last.paused == Pause.ALL:
            pauses.pause_with_all(begun_table, last.resume_at)
    return tell(tx, league, f"{news} {begun} of the league {league.name} has begun.")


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


def tell(tx: Transaction, league: LeagueRow, news: str) -> None:
    season, news = leagues.season(tx.session, league).at_present(), " ".join(news.split())
    readers: dict[str, int | None] = dict.fromkeys([*tx.config.masters, *organisers(tx, league)])
    readers |= {person.address: person.id for person in leagues.players(tx.session, league)}
    for address, person_id in readers.items():
        tx.tell(address, None, Standings(season.in_brief(person_id), person_id, news))
    upkeep.note_club_change(tx.session)


def play_elsewhere(tx: Transaction, table: Table) -> None:
    """Close a league's table here. Its round then waits for a result from elsewhere."""
    if table.row.stage == Stage.RUNNING:
        told = "This table is played elsewhere, so the game here is closed"
        announce.to_table(tx, table, News(f"{told}. The game master gives me its result."))
        announce.to_public(tx, table, "abort", f"{told}.")
        for reader in table.readers:
            table.withdraw_reports(reader)
        table.row.stage, table.row.needs_tally = Stage.ABORTED, True
    table.row.is_elsewhere = True


def wake(tx: Transaction, league: LeagueRow, news: str = "") -> None:
    """Have a league go on if it can, and mail its standings if there is `news`."""
    if league.round:  # and else it has only a start to wake for
        league.wake_at = LONG_AGO
        league.news = [*league.news, news] if news else league.news


def go_on(tx: Transaction, league: LeagueRow, moment: datetime) -> None:
    league = leagues.held(tx.session, league.id)
    news, league.news, league.wake_at = " ".join(league.news), [], None
    if league.stage == Stage.FORMING:
        try:
            start(tx, league)
        except Refusal as refusal:
            for address in organisers(tx, league):
                tx.note(
                    address, f"{refusal.why} So it has not started, and waits for 'league start'."
                )
    elif league.stage == Stage.RUNNING and not leagues.waits_for(tx.session, league):
        last = tx.session.get(GameRow, league.last_game_id) if league.last_game_id else None
        _next_round(tx, league, news, last)
    elif news:
        tell(tx, league, f"{news} {_outcome(tx, league)}" if league.stage == Stage.OVER else news)

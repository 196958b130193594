"""A master's view of their games: first what needs a hand, then the deadlines that come next."""

from collections.abc import Sequence
from datetime import UTC, datetime

from adjudicator.club import leagues
from adjudicator.club.calendar import holidays
from adjudicator.engine.registry import all_games
from adjudicator.engine.words import counted, listed
from adjudicator.judge.jobs.overdue import FLAGGED_AT
from adjudicator.judge.tables.table import Table
from adjudicator.judge.transaction import Transaction
from adjudicator.notices import Overview, Status
from adjudicator.store import clocks
from adjudicator.store.tables import ClockStage, GameRow, LeagueRow, Pause, SeatRow, Stage
from adjudicator.times import spell_moment

MOST_TROUBLED, MOST_QUIET = 40, 12
PAUSES: dict[str, str] = {
    Pause.ORDERED: "It is paused, until 'resume'.",
    Pause.ALL: "It is paused, until 'resume all'.",
    Pause.BOUNCE: "It is paused, because a player's mail does not arrive.",
    Pause.SILENCE: "It is paused, because every player missed a deadline.",
}
CLOCKS: dict[str, str] = {
    ClockStage.OVERDUE: "is overdue",
    ClockStage.MISSED: "has missed the deadline, and the game waits for you",
    ClockStage.STOPPED: "has a stopped clock, because a mail could not be judged",
}


def overview(tx: Transaction, zone: str, rows: Sequence[GameRow], of_club: bool) -> Overview:
    """Return how the games stand, with the troubled ones first. Only those shown are replayed."""
    flagged, dues = clocks.in_trouble(tx.session, FLAGGED_AT), clocks.next_by_game(tx.session)
    troubled, resting, quiet = list[GameRow](), list[GameRow](), list[GameRow]()
    for row in (one for one in rows if one.stage == Stage.RUNNING):
        is_stuck = (row.paused and not row.resume_at) or row.kind not in all_games()
        (troubled if is_stuck or row.id in flagged else resting if row.paused else quiet).append(
            row
        )
    quiet.sort(key=lambda row: dues.get(row.id, datetime.max.replace(tzinfo=UTC)))
    shown = [*troubled[:MOST_TROUBLED], *quiet[:MOST_QUIET]]
    notes = [
        f"{counted(len(some), 'more game')} {what}."
        for some, what in (
            (troubled[MOST_TROUBLED:], "may need a hand"),
            (quiet[MOST_QUIET:], "can go on without you"),
        )
        if some
    ]
    if ends := sorted({row.resume_at for row in resting if row.resume_at}):
        until = f"{'the first ' if len(ends) > 1 else ''}until {spell_moment(ends[0], zone)}"
        names = ", ".join(row.name for row in resting) if len(resting) <= MOST_QUIET else ""
        notes.append(f"Paused, {until}: {names or counted(len(resting), 'game')}.")
    if days := [one.days for one in holidays(tx.session, tx.now)]:
        notes.append(f"All clocks stand still {listed(days)}.")
    for league in leagues.every(tx.session) if of_club else ():
        if league.stage in leagues.OPEN or leagues.waits_for(tx.session, league):
            notes.append(_league(tx, league, zone))
    return Overview([_status(tx.read_table(row), zone) for row in shown], notes)


def _league(tx: Transaction, league: LeagueRow, zone: str) -> str:
    if league.stage == Stage.FORMING:
        players = counted(len(leagues.players(tx.session, league)), "player")
        when = f"waits for 'league start {league.name}'"
        if league.wake_at:
            when = f"starts on {spell_moment(league.wake_at, zone)}"
        return f"The league {league.name} has {players}, and {when}."
    if not (left := leagues.waits_for(tx.session, league)) and not league.wake_at:
        return f"An error has stopped the league {league.name}. Try 'league start {league.name}'."
    now = (
        f"round {league.round} of {league.rounds}" if league.round <= league.rounds else "its final"
    )
    told = (
        f"The league {league.name} is in {now}, with {counted(len(left), 'table')} still playing."
    )
    if elsewhere := listed(f"'league result {row.name}'" for row in left if row.is_elsewhere):
        told += f" It waits for your {elsewhere}, with the scores."
    return told


def _status(table: Table, zone: str) -> Status:
    if not table.is_installed:
        return Status(table.name, table.row.kind, None, [], [table.why_missing])
    is_stuck = table.row.paused and not table.row.resume_at
    awaited, troubles = [], [PAUSES[str(table.row.paused)]] if is_stuck else []
    for seat in table.seats:
        clock = table.clocks.get(seat.id)
        if table.awaited(seat):
            since = f" since {spell_moment(seat.asked_at, zone)}" if seat.asked_at else ""
            due = f" (due {spell_moment(clock.due, zone)})" if clock and clock.wake_at else ""
            awaited.append(f"{seat.nick}{since}{due}")
        own = [CLOCKS.get(clock.stage, "") if clock else "", *_seat_troubles(seat)]
        if clock and clocks.is_unsent(table.session, clock):
            own.append("has no deadline, because their prompt could not be written")
        troubles += [f"{seat.nick} {trouble}." for trouble in own if trouble]
    first = min((clock.due for clock in table.clocks.values() if clock.wake_at), default=None)
    nicks = [seat.nick for seat in table.seats if table.awaited(seat)]
    title, due = table.game.info.title, spell_moment(first, zone) if first else ""
    return Status(table.name, title, table.position.turn, awaited, troubles, nicks, due)


def _seat_troubles(seat: SeatRow) -> list[str]:
    flagged = (
        [f"is flagged: {seat.misses} deadlines missed in a row"]
        if seat.misses >= FLAGGED_AT
        else []
    )
    offered = [f"is offered to {seat.offered_to}, who has not answered"] if seat.offered_to else []
    vacant = ["has no player, and the waiting list has nobody for it"]
    return flagged + (offered or (vacant if seat.is_vacant else []))

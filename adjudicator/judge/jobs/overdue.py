"""What happens when time passes: a reminder, an overdue notice, and then the table's policy."""

from datetime import datetime, timedelta

from sqlmodel import Session

from adjudicator.engine.words import counted
from adjudicator.judge.questions import stand_in
from adjudicator.judge.tables import announce, deadlines
from adjudicator.judge.tables.table import GameMissing, Table
from adjudicator.judge.transaction import Transaction
from adjudicator.notices import Alert, News, Note, Report
from adjudicator.store import claims, clocks, workers
from adjudicator.store.tables import ClockRow, ClockStage, OutboundRow, Pause, Progress, SeatRow
from adjudicator.times import next_minute

FLAGGED_AT = 2  # deadlines missed in a row


def claim_next(session: Session, moment: datetime) -> ClockRow | None:
    """Return a clock whose mail has failed, or else one that is due by `moment`, and lock its game.

    A clock waits while any mail that could be about its game does, since that may be the order.
    """

    def find() -> ClockRow | None:
        return clocks.next_undelivered(session) or clocks.next_due(session, moment)

    if (clock := find()) is None:
        return None
    claims.hold(session, clock.game_id)
    if claims.has_waiting_mail(session, clock.game_id):
        return None
    if not workers.is_shared(session):
        return clock
    # Another worker may have moved the game while this one waited for it.
    session.expire_all()
    return clock if clock is find() else None


def see_to(tx: Transaction, clock: ClockRow, moment: datetime) -> None:
    """Act on a clock that is due. All mail that came before `moment` has been judged."""
    table, mail = tx.table(clock.game_id), tx.session.get_one(OutboundRow, clock.mail_id)
    if not table.is_installed:
        raise GameMissing(table.why_missing)
    seat = next(seat for seat in table.seats if seat.id == clock.seat_id)
    if mail.state == Progress.FAILED:
        _undelivered(tx, table, seat, mail.error)
    elif clock.stage == ClockStage.OVERDUE:
        if not _goes_away(tx, table, seat, clock):
            _missed(tx, table, seat, clock)
    elif moment < clock.due:
        clock.stage, clock.wake_at = ClockStage.REMINDED, clock.due
        tx.tell(str(seat.address), table, Alert("reminder"), Report())
    else:
        clock.mail_id = None
        tx.person(str(seat.address)).late += 1
        deadlines.start_period(clock, tx.now, ClockStage.OVERDUE, table.options.grace)
        tx.tell(
            str(seat.address), table, Alert("overdue"), *stand_in.warning(tx, table, seat), Report()
        )


def _goes_away(tx: Transaction, table: Table, seat: SeatRow, clock: ClockRow) -> bool:
    """Spend a day of absence in place of a timeout, for a player who has asked for that."""
    left = deadlines.cover(table, seat).left.days
    if left <= 0 or not tx.person(str(seat.address)).auto_away:
        return False
    if seat.away_until != clock.due:
        told = (
            "Your grace has ended, so I have begun your absence, as you asked. It goes on a day at "
            f"a time until you move, for at most {counted(left, 'day')}."
        )
        tx.tell(str(seat.address), table, Note(told), Report())
        announce.to_table(tx, table, News(f"{seat.nick} is away.", when="report"), but=seat.address)
    seat.away_days += 1
    seat.away_until = clock.due = clock.wake_at = next_minute(tx.now + timedelta(days=1))
    return True


def _undelivered(tx: Transaction, table: Table, seat: SeatRow, error: str | None) -> None:
    table.row.paused = Pause.BOUNCE
    told = f"Mail to {seat.nick} does not arrive, so deadlines are paused."
    announce.to_table(tx, table, News(told), but=seat.address)
    announce.to_masters(
        tx,
        table,
        f"{told} The address is {seat.address}, and the error: {error}. If they have another "
        f"address, a master of the club can send 'move {seat.nick} to' and that. Play also goes "
        f"on after 'resend {seat.nick}', 'replace {seat.nick} with' an address or 'bot', or "
        "any order.",
    )


def _missed(tx: Transaction, table: Table, seat: SeatRow, clock: ClockRow) -> None:
    people = [other for other in table.seats if other.address]
    late = [one for one in table.clocks.values() if one.stage == ClockStage.OVERDUE]
    if len(late) == len(people) > 1:
        return _all_silent(tx, table)
    seat.misses += 1
    if seat.misses == FLAGGED_AT:
        announce.to_masters(
            tx,
            table,
            f"{seat.nick} has missed {FLAGGED_AT} deadlines in a row. To seat someone else, send "
            f"'replace {seat.nick} with' an address or 'bot'.",
        )
    if table.options.overdue == "wait":
        clock.stage, clock.wake_at = ClockStage.MISSED, None
        announce.to_table(tx, table, News(f"{seat.nick} has missed the deadline. The game waits."))
        announce.to_masters(
            tx,
            table,
            f"{seat.nick} has missed the deadline, and this table waits for you. You can send "
            f"'process turn {table.position.turn}' for the default orders, or 'extend 2d'.",
        )
        return None
    has_plan = table.match.seats[seat.number].ahead.has_plan_for_deadline
    is_round = table.position.round
    table.default_for([seat])
    has_stood_in = stand_in.play(tx, table, seat)
    did = "played for them" if has_plan or has_stood_in else "gave the default orders"
    told = f"{seat.nick} missed the deadline, so I {did}."
    announce.to_table(tx, table, News(told, when="next"))
    if not is_round:  # whose one report goes to everybody
        tx.tell(str(seat.address), table, Report())
    table.match.play_on()
    table.row.silent = sorted({*table.row.silent, seat.number})
    everyone = all(other.number in table.row.silent for other in people)
    if everyone and not table.ended and (len(people) > 1 or seat.misses >= FLAGGED_AT):
        _all_silent(tx, table)
    return None


def _all_silent(tx: Transaction, table: Table) -> None:
    """Pause a table at which nobody answers, since the fault is then likely with our mail."""
    table.row.paused = Pause.SILENCE
    told = (
        "Every player has missed a deadline, so deadlines are paused until someone gives an order."
    )
    announce.to_table(tx, table, News(told))
    announce.to_masters(
        tx, table, f"{told} My mails may be going to spam. 'resume' goes on regardless."
    )

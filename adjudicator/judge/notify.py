"""Decides who gets a mail now, issues its key, and queues it. `outbox` puts it into words later."""

from dataclasses import dataclass, field, replace
from datetime import timedelta
from typing import Any

from adjudicator.judge.tables import announce, deadlines
from adjudicator.judge.tables.table import Reader, Table
from adjudicator.judge.transaction import Counted, Told, Transaction
from adjudicator.mail.keys import new_key
from adjudicator.notices import (
    Envelope,
    Letter,
    News,
    Notice,
    Question,
    Receipt,
    Report,
    SeatSummary,
)
from adjudicator.store import counts, mails, people
from adjudicator.store.tables import ClockStage, Kind, PersonRow, SeatRow, Stage

FOR_THE_BOTS = timedelta(minutes=1)  # for which a report waits, so that it can tell their moves too


@dataclass
class _Draft:
    """What one person has been told about one table in this transaction."""

    address: str
    table: Table | None
    notices: list[Notice] = field(default_factory=list)
    counted: Counted | None = None

    def has(self, kind: type[Notice]) -> bool:
        return any(isinstance(notice, kind) for notice in self.notices)


def queue_mail(tx: Transaction) -> None:
    """Bring the deadlines up to date, report to each reader who has news, and queue all of it."""
    readers = [(table, one) for table in tx.tables if table.started for one in table.readers]
    addresses = {one.address for _, one in readers if one.address} | {t.address for t in tx.told}
    persons = people.preferences(tx.session, addresses)
    answered = {one.address for one in tx.told if isinstance(one.notice, Receipt)}
    for table in tx.tables:
        _tell_newcomers(tx, table)
    for table, reader in readers:
        has_new_clock = isinstance(reader, SeatRow) and deadlines.sync(
            table, reader, persons.get(reader.address or "")
        )
        if address := reader.address:
            wanted = persons[address].reports
            every_turn = wanted == "all" or (wanted == "mine" and not isinstance(reader, SeatRow))
            has_word = wanted != "daily" and table.has_word_on_plan(reader)
            if has_new_clock or has_word or table.has_news(reader, every_turn):
                tx.tell(address, table, Report())
            if has_new_clock and persons[address].chat == "ignore" and address not in answered:
                tx.tell(address, table, *announce.cooling_moves(tx, table, address))
    drafts: dict[tuple[str, int | None], _Draft] = {}
    for address, table_id, notice, counted in tx.told:
        about = tx.table(table_id) if table_id else None
        draft = drafts.setdefault((address, table_id), _Draft(address, about))
        draft.notices.append(notice)
        draft.counted = counted or draft.counted
    for draft in sorted(drafts.values(), key=lambda draft: not draft.has(Receipt)):
        if "@" in draft.address:  # unlike that of someone erased, or known only from results
            _deliver(tx, draft, persons[draft.address])


def _tell_newcomers(tx: Transaction, table: Table) -> None:
    """Put the holidays and the players' absences into each player's first mail."""
    new = [seat.address for seat in table.seats if seat.address and seat.reported is None]
    for text in deadlines.standstills(table) if new and table.row.stage == Stage.RUNNING else ():
        for address in new:
            if Told(address, table.row.id, News(text), None) not in tx.told:
                tx.tell(address, table, News(text))


def envelope_about(table: Table | None) -> Envelope:
    """Return an envelope for someone who has no part in the table."""
    return Envelope(table.summary() if table else None)


def _can_wait(notice: Notice, person: PersonRow) -> bool:
    return isinstance(notice, News) and (
        notice.when == "next" or (notice.when == "report" and person.reports != "all")
    )


def _deliver(tx: Transaction, draft: _Draft, person: PersonRow) -> None:
    """Queue a reader's mail, or keep news that can wait for their next one."""
    reader = draft.table.reader_of(draft.address) if draft.table else None
    topics = {one.topic for one in draft.notices if isinstance(one, News) and one.topic}
    kept = [
        News(**one) for one in (reader.news if reader else ()) if one.get("topic") not in topics
    ]
    if not all(_can_wait(notice, person) for notice in draft.notices):
        _queue(tx, replace(draft, notices=[*kept, *draft.notices]), reader, person)
    elif reader:
        waiting = [one for one in (*kept, *draft.notices) if isinstance(one, News)]
        reader.news = [{"text": n.text, "quote": n.quote, "topic": n.topic} for n in waiting]


def _queue(tx: Transaction, draft: _Draft, reader: Reader | None, person: PersonRow) -> None:
    table, is_report = draft.table, draft.has(Report)
    if table and reader and is_report:
        _merge_unsent(tx, table, reader)
    envelope = replace(
        envelope_about(table),
        timezone=person.timezone,
        format=person.format,
        reports=person.reports,
    )
    if table and reader:
        is_last = table.row.stage == Stage.OVER and (
            not draft.has(Receipt) or table.has_news(reader)
        )
        envelope = replace(envelope, follows=True, told=reader.reported, with_files=is_last)
    if table and isinstance(reader, SeatRow):
        shown = len(table.position.steps) if is_report and table.started else reader.reported
        envelope = replace(envelope, seat=_seat_summary(table, reader), shown=shown)
    letter = Letter(envelope, draft.notices)
    row = {
        "key": new_key(),
        "recipient": draft.address,
        "letter": letter.to_json(),
        "is_slow": letter.is_slow,
        "has_export": letter.has_export,
        "queued_at": tx.now,
    }
    if table and (table.row.is_thinking or table.is_thinking):
        for earlier in mails.put_off(tx.session, table.row.id, tx.now):
            if earlier.recipient == draft.address:
                earlier.retry_at = None
        if table.is_thinking and _can_wait_for_bots(letter):
            row["retry_at"] = tx.now + FOR_THE_BOTS
    mail_id = mails.queue(tx.session, row | _bookkeeping(draft, letter, reader))
    if table and reader:
        clock = table.clocks.get(reader.id) if isinstance(reader, SeatRow) else None
        if clock and clock.mail_id is None:
            clock.mail_id = mail_id
        reader.news = []
        if table.started and is_report:
            table.mark_told(reader)


def _can_wait_for_bots(letter: Letter) -> bool:
    """Return whether it is a report that asks nothing, and answers no mail but a move."""
    seat, receipt = letter.envelope.seat, letter.first(Receipt)
    if letter.first(Question) or (seat and seat.prompt and seat.prompt.awaited):
        return False
    if receipt and (receipt.result == "refused" or receipt.is_preview):
        return False
    return bool(letter.envelope.follows and letter.first(Report))


def take_back_waiting(tx: Transaction, table: Table) -> None:
    """Tell again what has waited for the bots, so that it makes one mail with their moves."""
    for row in mails.put_off(tx.session, table.row.id, tx.now):
        if not (row.letter and (reader := table.reader_of(row.recipient))):
            continue
        letter = Letter.from_json(row.letter)
        reader.reported = letter.envelope.told
        if seat := letter.envelope.seat:
            table.match.seats[seat.number].note(seat.notes)
        counted = (
            Counted(Kind(str(row.kind)), row.gist) if row.kind not in (None, Kind.REPORT) else None
        )
        tx.tell(row.recipient, table, *letter.notices, counted=counted)
        tx.session.delete(row)


def _seat_summary(table: Table, seat: SeatRow) -> SeatSummary:
    if not table.started:
        return SeatSummary(seat.number, seat.nick)
    said, clock = table.match.seats[seat.number], table.clocks.get(seat.id)
    return SeatSummary(
        seat.number,
        seat.nick,
        next(iter(table.prompts(seat)), None),
        said.ahead,
        list(said.notes),
        clock.due if clock and clock.wake_at else None,
        clock is not None and clock.stage in (ClockStage.OVERDUE, ClockStage.MISSED),
        seat.moved,
        seat.diary if table.prompts(seat) else [],
    )


def _bookkeeping(draft: _Draft, letter: Letter, reader: Reader | None) -> dict[str, Any]:
    """Return what the mail answers, how it is counted, and what its key is good for."""
    table, receipt, question = draft.table, letter.first(Receipt), letter.first(Question)
    row: dict[str, Any] = {
        "inbound_id": receipt and receipt.inbound_id,
        "pending_id": question and question.pending_id,
        **(draft.counted._asdict() if draft.counted else {}),
    }
    if table:
        row |= {"game_id": table.row.id, "era": table.row.era}
    if table and isinstance(reader, SeatRow):
        prompt = next((prompt.id for prompt in table.prompts(reader)), None)
        row |= {"seat_id": reader.id, "epoch": reader.epoch, "request": prompt}
    if table and reader and table.started and draft.has(Report):
        row["turn"] = table.position.turn
        if not table.ended and reader.reported is not None and _can_be_merged(letter):
            row |= {"kind": Kind.REPORT, "told_from": reader.reported}
    return row


def _can_be_merged(letter: Letter) -> bool:
    """Return whether the letter asks nothing, and says nothing that a later report could not."""
    seat = letter.envelope.seat
    is_asked = seat is not None and bool(seat.prompt or seat.notes)
    return not is_asked and all(isinstance(notice, Report) for notice in letter.notices)


def _merge_unsent(tx: Transaction, table: Table, reader: Reader) -> None:
    """Withdraw reports that the budget holds back, so that this one tells their story too."""
    budget, session = tx.config.daily_budget, tx.session
    if budget is None or not table.unsent_reports(reader):
        return
    if 2 * (counts.sent(session, tx.now) + counts.unsent(session)) >= budget:
        table.withdraw_reports(reader)
